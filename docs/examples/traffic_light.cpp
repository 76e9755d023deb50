// A traffic light with a button on standard input: press Enter to cross, and Ctrl-D to end.
// It shows a link that is made in C++. An argument, such as 10, speeds it up.
#include <devs/atomic.hpp>
#include <rt/io/stdio.hpp>

#include <iostream>

using namespace std::chrono_literals;

class TrafficLight final : public devs::Atomic {
public:
    devs::In<std::string> button{*this, "button"};
    devs::Out<std::string> lamp{*this, "lamp"};

    TrafficLight() { hold(0s); }

    void external(devs::Duration /*elapsed*/) override {
        if (next_ != red) pressed_ = true;
        if (passive()) hold(0s);
    }
    void output() const override {
        if (next_ != amber || pressed_) lamp.send(next_ == green ? "green" : next_ == amber ? "amber" : "red");
    }
    void internal() override {
        if (next_ == green) return await(amber, 2s);  // The shortest green.
        if (next_ == red) return await(green, 3s);
        if (std::exchange(pressed_, false)) await(red, 1s);  // Otherwise it is passive, and green until a press.
    }

private:
    enum Colour { green, amber, red };

    void await(Colour next, devs::Duration delay) {
        next_ = next;
        hold(delay);
    }

    Colour next_ = green;
    bool pressed_ = false;
};

int main(int argc, char** argv) try {
    TrafficLight light;
    rt::RealTimeExecutor executor{light,
                                  {.speed = argc > 1 ? std::strtod(argv[1], nullptr) : 1, .stop_on_signals = true}};
    executor.attach<rt::Stdio>().receive(light.button).send(light.lamp);
    executor.run();
} catch (const std::exception& error) {
    std::cerr << "traffic_light: " << error.what() << '\n';
    return 1;
}
