#include <soccer/geometry/areas.hpp>
#include <soccer/skills/kicking.hpp>
#include <soccer/tactics/options.hpp>
#include <soccer/tactics/value.hpp>

#include <algorithm>
#include <array>

namespace soccer::tactics {
namespace {

bool may_receive(const Reading& reading, const Figure& mate) {
    constexpr int oldest = 12;         // cycles
    constexpr double onside_by = 0.2;  // metres, plus a share of the doubt
    const Mode mode = reading.now.status.mode.kind;
    const bool exempt = mode == Mode::kick_in || mode == Mode::corner_kick || mode == Mode::goal_kick;
    const bool onside = mate.position().x + onside_by + mate.doubt / 2 < reading.offside_line;
    return !mate.goalie && mate.age <= oldest && (exempt || onside);
}

struct Reception {
    const Figure* receiver = nullptr;  ///< Null if nobody can have the ball before it goes out.
    int cycles = 0;
    double chance = 0;  ///< That it really gets there.
};

/// The teammate who can first be relied on to have the ball.
Reception reception_of(const Reading& reading, physics::Motion ball) {
    constexpr int longest = 35;          // cycles
    constexpr int leaving_the_line = 2;  // cycles, for a kick-in
    constexpr double reaction = 1.2, inside_lines = 0.5;
    constexpr double margin_at_once = 0.1, margin_per_metre = 0.025, margin_per_doubt = 0.6;
    constexpr double spread_per_margin = 0.9;
    const double decay = reading.now.server->ball_decay;
    const Vec2 origin = ball.position;
    const Vec2 along = ball.velocity.with_length(1);

    // A teammate is looked at again only once the gap to the ball can have closed.
    std::array<int, field::team_size> next_look{};
    for (std::size_t i = 0; i < reading.teammates.size(); ++i) {
        if (!may_receive(reading, reading.teammates[i])) next_look[i] = longest + 1;
    }
    for (int cycles = 1; cycles <= longest; ++cycles) {
        ball = {ball.position + ball.velocity, ball.velocity * decay};
        const double travelled = along.dot(ball.position - origin);
        const bool may_go_out = !field::on_pitch(ball.position, -inside_lines - 2 * margin_per_metre * travelled);
        if (may_go_out && cycles > leaving_the_line) return {};
        for (std::size_t i = 0; i < reading.teammates.size(); ++i) {
            if (next_look[i] > cycles) continue;
            const Figure& mate = reading.teammates[i];
            const double margin = margin_at_once + margin_per_metre * travelled + margin_per_doubt * mate.doubt;
            const double gap = mate.reach.shortfall(ball.position, cycles, reaction + mate.frozen) + margin;
            if (gap < 0) {
                // If it is a little late, the next cycle may bring the ball nearer still.
                const double next =
                    mate.reach.shortfall(ball.position + ball.velocity, cycles + 1, reaction + mate.frozen);
                const double spare = std::max(margin - gap, -next);
                return {&mate, cycles, chance_within(spare / (spread_per_margin * margin))};
            }
            next_look[i] = cycles + static_cast<int>(gap / (along.dot(ball.velocity) + mate.reach.top_speed));
        }
    }
    return {};
}

/// A fast ball can slip past a receiver between two cycles.
double chance_to_control(double speed) {
    constexpr double easy = 1.6, loss_per_speed_squared = 0.1;
    constexpr double at_best = 0.99;
    return at_best - loss_per_speed_squared * square(std::max(speed - easy, 0.0));
}

}  // namespace

Option pass_with(const Reading& reading, Vec2 velocity, double reaction, double kept, double to_beat) {
    constexpr double shortest = 3;  // metres
    const Situation& now = reading.now;
    const physics::Motion ball{now.ball.position, velocity};
    const auto [receiver, cycles, arrives] = reception_of(reading, ball);
    if (!receiver) return {};
    const physics::Motion received = physics::coast(ball, now.server->ball_decay, cycles);
    if (distance(received.position, ball.position) < shortest) return {};
    if (now.status.mode.kind == Mode::goal_kick && field::in_our_penalty_area(received.position, 2)) return {};

    Risk risk = risk_of(reading, {ball, cycles, reaction});
    const double sure = kept * arrives * chance_to_control(received.velocity.length());
    if (1 - kept > 1 - risk.survival)
        risk.lost_at = ball.position;
    else if (risk.survival == 1)
        risk.lost_at = received.position;
    risk.survival *= sure;
    if (risk.survival < to_beat) return {};  // not even a certain goal would make up for it
    return {{.kind = Strategy::Kind::pass,
             .target = received.position,
             .ball_speed = velocity.length(),
             .chance = risk.survival},
            expected_value(reading, risk, prospect_at(reading, received.position, cycles, receiver))};
}

Option best_pass(const Reading& reading) {
    constexpr int directions = 60;
    constexpr std::array speeds{1.0, 1.4, 1.8, 2.2, 2.5, 2.8};
    const Situation& now = reading.now;
    const skills::KickRange kicks = skills::kick_range(now);
    const skills::Tees tees = usable_tees(reading);

    Option best;
    const auto try_direction = [&](Vec2 along) {
        const double fastest = kicks.fastest(along);
        const auto consider = [&](double speed, double reaction, double kept) {
            best.keep_better(pass_with(reading, along * speed, reaction, kept, best.value));
        };
        if (fastest > speeds.front() && fastest < speeds.back()) consider(fastest, reaction_to_kick, 1);
        for (const double speed : speeds) {
            if (kicks.allows(along * speed)) {
                consider(speed, reaction_to_kick, 1);
            } else if (const skills::Tee* tee = speed > fastest ? skills::tee_for(tees, along, speed) : nullptr) {
                // Dithering gains nothing: the second touch must pay for its cycle.
                constexpr double unhurried = 0.98;
                consider(speed, reaction_to_teed_kick, unhurried * chance_to_keep(reading, *tee));
            }
        }
    };
    const Vec2 step = Vec2::polar(1, degrees(360.0 / directions));
    Vec2 along{1, 0};
    for (int i = 0; i < directions; ++i, along = along.rotated(step)) try_direction(along);
    for (const Figure& mate : reading.teammates) {
        if (may_receive(reading, mate))
            try_direction((mate.position() + mate.reach.glide - now.ball.position).with_length(1));
    }
    return best;
}

}  // namespace soccer::tactics
