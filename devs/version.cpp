#include <devs/version.hpp>

namespace devs {

std::string_view version() { return RTDEVS_VERSION; }

}  // namespace devs
