#pragma once

#include <devs/standard/level.hpp>
#include <devs/standard/random_time.hpp>
#include <devs/standard/waiting_room.hpp>

namespace devs::standard {

struct ServerSettings {
    RandomTime time;
    std::size_t servers = 1;
    WaitingRules waiting{};
    /// Adds the outputs `length` and `busy`, whose changes each take a step.
    bool levels = false;
};

/// Serves up to `servers` values at once, each for `time`. The others wait in its own line.
template <class T>
class Server final : public WaitingRoom<T> {
public:
    /// With each value on `out`, the seconds since it arrived.
    Out<double> stay{*this, "stay"};
    /// With `levels`: how many wait, and how many are in service.
    std::optional<Level> length, busy;

    explicit Server(const ServerSettings& settings, Form form = nullptr)
        : WaitingRoom<T>{settings.waiting, form}, time_{settings.time}, servers_{settings.servers} {
        if (servers_ == 0) throw ModelError{"\"servers\" must be at least 1"};
        if (!settings.levels) return;
        length.emplace(*this, "length");
        busy.emplace(*this, "busy");
    }

    void initialize() override { schedule(); }
    void external(Duration /*elapsed*/) override {
        this->admit([&] { return has_free_server(); }, [&](Waiting&& job) { start(std::move(job)); });
        schedule();
    }
    void output() const override {
        // A service that ends now changes them again, in the next step.
        if (length && busy && in_service_.next() != this->now()) {
            length->tell(this->waiting());
            busy->tell(in_service_.size());
        }
        for (const Time now = this->now(); in_service_.next() == now;) {
            Served done = in_service_.take_next();
            this->out.send(std::move(done.job.value));
            this->wait.send(to_seconds(done.start - done.job.arrival));
            stay.send(to_seconds(now - done.job.arrival));
        }
        this->send_refused();
    }
    void internal() override {
        this->release([&] { return has_free_server(); }, [&](Waiting&& job) { start(std::move(job)); });
        schedule();
    }
    std::string state() const override {
        return std::to_string(in_service_.size()) + " in service, " + std::to_string(this->waiting()) + " waiting";
    }

private:
    using Waiting = typename WaitingRoom<T>::Waiting;
    struct Served {
        Waiting job;
        Time start;
    };

    void schedule() {
        const bool has_news =
            length && busy && (length->has_news(this->waiting()) || busy->has_news(in_service_.size()));
        this->hold_until(has_news || this->has_refused() ? this->now() : in_service_.next());
    }
    bool has_free_server() const { return in_service_.size() < servers_; }
    void start(Waiting&& job) {
        const Time now = this->now();
        in_service_.add(later(now, time_.draw(this->random())), {std::move(job), now});
    }

    RandomTime time_;
    std::size_t servers_;
    mutable Timetable<Served> in_service_;
};

}  // namespace devs::standard
