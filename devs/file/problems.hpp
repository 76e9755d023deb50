#pragma once

#include <devs/error.hpp>
#include <devs/file/document.hpp>

namespace devs::detail {

/// The mistakes that have been found in a document.
class Problems {
public:
    /// At this many, the search ends.
    static constexpr std::size_t limit = 200;

    explicit Problems(const Document& document) : document_{document} {}

    /// The same cause at the same place counts once, however many components come from there.
    void add(const Node& place, std::string cause, std::string_view subject = {});
    /// Also counts what `add` left out.
    std::size_t count() const { return count_; }
    bool full() const { return list_.size() >= limit; }

    /// Every mistake as "FILE:LINE:COLUMN: cause" with the offending text below, in the order of the text.
    std::string report() const;
    void throw_if_any() const;

    /// `advice_on`, while `can_advise`.
    std::string advice(std::string_view unknown, const std::vector<std::string_view>& valid);
    /// False once so many names have been compared that more advice would hold up the report.
    bool can_advise() const { return comparisons_ < 3'000'000; }

private:
    struct Problem {
        std::string_view written;
        std::string cause;
        std::string subject;
    };

    const Document& document_;
    std::vector<Problem> list_;
    std::size_t count_ = 0;
    std::size_t comparisons_ = 0;
};

/// The valid name that is a slip of the pen away, if there is one.
std::optional<std::string_view> nearest_name(std::string_view unknown, const std::vector<std::string_view>& valid);
/// The end of a message about an unknown name: the nearest valid one, or all of them if they are few.
std::string advice_on(std::string_view unknown, const std::vector<std::string_view>& valid);

/// The start of a user's text, on one line and without control characters.
std::string excerpt(std::string_view text);
/// The same as a JSON string.
std::string quote(std::string_view text);

}  // namespace devs::detail
