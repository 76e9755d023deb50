#include <devs/file/wiring.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs::detail {
namespace {

/// A component's or a port's name in a coupling, which may be an array's with a subscript.
struct NamePattern {
    explicit NamePattern(std::string_view text) : whole{text}, array{text} {
        const std::size_t open = text.find('[');
        if (open == std::string_view::npos || !text.ends_with(']')) return;
        array = text.substr(0, open);
        subscript = trimmed(text.substr(open + 1, text.size() - open - 2));
    }

    std::string_view whole;
    std::string_view array;
    std::optional<std::string_view> subscript;
};

struct CouplingEnd {
    CouplingEnd(const Node& written, bool is_sender)
        : place{written},
          sends{is_sender},
          own{written.text().find('.') == std::string_view::npos},
          component{written.text().substr(0, written.text().find('.'))},
          port{written.text().substr(own ? 0 : component.whole.size() + 1)} {}

    Direction direction() const { return sends == own ? Direction::input : Direction::output; }

    Node place;
    bool sends;
    bool own;
    NamePattern component;
    NamePattern port;
};

class Wiring {
public:
    Wiring(Group& group, Blueprint& blueprint, TypeInference& types, Problems& problems)
        : group_{group}, blueprint_{blueprint}, types_{types}, problems_{problems} {}

    void add(const Node& coupling, std::size_t set) {
        const std::span<const Node> ends = coupling.items();
        if (ends.size() != 2 || !ends[0].is(Node::Kind::text) || !ends[1].is(Node::Kind::text)) {
            return problems_.add(coupling, R"(a coupling is a list of two ports, such as ["source.out", "line.in"])");
        }
        const CouplingEnd from{ends[0], true};
        const CouplingEnd to{ends[1], false};
        // Both are checked, so that both ends' mistakes are reported.
        if (const bool sender_lacks_port = lacks_port(from); lacks_port(to) || sender_lacks_port) return;
        if (from.own && to.own) {
            return problems_.add(coupling,
                                 "neither end is COMPONENT.PORT, and an input cannot lead straight to an output");
        }
        if (const std::size_t right = Group::set_of(from.own, to.own); right != set) {
            constexpr std::array roles{"from an input of the model to a component", "between components",
                                       "from a component to an output of the model"};
            problems_.add(coupling, fmt::format("a coupling {} belongs in {}, not in {}", roles.at(right),
                                                coupling_sets.at(right), coupling_sets.at(set)));
        }
        add_pattern(coupling, from, to);
    }

    void report_duplicates() {
        std::stable_sort(made_.begin(), made_.end(), [](const Made& a, const Made& b) { return a.ends < b.ends; });
        std::set<const char*> reported;
        for (std::size_t index = 1; index < made_.size() && !problems_.full(); ++index) {
            const Made& made = made_[index];
            if (made.ends != made_[index - 1].ends || !reported.insert(made.at).second) continue;
            problems_.add({made.at, nullptr, 0, 0, made.length},
                          fmt::format("duplicate coupling from {} to {}", quote(group_.end_name(made.ends.first)),
                                      quote(group_.end_name(made.ends.second))));
        }
    }

private:
    using Found = std::vector<std::uint32_t>;
    using PortKey = std::tuple<std::uint32_t, Direction, std::string_view>;
    struct Made {
        std::pair<std::uint32_t, std::uint32_t> ends;
        const char* at;
        std::uint32_t length;
    };

    /// Reports an end that names a component, where a port of the model or of the component is due.
    bool lacks_port(const CouplingEnd& end) {
        const std::string_view name = end.port.array;
        if (!end.own || port_named({Terminal::own, end.direction(), end.port.whole}) ||
            !ports_in(Terminal::own, end.direction(), name).empty() || (!part_named(name) && parts_in(name).empty())) {
            return false;
        }
        problems_.add(end.place, fmt::format("{} is a component: name one of its ports after a dot", quote(name)));
        return true;
    }

    void add_pattern(const Node& coupling, const CouplingEnd& from, const CouplingEnd& to) {
        const std::optional<std::size_t> from_range = range_of_i(from);
        const std::optional<std::size_t> to_range = range_of_i(to);
        if (from_range && to_range && *from_range != *to_range) {
            return problems_.add(
                coupling, fmt::format("[i] runs over {} at one end and {} at the other", *from_range, *to_range));
        }
        const std::optional<std::size_t> range = from_range ? from_range : to_range;
        const bool skips_self = from.component.subscript == "*" || to.component.subscript == "*";
        const std::size_t before = group_.links.size();
        for (std::size_t i = 0; i < range.value_or(1); ++i) {
            i_ = range ? std::optional{static_cast<double>(i)} : std::nullopt;
            // Both are looked up, so that both ends' mistakes are reported.
            const bool has_senders = find_terminals(from, senders_);
            if (!find_terminals(to, receivers_) || !has_senders) return;
            const std::size_t count = senders_.size() * receivers_.size();
            // With [i] and [*] together, the first round shows the size of all.
            blueprint_.count_couplings(count, coupling, problems_, i == 0 ? (range.value_or(1) - 1) * count : 0);
            for (const std::uint32_t sender : senders_) {
                for (const std::uint32_t receiver : receivers_) {
                    if (skips_self && group_.terminals[sender].part == group_.terminals[receiver].part) continue;
                    if (!link(coupling, sender, receiver)) return;
                }
            }
        }
        if (range.value_or(0) > 1 && group_.links.size() == before) {
            problems_.add(coupling, "this pattern couples nothing: its subscript is out of range for every i");
        }
    }

