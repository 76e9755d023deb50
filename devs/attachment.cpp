#include <devs/attachment.hpp>
#include <devs/engine/run_state.hpp>
#include <devs/error.hpp>
#include <devs/observer.hpp>

namespace devs {

std::string_view to_string(ActivityEvent event) {
    constexpr std::array<std::string_view, 4> names{"start", "result", "miss", "cancel"};
    return names.at(static_cast<std::size_t>(event));
}

Attachment::Attachment(Atomic& model) : model_{model}, previous_{std::exchange(model.last_attachment_, this)} {}

Attachment::~Attachment() { cancel_alarm(); }

void Attachment::set_alarm(Time time) {
    if (!model_.run_ || time < model_.run_->now) throw Error{"an alarm needs a running model and a time yet to come"};
    cancel_alarm();
    next = time;
    model_.run_->eventful = true;
    if (time != never) model_.run_->alarms.insert(*this, model_.run_->now);
}

void Attachment::cancel_alarm() {
    if (place != nowhere) model_.run_->alarms.erase(*this);
}

void Attachment::deliver(Value message) { model_.run_->queue_input(port(), std::move(message)); }

void Attachment::report(ActivityEvent event) {
    for (Observer* observer : model_.run_->options.observers) observer->activity(stamp(), port(), event);
}

Stamp Attachment::stamp() const { return model_.run_->stamp(); }

}  // namespace devs
