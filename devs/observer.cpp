#include <devs/observer.hpp>

#include <array>

namespace devs {

std::string_view to_string(Transition transition) {
    constexpr std::array<std::string_view, 4> names{"initial", "internal", "external", "confluent"};
    return names.at(static_cast<std::size_t>(transition));
}

}  // namespace devs
