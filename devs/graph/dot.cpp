#include <devs/attachment.hpp>
#include <devs/graph/dot.hpp>
#include <devs/graph/feedback.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace devs {
namespace {

using detail::Bundle;
using detail::Fold;

/// For an HTML-like label, in which Graphviz still expands backslashes.
std::string dot_text(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (letter == '\\') {
            escaped += "\\\\";
        } else if (std::string_view{"&<>\"[]"}.find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
        }
    }
    return escaped.empty() ? " " : escaped;
}

/// An array's is its first and last name in one, such as "pool[0…999]".
template <class Item>
std::string dot_name(const Fold<Item>& fold) {
    const std::string_view first = fold.front()->name();
    const std::string_view last = fold.back()->name();
    if (fold.size() == 1) return dot_text(first);
    // The names differ only in their numbers, so each is cut where a number ends or begins.
    constexpr std::string_view digits = "0123456789";
    const std::size_t differs =
        std::mismatch(first.begin(), first.end(), last.begin(), last.end()).first - first.begin();
    const std::size_t start = first.substr(0, differs).find_last_not_of(digits) + 1;
    return dot_text(fmt::format("{}…{}", first.substr(0, first.find_last_of(digits) + 1), last.substr(start)));
}

class DotWriter {
public:
    explicit DotWriter(const GraphOptions& options)
        : options_{options}, folding_{options.fold_arrays, options.type_of} {}

    std::string write(const Model& top) {
        text_ = R"(digraph model {
graph [rankdir=LR, nodesep=0.25, ranksep=0.7, pad=0.2, fontname="Helvetica", fontsize=12, labeljust=l];
node [shape=plain, fontname="Helvetica", fontsize=10];
edge [arrowsize=0.6, fontname="Helvetica", fontsize=9];
)";
        enter({&top}, top.as_coupled() != nullptr);
        top.as_coupled() ? write_contents(*top.as_coupled(), 0) : write_box({&top});
        return std::move(text_ += "}\n");
    }

