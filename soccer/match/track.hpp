#pragma once

#include <cmath>
#include <string>

namespace soccer::match {

/// One quantity over all the frames of a match, packed into a character or less for each. page/recording.js unpacks it.
///
/// The values are rounded to whole steps and only their changes are kept. A run of frames without change is its length
/// in decimal digits. A change is folded to a positive number (-1, 1, -2 become 1, 2, 3) and written five bits at a
/// time, the lowest first, as the character 63 + bits, plus 32 while more follow.
class Track {
public:
    explicit Track(double step = 1) : step_{step} {}

    void add(double value) {
        const long rounded = std::lrint(value / step_);
        const long change = rounded - last_;
        if (change == 0) return repeat();
        last_ = rounded;
        if (unchanged_ > 0) text_ += std::to_string(unchanged_);
        unchanged_ = 0;
        long folded = change < 0 ? -2 * change - 1 : 2 * change;
        for (; folded >= 32; folded /= 32) text_ += static_cast<char>(63 + 32 + folded % 32);
        text_ += static_cast<char>(63 + folded);
    }
    /// The same value again.
    void repeat() { ++unchanged_; }

    double step() const { return step_; }
    std::string text() const { return unchanged_ > 0 ? text_ + std::to_string(unchanged_) : text_; }

private:
    double step_;
    std::string text_;
    long last_ = 0;
    long unchanged_ = 0;
};

}  // namespace soccer::match
