#include <devs/attachment.hpp>
#include <devs/graph/dot.hpp>
#include <devs/graph/folding.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace devs {
namespace {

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

template <class Item>
std::string dot_name(const Fold<Item>& fold) {
    const std::string first = dot_text(fold.front()->name());
    return fold.size() == 1 ? first : fmt::format("{} … {} (×{})", first, dot_text(fold.back()->name()), fold.size());
}

class DotWriter {
public:
    explicit DotWriter(const GraphOptions& options)
        : options_{options}, folding_{options.fold_arrays, options.type_of} {}

    std::string write(const Model& top) {
        text_ = R"(digraph model {
graph [rankdir=LR, nodesep=0.25, ranksep=0.6, pad=0.2, fontname="Helvetica", fontsize=12, labeljust=l];
node [shape=plain, fontname="Helvetica", fontsize=10];
edge [arrowsize=0.6, fontname="Helvetica", fontsize=9];
)";
        top.as_coupled() ? write_contents(*top.as_coupled(), 0) : write_box({&top});
        return std::move(text_ += "}\n");
    }

private:
    struct Drawn {
        std::size_t number;
        bool open;  // Its ports are nodes of their own, and not cells of a box.
        std::vector<Fold<Port>> ports;
    };

    const Drawn& draw(const Model& model, bool open) {
        return drawn_.try_emplace(&model, Drawn{drawn_.size(), open, folding_.ports(model)}).first->second;
    }

    /// Ports of one name share a colour, so that a message can be followed through a crowded diagram.
    std::string_view colour_of(const Port& port) {
        constexpr std::array<std::string_view, 10> palette{"#1f5fa8", "#c2571a", "#2a7f3f", "#b3243a", "#7048a8",
                                                           "#0e8088", "#9a7400", "#c23d94", "#6b4a35", "#566573"};
        return palette[colours_.try_emplace(port.name(), colours_.size()).first->second % palette.size()];
    }

    std::string title(const Fold<Model>& fold) const {
        const Model& model = *fold.front();
        std::string title = fmt::format("<b>{}</b>", dot_name(fold));
        const auto note = [&](const std::string& line) {
            title += fmt::format(R"(<br/><font point-size="9" color="#55606e">{}</font>)", line);
        };
        if (options_.type_of && !options_.type_of(model).empty()) note(dot_text(options_.type_of(model)));
        if (model.as_coupled() && model.as_coupled()->has_select()) note("with Select");
        return title;
    }

    void write_contents(const Coupled& model, std::size_t depth) {
        const Drawn& drawn = draw(model, true);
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
            if (!inner || depth == options_.depth || inner->components().empty()) {
                write_box(fold);
                continue;
            }
            text_ += fmt::format(
                "subgraph cluster{} {{\n"
                R"(graph [style="rounded,filled", color="#8792a2", fillcolor="{}", penwidth={}, label=<{}>];)"
                "\n",
                drawn_.size(), depth % 2 == 0 ? "#f4f6f9" : "#ffffff", fold.size() > 1 ? 3 : 1, title(fold));
            write_contents(*inner, depth + 1);
            text_ += "}\n";
        }
        for (const detail::Bundle& bundle : folding_.bundles(model, components)) write_arrow(bundle);
    }

    void write_box(const Fold<Model>& fold) {
        const Model& model = *fold.front();
        const Drawn& drawn = draw(model, false);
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
                sides[input ? 0 : 1].push_back(
                    fmt::format(R"(<td port="p{}" align="{}">{}</td>)", index, input ? "left" : "right", name));
            }
        }
        text_ += fmt::format(
            R"(m{} [label=<<table border="{}" color="#55606e" bgcolor="white" cellborder="0" cellspacing="0" )"
            R"(cellpadding="3"><tr><td colspan="2" bgcolor="{}">{}</td></tr>)",
            drawn.number, fold.size() > 1 ? 3 : 1, model.as_atomic() ? "#dfeafa" : "#d9dee5", title(fold));
        for (std::size_t row = 0; row < std::max(sides[0].size(), sides[1].size()); ++row) {
            text_ += "\n  <tr>";
            for (const auto& side : sides) text_ += row < side.size() ? side[row] : "<td></td>";
            text_ += "</tr>";
        }
        text_ += activities + "</table>>];\n";
    }

    void write_arrow(const detail::Bundle& bundle) {
        const auto end = [](const Drawn& model, std::size_t port, char side) {
            return fmt::format("m{}{}p{}:{}", model.number, model.open ? "" : ":", port, side);
        };
        const Drawn& sender = drawn_.at(bundle.sender);
        const std::string_view colour = colour_of(*sender.ports[bundle.from].front());
        text_ += fmt::format(R"({} -> {} [color="{}")", end(sender, bundle.from, 'e'),
                             end(drawn_.at(bundle.receiver), bundle.to, 'w'), colour);
        if (bundle.translated) text_ += ", style=dashed";
        if (bundle.count > 1) {
            std::string pattern = bundle.shift ? "\\ni → i" : "";
            if (bundle.shift.value_or(0) != 0) pattern += fmt::format("{:+}", *bundle.shift);
            text_ += fmt::format(R"(, penwidth=2, fontcolor="{}", label=" ×{}{} ")", colour, bundle.count, pattern);
        }
        text_ += "];\n";
    }

    const GraphOptions& options_;
    detail::Folding folding_;
    std::unordered_map<const Model*, Drawn> drawn_;
    std::unordered_map<std::string, std::size_t> colours_;
    std::string text_;
};

}  // namespace

std::string to_dot(const Model& model, const GraphOptions& options) { return DotWriter{options}.write(model); }

}  // namespace devs
