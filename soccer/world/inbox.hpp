#pragma once

#include <soccer/protocol/server_messages.hpp>
#include <soccer/world/game.hpp>
#include <soccer/world/senses.hpp>

#include <array>
#include <chrono>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace soccer {

/// What has gone wrong between one player and the server so far.
struct Traffic {
    // Datagrams that were skipped.
    int malformed = 0;
    int unknown = 0;
    int oversized = 0;
    int repeated = 0;
    int out_of_order = 0;

    int errors = 0;         ///< `(error ...)` replies since the player joined.
    int lost_commands = 0;  ///< Cycles with no body command, or one that the server's counters do not show.

    int skipped() const { return malformed + unknown + oversized + repeated + out_of_order; }
    static constexpr auto counters() {
        return std::array{&Traffic::malformed,    &Traffic::unknown, &Traffic::oversized,    &Traffic::repeated,
                          &Traffic::out_of_order, &Traffic::errors,  &Traffic::lost_commands};
    }
    friend bool operator==(const Traffic&, const Traffic&) = default;
};

/// One line for people, without a newline.
std::string describe_skipped(const Traffic& traffic);

/// On the wall clock, outside synch_mode.
std::chrono::nanoseconds cycle_length(const ServerParams& server);

/// What has changed since Inbox::take() was last called.
struct News {
    std::optional<GameStatus> status;
    std::optional<ServerSetting> server;
    std::optional<PlayerSetting> roster;
    std::optional<SenseBody> body;
    std::optional<NewRound> round;
    std::optional<See> see;
    std::vector<Hear> heard;
    std::optional<FullState> full_state;
    std::vector<Reply> replies;
    std::optional<Traffic> traffic;
    std::optional<std::chrono::nanoseconds> waiting_until;  ///< See Inbox::waiting_until().
    std::optional<Think> think;                             ///< The server waits for a `(done)`.
};

/// Turns the server's datagrams into cycles: it counts them, pairs each `see` with its own `sense_body`, follows the
/// referee, checks the commands sent against the server's counters, and skips and counts what it cannot trust.
class Inbox {
public:
    using Time = std::chrono::nanoseconds;
    static constexpr double default_see_wait = 0.3;

    /// `see_wait` is the share of a cycle for which a `see` that is due is waited for.
    explicit Inbox(double see_wait = default_see_wait) : see_wait_{see_wait} {}

    /// `now` counts from any origin and never goes back.
    void receive(std::string_view datagram, Time now);
    /// Tells it what went to the server. The team's name comes from `init` or `reconnect`.
    void note_sent(const Commands& commands);

    /// While a cycle's `see` is awaited, the time at which to call stop_waiting().
    std::optional<Time> waiting_until() const;
    /// Closes the cycle without a sighting.
    void stop_waiting();

    News take() {
        news_.waiting_until = waiting_until();
        return std::exchange(news_, {});
    }

    const Game& game() const { return game_; }
    const Traffic& traffic() const { return traffic_; }

private:
    void handle(Unreadable reason);
    void handle(const Sighting& sighting);
    void handle(SenseBody& body);
    void handle(Hear& hear);
    void handle(Think think);
    void handle(const Welcome& welcome);
    void handle(const ServerParams& params);
    void handle(const PlayerParams& params);
    void handle(const PlayerType& type);
    void handle(const ChangePlayerType& change);
    void handle(const ChangeGoalie& change);
    void handle(const Score& score);
    void handle(FullState& state);
    void handle(Reply& reply);

    bool is_fresh(const SenseBody& body);
    void check_commands(SenseBody& body);
    void follow_referee(const RefereeCall& call);
    void open_round();
    void close_cycle();
    template <class Change>
    void change_roster(Change change);
    void count(int Traffic::*counter);
    bool synch_mode() const { return game_.server->synch_mode; }

    double see_wait_;
    Game game_;
    Traffic traffic_;
    News news_;

    Time now_{};
    std::string_view datagram_;  ///< Only during receive().

    std::optional<SenseBody> body_;  ///< This cycle's.
    std::string body_text_;
    Time body_arrival_{};
    int previous_time_ = -1;                    ///< The game time of the cycle before.
    bool cycle_open_ = false;                   ///< Its See has yet to go out.
    bool thought_ = false;                      ///< Its `(think)` has come.
    bool think_answered_ = false;               ///< Nothing has come since the last `(think)`.
    std::shared_ptr<const Sighting> sighting_;  ///< In synch_mode it is held until `(think)`.
    int cycles_since_sighting_ = 0;
    std::vector<std::size_t> heard_hashes_;  ///< Of this cycle.

    int referee_time_ = 0;
    std::optional<Side> catcher_;
    bool joining_ = true;
    int reconnecting_unum_ = 0;

    bool acting_ = false;  ///< A body command has been sent, so one is expected in every cycle.
    std::optional<BodyCommand> sent_body_;
    std::optional<BodyCommand> late_body_;  ///< Sent a cycle earlier, and not carried out then.
    std::optional<TurnNeck> sent_turn_neck_;
};

}  // namespace soccer
