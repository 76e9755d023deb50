#include "scripted.hpp"

#include <devs/dynamic.hpp>

#include <cmath>
#include <set>

namespace scripted {
namespace {

std::uint64_t first_draw(devs::Coupled& top, const std::string& group, const std::string& name,
                         const devs::Options& options) {
    devs::RootCoordinator root{top, options};
    return static_cast<Script*>(top.find(group + '.' + name))->random()();
}

std::uint64_t first_draw(const std::string& group, const std::string& name, const devs::Options& options = {}) {
    devs::Coupled top;
    top.add<devs::Coupled>(group).add<Script>(name);
    return first_draw(top, group, name, options);
}

}  // namespace

TEST_CASE("a stream depends on the seed and the path") {
    CHECK(first_draw("a", "b") == first_draw("a", "b", {.keep_hierarchy = true}));
    const std::set draws{first_draw("a", "b"),  first_draw("a", "b", {.seed = 1}),
                         first_draw("b", "a"),  first_draw("a", "bc"),
                         first_draw("ab", "c"), first_draw("a", "a")};
    CHECK(draws.size() == 6);
}

TEST_CASE("adding a component leaves the others' draws alone") {
    devs::Coupled top;
    auto& greedy = top.add<Script>("greedy");
    greedy.on_start = [&] { greedy.random()(); };
    auto& group = top.add<devs::Coupled>("a");
    group.add<Script>("elder");
    group.add<Script>("b");
    CHECK(first_draw(top, "a", "b", {}) == first_draw("a", "b"));
}

TEST_CASE("a component added during the run has the stream of its path") {
    devs::Coupled top;
    auto& group = top.add<devs::Dynamic>("a");
    devs::RootCoordinator root{top};
    auto& late = group.add<Script>("b");
    root.run();
    CHECK(late.random()() == first_draw("a", "b"));
}

TEST_CASE("the generator is SplitMix64, so a seed means the same run everywhere") {
    devs::Random random{0};
    CHECK(random() == 0xe220a8397b1dcdaf);
    CHECK(random() == 0x6e789e6aa1b965f4);
}

TEST_CASE("draws have their distributions' means and variances, and sibling streams are uncorrelated") {
    constexpr int count = 40'000;
    const auto check_moments = [](double mean, double variance, const std::function<double()>& draw) {
        double sum = 0;
        double squares = 0;
        for (int index = 0; index < count; ++index) {
            const double deviation = draw() - mean;
            sum += deviation;
            squares += deviation * deviation;
        }
        CHECK(std::abs(sum / count) < 4 * std::sqrt(variance / count));
        CHECK(squares / count / variance == doctest::Approx(1).epsilon(0.03));
    };
    devs::Random random{7};
    check_moments(3, 1.0 / 3, [&] { return random.uniform(2, 4); });
    check_moments(2, 4, [&] { return random.exponential(2); });
    check_moments(5, 9, [&] { return random.normal(5, 3); });
    check_moments(2.5, 35.0 / 12, [&] { return static_cast<double>(random.below(6)); });
    int sibling = 0;
    check_moments(0, 1.0 / 9, [&] {
        const double first = random.derive("n" + std::to_string(sibling)).uniform(-1, 1);
        return first * random.derive("n" + std::to_string(++sibling)).uniform(-1, 1);
    });
}

}  // namespace scripted