    bool link(const Node& coupling, std::uint32_t sender, std::uint32_t receiver) {
        const Terminal& from = group_.terminals[sender];
        const Terminal& to = group_.terminals[receiver];
        if (from.part == to.part) {
            problems_.add(coupling,
                          fmt::format("component {} is coupled to itself", quote(group_.parts[from.part].name.text())));
            return false;
        }
        if (!types_.unite(from.variable, to.variable)) {
            problems_.add(coupling,
                          fmt::format("unlike types: {}, and {}", what_it_carries(sender), what_it_carries(receiver)));
            return false;
        }
        group_.links.push_back({sender, receiver});
        made_.push_back({{sender, receiver}, coupling.at, coupling.length});
        return true;
    }

    std::string what_it_carries(std::uint32_t terminal) {
        const std::uint32_t variable = group_.terminals[terminal].variable;
        return fmt::format("{} carries {}{}", quote(group_.end_name(terminal)),
                           blueprint_.registry.name_of(*types_.type_of(variable)),
                           types_.inferred(variable) ? " through its other couplings" : "");
    }

    /// The length of the array that this end subscripts with a plain [i], if it has one.
    std::optional<std::size_t> range_of_i(const CouplingEnd& end) {
        std::size_t length = 0;
        if (!end.own && end.component.subscript == "i") {
            length = parts_in(end.component.array).size();
        } else if (end.port.subscript == "i") {
            std::optional<std::uint32_t> part = end.own ? Terminal::own : part_named(end.component.whole);
            if (!part) part = part_named(element_name(end.component.array, 0));
            if (part) length = ports_in(*part, end.direction(), end.port.array).size();
        }
        // An array that is not there is reported when the end is looked up.
        if (length == 0) return std::nullopt;
        return length;
    }

    /// False after a mistake, here or in the component itself.
    bool find_terminals(const CouplingEnd& end, Found& terminals) {
        terminals.clear();
        parts_.clear();
        if (end.own) {
            parts_.push_back(Terminal::own);
        } else if (const auto part = part_named(end.component.whole)) {
            parts_.push_back(*part);
        } else if (const Found& array = parts_in(end.component.array); end.component.subscript && !array.empty()) {
            if (!pick(array, end.component, end.place, parts_)) return false;
        } else {
            report_missing_part(end);
            return false;
        }
        for (const std::uint32_t part : parts_) {
            if (part != Terminal::own && !group_.parts[part].type && !group_.parts[part].group) return false;
            if (const auto port = port_named({part, end.direction(), end.port.whole})) {
                terminals.push_back(*port);
            } else if (const Found& array = ports_in(part, end.direction(), end.port.array);
                       end.port.subscript && !array.empty()) {
                if (!pick(array, end.port, end.place, terminals)) return false;
            } else {
                report_missing_port(end, part);
                return false;
            }
        }
        return true;
    }

    bool pick(const Found& array, const NamePattern& name, const Node& place, Found& picked) {
        const std::string_view subscript = name.subscript.value_or("*");
        if (subscript == "*") {
            picked.insert(picked.end(), array.begin(), array.end());
            return true;
        }
        const auto length = static_cast<double>(array.size());
        // The other end has no array for i to run over, and says so itself.
        if (subscript == "i" && !i_) return false;
        try {
            const double index = evaluate(subscript, *group_.scope, {i_, length});
            if (!is_exact_whole(index))
                throw Error{fmt::format("{} gives {}, which is not whole", quote(subscript), index)};
            if (index >= 0 && index < length) {
                picked.push_back(array[static_cast<std::size_t>(index)]);
            } else if (!i_ || evaluate(subscript, *group_.scope, {*i_ + length, length}) == index) {
                // Only a subscript that moves with i may leave the array, as at the end of a chain.
                throw Error{
                    fmt::format("{} has no [{}]: it runs from [0] to [{}]", quote(name.array), index, length - 1)};
            }
            return true;
        } catch (const Error& error) {
            problems_.add(place, error.what());
            return false;
        }
    }

