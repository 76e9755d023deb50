#include <devs/error.hpp>
#include <rt/execution/dispatcher.hpp>

namespace rt::detail {

Dispatcher::Dispatcher(Executor& executor, devs::Model& model, ExecutorOptions options, bool periodic, bool reactive)
    : executor_{executor},
      options_{std::move(options)},
      periodic_{periodic},
      reactive_{reactive},
      until_{options_.until},
      clock_{options_.clock},
      waiter_{options_.context, [this] { turn(); }},
      inbox_{std::make_shared<Inbox>(clock_, options_.input_capacity, [this] { waiter_.post_turn(); })},
      pool_{*inbox_, options_.max_workers,
            [this] {
                if (thread_settings_) thread_settings_->apply();
            }},
      root_{model, run_options()},
      outlets_{root_, [this](const devs::Port& port, Duration lifetime) { return is_expired(port, lifetime); }} {}

devs::Options Dispatcher::run_options() {
    Timeline::check_speed(options_.speed);
    if (options_.input_capacity == 0 || options_.max_workers == 0) {
        throw devs::ModelError{"an executor needs room for at least one input and one worker"};
    }
    if (options_.until < options_.run.start) throw devs::ModelError{"the run would end before it starts"};
    devs::Options options = options_.run;
    options.environment = this;
    return options;
}

Adapter& Dispatcher::adopt(std::unique_ptr<Adapter> adapter) {
    if (stage_ != Stage::ready) throw devs::Error{"attach adapters before the run starts"};
    return *adapters_.emplace_back(std::move(adapter));
}

void Dispatcher::start(std::function<void(std::exception_ptr)> on_end) {
    if (stage_ != Stage::ready) throw devs::Error{"this executor has already been started"};
    stage_ = Stage::starting;
    on_end_ = std::move(on_end);
    // The origin is taken in the first turn, so that the time until the context runs does not count as lateness.
    turn_posted_ = true;
    waiter_.hold_context();
    waiter_.post_turn();
}

void Dispatcher::run() {
    moves_manual_clock_ = true;
    if (stage_ == Stage::ready) {
        start({});
    } else if (!ended()) {
        waiter_.post_turn();
    }
    while (!ended()) {
        try {
            waiter_.run_one_handler();
        } catch (...) {
            if (ended()) throw;
            fail(std::current_exception());
        }
    }
}

void Dispatcher::poll() {
    if (stage_ == Stage::ready) start({});
    if (!ended()) waiter_.post_turn();
    waiter_.poll_handlers();
}

void Dispatcher::turn() {
    if (in_turn_) return;
    turn_posted_ = false;
    in_turn_ = true;
    if (stage_ == Stage::starting) attempt([this] { begin(); });
    if (stage_ == Stage::running) attempt([this] { advance(); });
    if (stage_ == Stage::running && error_) close();
    in_turn_ = false;
    if (stage_ == Stage::closing) end_if_closed();
}

void Dispatcher::begin() {
    stage_ = Stage::running;
    inbox_->adopt_thread();
    timeline_.start(root_.now(), clock_.now(), options_.speed);
    if (options_.cpu || options_.priority) thread_settings_.emplace();
    if (options_.cpu) platform::pin_to_cpu(*options_.cpu);
    if (options_.priority) platform::set_realtime_priority(*options_.priority);
    if (options_.stop_on_signals) {
        waiter_.catch_stop_signals([this](int signal) {
            stop_signal_ = signal;
            inbox_->request_stop();
        });
    }
    for (const auto& adapter : adapters_) {
        adapter->start(executor_);
        ++adapters_open_;
    }
    timeline_.start(root_.now(), clock_.now(), options_.speed);
    held_back_ = !adapters_agree(&Adapter::may_begin);
    launch_jobs();
}

void Dispatcher::fail(std::exception_ptr error) {
    if (ended()) return;
    if (!error_) error_ = std::move(error);
    if (!in_turn_ && stage_ != Stage::ready) waiter_.post_turn();
}

// The first error is the cause; any later one is an effect.
void Dispatcher::attempt(const std::function<void()>& action) noexcept {
    try {
        action();
    } catch (...) {
        if (!error_) error_ = std::current_exception();
    }
}

void Dispatcher::close() {
    stage_ = Stage::closing;
    inbox_->close();
    for (const auto& job : in_flight_) job->request_stop();
    if (options_.on_idle) attempt(options_.on_idle);
    for (std::size_t index = 0, started = adapters_open_; index < started; ++index) {
        const auto done = [this, called = std::make_shared<bool>(), running = running()] {
            if (running.expired() || std::exchange(*called, true)) return;
            --adapters_open_;
            waiter_.post_turn();
        };
        try {
            adapters_[index]->close(done);
        } catch (...) {
            fail(std::current_exception());
            done();
        }
    }
}

// Workers are awaited through the inbox, as blocking would hold up the other models on this context.
void Dispatcher::end_if_closed() {
    do {
        agenda_.take_from(*inbox_, orders_);
        agenda_.pop_through(devs::never, [&](Event& event, std::optional<Instant>) {
            event.port ? static_cast<void>(++statistics_.inputs_left) : handle(event);
        });
    } while (!in_flight_.empty() && !inbox_->doze());
    if (!in_flight_.empty() || adapters_open_ != 0) return;

    abandon();
    if (on_end_) return std::exchange(on_end_, nullptr)(error_);
    if (error_) std::rethrow_exception(error_);
}

void Dispatcher::abandon() noexcept {
    if (std::exchange(stage_, Stage::ended) == Stage::ended) return;
    inbox_->shut();
    for (const auto& job : in_flight_) job->request_stop();
    pool_.join();
    if (thread_settings_) thread_settings_->apply();
    running_.reset();
    waiter_.release();
}

}  // namespace rt::detail
