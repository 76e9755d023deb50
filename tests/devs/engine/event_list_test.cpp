#include <devs/engine/event_list.hpp>
#include <devs/random.hpp>

#include <doctest/doctest.h>

#include <set>

namespace {

TEST_CASE("an event list of any size gives its nodes back in order, whatever is erased meanwhile") {
    using devs::detail::Scheduled;
    static std::size_t announced = 0;
    for (const std::size_t size : {10, 300, 10'000}) {
        CAPTURE(size);
        devs::Random random{size};
        devs::detail::EventList list{[](std::span<Scheduled* const> soon) { announced += soon.size(); }};
        std::vector<Scheduled> nodes(size);
        std::set<std::pair<devs::Time, Scheduled*>> expected;
        devs::Time now{};
        const auto schedule = [&](Scheduled& node) {
            node.next = now + devs::Duration{1 + random.below(std::uint64_t{1} << random.below(48))};
            list.insert(node, now);
            expected.emplace(node.next, &node);
        };
        for (Scheduled& node : nodes) schedule(node);

        bool in_order = true;
        for (int round = 0; round < 10'000 && in_order; ++round) {
            Scheduled& moved = nodes[random.below(size)];
            list.erase(moved);
            expected.erase({moved.next, &moved});
            schedule(moved);
            now = list.next_time();
            in_order = now == expected.begin()->first;
            while (list.has_due(now)) {
                Scheduled& due = list.pop();
                in_order &= expected.erase({now, &due}) == 1;
                schedule(due);
            }
            in_order &= expected.begin()->first > now;
        }
        CHECK(in_order);
    }
    CHECK(announced > 0);
}

}  // namespace
