#pragma once

#include <devs/error.hpp>
#include <devs/root_coordinator.hpp>

#include <doctest/doctest.h>

namespace scripted {

using namespace std::chrono_literals;

/// An atomic model whose functions the test supplies.
class Script : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::In<int> other{*this, "other"};
    devs::Out<int> out{*this, "out"};

    using Atomic::hold;
    using Atomic::hold_until;
    using Atomic::passivate;
    using Atomic::random;
    using Atomic::remaining;
    using Atomic::request_restructure;

    std::function<void()> on_start = [] {};
    std::function<void(devs::Duration)> on_input = [](devs::Duration) {};
    std::function<void()> on_output = [] {};
    std::function<void()> on_timeout = [] {};

    void initialize() override { on_start(); }
    void external(devs::Duration elapsed) override { on_input(elapsed); }
    void output() const override { on_output(); }
    void internal() override { on_timeout(); }
};

/// Sends 1, 2, 3… at each multiple of its period but zero.
class Ticker final : public Script {
public:
    explicit Ticker(devs::Duration period) : period_{period} { hold(period); }
    void output() const override { out.send(count + 1); }
    void internal() override {
        ++count;
        hold(period_);
    }

    int count = 0;

private:
    devs::Duration period_;
};

/// Sends, in the next step, `factor` messages for each one received and `extra` more.
class Echo final : public Script {
public:
    explicit Echo(int factor = 1, int extra = 0) : factor_{factor}, extra_{extra} {}
    void external(devs::Duration /*elapsed*/) override {
        owed_ += factor_ * static_cast<int>(in.size()) + extra_;
        hold(0s);
    }
    void output() const override {
        for (int sent = 0; sent < owed_; ++sent) out.send(sent);
    }
    void internal() override { owed_ = 0; }

private:
    int factor_;
    int extra_;
    int owed_ = 0;
};

/// The text of the `E` that `action` throws.
template <class E>
std::string error_of(const std::function<void()>& action) {
    try {
        action();
    } catch (const E& error) {
        return error.what();
    }
    return "nothing was thrown";
}

inline std::string run_error_of(devs::Model& model, const devs::Options& options = {}) {
    return error_of<devs::RunError>([&] { devs::RootCoordinator{model, options}.run(); });
}

}  // namespace scripted
