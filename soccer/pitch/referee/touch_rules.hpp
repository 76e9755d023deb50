#pragma once

#include <soccer/pitch/scene.hpp>

#include <array>
#include <optional>

/// The rules that depend on who touched the ball before. Each remembers what it needs; the referee makes a fresh
/// one whenever play stops.
namespace soccer::pitch {

class OffsideRule {
public:
    /// Where `player` stood offside at the last touch: on the offside line, level with it.
    std::optional<Vec2> mark(Slot player) const { return marks_[player]; }
    void mark_teammates(const Scene& scene, const Player& toucher);

private:
    std::array<std::optional<Vec2>, slot_count> marks_;
};

/// Whoever takes a restart may kick again, but not after a dash, until someone else has touched the ball.
class RestartRule {
public:
    void taken_by(const Player& taker);
    bool forbids(const Player& toucher) const { return taker_ == toucher.slot && toucher.counts.dash > dashes_; }
    void touched_by(const Player& toucher);

private:
    std::optional<Slot> taker_;
    int dashes_ = 0;
};

/// A goalie may not handle a ball that its team kicked last, unless only it has kicked since an opponent did.
class BackPassRule {
public:
    void kicked_by(const Player& kicker);
    bool forbids(const Player& goalie) const;

private:
    std::optional<Slot> last_;
    std::optional<Slot> before_last_;
};

/// No goal counts after an indirect free kick until a second player has touched the ball.
class IndirectRule {
public:
    explicit IndirectRule(bool indirect = false) : pending_{indirect} {}

    void touched_by(const Player& toucher);
    bool allows_goal() const { return !pending_; }

private:
    bool pending_;
    std::optional<Slot> taker_;
};

/// Whether a tackle goes through a running opponent from behind to reach the ball at its feet.
bool tackles_from_behind(const Scene& scene, const Player& tackler);

}  // namespace soccer::pitch
