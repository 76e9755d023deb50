#include <devs/file/reading.hpp>
#include <devs/json.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs {
namespace {

std::string join_choices(std::initializer_list<std::string_view> words) {
    std::string joined;
    for (const std::string_view word : words) (joined += joined.empty() ? "" : "|") += word;
    return joined;
}

}  // namespace

using detail::Node;
using detail::Reading;
using detail::whole_text_as;

Params::Params() : Params{Reading::open(std::make_shared<detail::ReadingContext>(), detail::no_members)} {}

Params Params::parse(std::string text) {
    const auto document = std::make_shared<detail::Document>();
    detail::Problems problems{*document};
    const std::optional<Node> node = document->parse(document->add_source("params", std::move(text)), problems);
    problems.throw_if_any();
    return Reading::open(std::make_shared<detail::ReadingContext>(detail::ReadingContext{document}), node.value());
}

bool Params::describing() const { return reading_->context_->described.has_value(); }

const Node* Params::look_up(std::string_view name, std::string kind, bool required, std::string fallback) const {
    if (auto& described = reading_->context_->described) {
        ParameterInfo info{reading_->prefix_ + std::string{name}, std::move(kind), std::move(fallback), required};
        const auto same = [&](const ParameterInfo& other) { return other.name == info.name; };
        const auto known = std::find_if(described->begin(), described->end(), same);
        if (known == described->end()) {
            described->push_back(std::move(info));
        } else if (known->kind.empty()) {
            *known = std::move(info);
        }
        return nullptr;
    }
    const Node* node = reading_->ask(name);
    if (!node && required) {
        reading_->spoiled_.emplace_back(name);
        reading_->report(reading_->node_, fmt::format("{} ({}) is missing", reading_->label(name), kind));
    }
    return node;
}

std::size_t Params::choose(std::string_view name, std::initializer_list<std::string_view> words) const {
    const Node* node = look_up(name, join_choices(words), true, {});
    return node ? choose(name, words, 0) : 0;
}

std::size_t Params::choose(std::string_view name, std::initializer_list<std::string_view> words,
                           std::size_t fallback) const {
    const std::string_view usual = fallback < words.size() ? words.begin()[fallback] : "";
    const Node* node = look_up(name, describing() ? join_choices(words) : "", false, std::string{usual});
    if (!node) return fallback;
    const auto* chosen = std::find(words.begin(), words.end(), node->text());
    if (chosen != words.end()) return chosen - words.begin();
    reading_->refuse(name, *node, "cannot be this" + reading_->advice(node->text(), words));
    return fallback;
}

Json Params::json(std::string_view name) const {
    const Node* node = look_up(name, "JSON", false, {});
    if (!node) return nullptr;
    return detail::json_of(*node);
}

Params::Kind Params::kind(std::string_view name) const {
    if (describing()) look_up(name, {}, false, {});
    const Node* node = reading_->ask(name);
    return node ? node->kind() : Kind::absent;
}

std::vector<std::string> Params::names() const {
    const std::vector<std::string_view> keys = reading_->node_.keys();
    return {keys.begin(), keys.end()};
}

Params Params::child(std::string_view name) const {
    const Node* node = reading_->ask(name);
    std::string prefix = fmt::format("{}{}.", reading_->prefix_, name);
    if (node && reading_->expect(*node, Kind::object, name, "an object"))
        return reading_->open_inner(*node, std::move(prefix));
    return Reading::open(reading_->context_, reading_->node_.with(Kind::object, nullptr, 0), std::move(prefix));
}

std::vector<Params> Params::children(std::string_view name) const {
    const Node* node = look_up(name, "list of object", false, "[]");
    return node ? reading_->open_items(*node, name) : std::vector<Params>{};
}

std::vector<Params> Params::items() const {
    reading_->read_as_list_ = true;
    return reading_->node_.size == 0 ? std::vector<Params>{} : reading_->open_items(reading_->node_, "");
}

void Params::report(std::string_view name, std::string_view cause) const {
    // A verdict on a stand-in would only mislead.
    if (std::count(reading_->spoiled_.begin(), reading_->spoiled_.end(), name) != 0) return;
    const Node* node = reading_->ask(name);
    reading_->report(node ? *node : reading_->node_,
                     name.empty() ? std::string{cause} : fmt::format("{}: {}", reading_->label(name), cause));
}

void Params::fail(std::string_view name, std::string_view cause) const {
    report(name, cause);
    throw detail::ReportedError{fmt::format("{}: {}", reading_->label(name), cause)};
}

void Params::report_unknown(std::string_view name, std::string_view what, const std::vector<std::string>& valid) const {
    const Node* node = reading_->ask(name);
    const std::string_view given = node && node->is(Kind::text) ? node->text() : name;
    report(name, fmt::format("unknown {} {}{}", what, detail::quote(given),
                             reading_->advice(given, {valid.begin(), valid.end()})));
}

void Params::check_unknown_keys() const { reading_->check_unknown_keys(); }

std::string Params::show_plain(double value) { return fmt::format("{}", value); }
std::string Params::show_plain(const std::string& value) { return detail::quote(value); }

bool Params::read_boolean(std::string_view name, const Node& node) const {
    return reading_->expect(node, Kind::boolean, name, "true or false") && node.text() == "true";
}

std::uint64_t Params::read_integer(std::string_view name, const Node& node, std::int64_t min, std::uint64_t max) const {
    if (!reading_->expect(node, Kind::number, name, "a whole number")) return 1;
    if (const auto large = whole_text_as<std::uint64_t>(node.text()); large && *large <= max) return *large;
    auto whole = whole_text_as<std::int64_t>(node.text());
    if (const auto real = whole_text_as<double>(node.text()); real && detail::is_exact_whole(*real)) {
        whole = static_cast<std::int64_t>(*real);
    }
    if (whole && *whole >= min && std::cmp_less_equal(*whole, max)) return static_cast<std::uint64_t>(*whole);
    reading_->refuse(name, node, fmt::format("must be a whole number from {} to {}", min, max));
    return 1;
}

double Params::read_number(std::string_view name, const Node& node, long double max) const {
    if (!reading_->expect(node, Kind::number, name, "a number")) return 1;
    if (const auto number = whole_text_as<double>(node.text()); number && std::abs(*number) <= max) return *number;
    reading_->refuse(name, node, "is out of range");
    return 1;
}

Duration Params::read_duration(std::string_view name, const Node& node) const {
    if (!node.is(Kind::number) && !reading_->expect(node, Kind::text, name, "a duration, such as 0.25 or \"250ms\"")) {
        return stand_in<Duration>();
    }
    try {
        return parse_duration(node.text());
    } catch (const Error& error) {
        constexpr std::size_t longest_quoted = 100;
        reading_->refuse(name, node,
                         node.size > longest_quoted ? "is not a duration" : fmt::format("is wrong: {}", error.what()));
        return stand_in<Duration>();
    }
}

std::string Params::read_text(std::string_view name, const Node& node) const {
    return std::string{node.unquoted || reading_->expect(node, Kind::text, name, "a string") ? node.text() : ""};
}

std::vector<const Node*> Params::read_list(std::string_view name, const Node& node) const {
    reading_->expect(node, Kind::list, name, "a list");
    std::vector<const Node*> items;
    for (const Node& item : node.items()) items.push_back(&item);
    return items;
}

}  // namespace devs
