#pragma once

#include <tests/support/far_end.hpp>

#include <devs/atomic.hpp>
#include <rt/io/link.hpp>

namespace io_test {

/// Notes its input. It sends what comes on `say` and, if it echoes, what comes on `in`.
class Talker final : public devs::Atomic {
public:
    devs::In<std::string> in{*this, "in"};
    devs::In<std::string> say{*this, "say"};
    devs::In<bool> up{*this, "up"};
    devs::Out<std::string> out{*this, "out"};

    void external(devs::Duration) override {
        statuses.insert(statuses.end(), up.begin(), up.end());
        heard.insert(heard.end(), in.begin(), in.end());
        times.resize(heard.size(), now());
        due_.assign(say.begin(), say.end());
        if (echoes) due_.insert(due_.end(), in.begin(), in.end());
        if (!due_.empty()) hold(0s);
    }
    void output() const override {
        for (const std::string& text : due_) out.send(text);
    }

    bool echoes = false;
    Texts heard;
    std::vector<devs::Time> times;
    std::vector<bool> statuses;

private:
    Texts due_;
};

/// A `Talker` on one link, stepped by the test's own thread.
template <class L>
struct Rig {
    template <class Settings>
    explicit Rig(Settings settings, rt::ExecutorOptions options = {})
        : executor{model, std::move(options)}, link{executor.attach<L>(std::move(settings))} {
        link.receive(model.in).send(model.out).status(model.up);
        link.on_trouble([this](rt::Trouble, const std::string& text) { troubles.push_back(text); });
    }

    template <class Condition>
    void until(Condition condition) {
        await([&] {
            executor.poll();
            return condition();
        });
    }
    void until_heard(std::size_t count) {
        until([&] { return model.heard.size() >= count; });
    }
    void until_status(const std::vector<bool>& statuses) {
        until([&] { return model.statuses == statuses; });
    }
    void until_counted(rt::Trouble trouble, std::uint64_t count = 1) {
        until([&] { return link.counts()[trouble] >= count; });
    }
    void say(std::string text) {
        executor.inject(model.say, std::move(text));
        executor.poll();
    }
    void finish() {
        executor.drain();
        until([&] { return executor.ended(); });
    }

    Talker model;
    Texts troubles;
    rt::RealTimeExecutor executor;
    L& link;
};

}  // namespace io_test
