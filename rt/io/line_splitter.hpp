#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rt {

/// Cuts a stream of bytes into lines, in time and memory that are linear in a line's length. A UTF-8 byte order mark
/// at the start is left out, and where the terminator is "\n", so is a "\r" before it.
class LineSplitter {
public:
    struct Line {
        /// Without the terminator; empty if it is too long.
        std::string_view text;
        /// Is said once for the line, as soon as it is known, and the rest of the line is skipped.
        bool too_long = false;
    };

    /// The terminator is not empty.
    LineSplitter(std::string terminator, std::size_t max_length);

    /// Ends the life of the lines that have been given out.
    void add(std::string_view bytes);
    /// Nothing if the next line has yet to be completed.
    std::optional<Line> next();
    /// At the end of the stream, once `next` gives nothing: a last line that has no terminator.
    std::optional<Line> take_rest();

private:
    Line line_of(std::string_view text);

    std::string terminator_;
    std::size_t max_length_;
    std::string bytes_;
    std::size_t start_ = 0;     // Of the next line.
    std::size_t searched_ = 0;  // No terminator begins between there and here.
    bool first_ = true;
    bool skipping_ = false;
};

}  // namespace rt
