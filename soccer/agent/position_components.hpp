#pragma once

#include <soccer/agent/inputs.hpp>

#include <utility>
#include <vector>

namespace soccer {

/// What the PlayerPosition component's function is given.
struct Percept {
    See see;
    Game game;
};

/// The PlayerPosition component, around a function from a Percept (and optionally an `rt::Work&`) to a PlayerPosition.
/// It starts on each See; if it is slow, on the latest.
class Locator final : public rt::ActivityModel<Percept, PlayerPosition> {
public:
    template <class Function>
    explicit Locator(Function locate, const rt::ActivitySettings& settings = {})
        : ActivityModel{std::move(locate), settings} {}

private:
    std::optional<Percept> activate() override {
        if (!see_.fresh()) return std::nullopt;
        cycle_ = see_->cycle();
        sighted_ = see_->sighting != nullptr;
        return Percept{*see_, game_.game()};
    }
    void send(PlayerPosition& position) const override {
        position.cycle = cycle_;
        position.sighted = sighted_;
        out_.send(position);
    }

    rt::Latest<See> see_{*this, "See"};
    GameInputs game_{*this};
    devs::Out<PlayerPosition> out_{*this, "PlayerPosition"};
    int cycle_ = 0;
    bool sighted_ = false;
};

/// What the functions of the other three position components are given.
struct PlacedPercept : Percept {
    PlayerPosition self;      ///< Made from this very See.
    std::vector<Hear> heard;  ///< Since the last one.
    BallPosition last_ball;   ///< The latest that had come, which is usually the previous cycle's.
};

template <class Position>
inline constexpr std::string_view position_port = "BallPosition";
template <>
inline constexpr std::string_view position_port<TeamPosition> = "TeamPosition";
template <>
inline constexpr std::string_view position_port<OpponentPosition> = "OpponentPosition";

/// The BallPosition, TeamPosition or OpponentPosition component, around a function from a PlacedPercept to that
/// message. It starts when it has a See and the PlayerPosition made from it.
template <class Position>
class Tracker final : public rt::ActivityModel<PlacedPercept, Position> {
public:
    template <class Function>
    explicit Tracker(Function track, const rt::ActivitySettings& settings = {})
        : rt::ActivityModel<PlacedPercept, Position>{std::move(track), settings} {}

private:
    std::optional<PlacedPercept> activate() override {
        const See* see = paired_.self.fresh() ? paired_.pair() : nullptr;
        if (!see) return std::nullopt;
        cycle_ = see->cycle();
        return PlacedPercept{
            {*see, game_.game()}, *paired_.self, heard_.values(), last_ball_.get().value_or(BallPosition{})};
    }
    void send(Position& position) const override {
        position.cycle = cycle_;
        out_.send(position);
    }

    PairedInputs paired_{*this};
    GameInputs game_{*this};
    rt::Queued<Hear> heard_{*this, "Hear"};
    rt::Latest<BallPosition> last_ball_{*this, "LastBall"};
    devs::Out<Position> out_{*this, position_port<Position>};
    int cycle_ = 0;
};

}  // namespace soccer
