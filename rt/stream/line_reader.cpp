#include <devs/error.hpp>
#include <rt/platform/file.hpp>
#include <rt/stream/line_reader.hpp>

#include <fmt/format.h>

namespace rt {

using platform::ByteStream;

namespace {

bool is_blank_or_comment(std::string_view line) {
    if (line.starts_with('{')) return false;
    const std::size_t start = line.find_first_not_of(" \t\r");
    return start == std::string_view::npos || line.substr(start).starts_with("//");
}

}  // namespace

LineReader::LineReader(const std::string& path)
    : name_{path == "-" ? "standard input" : path},
      stream_{path == "-" ? ByteStream::standard_input()
                          : ByteStream{platform::open_to_read(path), ByteStream::Kind::standard}} {}

std::optional<std::string_view> LineReader::next() {
    while (!ended_) {
        std::optional<LineSplitter::Line> line = splitter_.next();
        if (!line) {
            const ByteStream::Transfer read = stream_.read(room_);
            if (read.would_block()) break;
            if (read.error != 0)
                throw devs::RunError{fmt::format("cannot read {}: {}", name_, platform::error_text(read.error))};
            splitter_.add({room_.data(), read.size});
            ended_ = read.size == 0;
            if (ended_) line = splitter_.take_rest();
            if (!line) continue;
        }
        ++number_;
        if (line->too_long) refuse(fmt::format("the line is longer than the limit of {} MiB", max_line_length >> 20));
        if (number_ == 1 && (line->text.starts_with("\xFF\xFE") || line->text.starts_with("\xFE\xFF")))
            refuse("the text is UTF-16: save it as UTF-8");
        if (!is_blank_or_comment(line->text)) return line->text;
    }
    return std::nullopt;
}

bool LineReader::wait() const { return platform::await_input(descriptor()); }

std::optional<std::string_view> LineReader::await_line() {
    std::optional<std::string_view> line = next();
    while (!line && !ended_ && wait()) line = next();
    return line;
}

std::string LineReader::place() const { return fmt::format("{}:{}", name_, number_); }

void LineReader::refuse(std::string_view cause) const { throw devs::ModelError{fmt::format("{}: {}", place(), cause)}; }

}  // namespace rt
