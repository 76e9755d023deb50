#include "blueprint.hpp"

#include <algorithm>

namespace oracle {
namespace {

using devs::Random;

constexpr int narrow_width = 3;

Id draw_component_id(const Blueprint& model, Random& random) {
    return model.components[random.below(model.components.size())].id;
}

std::vector<Link> draw_links(Blueprint& model, Random& random, std::size_t attempts) {
    std::vector<Link> drawn;
    while (attempts-- > 0 && !model.components.empty()) {
        const auto end = [&] { return random.chance(0.25) ? self : draw_component_id(model, random); };
        const auto port = [&] { return static_cast<int>(random.below(port_count)); };
        const Link link{end(), port(), end(), port(), random.chance(0.2) ? random() : 0};
        const auto same = [&](const Link& other) { return link.joins_same_ports(other); };
        if (link.from == link.to || std::any_of(model.links.begin(), model.links.end(), same)) continue;
        model.links.push_back(link);
        drawn.push_back(link);
    }
    return drawn;
}

Blueprint draw_model(Random& random, Shape shape, bool inside_dynamic) {
    Blueprint model{.id = 1 + random.below(1'000'000'000'000), .shape = shape, .inside_dynamic = inside_dynamic};
    if (shape.depth == 0) return model;
    model.atomic = false;
    model.dynamic = shape.dynamic && random.chance(0.5);

    Shape narrow = shape;
    narrow.min_width = 1;
    narrow.max_width = std::min(shape.max_width, narrow_width);
    const bool wide_below = shape.depth > 1 && random.chance(0.4);
    const Shape& own = wide_below ? narrow : shape;
    const std::size_t width = own.min_width + random.below(own.max_width - own.min_width + 1);
    const std::size_t heir = wide_below ? random.below(width) : width;
    for (std::size_t index = 0; index < width; ++index) {
        Shape inner = index == heir ? shape : narrow;
        inner.depth = index == heir || random.below(width + 1) < 2 ? shape.depth - 1 : 0;
        model.components.push_back(draw_model(random, inner, inside_dynamic || model.dynamic));
    }
    draw_links(model, random, 2 + width + random.below(width + 5));

    if (shape.classic) model.selection = static_cast<Selection>(random.below(3));
    for (const Blueprint& component : model.components) {
        if (model.selection != Selection::list || random.chance(0.3)) continue;
        const auto place = static_cast<std::ptrdiff_t>(random.below(model.priority.size() + 1));
        model.priority.insert(model.priority.begin() + place, component.id);
    }
    return model;
}

}  // namespace

std::optional<Token> Link::carry(Token token) const {
    if (translation == 0) return token;
    const Token translated = mix(token, translation);
    return translated % 4 == 0 ? std::nullopt : std::optional{translated};
}

bool Link::joins_same_ports(const Link& other) const {
    return from == other.from && from_port == other.from_port && to == other.to && to_port == other.to_port;
}

std::size_t Blueprint::pick(const std::vector<Id>& imminent, devs::Time now) const {
    std::uint64_t hash = mix(id, now.time_since_epoch().count());
    for (const Id candidate : imminent) hash = mix(hash, candidate);
    return hash % imminent.size();
}

devs::Duration draw_lifetime(Random& random, Timers timers, devs::Time now) {
    if (timers == Timers::tied) return std::chrono::milliseconds{random.below(4)};
    if (random.chance(0.1)) return devs::Duration::zero();
    constexpr int bits_in_six_days = 49;
    const std::int64_t scale = std::int64_t{1} << random.below(bits_in_six_days);
    // Timers that end on a round time meet others that were set long before or just before.
    if (random.chance(0.5)) return devs::Duration{scale - now.time_since_epoch().count() % scale};
    return devs::Duration{scale + random.below(scale)};
}

Scenario draw_scenario(std::uint64_t seed, Shape shape) {
    Random random{seed};
    Scenario scenario{draw_model(random, shape, false)};
    devs::Time time{};
    bool after = false;
    for (auto count = random.below(8); count > 0; --count) {
        const devs::Duration wait = draw_lifetime(random, shape.timers, time);
        time += wait;
        if (wait > devs::Duration::zero()) after = random.chance(0.3);
        scenario.inputs.push_back({time, after, static_cast<int>(random.below(port_count)), random()});
    }
    return scenario;
}

Change draw_change(Blueprint& model, Random& random) {
    Change change;
    while (!model.links.empty() && random.chance(0.4)) {
        const auto link = model.links.begin() + static_cast<std::ptrdiff_t>(random.below(model.links.size()));
        change.cut.push_back(*link);
        model.links.erase(link);
    }
    while (!model.components.empty() && random.chance(0.4)) {
        const Id id = change.removed.emplace_back(draw_component_id(model, random));
        std::erase_if(model.components, [&](const Blueprint& component) { return component.id == id; });
        std::erase_if(model.links, [&](const Link& link) { return link.from == id || link.to == id; });
    }
    while (random.chance(0.45)) {
        Shape shape = model.shape;
        shape.depth = random.chance(0.3) ? shape.depth - 1 : 0;
        shape.min_width = 1;
        shape.max_width = narrow_width;
        change.added.push_back(model.components.emplace_back(draw_model(random, shape, true)));
    }
    change.joined = draw_links(model, random, random.below(6));
    return change;
}

}  // namespace oracle
