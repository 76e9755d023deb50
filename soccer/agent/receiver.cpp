#include <soccer/agent/inputs.hpp>
#include <soccer/agent/receiver.hpp>

namespace soccer {
namespace {

struct SortPost {
    Inbox inbox;

    News operator()(const Post& post) {
        const Inbox::Time now = post.time.time_since_epoch();
        for (const Commands& commands : post.sent) inbox.note_sent(commands);
        for (const std::string& datagram : post.datagrams) inbox.receive(datagram, now);
        if (const auto end = inbox.waiting_until(); end && *end <= now) inbox.stop_waiting();
        return inbox.take();
    }
};

template <class T>
void send_if_new(const devs::Out<T>& port, std::optional<T>& message) {
    if (message) port.send(std::move(*message));
}

}  // namespace

double share_of_cycle(const devs::Params& params, std::string_view name, double fallback) {
    const auto share = params.get<double>(name, fallback);
    if (share >= 0 && share <= 1) return share;
    params.report(name, "a share of a cycle lies between 0 and 1");
    return fallback;
}

Receiver::Receiver(devs::Params& params)
    : ActivityModel{SortPost{Inbox{share_of_cycle(params, "see_wait", Inbox::default_see_wait)}}, quick_work} {}

std::optional<Post> Receiver::activate() {
    if (!in.fresh() && !timed_out()) return std::nullopt;
    replaying_ |= recorded.fresh();
    return Post{now(), (replaying_ ? recorded : sent).take(), in.take()};
}

void Receiver::finished(const News& news) {
    if (news.waiting_until) activate_at(devs::Time{*news.waiting_until});
}

void Receiver::send(News& news) const {
    send_if_new(game_status, news.status);
    send_if_new(server_setting, news.server);
    send_if_new(player_setting, news.roster);
    send_if_new(sense_body, news.body);
    send_if_new(new_round, news.round);
    for (Hear& heard : news.heard) hear.send(std::move(heard));
    send_if_new(see, news.see);
    send_if_new(full_state, news.full_state);
    for (Reply& answer : news.replies) reply.send(std::move(answer));
    send_if_new(traffic, news.traffic);
    send_if_new(think, news.think);
}

}  // namespace soccer
