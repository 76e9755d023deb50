#include <devs/error.hpp>
#include <rt/io/line_splitter.hpp>

#include <algorithm>
#include <utility>

namespace rt {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

}  // namespace

LineSplitter::LineSplitter(std::string terminator, std::size_t max_length)
    : terminator_{std::move(terminator)}, max_length_{max_length} {
    if (terminator_.empty()) throw devs::ModelError{"lines need a terminator"};
}

void LineSplitter::add(std::string_view bytes) {
    bytes_.erase(0, start_);
    searched_ -= std::exchange(start_, 0);
    bytes_ += bytes;
}

std::optional<LineSplitter::Line> LineSplitter::next() {
    const std::string_view bytes = bytes_;
    for (std::size_t end = 0; (end = bytes.find(terminator_, searched_)) != std::string_view::npos;) {
        const std::string_view text = bytes.substr(start_, end - start_);
        searched_ = start_ = end + terminator_.size();
        if (!std::exchange(skipping_, false)) return line_of(text);
    }
    searched_ = bytes.size() - std::min(bytes.size() - start_, terminator_.size() - 1);
    constexpr std::size_t not_counted = utf8_mark.size() + 1;
    const std::size_t length = searched_ - start_;
    if (!skipping_ && (length <= not_counted || length - not_counted <= max_length_)) return std::nullopt;
    start_ = searched_;
    first_ = false;
    if (std::exchange(skipping_, true)) return std::nullopt;
    return Line{.too_long = true};
}

std::optional<LineSplitter::Line> LineSplitter::take_rest() {
    const std::string_view text = std::string_view{bytes_}.substr(start_);
    searched_ = start_ = bytes_.size();
    if (skipping_ || text.empty()) return std::nullopt;
    return line_of(text);
}

LineSplitter::Line LineSplitter::line_of(std::string_view text) {
    if (std::exchange(first_, false) && text.starts_with(utf8_mark)) text.remove_prefix(utf8_mark.size());
    if (text.ends_with('\r') && terminator_ == "\n") text.remove_suffix(1);
    return text.size() > max_length_ ? Line{.too_long = true} : Line{text};
}

}  // namespace rt
