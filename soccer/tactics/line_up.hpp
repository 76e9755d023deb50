#pragma once

#include <soccer/tactics/formation.hpp>
#include <soccer/world/situation.hpp>

#include <array>

namespace soccer::tactics {

/// Who plays where. The server deals out fast and slow player types, and every teammate learns the same deal, so
/// all of them give the same players the places that need pace, without a word.
class LineUp {
public:
    explicit LineUp(Formation formation) : formation_{std::move(formation)} {}

    /// Follows changes of type and of goalie.
    void update(const Situation& now);

    /// 0 for the fastest outfield player, 9 for the slowest.
    int rank(int unum) const { return ranks_.at(static_cast<std::size_t>(unum)); }
    Role role(int unum) const;
    Vec2 home(int unum, Phase phase, Vec2 ball) const;
    Vec2 kick_off_place(int unum) const;

private:
    using ByShirt = std::array<int, field::team_size + 1>;

    /// Null for the goalie, and for the unknown shirt number 0.
    const Formation::Place* place_of(int unum) const;

    Formation formation_;
    int goalie_ = 1;
    ByShirt ranks_{};
    int next_review_ = 0;
};

}  // namespace soccer::tactics
