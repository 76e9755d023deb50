#pragma once

#include <rt/clock.hpp>

#include <deque>
#include <string>
#include <string_view>

namespace rt {

/// Lines that wait to be written, end to end so that one call writes many.
class LineQueue {
public:
    bool empty() const { return lines_.empty(); }
    std::size_t count() const { return lines_.size(); }
    /// The bytes that it would hold with this line too, bookkeeping included.
    std::size_t size_with(std::string_view line) const;

    void push(std::string_view line, Instant expiry);
    /// Takes out the expired lines at the front, and counts them. A line that has been begun stays.
    std::size_t drop_expired(Instant now);
    /// What to write next. It ends before the first line that has expired.
    std::string_view front(Instant now) const;
    /// So much of `front` is written. Returns the number of lines that this completed.
    std::size_t advance(std::size_t bytes);
    /// A line that has been begun is to be written whole, on another connection.
    void rewind() { written_ = 0; }

private:
    struct Line {
        std::size_t size;
        Instant expiry;
    };

    void pop();

    std::deque<Line> lines_;
    std::string bytes_;
    std::size_t start_ = 0;    // Of the first line.
    std::size_t written_ = 0;  // Of the first line.
};

}  // namespace rt
