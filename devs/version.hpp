#pragma once

#include <string_view>

namespace devs {

std::string_view version();

}  // namespace devs
