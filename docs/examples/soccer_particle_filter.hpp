// A PlayerPosition of one's own, from the library's landmarks, sensor bounds and motion model.
#pragma once

#include <soccer/agent/position_components.hpp>
#include <soccer/world/localiser.hpp>

#include <algorithm>
#include <random>
#include <vector>

class ParticleFilter {
public:
    explicit ParticleFilter(unsigned count) : count_{std::max(count, 1U)} {}

    // Runs on a worker thread. The members last from one cycle to the next, and --seed fixes work.random.
    soccer::PlayerPosition operator()(const soccer::Percept& in, rt::Work& work) {
        const soccer::Movement movement = odometry_.advance(in.see.body, in.game);
        for (soccer::Pose& particle : particles_) move(particle, movement, work.random);
        if (const auto rough = in.see.sighting ? rough_pose(*in.see.sighting, in.game) : std::nullopt) {
            // With no particle that fits, start again around the sighting's own pose and close in.
            if (particles_.empty() || !resample(in, work.random)) {
                particles_.assign(count_, *rough);
                for (const double spread : {0.3, 0.1, 0.03}) {
                    for (soccer::Pose& particle : particles_) shake(particle, spread, spread, work.random);
                    resample(in, work.random);
                }
            }
        }
        if (particles_.empty()) return {};

        soccer::Vec2 position;
        soccer::Vec2 gaze;
        for (const soccer::Pose& particle : particles_) {
            position += particle.position / count_;
            gaze += soccer::Vec2::polar(1, particle.face);
        }
        return {.known = true,
                .position = position,
                .velocity = sensed_velocity(in.see.body, gaze.direction()),
                .body = gaze.direction() - movement.neck,
                .neck = movement.neck};
    }

private:
    static void shake(soccer::Pose& particle, double metres, double degrees, devs::Random& random) {
        particle.position += {random.normal(0, metres), random.normal(0, metres)};
        particle.face += soccer::degrees(random.normal(0, degrees));
    }

    static void move(soccer::Pose& particle, const soccer::Movement& movement, devs::Random& random) {
        if (movement.placed_at) particle.position = *movement.placed_at;
        // A little more noise than the motion has keeps the particles apart.
        shake(particle, movement.displacement_error + 0.005, movement.turn_error + 0.03, random);
        particle.face += soccer::degrees(movement.turn);
        particle.position += movement.displacement.rotated(particle.face);
    }

    // Draws new particles by how well each explains the landmarks. False if none does.
    bool resample(const soccer::Percept& in, devs::Random& random) {
        std::vector<double> misfits(count_);
        for (const soccer::SeenLandmark& seen : in.see.sighting->landmarks) {
            const soccer::Vec2 landmark = own_landmark(seen.id, in.game);
            const soccer::Interval range = soccer::distance_bounds(seen.distance, in.game.server->quantize_step_l);
            for (unsigned i = 0; i < count_; ++i) {
                const soccer::Vec2 offset = landmark - particles_[i].position;
                const double metres = std::abs(offset.length() - range.middle()) - range.width() / 2;
                const double degrees =
                    (offset.direction() - particles_[i].face - seen.direction).abs() - soccer::seen_direction_error;
                misfits[i] += std::max(metres, 0.0) / 0.01 + std::max(degrees, 0.0) / 0.05;
            }
        }
        const double best = *std::min_element(misfits.begin(), misfits.end());
        for (double& misfit : misfits) misfit = std::exp(best - misfit);
        std::discrete_distribution<unsigned> pick{misfits.begin(), misfits.end()};
        const std::vector<soccer::Pose> old = particles_;
        for (soccer::Pose& particle : particles_) particle = old[pick(random)];
        return best < 10;
    }

    unsigned count_;
    soccer::Odometry odometry_;
    std::vector<soccer::Pose> particles_;
};
