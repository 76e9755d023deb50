#pragma once

#include <soccer/pitch/scene.hpp>

#include <array>
#include <string>
#include <vector>

namespace soccer::pitch {

/// The datagrams for each player, in order.
using Mail = std::array<std::vector<std::string>, slot_count>;

/// Tells each player what the official server would, in the same words.
class Sensors {
public:
    explicit Sensors(devs::Random random) : random_{random} {}

    /// Replaces `mail` with the messages that open the cycle of `scene`.
    void report(const Scene& scene, Mail& mail);

private:
    devs::Random random_;
    std::array<int, slot_count> cycles_unsighted_{};
    std::array<int, slot_count> announced_types_{};
};

// The parts of a report.

void append_see(std::string& out, const Scene& scene, const Player& observer, devs::Random& random);
void append_sense_body(std::string& out, const Scene& scene, const Player& player);
void deliver_speech(std::vector<std::string>& datagrams, const Scene& scene, const Player& listener,
                    devs::Random& random);
/// The server's parameters as this match has them.
ServerParams announced_params(const Scene& scene);

}  // namespace soccer::pitch
