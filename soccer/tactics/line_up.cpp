#include <soccer/geometry/areas.hpp>
#include <soccer/skills/reach.hpp>
#include <soccer/tactics/line_up.hpp>

#include <algorithm>

namespace soccer::tactics {
namespace {

constexpr Vec2 keepers_place = field::our_goal + Vec2{3, 0};

/// How far from its starting point a player can take the ball after a typical sprint.
double pace_of(int unum, const Situation& now) {
    constexpr double typical_sprint = 10;  // cycles
    const Roster& roster = *now.roster;
    // At the first kick-off the server gives those who still have the default type the next free one, by shirt.
    const auto due = static_cast<std::size_t>(unum - 1);
    const bool undealt = now.body.time == 0 && roster.type_of(unum).id == 0 && due < roster.types.size();
    const PlayerType& type = undealt ? roster.types[due] : roster.type_of(unum);
    const skills::Reach reach{{}, {}, type.effort_max, type, *now.server};
    return reach.sprint(typical_sprint) + reach.radius;
}

}  // namespace

void LineUp::update(const Situation& now) {
    constexpr int review_period = 50;  // cycles
    const bool due = now.cycle() >= next_review_ || now.status.mode.kind == Mode::before_kick_off;
    if (!due || now.status.unum == 0) return;
    next_review_ = now.cycle() + review_period;

    const TrackedPlayer* seen_goalie = now.teammates.goalie();
    if (seen_goalie && seen_goalie->unum != 0) goalie_ = seen_goalie->unum;
    if (now.status.goalie) {
        goalie_ = now.status.unum;
    } else if (goalie_ == now.status.unum) {
        goalie_ = now.status.unum == 1 ? field::team_size : 1;
    }

    std::array<double, field::team_size + 1> paces{};
    for (int unum = 1; unum <= field::team_size; ++unum) paces[unum] = pace_of(unum, now);
    for (int unum = 1; unum <= field::team_size; ++unum) {
        ranks_[unum] = 0;
        for (int other = 1; other <= field::team_size; ++other) {
            const bool faster = paces[other] > paces[unum] || (paces[other] == paces[unum] && other < unum);
            if (other != goalie_ && faster) ++ranks_[unum];
        }
    }
}

const Formation::Place* LineUp::place_of(int unum) const {
    if (unum == 0 || unum == goalie_) return nullptr;
    return &formation_.places().at(static_cast<std::size_t>(rank(unum)));
}

Role LineUp::role(int unum) const {
    const auto* place = place_of(unum);
    return place ? place->role : unum == goalie_ ? Role::keeper : Role::midfielder;
}

Vec2 LineUp::home(int unum, Phase phase, Vec2 ball) const {
    const auto* place = place_of(unum);
    return place ? formation_.home(*place, phase, ball) : keepers_place;
}

Vec2 LineUp::kick_off_place(int unum) const {
    const auto* place = place_of(unum);
    return place ? place->kick_off : keepers_place;
}

}  // namespace soccer::tactics
