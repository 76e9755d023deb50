// A complete real-time model: a lamp that changes every 100 ms.
#include <rt/executor.hpp>

#include <iostream>

using namespace std::chrono_literals;

struct Blinker : devs::Atomic {
    devs::Out<bool> lamp{*this, "lamp"};
    bool lit = false;

    Blinker() { hold(100ms); }
    void output() const override { lamp.send(!lit); }
    void internal() override {
        lit = !lit;
        hold(100ms);
    }
};

int main() {
    Blinker blinker;
    rt::RealTimeExecutor executor{blinker, {.until = devs::Time{400ms}}};
    executor.on_output(blinker.lamp, [](bool lit) { std::cout << (lit ? "on" : "off") << std::endl; });
    executor.run();
}
