#include <soccer/pitch/sensors/sensors.hpp>
#include <soccer/pitch/sensors/server_text.hpp>
#include <soccer/protocol/landmarks.hpp>
#include <soccer/protocol/quantisation.hpp>

#include <algorithm>
#include <cmath>

namespace soccer::pitch {
namespace {

/// How the distances of one kind of object are blurred, and how far off its details can be made out.
struct Acuity {
    double log_step;
    double noise_rate;  // these two after (gaussian_see)
    double focus_noise_rate;
    double sure_detail;
    double no_detail;
    double range;
};

/// One observer's `see` message.
class Sighting {
public:
    Sighting(std::string& out, const Scene& scene, const Player& observer, devs::Random& random)
        : text_{out},
          scene_{scene},
          server_{scene.server()},
          observer_{observer},
          eyes_{*observer.type},
          random_{random},
          face_{observer.face()},
          gaze_{Vec2::polar(1, face_)},
          cone_cosine_{degrees(cone_degrees(observer.view, server_.visible_angle) / 2).cos()},
          focus_{observer.position + Vec2::polar(observer.focus_distance, face_ + observer.focus_direction)} {}

    void write() {
        text_.raw("(see").number(scene_.time);
        write_landmarks();
        write_ball();
        write_players();
        for (const Line line : {Line::left, Line::right, Line::top, Line::bottom}) write_line(line);
        text_.raw(")");
    }

private:
    struct Glimpse {
        Vec2 offset;  // in the face's axes
        double true_distance = 0;
        double distance = 0;
        bool in_cone = false;  // otherwise it is only felt nearby
        bool detailed = false;
    };

    std::optional<Glimpse> glimpse(Vec2 position, const Acuity& acuity) {
        const Vec2 apart = position - observer_.position;
        const Vec2 offset{gaze_.dot(apart), gaze_.cross(apart)};
        // Most things are out of sight, and the squares tell so without a root. No cone is wider than a half circle.
        const double squared = apart.length_squared();
        const bool in_cone =
            offset.x * std::abs(offset.x) > squared * square(cone_cosine_) && squared < square(acuity.range);
        if (!in_cone && squared > square(server_.visible_distance)) return std::nullopt;
        return examine({.offset = offset, .true_distance = std::sqrt(squared), .in_cone = in_cone}, position, acuity);
    }

    Glimpse examine(Glimpse seen, Vec2 position, const Acuity& acuity) {
        seen.distance = blurred(seen.true_distance, position, acuity);
        seen.detailed = seen.in_cone &&
                        random_.chance((acuity.no_detail - seen.distance) / (acuity.no_detail - acuity.sure_detail));
        return seen;
    }

    double blurred(double truth, Vec2 position, const Acuity& acuity) {
        if (observer_.focus_distance == 0 && !observer_.gaussian_sight) return seen_distance(truth, acuity.log_step);
        const double from_focus = distance(position, focus_);
        if (observer_.gaussian_sight) {
            return std::max(0.0,
                            random_.normal(truth, truth * acuity.noise_rate + from_focus * acuity.focus_noise_rate));
        }
        const auto error = [&](double length) {
            return length > 0 ? std::exp(quantise(std::log(length), acuity.log_step)) - length : 0;
        };
        return quantise(std::max(0.0, truth + (error(truth) + error(from_focus)) / 2), seen_distance_step);
    }

    void write_angle(Angle angle) { text_.number(static_cast<int>(std::lrint(angle.degrees()))); }

    /// Closes the name, and gives the place and, when it can be made out, the motion.
    void write_values(const Glimpse& seen, Vec2 velocity) {
        text_.raw(")").number(seen.distance, observer_.gaussian_sight ? 4 : 1);
        write_angle(seen.offset.direction());
        if (!seen.detailed) return;
        const Vec2 relative = velocity - observer_.velocity;
        const Vec2 outwards = seen.offset.rotated(gaze_) / seen.true_distance;
        const double receding = relative.dot(outwards) / seen.true_distance;
        const double sweeping = outwards.cross(relative) / seen.true_distance * Angle::degrees_per_radian;
        if (observer_.gaussian_sight) {
            text_.number(seen.distance * receding, 2);
        } else {
            text_.number(seen.distance * quantise(receding, distance_change_step), 3);
        }
        text_.number(sweeping == 0 ? 0 : quantise(sweeping, direction_change_step), 1);
    }

