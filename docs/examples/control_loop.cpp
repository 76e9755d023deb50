// A control loop that talks to its plant over UDP. One program serves both ends, each with a model file of its own:
//   control_loop run models/controller.json --realtime &
//   control_loop run models/plant.json --realtime
#include <devs/atomic.hpp>
#include <rt/main.hpp>

#include <algorithm>
#include <cmath>

using namespace std::chrono_literals;

// A heater, whose temperature follows its power with a lag. It reports the temperature once a period.
class Plant final : public devs::Atomic {
public:
    devs::In<double> power{*this, "power"};
    devs::Out<double> temperature{*this, "temperature"};

    explicit Plant(devs::Params& params)
        : period_{params.get<devs::Duration>("period", 10ms)},
          share_{1 -
                 std::exp(-devs::to_seconds(period_) / devs::to_seconds(params.get<devs::Duration>("lag", 500ms)))} {
        hold(period_);
    }

    void external(devs::Duration /*elapsed*/) override { power_ = power.back(); }
    void output() const override { temperature.send(temperature_); }
    void internal() override {
        temperature_ += share_ * (room + full_heat * power_ - temperature_);
        hold(period_);
    }

private:
    static constexpr double room = 20;
    static constexpr double full_heat = 80;

    devs::Duration period_;
    double share_;  // Of the way to its final temperature that it goes in a period.
    double power_ = 0;
    double temperature_ = room;
};

// Proportional and integral control: it answers each temperature with a power from 0 to 1.
class Controller final : public devs::Atomic {
public:
    devs::In<double> temperature{*this, "temperature"};
    devs::Out<double> power{*this, "power"};

    explicit Controller(devs::Params& params)
        : target_{params.get<double>("target")},
          gain_{params.get<double>("gain", 0.05)},
          integral_gain_{params.get<double>("integral_gain", 0.002)} {}

    void external(devs::Duration /*elapsed*/) override {
        error_ = target_ - temperature.back();
        integral_ = std::clamp(integral_ + integral_gain_ * error_, 0.0, 1.0);
        hold(0s);
    }
    void output() const override { power.send(std::clamp(gain_ * error_ + integral_, 0.0, 1.0)); }

private:
    double target_;
    double gain_;
    double integral_gain_;  // For each sample.
    double error_ = 0;
    double integral_ = 0;
};

int main(int argc, char** argv) {
    devs::Registry registry;
    registry.add<Plant>("plant").add<Controller>("controller");
    return rt::main(argc, argv, registry);
}
