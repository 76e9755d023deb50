#include <devs/error.hpp>
#include <rt/platform/descriptor.hpp>

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace rt::platform {

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

std::string error_text(int error) { return std::generic_category().message(error); }

void fail_to(const std::string& action) {
    const int error = errno;
    throw devs::RunError{"cannot " + action + ": " + error_text(error)};
}

}  // namespace rt::platform
