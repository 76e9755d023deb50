// A run ends on every node when all have finished, or when one is stopped, fails or falls silent.

#include <devs/error.hpp>
#include <rt/nodes/session.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rt::nodes {

void Session::rest() { own_.idle = true; }

// The statuses are from different moments. But an idle node wakes only by taking a packet, and the first to wake after
// its status would have taken one that the sender's status counts and its own does not. So equal counts prove the end.
void Session::finish_if_all_done() {
    const auto is_idle = [](const Peer& peer) { return peer.status.idle && peer.status.phase == Phase::running; };
    if (own_.phase != Phase::running || !own_.idle || !std::all_of(peers_.begin(), peers_.end(), is_idle)) return;
    update_accounts();
    std::vector<const Status*> all{&own_};
    for (const Peer& peer : peers_) all.push_back(&peer.status);
    for (const Status* sender : all) {
        for (const Status* receiver : all) {
            if (sender == receiver) continue;
            if (sender->accounts.at(receiver->node).total != receiver->accounts.at(sender->node).taken) return;
        }
    }
    own_.phase = Phase::finished;
}

void Session::follow_end_of(const Peer& peer) {
    if (own_.phase != Phase::running) return;
    if (peer.status.phase == Phase::finished) own_.phase = Phase::finished;
    if (peer.status.phase == Phase::failed) {
        throw devs::RunError{fmt::format("node \"{}\" has failed: {}", peer.name, peer.status.failure)};
    }
}

void Session::watch_silence(const Peer& peer) const {
    if (peer.silence >= settings_.timeout) {
        throw devs::RunError{fmt::format("node \"{}\" is lost: it has been silent for {}{}", peer.name,
                                         devs::format_duration(settings_.timeout), broker_trouble())};
    }
    if (peer.silence == patience && connected_) note(fmt::format("node \"{}\" has fallen silent", peer.name));
}

void Session::end_silence(Peer& peer) const {
    if (std::exchange(peer.silence, {}) >= patience && own_.phase == Phase::running) {
        note(fmt::format("node \"{}\" is back", peer.name));
    }
}

const std::string* Session::stopped_node() const {
    const std::string* first = nullptr;
    for (const Peer& peer : peers_) {
        if (peer.status.phase != Phase::stopped) continue;
        if (peer.status.accounts.at(own_.node).total != peer.taken) return nullptr;
        if (!first) first = &peer.name;
    }
    return first;
}

void Session::leave(const std::optional<std::string>& failure) {
    if (!finished()) own_.phase = failure ? Phase::failed : Phase::stopped;
    own_.failure = failure.value_or("");
    in_phase_ = {};
    flush();
    announce();
}

bool Session::has_left() const {
    const auto needs_no_more = [&](const Peer& peer) {
        return !own_.started || peer.status.over() || peer.silence >= settings_.timeout;
    };
    return in_phase_ >= settings_.timeout ||
           ((echoed_ == own_.phase || !connected_) && std::all_of(peers_.begin(), peers_.end(), needs_no_more));
}

void Session::note_undelivered() const {
    for (const Peer& peer : peers_) {
        const std::size_t count = peer.outbox.kept_messages();
        if (count == 0 || finished()) continue;
        note(fmt::format("the last {} for node \"{}\" {}", count == 1 ? "message" : fmt::format("{} messages", count),
                         peer.name, peer.status.over() ? "did not arrive before its end" : "may not have arrived"));
    }
}

}  // namespace rt::nodes
