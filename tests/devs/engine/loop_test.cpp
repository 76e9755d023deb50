#include "scripted.hpp"

#include <devs/dynamic.hpp>

namespace scripted {
namespace {

/// A starter, a loop of echoes, and a bystander that the loop keeps busy.
struct EchoLoop : devs::Coupled {
    EchoLoop(int length, int factor, int extra) {
        auto& starter = add<Ticker>("starter", 1s);
        auto& loop = add<devs::Coupled>("loop");
        auto& entry = loop.add_input<int>("in");
        auto& exit = loop.add_output<int>("out");
        Echo& first = loop.add<Echo>("e0", factor, extra);
        Echo* last = &first;
        for (int index = 1; index < length; ++index) {
            Echo& next = loop.add<Echo>("e" + std::to_string(index));
            loop.couple(std::exchange(last, &next)->out, next.in);
        }
        loop.couple(last->out, first.in);
        loop.couple(entry, first.in);
        loop.couple(first.out, exit);
        couple(starter.out, entry);
        couple(exit, add<Script>("bystander").in);
    }
};

std::string culprits_in(const std::string& error) {
    const std::string lead = "because of a zero-time loop through ";
    const std::size_t at = error.find(lead);
    return at == std::string::npos ? error : error.substr(at + lead.size());
}

/// Each heir is a new model, which has taken no transition yet.
class Dynasty final : public devs::Dynamic {
public:
    explicit Dynasty(bool ask_at_start) : ask_at_start_{ask_at_start} { restructure(); }

    void restructure() final {
        if (heir_) remove(*heir_);
        heir_ = &add<Script>("heir");
        heir_->on_start = [this] { ask_at_start_ ? heir_->request_restructure() : heir_->hold(0s); };
        heir_->on_timeout = [this] { heir_->request_restructure(); };
    }

private:
    bool ask_at_start_;
    Script* heir_ = nullptr;
};

}  // namespace

TEST_CASE("a plain zero-time loop ends under the defaults, and names only its own models") {
    for (const bool classic : {false, true}) {
        for (const bool keep_hierarchy : {false, true}) {
            EchoLoop top{2, 1, 0};
            const std::string error = run_error_of(top, {.classic = classic, .keep_hierarchy = keep_hierarchy});
            CHECK(error.find(" at 1 s: more than 100000 transitions in one instant") != std::string::npos);
            CHECK(culprits_in(error) == R"("loop.e0", "loop.e1")");
        }
    }
}

TEST_CASE("a loop that doubles its messages ends") {
    for (const bool classic : {false, true}) {
        EchoLoop top{2, 2, 0};
        CHECK(culprits_in(run_error_of(top, {.classic = classic, .max_messages_in_step = 100'000})) ==
              R"("loop.e0", "loop.e1")");
    }
}

TEST_CASE("a loop that gains a message in each round ends") {
    EchoLoop top{2, 1, 1};
    CHECK(culprits_in(run_error_of(top, {.max_bulk_messages_in_instant = 100'000})) == R"("loop.e0", "loop.e1")");
}

TEST_CASE("a model that holds for no time for ever is named, and those that it feeds are not") {
    devs::Coupled top;
    auto& echo = top.add<Echo>("echo");
    top.couple(top.add<Ticker>("spinner", 0s).out, echo.in);
    top.couple(echo.out, top.add<Script>("sink").in);
    CHECK(culprits_in(run_error_of(top)) == "\"spinner\"");
}

TEST_CASE("a ring of 1,000 is named in one short line") {
    EchoLoop top{1000, 1, 0};
    const std::string culprits = culprits_in(run_error_of(top, {.max_transitions_in_instant = 200}));
    CHECK(culprits.find(R"("loop.e0", "loop.e1", )") == 0);
    CHECK(culprits.ends_with("\"loop.e11\" and 988 more"));
}

TEST_CASE("a long ring that doubles its messages ends while its bags are still small") {
    EchoLoop top{100, 2, 0};
    const std::string error = run_error_of(top, {.max_bulk_messages_in_instant = 200'000});
    CHECK(error.find("more than 200000 messages in large bags") != std::string::npos);
    CHECK(error.ends_with("\"loop.e11\" and 88 more"));
}

TEST_CASE("a loop that keeps replacing its models ends") {
    for (const bool ask_at_start : {false, true}) {
        devs::Coupled top;
        top.add<Dynasty>("dynasty", ask_at_start);
        CHECK(run_error_of(top, {.max_transitions_in_instant = 1000}) ==
              "\"dynasty\" at 0 s: more than 1000 changes of structure in one instant: time cannot advance");
    }
}

TEST_CASE("a long finite cascade runs: the limit is on each model, not on the steps") {
    devs::Coupled top;
    Echo& first = top.add<Echo>("first");
    Echo* last = &first;
    for (int index = 0; index < 2000; ++index) {
        Echo& next = top.add<Echo>(std::to_string(index));
        top.couple(std::exchange(last, &next)->out, next.in);
    }
    devs::RootCoordinator root{top, {.max_transitions_in_instant = 3, .max_messages_in_step = 1}};
    for (const devs::Duration time : {1s, 2s, 3s}) {
        root.run_before(time);
        root.inject(first.in, 0);
        root.run();
        CHECK(root.stamp() == devs::Stamp{devs::Time{time}, 2002});
    }
}

}  // namespace scripted