    void write_landmarks() {
        const Acuity acuity{server_.quantize_step_l,          eyes_.land_dist_noise_rate,
                            eyes_.land_focus_dist_noise_rate, eyes_.flag_chg_far_length,
                            eyes_.flag_chg_too_far_length,    eyes_.flag_max_observation_length};
        for (std::size_t id = 0; id < landmarks.size(); ++id) {
            const auto seen = glimpse(landmark_position(static_cast<LandmarkId>(id), server_), acuity);
            if (!seen) continue;
            text_.raw(" ((").raw(seen->in_cone ? landmarks[id].name : landmarks[id].is_goal() ? "G" : "F");
            write_values(*seen, {});
            text_.raw(")");
        }
    }

    void write_ball() {
        const auto seen =
            glimpse(scene_.ball.position,
                    {server_.quantize_step, eyes_.dist_noise_rate, eyes_.focus_dist_noise_rate,
                     eyes_.ball_vel_far_length, eyes_.ball_vel_too_far_length, eyes_.ball_max_observation_length});
        if (!seen) return;
        text_.raw(seen->in_cone ? " ((b" : " ((B");
        write_values(*seen, scene_.ball.velocity);
        text_.raw(")");
    }

    void write_players() {
        const Acuity acuity{server_.quantize_step, eyes_.dist_noise_rate,     eyes_.focus_dist_noise_rate,
                            eyes_.unum_far_length, eyes_.unum_too_far_length, eyes_.player_max_observation_length};
        for (const Player& player : scene_.players) {
            if (!player.present || &player == &observer_) continue;
            if (const auto seen = glimpse(player.position, acuity)) write_player(player, *seen);
        }
    }

    void write_player(const Player& player, const Glimpse& seen) {
        if (!seen.in_cone || seen.distance > eyes_.team_too_far_length) {
            text_.raw(seen.in_cone ? " ((p" : " ((P");
            write_values(seen, {});
            text_.raw(")");
            return;
        }
        text_.raw(" ((p \"").raw(scene_.teams[player.side()]).raw("\"");
        if (seen.detailed) text_.number(player.unum()).raw(player.goalie ? " goalie" : "");
        write_values(seen, player.velocity);
        if (seen.detailed) {
            write_angle(player.body - face_);
            write_angle(player.face() - face_);
        }
        if (player.pointing > 0) {
            constexpr double least_deviation = 1.25;  // degrees; at the limit of sight it is half a turn
            const double remoteness = square(square(seen.true_distance / eyes_.team_too_far_length));
            const Angle arm = (player.pointing_at - player.position).direction() - face_;
            write_angle(degrees(random_.normal(arm.degrees(), std::lerp(least_deviation, 180.0, remoteness))));
        }
        text_.raw(player.tackling > 0 ? " t)" : player.doings.kicked ? " k)" : ")");
    }

    /// A line is seen where the middle of the gaze crosses it.
    void write_line(Line line) {
        const bool goal_line = line == Line::left || line == Line::right;
        const auto across = [goal_line](Vec2 vector) { return goal_line ? vector.x : vector.y; };
        const auto along = [goal_line](Vec2 vector) { return goal_line ? vector.y : vector.x; };
        const Vec2 corner{field::half_length, field::half_width};
        const double outwards = line == Line::left || line == Line::top ? -1 : 1;
        const double gap = outwards * across(corner) - across(observer_.position);
        const bool beyond = gap * outwards < 0;
        if (across(gaze_) * (beyond ? -outwards : outwards) <= 0) return;
        const double ray = std::abs(gap / across(gaze_));
        if (std::abs(along(observer_.position + gaze_ * ray)) > along(corner)) return;

        const double to_normal = ((beyond ? heading_to(line).reversed() : heading_to(line)) - face_).degrees();
        const char name = static_cast<char>(line);
        text_.raw(" ((l ").raw({&name, 1}).raw(")").number(seen_distance(ray, server_.quantize_step_l), 1);
        write_angle(degrees(to_normal > 0 ? to_normal - 90 : to_normal + 90));
        text_.raw(")");
    }

    ServerText text_;
    const Scene& scene_;
    const ServerParams& server_;
    const Player& observer_;
    const PlayerType& eyes_;
    devs::Random& random_;
    Angle face_;
    Vec2 gaze_;
    double cone_cosine_;
    Vec2 focus_;
};

}  // namespace

void append_see(std::string& out, const Scene& scene, const Player& observer, devs::Random& random) {
    Sighting{out, scene, observer, random}.write();
}

}  // namespace soccer::pitch
