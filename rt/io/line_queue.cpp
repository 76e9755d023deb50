#include <rt/io/line_queue.hpp>

#include <utility>

namespace rt {

std::size_t LineQueue::size_with(std::string_view line) const {
    return bytes_.size() - start_ + line.size() + (lines_.size() + 1) * sizeof(Line);
}

void LineQueue::push(std::string_view line, Instant expiry) {
    if (2 * start_ >= bytes_.size()) bytes_.erase(0, std::exchange(start_, 0));
    bytes_ += line;
    lines_.push_back({line.size(), expiry});
}

void LineQueue::pop() {
    start_ += lines_.front().size;
    lines_.pop_front();
}

std::size_t LineQueue::drop_expired(Instant now) {
    std::size_t dropped = 0;
    for (; written_ == 0 && !empty() && lines_.front().expiry < now; ++dropped) pop();
    return dropped;
}

std::string_view LineQueue::front(Instant now) const {
    // Enough to make a system call cheap, and little to go through when the peer takes none of it.
    constexpr std::size_t enough = std::size_t{64} << 10;
    std::size_t size = 0;
    for (const Line& line : lines_) {
        const bool begun = size < written_;
        if (!begun && (line.expiry < now || size - written_ >= enough)) break;
        size += line.size;
    }
    return std::string_view{bytes_}.substr(start_ + written_, size - written_);
}

std::size_t LineQueue::advance(std::size_t bytes) {
    std::size_t completed = 0;
    for (written_ += bytes; !empty() && lines_.front().size <= written_; ++completed) {
        written_ -= lines_.front().size;
        pop();
    }
    return completed;
}

}  // namespace rt
