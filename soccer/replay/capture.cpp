#include <soccer/replay/capture.hpp>
#include <soccer/replay/tabbed_file.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace soccer {
namespace {

std::vector<CaptureLine> capture_in(TabbedFile in) {
    constexpr double longest_us = 9e15;  // as nanoseconds, it still fits
    std::vector<CaptureLine> lines;
    while (in.next_line()) {
        const std::chrono::microseconds time{
            in.whole_number(in.next_cell(), "microseconds and a tab, as in an uncompressed capture", longest_us)};
        const std::string_view direction = in.next_cell();
        if (direction != "<" && direction != ">") in.fail("< or > and a tab", direction);
        lines.push_back({time, direction == "<", std::string{in.rest()}});
    }
    if (lines.empty()) in.fail("a datagram", "");
    return lines;
}

}  // namespace

std::vector<CaptureLine> read_capture(const std::filesystem::path& file) { return capture_in(TabbedFile{file}); }

std::vector<CaptureLine> parse_capture(std::string_view text) { return capture_in({"capture", std::string{text}}); }

std::string to_text(const CaptureLine& line) {
    std::string datagram = line.datagram.substr(0, line.datagram.find('\0'));
    for (const char line_end : {'\n', '\r'}) std::replace(datagram.begin(), datagram.end(), line_end, ' ');
    return fmt::format("{}\t{}\t{}\n", line.time.count(), line.from_server ? '<' : '>', datagram);
}

}  // namespace soccer
