#pragma once

#include <rt/execution/arrival_queue.hpp>
#include <rt/execution/timeline.hpp>

#include <algorithm>
#include <deque>
#include <map>
#include <optional>

namespace rt::detail {

/// The inputs and ends of jobs that wait for their turn, on the executor's thread. Arrivals keep their wall-clock
/// stamps until then, since a slip or a pause changes what simulated time those stand for.
class Agenda {
public:
    Agenda(const Timeline& timeline, std::size_t capacity) : timeline_{timeline}, capacity_{capacity} {}

    /// Moves in what other threads have posted.
    void take_from(Inbox& inbox, std::vector<Order>& orders);
    /// It takes the room of `weight` inputs.
    void add_arrived(Event event, Instant arrival, std::size_t weight);
    void add_timed(Event event, Time time);

    std::size_t size() const { return posted_.size() - posted_done_ + arrived_.size() + timed_.size(); }
    bool has_room(const devs::Port& port);
    /// Whether a port that had no room has drained by half since the last call.
    bool take_new_room() { return std::exchange(new_room_, false); }
    /// The items from the inbox that have run since the last call.
    std::size_t take_released() { return std::exchange(released_, 0); }

    /// When the first item that is not for a set simulated time arrived, or `Instant::max()`.
    Instant first_arrival() const {
        return std::min(posted_done_ < posted_.size() ? posted_[posted_done_].instant : Instant::max(),
                        arrived_.first_instant());
    }
    /// The simulated time of the first item, which may have passed.
    Time next_time() const {
        const Instant arrival = first_arrival();
        return std::min(arrival == Instant::max() ? devs::never : timeline_.time_of(arrival),
                        timed_.empty() ? devs::never : timed_.front().time);
    }

    /// Takes out every item up to `time`, and calls `handle(event, arrival)`. A timed one has no arrival.
    template <class Handle>
    void pop_through(Time time, Handle handle) {
        for (; !timed_.empty() && timed_.front().time <= time; timed_.pop_front())
            handle(leaving(timed_.front().event), std::nullopt);
        for (Instant first = first_arrival(); first != Instant::max() && timeline_.time_of(first) <= time;
             first = first_arrival()) {
            if (posted_done_ < posted_.size() && posted_[posted_done_].instant == first) {
                ++released_;
                handle(posted_[posted_done_++].event, first);
            } else {
                ArrivalQueue::Item item = arrived_.pop();
                handle(leaving(item.arrival.event, item.weight), first);
            }
        }
    }

private:
    struct Timed {
        Time time;
        Event event;
    };

    struct Backlog {
        std::size_t size = 0;
        bool refused = false;
    };

    Event& leaving(Event& event, std::size_t weight = 1);

    const Timeline& timeline_;
    std::size_t capacity_;
    std::map<const devs::Port*, Backlog> backlogs_;  // Of what adapters have added.
    bool new_room_ = false;
    std::vector<Arrival> posted_;
    std::size_t posted_done_ = 0;
    std::size_t released_ = 0;
    ArrivalQueue arrived_;
    std::deque<Timed> timed_;
};

}  // namespace rt::detail
