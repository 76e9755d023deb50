#pragma once

#include <devs/standard/random_time.hpp>
#include <devs/standard/waiting_room.hpp>

namespace devs::standard {

/// Serves up to `servers` values at once, each for `time`. The others wait in its own line.
template <class T>
class Server final : public WaitingRoom<T> {
public:
    /// With each value on `out`, the seconds since it arrived.
    Out<double> stay{*this, "stay"};

    explicit Server(RandomTime time, std::size_t servers = 1, WaitingRules rules = {}, Form form = nullptr)
        : WaitingRoom<T>{rules, form}, time_{time}, servers_{servers} {}

    void external(Duration /*elapsed*/) override {
        this->admit([&] { return has_free_server(); }, [&](Waiting&& job) { start(std::move(job)); });
        this->hold_until(this->has_refused() ? this->now() : in_service_.next());
    }
    void output() const override {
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
        this->hold_until(in_service_.next());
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
