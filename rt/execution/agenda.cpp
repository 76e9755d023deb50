#include <rt/execution/agenda.hpp>

namespace rt::detail {

void Agenda::take_from(Inbox& inbox, std::vector<Order>& orders) {
    if (2 * posted_done_ >= posted_.size()) {
        posted_.erase(posted_.begin(), posted_.begin() + static_cast<std::ptrdiff_t>(std::exchange(posted_done_, 0)));
    }
    inbox.take(posted_, orders);
}

void Agenda::add_arrived(Event event, Instant arrival, std::size_t weight) {
    backlogs_[event.port].size += weight;
    arrived_.push({{arrival, std::move(event)}, weight});
}

void Agenda::add_timed(Event event, Time time) {
    ++backlogs_[event.port].size;
    timed_.push_back({time, std::move(event)});
}

bool Agenda::has_room(const devs::Port& port) {
    Backlog& backlog = backlogs_[&port];
    if (backlog.size < capacity_) return true;
    backlog.refused = true;
    return false;
}

Event& Agenda::leaving(Event& event, std::size_t weight) {
    Backlog& backlog = backlogs_[event.port];
    backlog.size -= weight;
    if (2 * backlog.size <= capacity_ && std::exchange(backlog.refused, false)) new_room_ = true;
    return event;
}

}  // namespace rt::detail
