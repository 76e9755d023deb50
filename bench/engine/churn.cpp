// Dynamic structure: a model that replaces one of its members in each tick.

#include <bench/engine/models.hpp>
#include <devs/dynamic.hpp>

#include <deque>

namespace bench {
namespace {

class Foreman final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};

    explicit Foreman(Tally& tally) : tally_{tally} {}

    void external(devs::Duration /*elapsed*/) override {
        tally_.received += std::ssize(in);
        request_restructure();
    }

private:
    Tally& tally_;
};

/// Each new member sends once, a tick after it joins, and that makes the oldest give way to the next.
class Crew final : public devs::Dynamic {
public:
    Crew(std::int64_t size, Tally& tally) : tally_{tally}, foreman_{add<Foreman>("foreman", tally)} {
        while (hired_ < size) hire(/*sends=*/hired_ == size - 1);
    }

    void restructure() override {
        remove(*members_.front());
        members_.pop_front();
        hire(true);
    }

private:
    void hire(bool sends) {
        auto& member = add<Relay<int>>(numbered("member", hired_++), tally_, 0, sends);
        couple(member.out, foreman_.in);
        members_.push_back(&member);
    }

    Tally& tally_;
    Foreman& foreman_;
    std::deque<devs::Model*> members_;
    std::int64_t hired_ = 0;
};

}  // namespace

std::vector<Workload> churn_workloads() {
    return {{"churn",
             {{"N", 1000, 1, most_models - 1}, {"CHANGES", 200'000, 1, most_transitions}},
             "dynamic structure: each step removes one of N coupled members and adds another",
             [](Sizes sizes, const Settings& settings) {
                 return measure_experiment(
                     {sizes[0] + 1, [&](devs::Coupled& top, Tally& tally) { top.add<Crew>("crew", sizes[0], tally); },
                      [&](devs::RootCoordinator& root, const Tally&) {
                          root.run_until(sizes[1] * tick);
                          return Tally{sizes[1], sizes[1]};
                      }},
                     settings);
             }}};
}

}  // namespace bench
