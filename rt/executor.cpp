#include <devs/error.hpp>
#include <rt/execution/dispatcher.hpp>
#include <rt/executor.hpp>

#include <fmt/format.h>

namespace rt {

OpenInput::OpenInput(std::shared_ptr<detail::Inbox> inbox) : inbox_{std::move(inbox)} { inbox_->open_input(); }

OpenInput& OpenInput::operator=(OpenInput&& other) noexcept {
    close();
    inbox_ = std::move(other.inbox_);
    return *this;
}

void OpenInput::close() {
    if (inbox_) std::exchange(inbox_, nullptr)->close_input();
}

bool OpenInput::send_value(devs::Port& port, devs::Value message) const {
    return inbox_ && inbox_->post_input(port, std::move(message));
}

Executor::Executor(devs::Model& model, ExecutorOptions options, Duties duties)
    : dispatcher_{
          std::make_unique<detail::Dispatcher>(*this, model, std::move(options), duties.periodic, duties.reactive)} {}

Executor::~Executor() { dispatcher_->abandon(); }

void Executor::check_input(const devs::Port& port) const {
    dispatcher_->check_reactive("inputs");
    if (&port.owner() != &model() || port.direction() != devs::Direction::input) {
        throw devs::ModelError{fmt::format("\"{}\" is not an input of the top model", port.path())};
    }
}

bool Executor::inject_value(devs::Port& port, devs::Value message) {
    check_input(port);
    return dispatcher_->inbox()->post_input(port, std::move(message));
}

OpenInput Executor::open() {
    dispatcher_->check_reactive("inputs");
    return OpenInput{dispatcher_->inbox()};
}

void Executor::stop() { dispatcher_->inbox()->request_stop(); }
void Executor::drain() { dispatcher_->inbox()->post_order({detail::Order::drain}); }
void Executor::pause() { dispatcher_->inbox()->post_order({detail::Order::pause}); }
void Executor::resume() { dispatcher_->inbox()->post_order({detail::Order::resume}); }

void Executor::set_speed(double speed) {
    detail::Timeline::check_speed(speed);
    dispatcher_->inbox()->post_order({detail::Order::set_speed, speed});
}

void Executor::run() { dispatcher_->run(); }
void Executor::start(std::function<void(std::exception_ptr)> on_end) { dispatcher_->start(std::move(on_end)); }
void Executor::poll() { dispatcher_->poll(); }
bool Executor::ended() const { return dispatcher_->ended(); }
int Executor::stop_signal() const { return dispatcher_->stop_signal(); }

void Executor::on_output_slot(const devs::Port& port, std::function<void(devs::Slot)> listener) {
    dispatcher_->outlets().listen(port, std::move(listener));
}

void Executor::on_output(std::function<void(const devs::Port&, devs::Slot)> listener) {
    dispatcher_->outlets().listen(std::move(listener));
}

void Executor::expire_after(const devs::Port& port, Duration lifetime) {
    dispatcher_->outlets().expire_after(port, lifetime);
}

devs::Model& Executor::model() const { return dispatcher_->root().model(); }
Time Executor::now() const { return dispatcher_->root().now(); }
devs::Stamp Executor::stamp() const { return dispatcher_->root().stamp(); }
const Statistics& Executor::statistics() const { return dispatcher_->statistics(); }
Clock Executor::clock() const { return dispatcher_->clock(); }
Time Executor::time_of(Instant instant) const { return dispatcher_->timeline().time_of(instant); }
Instant Executor::deadline_of(Time time) const { return dispatcher_->timeline().deadline_of(time); }

Adapter& Executor::adopt(std::unique_ptr<Adapter> adapter) { return dispatcher_->adopt(std::move(adapter)); }
asio::io_context& Executor::context() { return dispatcher_->context(); }
bool Executor::has_room(const devs::Port& port) { return dispatcher_->agenda().has_room(port); }

void Executor::deliver(devs::Port& port, devs::Value message, Instant arrival, std::size_t bytes) {
    check_input(port);
    dispatcher_->agenda().add_arrived({&port, std::move(message)}, std::min(arrival, clock().now()), 1 + bytes / 1024);
    dispatcher_->notice_input();
}

void Executor::deliver_at(devs::Port& port, devs::Value message, Time time) {
    check_input(port);
    dispatcher_->agenda().add_timed({&port, std::move(message)}, time);
    dispatcher_->notice_input();
}

Instant Executor::expiry_of(const devs::Port& port) const {
    const Duration lifetime = dispatcher_->outlets().lifetime_of(port);
    const Instant due = dispatcher_->due_at();
    return lifetime >= Instant::max() - std::max(due, Instant{}) ? Instant::max() : due + lifetime;
}

void Executor::reconsider() { dispatcher_->notice_input(); }
Time Executor::until() const { return dispatcher_->until(); }
void Executor::end_by(Time time) { dispatcher_->end_by(time); }
void Executor::keep_up_with(Time time) { dispatcher_->keep_up_with(time); }

std::exception_ptr Executor::failure() const { return dispatcher_->failure(); }
void Executor::fail(std::exception_ptr error) { dispatcher_->fail(std::move(error)); }
std::weak_ptr<const void> Executor::running() const { return dispatcher_->running(); }

}  // namespace rt
