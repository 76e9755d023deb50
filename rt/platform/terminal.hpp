#pragma once

#include <cstdio>

namespace rt::platform {

bool is_terminal(std::FILE* stream);

}  // namespace rt::platform