    std::optional<std::uint32_t> part_named(std::string_view name) const {
        const auto found = group_.part_named.find(name);
        return found == group_.part_named.end() ? std::nullopt : std::optional{found->second};
    }

    std::span<const Terminal> terminals_of(std::uint32_t part) const {
        if (part == Terminal::own) return {group_.terminals.data(), group_.own_types.size()};
        return {group_.terminals.data() + group_.parts[part].first_terminal, group_.parts[part].terminal_count};
    }

    std::optional<std::uint32_t> port_named(const PortKey& key) {
        constexpr std::size_t few = 16;
        const std::span<const Terminal> ports = terminals_of(std::get<0>(key));
        const auto key_of = [](const Terminal& port) { return PortKey{port.part, port.direction, port.name}; };
        const auto index_of = [&](const Terminal& port) {
            return static_cast<std::uint32_t>(&port - group_.terminals.data());
        };
        if (ports.size() <= few) {
            const auto found =
                std::find_if(ports.begin(), ports.end(), [&](const Terminal& port) { return key_of(port) == key; });
            return found == ports.end() ? std::nullopt : std::optional{index_of(*found)};
        }
        if (!many_ports_.contains(key_of(ports.front()))) {
            for (const Terminal& port : ports) many_ports_.emplace(key_of(port), index_of(port));
        }
        const auto found = many_ports_.find(key);
        return found == many_ports_.end() ? std::nullopt : std::optional{found->second};
    }

    template <class Key, class Find>
    static const Found& elements(std::map<Key, Found>& known, const Key& key, std::string_view array, Find find) {
        const auto [entry, is_new] = known.try_emplace(key);
        while (const std::optional<std::uint32_t> next =
                   is_new ? find(element_name(array, entry->second.size())) : std::nullopt) {
            entry->second.push_back(*next);
        }
        return entry->second;
    }
    const Found& parts_in(std::string_view array) {
        return elements(part_arrays_, array, array, [&](std::string_view name) { return part_named(name); });
    }
    const Found& ports_in(std::uint32_t part, Direction direction, std::string_view array) {
        return elements(port_arrays_, PortKey{part, direction, array}, array, [&](std::string_view name) {
            return port_named({part, direction, name});
        });
    }

    void report_missing_part(const CouplingEnd& end) {
        const std::optional<std::uint32_t> single = part_named(end.component.array);
        if (!single) return group_.report_unknown_part(end.place, end.component.array, problems_);
        if (!group_.parts[*single].type && !group_.parts[*single].group) return;
        problems_.add(end.place, fmt::format(R"({} is not an array: it has no "copies")", quote(end.component.array)));
    }

    void report_missing_port(const CouplingEnd& end, std::uint32_t part) {
        const bool input = end.direction() == Direction::input;
        const Direction other = input ? Direction::output : Direction::input;
        const std::string owner = end.own ? "the model" : quote(end.component.whole);
        std::string cause;
        if (port_named({part, other, end.port.whole}) || !ports_in(part, other, end.port.array).empty()) {
            cause = fmt::format("wrong direction: {} is an {} of {}, so a coupling cannot {} there",
                                quote(end.port.whole), input ? "output" : "input", owner, end.sends ? "start" : "end");
        } else if (!ports_in(part, end.direction(), end.port.array).empty()) {
            cause = fmt::format("{} is an array of ports: add [*], [i] or a number", quote(end.port.array));
        } else {
            std::vector<std::string_view> valid;
            for (const Terminal& port : terminals_of(part)) {
                if (port.direction == end.direction()) valid.push_back(port.name);
            }
            cause = fmt::format("{} has no {} {}{}", owner, input ? "input" : "output", quote(end.port.whole),
                                problems_.advice(end.port.whole, valid));
        }
        problems_.add(end.place, std::move(cause));
    }

    Group& group_;
    Blueprint& blueprint_;
    TypeInference& types_;
    Problems& problems_;
    std::optional<double> i_;
    Found parts_;
    Found senders_;
    Found receivers_;
    std::vector<Made> made_;
    std::map<PortKey, std::uint32_t> many_ports_;  // Of the parts that have more than a few.
    std::map<std::string_view, Found> part_arrays_;
    std::map<PortKey, Found> port_arrays_;
};

}  // namespace

void wire(Group& group, Blueprint& blueprint, TypeInference& types, Substitution& substitution, Problems& problems) {
    Wiring wiring{group, blueprint, types, problems};
    for (std::size_t set = 0; set < coupling_sets.size(); ++set) {
        for (const Node& written : group.couplings.at(set).items()) {
            if (problems.full()) problems.throw_if_any();
            if (const std::optional<Node> coupling = substitution.apply(written, *group.scope))
                wiring.add(*coupling, set);
        }
    }
    wiring.report_duplicates();
}

}  // namespace devs::detail