private:
    struct Drawn {
        std::size_t number;
        bool open;  // Its ports are nodes of their own, and not cells of a box.
        bool array;
        std::string name;
        std::vector<Fold<Port>> ports;
        /// For each input: who feeds it by an arrow that ends at the box and not at the port.
        std::vector<std::string> sources;

        std::string_view colour() const {
            constexpr std::array<std::string_view, 10> palette{"#566573", "#1f5fa8", "#c2571a", "#2a7f3f", "#b3243a",
                                                               "#7048a8", "#0e8088", "#9a7400", "#c23d94", "#6b4a35"};
            return palette[number % palette.size()];
        }
    };

    /// What one arrow stands for. With `between_boxes`, that is all that one component sends to another.
    struct Arrow {
        std::vector<const Bundle*> bundles;
        bool between_boxes;
    };

    void enter(const Fold<Model>& fold, bool open) {
        Drawn drawn{drawn_.size(), open, fold.size() > 1, dot_name(fold), folding_.ports(*fold.front())};
        drawn.sources.resize(drawn.ports.size());
        drawn_.emplace(fold.front(), std::move(drawn));
    }

    /// Arrows from port to port cannot be followed where there are many, and cross the boxes where they run backwards.
    std::vector<Arrow> arrows_for(const std::vector<Bundle>& bundles) const {
        constexpr std::size_t few = 12;
        const auto joins_boxes = [&](const Bundle& bundle) {
            return bundle.sender != bundle.receiver && !drawn_.at(bundle.sender).open &&
                   !drawn_.at(bundle.receiver).open;
        };
        std::map<std::pair<const Model*, const Model*>, std::optional<std::size_t>> arrow_of_pair;
        std::size_t joining = 0;
        for (const Bundle& bundle : bundles) {
            if (!joins_boxes(bundle)) continue;
            arrow_of_pair.try_emplace({bundle.sender, bundle.receiver});
            ++joining;
        }
        const bool crowded = joining > few && 2 * joining > 3 * arrow_of_pair.size();
        std::vector<Arrow> arrows;
        for (const Bundle& bundle : bundles) {
            if (!joins_boxes(bundle) || !(crowded || bundle.feedback)) {
                arrows.push_back({{&bundle}, false});
            } else if (auto& arrow = arrow_of_pair[{bundle.sender, bundle.receiver}]) {
                arrows[*arrow].bundles.push_back(&bundle);
            } else {
                arrow = arrows.size();
                arrows.push_back({{&bundle}, true});
            }
        }
        return arrows;
    }

    void note_source(const Bundle& bundle) {
        const Drawn& sender = drawn_.at(bundle.sender);
        Drawn& receiver = drawn_.at(bundle.receiver);
        const std::string port = dot_name(sender.ports[bundle.from]);
        std::string& sources = receiver.sources[bundle.to];
        sources +=
            fmt::format(R"({}<font point-size="9" color="{}">← {}{}</font>)", sources.empty() ? " " : "<br/>",
                        sender.colour(), sender.name, port == dot_name(receiver.ports[bundle.to]) ? "" : '.' + port);
    }

    std::string title(const Fold<Model>& fold) const {
        const Model& model = *fold.front();
        std::string title = fmt::format("<b>{}</b>", dot_name(fold));
        if (fold.size() > 1) title += fmt::format(" ×{}", fold.size());
        const auto note = [&](const std::string& line) {
            title += fmt::format(R"(<br/><font point-size="9" color="#55606e">{}</font>)", line);
        };
        if (options_.type_of && !options_.type_of(model).empty()) note(dot_text(options_.type_of(model)));
        if (model.as_coupled() && model.as_coupled()->has_select()) note("with Select");
        return title;
    }

    void write_contents(const Coupled& model, std::size_t depth) {
        const Drawn& drawn = drawn_.at(&model);
        for (std::size_t index = 0; index < drawn.ports.size(); ++index) {
            const bool input = drawn.ports[index].front()->direction() == Direction::input;
            text_ +=
                fmt::format(R"(m{}p{} [shape=box, style="rounded,filled", height=0.22, width=0.3, margin="0.08,0.02", )"
                            R"(color="#8792a2", fillcolor="{}", label=<{}>];)"
                            "\n",
                            drawn.number, index, input ? "#e6f4ea" : "#fdf0dd", dot_name(drawn.ports[index]));
        }
        const std::vector<Fold<Model>> components = folding_.components(model);
        for (const Fold<Model>& fold : components) {
            const Coupled* inner = fold.front()->as_coupled();
            enter(fold, inner && depth != options_.depth && !inner->components().empty());
        }
        std::vector<Bundle> bundles = folding_.bundles(model, components);
        detail::mark_feedback(model, bundles);
        const std::vector<Arrow> arrows = arrows_for(bundles);
        for (const Arrow& arrow : arrows) {
            if (!arrow.between_boxes) continue;
            for (const Bundle* bundle : arrow.bundles) note_source(*bundle);
        }
        for (const Fold<Model>& fold : components) {
            const Drawn& component = drawn_.at(fold.front());
            if (!component.open) {
                write_box(fold);
                continue;
            }
            text_ += fmt::format(
                "subgraph cluster{} {{\n"
                R"(graph [style="rounded,filled", color="#8792a2", fillcolor="{}", penwidth={}, label=<{}>];)"
                "\n",
                component.number, depth % 2 == 0 ? "#f4f6f9" : "#ffffff", fold.size() > 1 ? 3 : 1, title(fold));
            write_contents(*fold.front()->as_coupled(), depth + 1);
            text_ += "}\n";
        }
        for (const Arrow& arrow : arrows) write_arrow(arrow);
    }

    void write_box(const Fold<Model>& fold) {
        const Model& model = *fold.front();
        const Drawn& drawn = drawn_.at(&model);
        const std::vector<Attachment*> attachments =
            model.as_atomic() ? model.as_atomic()->attachments() : std::vector<Attachment*>{};
        std::array<std::vector<std::string>, 2> sides;
        std::string activities;
        for (std::size_t index = 0; index < drawn.ports.size(); ++index) {
            const Port& port = *drawn.ports[index].front();
            const std::string name = dot_name(drawn.ports[index]);
            const bool input = port.direction() == Direction::input;
            if (std::any_of(attachments.begin(), attachments.end(),
                            [&](Attachment* one) { return &one->port() == &port; })) {
                activities += fmt::format(
                    R"(<tr><td colspan="2" port="p{}" bgcolor="#f1ebfa"><i>activity {}</i></td></tr>)", index, name);
            } else {
                sides[input ? 0 : 1].push_back(fmt::format(R"(<td port="p{}" align="{}" balign="left">{}{}</td>)",
                                                           index, input ? "left" : "right", name,
                                                           drawn.sources[index]));
            }
        }
        text_ += fmt::format(
            R"(m{} [label=<<table border="{}" color="#55606e" bgcolor="white" cellborder="0" cellspacing="0" )"
            R"(cellpadding="3"><tr><td colspan="2" port="title" bgcolor="{}">{}</td></tr>)",
            drawn.number, fold.size() > 1 ? 3 : 1, model.as_atomic() ? "#dfeafa" : "#d9dee5", title(fold));
        for (std::size_t row = 0; row < std::max(sides[0].size(), sides[1].size()); ++row) {
            text_ += "\n  <tr>";
            for (const auto& side : sides) text_ += row < side.size() ? side[row] : "<td></td>";
            text_ += "</tr>";
        }
        text_ += activities + "</table>>];\n";
    }

    /// Which members of the arrays at its ends a bundle joins.
    std::string pattern_of(const Bundle& bundle) const {
        if (bundle.count > 1) {
            const std::string offset =
                bundle.shift.value_or(0) == 0 ? "" : fmt::format("{:+}", bundle.shift.value_or(0));
            return fmt::format("×{}{}<br/>", bundle.count, bundle.shift ? "<br/>i → i" + offset : "");
        }
        const auto member = [](const char* lead, const Drawn& model, std::size_t fold, const Port& port,
                               const Model& around) {
            std::string name = model.array && &port.owner() != &around ? port.owner().name() : "";
            if (model.ports[fold].size() > 1) name += (name.empty() ? "" : ".") + port.name();
            return name.empty() ? name : lead + dot_text(name) + "<br/>";
        };
        const Port& from = *bundle.first.from;
        const Model& around = from.direction() == Direction::input ? from.owner() : *from.owner().parent();
        return member("from ", drawn_.at(bundle.sender), bundle.from, from, around) +
               member("to ", drawn_.at(bundle.receiver), bundle.to, *bundle.first.to, around);
    }

    void write_arrow(const Arrow& arrow) {
        const Bundle& first = *arrow.bundles.front();
        const Drawn& sender = drawn_.at(first.sender);
        const auto end = [&](const Drawn& model, std::size_t port, char side) {
            if (model.open) return fmt::format("m{}p{}:{}", model.number, port, first.feedback ? 's' : side);
            if (!arrow.between_boxes) return fmt::format("m{}:p{}:{}", model.number, port, side);
            return first.feedback ? fmt::format("m{}:s", model.number)
                                  : fmt::format("m{}:title:{}", model.number, side);
        };
        std::array ends{end(sender, first.from, 'e'), end(drawn_.at(first.receiver), first.to, 'w')};
        if (first.feedback) std::swap(ends[0], ends[1]);
        text_ += fmt::format(R"({} -> {} [color="{}")", ends[0], ends[1], sender.colour());
        if (first.feedback) text_ += ", dir=back";
        std::string label;
        for (const Bundle* bundle : arrow.bundles) label += pattern_of(*bundle);
        const auto translated = [](const Bundle* bundle) { return bundle->first.translated; };
        if (std::any_of(arrow.bundles.begin(), arrow.bundles.end(), translated)) text_ += ", style=dashed";
        if (first.count > 1 || arrow.bundles.size() > 1) text_ += ", penwidth=2";
        if (!label.empty()) text_ += fmt::format(R"(, fontcolor="{}", label=<{}>)", sender.colour(), label);
        text_ += "];\n";
    }

    const GraphOptions& options_;
    detail::Folding folding_;
    std::unordered_map<const Model*, Drawn> drawn_;
    std::string text_;
};

}  // namespace

std::string to_dot(const Model& model, const GraphOptions& options) { return DotWriter{options}.write(model); }

}  // namespace devs
