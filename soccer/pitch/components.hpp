#pragma once

#include <devs/atomic.hpp>
#include <soccer/pitch/mechanics/mechanics.hpp>
#include <soccer/pitch/referee/referee.hpp>
#include <soccer/pitch/sensors/sensors.hpp>

#include <deque>

/// The three atomic models of pitch.json. In each cycle the scene goes from the physics to the referee, and from there
/// to the sensors and back to the physics. When someone has played the ball it makes one more trip to the referee
/// first, since a call may stop the ball before it moves.
namespace soccer::pitch {

/// Gathers the players' datagrams, from an input named after each slot, and moves the world once a cycle.
class PhysicsModel final : public devs::Atomic {
public:
    devs::In<Scene> verdict{*this, "Verdict"};
    devs::In<Scene> scene{*this, "Scene"};
    devs::Out<Scene> touched{*this, "Touched"};
    devs::Out<Scene> moved{*this, "Moved"};

    explicit PhysicsModel(bool noisy);

    void initialize() override;
    void external(devs::Duration elapsed) override;
    void output() const override;
    void internal() override;
    std::string state() const override;

private:
    enum class Phase : std::uint8_t { gathering, touched, moved, waiting };

    void move();
    void await_next_cycle();

    bool noisy_;
    std::deque<devs::In<std::string>> players_;
    Phase phase_ = Phase::gathering;
    Scene scene_;
    AllOrders orders_;
};

class RefereeModel final : public devs::Atomic {
public:
    devs::In<Scene> touched{*this, "Touched"};
    devs::In<Scene> moved{*this, "Moved"};
    devs::Out<Scene> verdict{*this, "Verdict"};
    devs::Out<Scene> scene{*this, "Scene"};

    explicit RefereeModel(Timetable timetable) : timetable_{timetable} {}

    void initialize() override { referee_.emplace(timetable_, random()); }
    void external(devs::Duration elapsed) override;
    void output() const override { (cycle_over_ ? scene : verdict).send(scene_); }
    std::string state() const override { return to_text(scene_.mode); }

private:
    Timetable timetable_;
    std::optional<Referee> referee_;
    Scene scene_;
    bool cycle_over_ = false;
};

/// Sends each player's datagrams on an output named after its slot.
class SensorsModel final : public devs::Atomic {
public:
    devs::In<Scene> scene{*this, "Scene"};

    SensorsModel();

    void initialize() override { sensors_.emplace(random()); }
    void external(devs::Duration elapsed) override;
    void output() const override;

private:
    std::deque<devs::Out<std::string>> players_;
    std::optional<Sensors> sensors_;
    Mail mail_;
};

/// Names a port that each player has one of. With the prefix "from", the left team's number 7 has `from_left[6]`.
std::string slot_port(std::string_view prefix, Slot slot);

}  // namespace soccer::pitch
