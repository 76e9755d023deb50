#pragma once

#include <devs/error.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace soccer {

/// The lines of a file whose columns stand between tabs, however its editor ended them.
class TabbedFile {
public:
    explicit TabbedFile(const std::filesystem::path& file)
        : name_{file.string()}, stream_{std::make_unique<std::ifstream>(file, std::ios::binary)} {}
    /// As if `text` were in the file `name`.
    TabbedFile(std::string name, const std::string& text)
        : name_{std::move(name)}, stream_{std::make_unique<std::istringstream>(text)} {}

    /// Moves to the next line that is not blank.
    bool next_line() {
        while (!after_return_.empty() || std::getline(*stream_, line_)) {
            const std::string_view text = after_return_.empty() ? line_ : after_return_;
            rest_ = text.substr(0, text.find('\r'));
            after_return_ = text.substr(std::min(rest_.size() + 1, text.size()));
            if (++line_number_ == 1 && rest_.starts_with("\xEF\xBB\xBF")) rest_.remove_prefix(3);
            if (rest_.find_first_not_of(" \t") != std::string_view::npos) return true;
        }
        if (!stream_->eof()) throw devs::ModelError{fmt::format("cannot read {}: {}", name_, std::strerror(errno))};
        return false;
    }
    std::string_view next_cell() {
        std::string_view cell = rest_.substr(0, rest_.find('\t'));
        rest_.remove_prefix(std::min(cell.size() + 1, rest_.size()));
        cell.remove_prefix(std::min(cell.find_first_not_of(' '), cell.size()));
        return cell.substr(0, cell.find_last_not_of(' ') + 1);
    }
    std::string_view rest() const { return rest_; }

    double number(std::string_view cell, std::string_view what) const {
        double value = 0;
        const auto read = std::from_chars(cell.data(), cell.data() + cell.size(), value);
        if (read.ec != std::errc{} || read.ptr != cell.data() + cell.size() || !std::isfinite(value)) fail(what, cell);
        return value;
    }
    std::int64_t whole_number(std::string_view cell, std::string_view what, double most) const {
        const double value = number(cell, what);
        if (value < 0 || value > most || value != std::floor(value)) fail(what, cell);
        return static_cast<std::int64_t>(value);
    }
    [[noreturn]] void fail(std::string_view expected, std::string_view found) const {
        constexpr std::size_t longest_quote = 40;
        std::string quote{found.substr(0, longest_quote)};
        std::replace_if(
            quote.begin(), quote.end(), [](char c) { return c < ' ' || c > '~'; }, '?');
        throw devs::ModelError{
            fmt::format("{}:{}: expected {}, found \"{}\"", name_, std::max(line_number_, 1), expected, quote)};
    }

private:
    std::string name_;
    std::unique_ptr<std::istream> stream_;
    std::string line_;
    std::string_view rest_;
    std::string_view after_return_;  ///< Of `line_`, as a lone CR ends a line too.
    int line_number_ = 0;
};

}  // namespace soccer
