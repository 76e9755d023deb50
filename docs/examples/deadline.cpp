// An activity with a deadline: a search that takes too long is missed, and is told to stop.
#include <rt/activity.hpp>
#include <rt/executor.hpp>

#include <iostream>

using namespace std::chrono_literals;

long smallest_factor(long number, rt::Work& work) {
    for (long factor = 2; factor <= number / factor && !work.stop.stop_requested(); ++factor) {
        if (number % factor == 0) return factor;
    }
    return number;
}

class Factoriser final : public devs::Atomic {
public:
    devs::In<long> number{*this, "number"};
    rt::Activity<long, long> search{*this, "search", smallest_factor, {.max = 40ms}};

    void external(devs::Duration /*elapsed*/) override {
        if (search.done()) std::cout << "found " << search.result() << '\n';
        if (search.missed()) std::cout << "gave up\n";
        if (!number.empty()) search.start(number.back());
    }
};

int main() {
    Factoriser factoriser;
    rt::RealTimeExecutor executor{factoriser};
    executor.inject(factoriser.number, 9'223'372'036'854'775'783);  // A prime.
    executor.run();
}
