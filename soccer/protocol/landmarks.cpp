#include <soccer/protocol/landmarks.hpp>

namespace soccer {
namespace {

// A sighting names dozens of landmarks, so they are found through a small open hash table built at compile time.
constexpr std::size_t landmark_slot_count = 256;
constexpr LandmarkId no_landmark = 255;

constexpr std::size_t first_landmark_slot(std::string_view name) {
    std::size_t hash = 0;
    for (const char c : name) hash = hash * 31 + static_cast<unsigned char>(c);
    return hash % landmark_slot_count;
}

constexpr auto landmark_slots = [] {
    std::array<LandmarkId, landmark_slot_count> slots{};
    slots.fill(no_landmark);
    for (std::size_t id = 0; id < landmarks.size(); ++id) {
        std::size_t slot = first_landmark_slot(landmarks[id].name);
        while (slots[slot] != no_landmark) slot = (slot + 1) % landmark_slot_count;
        slots[slot] = static_cast<LandmarkId>(id);
    }
    return slots;
}();

}  // namespace

std::optional<LandmarkId> find_landmark(std::string_view name) {
    for (std::size_t slot = first_landmark_slot(name);; slot = (slot + 1) % landmark_slot_count) {
        const LandmarkId id = landmark_slots[slot];
        if (id == no_landmark) return std::nullopt;
        if (landmarks[id].name == name) return id;
    }
}

}  // namespace soccer
