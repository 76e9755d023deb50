#include <soccer/pitch/components.hpp>

#include <fmt/format.h>

#include <array>

namespace soccer::pitch {

std::string slot_port(std::string_view prefix, Slot slot) {
    return fmt::format("{}_{}[{}]", prefix, side_of(slot) == Side::left ? "left" : "right", unum_of(slot) - 1);
}

PhysicsModel::PhysicsModel(bool noisy) : noisy_{noisy} {
    for (Slot slot = 0; slot < slot_count; ++slot) players_.emplace_back(*this, slot_port("from", slot));
}

void PhysicsModel::initialize() {
    scene_ = Scene{draw_conditions(random(), noisy_)};
    await_next_cycle();
}

void PhysicsModel::external(devs::Duration /*elapsed*/) {
    for (Slot slot = 0; slot < slot_count; ++slot) {
        for (const std::string& datagram : players_[slot]) {
            if (!parse_commands(datagram, orders_[slot].commands)) ++orders_[slot].malformed;
        }
    }
    if (!verdict.empty()) {
        scene_ = verdict.back();
        move();
    } else if (!scene.empty()) {
        scene_ = scene.back();
        if (scene_.mode.kind != Mode::time_over) await_next_cycle();
    }
}

void PhysicsModel::output() const {
    if (phase_ == Phase::touched) touched.send(scene_);
    if (phase_ == Phase::moved) moved.send(scene_);
}

void PhysicsModel::internal() {
    if (phase_ != Phase::gathering) {
        phase_ = Phase::waiting;
        return;
    }
    carry_out(scene_, orders_, random());
    orders_.fill({});
    if (scene_.touches.empty()) return move();
    phase_ = Phase::touched;
    hold(devs::Duration::zero());
}

std::string PhysicsModel::state() const {
    return std::array{"gathering", "touched", "moved", "waiting"}[static_cast<std::size_t>(phase_)];
}

void PhysicsModel::move() {
    move_all(scene_, random());
    phase_ = Phase::moved;
    hold(devs::Duration::zero());
}

void PhysicsModel::await_next_cycle() {
    phase_ = Phase::gathering;
    hold(std::chrono::milliseconds{scene_.server().simulator_step});
}

void RefereeModel::external(devs::Duration /*elapsed*/) {
    cycle_over_ = touched.empty();
    if (cycle_over_) {
        scene_ = moved.back();
        referee_->judge_cycle(scene_);
    } else {
        scene_ = touched.back();
        referee_->judge_touches(scene_);
    }
    hold(devs::Duration::zero());
}

SensorsModel::SensorsModel() {
    for (Slot slot = 0; slot < slot_count; ++slot) players_.emplace_back(*this, slot_port("to", slot));
}

void SensorsModel::external(devs::Duration /*elapsed*/) {
    sensors_->report(scene.back(), mail_);
    hold(devs::Duration::zero());
}

void SensorsModel::output() const {
    for (Slot slot = 0; slot < slot_count; ++slot) {
        for (const std::string& datagram : mail_[slot]) players_[slot].send(datagram);
    }
}

}  // namespace soccer::pitch
