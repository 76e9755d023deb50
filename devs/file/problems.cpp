#include <devs/file/problems.hpp>
#include <devs/json_text.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs::detail {
namespace {

constexpr std::size_t excerpt_length = 100;

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

std::string_view start_of(std::string_view text) {
    std::size_t length = std::min(text.size(), excerpt_length);
    while (length > 0 && length < text.size() && continues_character(text[length])) --length;
    return text.substr(0, length);
}

// Insertions, deletions, substitutions and swaps of neighbours, whatever the case of the letters.
std::size_t edit_distance(std::string_view a, std::string_view b) {
    const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
    const auto same = [&](std::size_t i, std::size_t j) { return lower(a[i - 1]) == lower(b[j - 1]); };
    std::size_t rows[3][excerpt_length + 1];
    for (std::size_t i = 0; i <= a.size(); ++i) {
        std::size_t* row = rows[i % 3];
        const std::size_t* above = rows[(i + 2) % 3];
        for (std::size_t j = 0; j <= b.size(); ++j) {
            row[j] = i == 0 || j == 0 ? i + j : std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + !same(i, j)});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], rows[(i + 1) % 3][j - 2] + 1);
        }
    }
    return rows[a.size() % 3][b.size()];
}

}  // namespace

void Problems::add(const Node& place, std::string cause, std::string_view subject) {
    ++count_;
    const auto same = [&](const Problem& other) { return other.written.data() == place.at && other.cause == cause; };
    if (full() || std::any_of(list_.begin(), list_.end(), same)) return;
    list_.push_back({place.written(), std::move(cause), std::string{subject}});
}

std::string Problems::report() const {
    std::vector<Problem> sorted = list_;
    constexpr std::less<const char*> before;
    std::stable_sort(sorted.begin(), sorted.end(),
                     [&](const Problem& a, const Problem& b) { return before(a.written.data(), b.written.data()); });
    std::string text;
    const auto append = [&](const std::string& place, const Problem& problem) {
        text += fmt::format("{}{}{}{}\n", place, problem.subject, problem.subject.empty() ? "" : ": ", problem.cause);
        if (!problem.written.empty()) text += fmt::format("    {}\n", excerpt(problem.written));
    };
    for (const Problem& problem : sorted) {
        if (!problem.written.data()) append("", problem);
    }
    for (const Document::Source& source : document_.sources()) {
        const char* at = source.text.c_str();
        std::size_t line = 1;
        std::size_t column = 1;
        for (const Problem& problem : sorted) {
            const char* start = problem.written.data();
            if (before(start, at) || before(source.text.c_str() + source.text.size(), start)) continue;
            for (; at != start; ++at) {
                const bool line_ends = *at == '\n' || (*at == '\r' && at[1] != '\n');
                line += line_ends;
                column = line_ends ? 1 : column + !continues_character(*at);
            }
            append(fmt::format("{}:{}:{}: ", source.name, line, column), problem);
        }
    }
    if (full()) text += fmt::format("the search ends at {} mistakes\n", limit);
    if (!text.empty()) text.pop_back();
    return text;
}

void Problems::throw_if_any() const {
    if (count_ != 0) throw ModelError{report()};
}

std::string Problems::advice(std::string_view unknown, const std::vector<std::string_view>& valid) {
    if (!can_advise()) return "";
    comparisons_ += valid.size();
    return advice_on(unknown, valid);
}

std::optional<std::string_view> nearest_name(std::string_view unknown, const std::vector<std::string_view>& valid) {
    unknown = start_of(unknown);
    std::optional<std::string_view> nearest;
    std::size_t too_far = std::max<std::size_t>(1, (unknown.size() + 1) / 3) + 1;
    for (const std::string_view name : valid) {
        const std::string_view start = start_of(name);
        if (std::max(start.size(), unknown.size()) - std::min(start.size(), unknown.size()) >= too_far) continue;
        if (const std::size_t distance = edit_distance(unknown, start); distance < too_far) {
            nearest = name;
            too_far = distance;
        }
    }
    return nearest;
}

std::string advice_on(std::string_view unknown, const std::vector<std::string_view>& valid) {
    constexpr std::size_t few = 12;
    if (const auto nearest = nearest_name(unknown, valid)) return fmt::format("; did you mean {}?", quote(*nearest));
    if (valid.empty()) return "; there are none";
    if (valid.size() > few) return "";
    std::string all;
    for (const std::string_view name : valid) all += (all.empty() ? "; choose from " : ", ") + quote(name);
    return all;
}

std::string excerpt(std::string_view text) {
    const std::string_view start = start_of(text);
    std::string line;
    bool after_break = false;
    for (const char c : start) {
        const bool blank = static_cast<unsigned char>(c) <= ' ' || c == '\x7F';
        if (!blank || !after_break) line += blank ? ' ' : c;
        after_break = blank && (after_break || c != ' ');
    }
    return start.size() < text.size() ? line + "..." : line;
}

std::string quote(std::string_view text) {
    std::string quoted;
    append_json_string(quoted, start_of(text));
    return text.size() > excerpt_length ? quoted + "..." : quoted;
}

}  // namespace devs::detail
