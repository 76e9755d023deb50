#include <soccer/pitch/referee/touch_rules.hpp>

#include <algorithm>

namespace soccer::pitch {

void OffsideRule::mark_teammates(const Scene& scene, const Player& toucher) {
    const Side side = toucher.side();
    const auto advance = [side](Vec2 point) { return mirrored_for(side, point).x; };
    double last = 0;  // nobody is offside in their own half
    double second_last = 0;
    for (const Player& player : scene.players) {
        if (!player.present || player.side() == side) continue;
        second_last = std::max(second_last, advance(player.position));
        if (second_last > last) std::swap(second_last, last);
    }
    const double line = std::max(second_last, advance(scene.ball.position));
    marks_ = {};
    for (const Player& player : scene.players) {
        if (player.present && player.side() == side && &player != &toucher && advance(player.position) > line) {
            marks_[player.slot] = Vec2{advance({line, 0}), player.position.y};
        }
    }
}

void RestartRule::taken_by(const Player& taker) {
    taker_ = taker.slot;
    dashes_ = taker.counts.dash;
}

void RestartRule::touched_by(const Player& toucher) {
    if (taker_ != toucher.slot) taker_.reset();
}

void BackPassRule::kicked_by(const Player& kicker) {
    if (last_ == kicker.slot) return;
    before_last_ = last_;
    last_ = kicker.slot;
}

bool BackPassRule::forbids(const Player& goalie) const {
    if (!last_ || side_of(*last_) != goalie.side()) return false;
    return *last_ != goalie.slot || !before_last_ || side_of(*before_last_) == goalie.side();
}

void IndirectRule::touched_by(const Player& toucher) {
    if (taker_ && *taker_ != toucher.slot) pending_ = false;
    taker_ = toucher.slot;
}

bool tackles_from_behind(const Scene& scene, const Player& tackler) {
    const Vec2 to_ball = scene.ball.position - tackler.position;
    const Vec2 lunge = to_ball.with_length(1);
    return std::any_of(scene.players.begin(), scene.players.end(), [&](const Player& victim) {
        if (victim.side() == tackler.side() || victim.running == 0 || !scene.can_kick(victim)) return false;
        const Vec2 to_victim = victim.position - tackler.position;
        const bool in_the_way =
            to_victim.length_squared() <= to_ball.length_squared() && to_victim.dot(lunge) >= 0 &&
            std::abs(to_victim.cross(lunge)) <= victim.type->player_size + tackler.type->player_size;
        return in_the_way && Vec2::polar(1, victim.body).dot(lunge) >= 0;
    });
}

}  // namespace soccer::pitch
