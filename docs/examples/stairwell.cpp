// The tutorial's program: a stairwell light that stays on for a while after the last press.
#include <rt/main.hpp>

using namespace std::chrono_literals;

class Light final : public devs::Atomic {
public:
    devs::In<int> press{*this, "press"};
    devs::Out<bool> lamp{*this, "lamp"};

    explicit Light(devs::Duration time) : time_{time} {}
    explicit Light(devs::Params& params) : Light{params.get<devs::Duration>("time")} {}

    void external(devs::Duration /*elapsed*/) override { hold(lit_ ? time_ : 0s); }
    void output() const override { lamp.send(!lit_); }
    void internal() override {
        lit_ = !lit_;
        if (lit_) hold(time_);
    }
    std::string state() const override { return lit_ ? "lit" : "dark"; }

private:
    devs::Duration time_;
    bool lit_ = false;
};

// Two floors on one button. It reports each change in the power that they draw.
struct Stairs final : devs::Coupled {
    devs::In<int> press{*this, "press"};
    devs::Out<double> watts{*this, "watts"};

    Stairs() {
        for (const char* floor : {"lower", "upper"}) {
            auto& light = add<Light>(floor, 30s);
            couple(press, light.press);
            couple(light.lamp, watts, [](bool lit) { return lit ? 9.5 : -9.5; });
        }
    }
};

int main(int argc, char** argv) {
    devs::Registry registry;
    registry.add<Light>("light").add<Stairs>("stairs");
    return rt::main(argc, argv, registry);
}
