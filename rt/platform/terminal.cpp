#include <rt/platform/terminal.hpp>

#include <unistd.h>

namespace rt::platform {

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

}  // namespace rt::platform
