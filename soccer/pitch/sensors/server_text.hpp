#pragma once

#include <soccer/protocol/number_text.hpp>

#include <cmath>
#include <string>
#include <string_view>

namespace soccer::pitch {

/// Appends to a message in the server's notation.
class ServerText {
public:
    explicit ServerText(std::string& out) : out_{out} {}

    ServerText& raw(std::string_view text) {
        out_ += text;
        return *this;
    }

    /// A space and then the number. A small negative value that was rounded away is `-0`, as on the server.
    ServerText& number(double value, int decimals = 0) {
        out_ += ' ';
        if (value == 0 && std::signbit(value)) out_ += '-';
        append_number(out_, value, decimals);
        return *this;
    }

    /// With the six significant digits that the server gives unrounded values.
    ServerText& measure(double value) {
        int decimals = 6;
        for (double limit = 1; decimals > 0 && std::abs(value) >= limit; limit *= 10) --decimals;
        return number(value, decimals);
    }

private:
    std::string& out_;
};

}  // namespace soccer::pitch
