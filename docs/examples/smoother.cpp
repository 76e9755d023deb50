// An activity model fed from another thread: it averages the samples that have come since its last run.
#include <rt/activity_model.hpp>
#include <rt/executor.hpp>

#include <iostream>
#include <numeric>
#include <thread>

using namespace std::chrono_literals;

double mean(const std::vector<double>& samples) {
    return std::accumulate(samples.begin(), samples.end(), 0.0) / static_cast<double>(samples.size());
}

class Smoother final : public rt::ActivityModel<std::vector<double>, double> {
public:
    rt::Queued<double> samples{*this, "samples"};
    devs::Out<double> smooth{*this, "smooth"};

    Smoother() : ActivityModel{mean} {}

    std::optional<std::vector<double>> activate() override {
        if (samples.values().size() < 4) return std::nullopt;
        return samples.take();
    }
};

int main() {
    Smoother smoother;
    rt::RealTimeExecutor executor{smoother};
    executor.on_output(smoother.smooth, [](double value) { std::cout << value << '\n'; });

    const std::jthread sensor{[input = executor.open(smoother.samples)] {
        for (const double sample : {1.0, 2.0, 3.0, 6.0}) {
            std::this_thread::sleep_for(10ms);
            input.send(sample);
        }
    }};
    executor.run();  // Ends once the sensor has closed its input and the last result is out.
}
