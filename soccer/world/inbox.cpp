#include <soccer/world/inbox.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>

namespace soccer {
namespace {

int counter_of(const BodyCommand& command, const CommandCounts& counts) {
    if (std::holds_alternative<Turn>(command)) return counts.turn;
    if (std::holds_alternative<Kick>(command)) return counts.kick;
    if (std::holds_alternative<Tackle>(command)) return counts.tackle;
    if (std::holds_alternative<Catch>(command)) return counts.catches;
    if (std::holds_alternative<Move>(command)) return counts.move;
    return counts.dash;
}

int commands_counted(const CommandCounts& c) {
    return c.kick + c.dash + c.turn + c.catches + c.move + c.tackle + c.turn_neck;
}

/// Kicks, catches and moves go uncounted when they are not allowed, so their absence proves nothing.
bool always_counted(const BodyCommand& command) {
    return std::holds_alternative<Turn>(command) || std::holds_alternative<Dash>(command);
}

}  // namespace

std::string describe_skipped(const Traffic& traffic) {
    return fmt::format("datagrams skipped: {} (malformed {}, unknown {}, oversized {}, repeated {}, out of order {})",
                       traffic.skipped(), traffic.malformed, traffic.unknown, traffic.oversized, traffic.repeated,
                       traffic.out_of_order);
}

std::chrono::nanoseconds cycle_length(const ServerParams& server) {
    constexpr int longest_ms = 60'000;
    const double step = static_cast<double>(server.simulator_step) * server.slow_down_factor;
    return std::chrono::milliseconds{static_cast<int>(std::clamp<double>(step, 1, longest_ms))};
}

void Inbox::receive(std::string_view datagram, Time now) {
    now_ = now;
    datagram_ = datagram;
    ServerMessage message = parse_server_message(datagram, game_.status.team);
    if (!std::holds_alternative<Think>(message)) think_answered_ = false;
    std::visit([this](auto& value) { handle(value); }, message);
}

void Inbox::note_sent(const Commands& commands) {
    if (commands.init || commands.reconnect) joining_ = true;
    if (commands.init) {
        game_.status.team = commands.init->team;
        game_.status.goalie = commands.init->goalie;
    }
    if (commands.reconnect) {
        game_.status.team = commands.reconnect->team;
        game_.status.goalie = commands.reconnect->goalie;
        reconnecting_unum_ = std::clamp(commands.reconnect->unum, 0, field::team_size);
    }
    acting_ |= commands.body.has_value();
    if (!sent_body_) sent_body_ = commands.body;
    if (!sent_turn_neck_) sent_turn_neck_ = commands.turn_neck;
}

std::optional<Inbox::Time> Inbox::waiting_until() const {
    if (!cycle_open_ || synch_mode()) return std::nullopt;
    return body_arrival_ + std::chrono::milliseconds{std::max(0, game_.server->synch_see_offset)} +
           std::chrono::duration_cast<Time>(cycle_length(*game_.server) * see_wait_);
}

void Inbox::stop_waiting() {
    if (!cycle_open_) return;
    cycles_since_sighting_ = 0;  // the server most likely sent it, and counts from there
    close_cycle();
}

void Inbox::handle(Unreadable reason) {
    count(reason == Unreadable::malformed ? &Traffic::malformed
          : reason == Unreadable::unknown ? &Traffic::unknown
                                          : &Traffic::oversized);
}

void Inbox::handle(SenseBody& body) {
    if (!is_fresh(body)) return;
    body.cycle = body_ ? body_->cycle + 1 : 0;
    check_commands(body);
    cycles_since_sighting_ += body_ ? steps_between(*body_, body) : 1;
    previous_time_ = body_ ? std::min(body_->time, body.time) : -1;
    body_ = body;
    body_text_ = datagram_;
    body_arrival_ = now_;
    cycle_open_ = true;
    thought_ = false;
    sighting_.reset();
    heard_hashes_.clear();

    news_.body = body;
    news_.see.reset();  // of a cycle that has passed unanswered
    news_.round.reset();
    if (synch_mode()) return;
    open_round();
    if (cycles_since_sighting_ < cycles_between_sightings(body.view_width)) close_cycle();
}

bool Inbox::is_fresh(const SenseBody& body) {
    if (!body_) return true;
    // While the clock stands still, an idle player's cycles can read alike, and only their spacing tells them apart.
    const bool cycle_over = synch_mode() ? thought_ : now_ - body_arrival_ > cycle_length(*game_.server) / 2;
    const bool may_be_next = cycle_over && (game_.status.mode.stops_clock() || game_.status.mode_since > body_->cycle);
    if (datagram_ == body_text_ && !may_be_next) {
        count(&Traffic::repeated);
        return false;
    }
    // After a leap in time, a cycle that falls inside the leap and comes on the beat shows that the leap was false.
    const bool undoes_leap = cycle_over && body.time > previous_time_ && body.time < body_->time - 1;
    const bool same_time_older =
        body.time == body_->time && commands_counted(body.counts) < commands_counted(body_->counts);
    if (undoes_leap || (body.time >= body_->time && !same_time_older)) return true;
    count(&Traffic::out_of_order);
    return false;
}

void Inbox::check_commands(SenseBody& body) {
    const auto sent = std::exchange(sent_body_, std::nullopt);
    const auto late = std::exchange(late_body_, std::nullopt);
    const auto turn_neck = std::exchange(sent_turn_neck_, std::nullopt);
    if (!body_) return;
    const auto was_counted = [&](const std::optional<BodyCommand>& command) {
        return command && counter_of(*command, body.counts) > counter_of(*command, body_->counts);
    };
    if (was_counted(sent)) {
        body.executed = sent;
    } else {
        if (was_counted(late)) body.executed = late;
        late_body_ = sent;
        body.command_lost = sent ? always_counted(*sent) && !body_->frozen() && !body.frozen() : acting_;
    }
    if (body.counts.turn_neck > body_->counts.turn_neck) {
        body.executed_turn_neck = turn_neck;
    } else if (turn_neck) {
        body.command_lost = true;
    }
    if (body.command_lost) count(&Traffic::lost_commands);
}

void Inbox::handle(const Sighting& sighting) {
    // Game time cannot tell the cycles of a stoppage apart, so a sighting must also come soon after its sense_body.
    const bool too_late =
        synch_mode() ? thought_
                     : game_.status.mode.stops_clock() && now_ - body_arrival_ > cycle_length(*game_.server) * 3 / 4;
    if (!body_ || sighting.time != body_->time) return count(&Traffic::out_of_order);
    if (sighting_) return count(&Traffic::repeated);
    if (too_late) return count(&Traffic::out_of_order);
    sighting_ = std::make_shared<const Sighting>(sighting);
    cycles_since_sighting_ = 0;
    if (!synch_mode()) close_cycle();
}

void Inbox::handle(Think think) {
    if (std::exchange(think_answered_, true)) return count(&Traffic::repeated);
    thought_ = true;
    news_.think = think;
    if (!cycle_open_) return;
    if (synch_mode()) open_round();
    close_cycle();
}

void Inbox::open_round() { news_.round = NewRound{body_->cycle, cycle_length(*game_.server)}; }

void Inbox::close_cycle() {
    cycle_open_ = false;
    news_.see = See{*body_, sighting_};
}

void Inbox::handle(Hear& hear) {
    constexpr std::size_t most_remembered = 64;
    const std::size_t hash = std::hash<std::string_view>{}(datagram_);
    if (std::find(heard_hashes_.begin(), heard_hashes_.end(), hash) != heard_hashes_.end()) {
        return count(&Traffic::repeated);
    }
    if (heard_hashes_.size() < most_remembered) heard_hashes_.push_back(hash);

    const int time = body_ ? body_->time : 0;
    if (hear.speaker == Hear::Speaker::referee) {
        // A call that comes late still stands, unless a newer one has replaced it.
        if (hear.time < std::min(referee_time_, time + 1)) return count(&Traffic::out_of_order);
        referee_time_ = std::min(hear.time, time + 1);
        follow_referee(parse_referee_call(hear.text));
    } else if (hear.direction && hear.time < time) {
        return count(&Traffic::out_of_order);
    }
    hear.cycle = body_ ? body_->cycle : 0;
    news_.heard.push_back(std::move(hear));
}

void Inbox::follow_referee(const RefereeCall& call) {
    if (call.notice == Notice::goalie_catch_ball) catcher_ = call.side;
    if (!call.mode) return;
    GameStatus& status = game_.status;
    status.previous_mode = std::exchange(status.mode, *call.mode);
    status.mode_since = body_ ? body_->cycle + 1 : 0;
    status.ball_held_by = call.mode->kind == Mode::free_kick && catcher_ == call.side ? catcher_ : std::nullopt;
    catcher_.reset();
    if (call.mode->kind == Mode::goal && call.number > 0) {
        (call.side == status.side ? status.our_score : status.their_score) = call.number;
    }
    news_.status = status;
}

void Inbox::handle(const Welcome& welcome) {
    if (!std::exchange(joining_, false)) return count(&Traffic::repeated);
    game_.status.side = welcome.side;
    game_.status.unum = welcome.unum != 0 ? welcome.unum : reconnecting_unum_;
    game_.status.mode = welcome.mode;
    news_.status = game_.status;
}

void Inbox::handle(const ServerParams& params) { news_.server = game_.server = ServerSetting{params}; }

template <class Change>
void Inbox::change_roster(Change change) {
    Roster roster = *game_.roster;
    change(roster);
    news_.roster = game_.roster = PlayerSetting{std::move(roster)};
}

void Inbox::handle(const PlayerParams& params) {
    change_roster([&](Roster& roster) { roster.params = params; });
}

void Inbox::handle(const PlayerType& type) {
    change_roster([&](Roster& roster) {
        const auto id = static_cast<std::size_t>(type.id);
        if (id >= roster.types.size()) roster.types.resize(id + 1);
        roster.types[id] = type;
    });
}

void Inbox::handle(const ChangePlayerType& change) {
    if (!change.type) return;
    change_roster([&](Roster& roster) { roster.type_ids[static_cast<std::size_t>(change.unum)] = *change.type; });
}

void Inbox::handle(const ChangeGoalie& change) {
    if (change.side != game_.status.side) return;
    game_.status.goalie = change.unum == game_.status.unum;
    news_.status = game_.status;
}

void Inbox::handle(const Score& score) {
    game_.status.our_score = score.ours;
    game_.status.their_score = score.theirs;
    news_.status = game_.status;
}

void Inbox::handle(FullState& state) { news_.full_state = std::move(state); }

void Inbox::handle(Reply& reply) {
    if (reply.kind == Reply::Kind::error && !joining_) count(&Traffic::errors);
    news_.replies.push_back(std::move(reply));
}

void Inbox::count(int Traffic::*counter) {
    ++(traffic_.*counter);
    news_.traffic = traffic_;
}

}  // namespace soccer
