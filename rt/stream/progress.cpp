#include <rt/platform/terminal.hpp>
#include <rt/stream/progress.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace rt {
namespace {

constexpr std::chrono::milliseconds progress_bar_period{50};
constexpr std::chrono::milliseconds progress_line_period{5000};
constexpr int progress_bar_width = 30;

}  // namespace

Progress::Progress() : terminal_{platform::is_terminal(stderr)} {
    if (!terminal_) next_ = std::chrono::steady_clock::now() + progress_line_period;
}

void Progress::show(double share, std::string_view text) {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_) return;
    next_ = now + (terminal_ ? progress_bar_period : progress_line_period);
    const int percent = std::clamp(static_cast<int>(100 * share), 0, 100);
    if (!terminal_) return fmt::print(stderr, "{:3}%  {}\n", percent, text);
    const std::string filled(static_cast<std::size_t>(percent * progress_bar_width / 100), '#');
    fmt::print(stderr, "\r[{:.<{}}] {:3}%  {}\x1b[K", filled, progress_bar_width, percent, text);
    drawn_ = true;
}

void Progress::clear() {
    if (std::exchange(drawn_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace rt
