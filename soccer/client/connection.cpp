#include <devs/json.hpp>
#include <soccer/client/connection.hpp>

#include <algorithm>
#include <array>
#include <utility>

namespace soccer {
namespace {

constexpr std::chrono::milliseconds join_retry{500};
/// A stoppage may last only a few cycles.
constexpr std::chrono::milliseconds reconnect_retry{100};
/// Only a datagram that is sent can be refused, so a silent server is asked for the score this often.
constexpr std::chrono::seconds silence_probe{1};

Init read_init_params(const devs::Params& params) {
    Init init{params.get<std::string>("team", "rtdevs"), params.get<bool>("goalie", false)};
    if (!is_team_name(init.team)) params.report("team", "a team's name has 1 to 15 letters, digits and +-_");
    return init;
}

}  // namespace

InitOnce::InitOnce(devs::Params& params) : init_{read_init_params(params)} { hold(devs::Duration::zero()); }

Connection::Connection(devs::Params& params)
    : request_{.init = read_init_params(params)},
      first_{params.get<bool>("first", true)},
      wait_{params.get<devs::Duration>("wait", default_wait)},
      patience_{params.get<devs::Duration>("patience", default_patience)} {
    if (const int unum = params.get<int>("reconnect", 0); unum != 0) {
        request_ = {.reconnect = Reconnect{request_.init->team, unum, request_.init->goalie}};
    }
}

void Connection::initialize() {
    if (first_) start_joining();
}

void Connection::start_joining() {
    phase_ = Phase::joining;
    last_sign_ = now();
    hold(devs::Duration::zero());
}

void Connection::external(devs::Duration /*elapsed*/) {
    if (phase_ == Phase::queueing && !go.empty()) return start_joining();
    if (phase_ == Phase::joining) return hear_answer();
    if (phase_ != Phase::playing) return;
    if (!game_status.empty() && game_status.back().mode.kind == Mode::time_over)
        return leave({Parting::Cause::match_over});
    if (!link.empty() && !link.back()) return leave({Parting::Cause::server_gone});
    if (!sense_body.empty() || !game_status.empty()) last_sign_ = now();
    if (!sense_body.empty()) hold(silence_probe);
}

void Connection::hear_answer() {
    if (!link.empty()) absent_ = !link.back();
    if (!game_status.empty() && game_status.back().unum != 0) {
        if (game_status.back().mode.kind == Mode::time_over) return leave({Parting::Cause::refused, "time_over"});
        phase_ = Phase::greeting;
        last_sign_ = now();
        return hold(devs::Duration::zero());
    }
    for (const Reply& answer : reply) {
        if (answer.kind != Reply::Kind::error) continue;
        if (answer.text != refused_in_play) return leave({Parting::Cause::refused, answer.text});
        last_sign_ = now();
        may_ask_ = true;
    }
}

void Connection::leave(Parting how) {
    how_ = std::move(how);
    phase_ = Phase::leaving;
    hold(devs::Duration::zero());
}

void Connection::output() const {
    if (phase_ == Phase::leaving) return parting.send(how_);
    if (phase_ == Phase::greeting) joined.send(true);
    if (phase_ == Phase::joining && (may_ask_ || absent_) && !out_of_time()) send_command.send(request_);
    // A player that comes back has missed the goals.
    if (phase_ == Phase::playing || (phase_ == Phase::greeting && request_.reconnect))
        send_command.send({.score = true});
}

void Connection::internal() {
    if (phase_ == Phase::leaving) {
        phase_ = Phase::gone;
    } else if (out_of_time()) {
        leave({phase_ == Phase::joining ? Parting::Cause::no_answer : Parting::Cause::server_gone});
    } else if (phase_ == Phase::joining) {
        // A server that is merely slow would make a player of each request, though never a second goalie.
        may_ask_ = request_.init && request_.init->goalie;
        hold(request_.reconnect ? devs::Duration{reconnect_retry} : devs::Duration{join_retry});
    } else {
        phase_ = Phase::playing;
        hold(silence_probe);
    }
}

void add_connection_types(devs::Registry& registry) {
    registry.message<Parting>("Parting").to_json([](const Parting& parting) {
        constexpr std::array causes{"match over", "server gone", "no answer", "refused: "};
        return causes.at(static_cast<std::size_t>(parting.cause)) + parting.refusal;
    });
    registry.add<Connection>("connection", "Joins an agent to a server, and notices when the server has gone");
    registry.add<InitOnce>("init", "Sends an agent's init as the run starts");
}

}  // namespace soccer
