#pragma once

#include <soccer/protocol/number_text.hpp>

#include <array>
#include <charconv>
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

    ServerText& number(int value) {
        std::array<char, 12> text{' '};
        const char* end = std::to_chars(text.data() + 1, text.data() + text.size(), value).ptr;
        out_.append(text.data(), static_cast<std::size_t>(end - text.data()));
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
