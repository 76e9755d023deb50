#include <rt/stream/input_feed.hpp>

namespace rt {
namespace {

/// Lines without a time that are read in one go, so that a flood of them does not make scheduled events late.
constexpr int untimed_lines_in_turn = 256;
/// A full queue is topped up this often: `resume` alone would read half of it at once, and hold up the run meanwhile.
constexpr std::chrono::milliseconds top_up_period{2};
/// The clock waits this long for a first line, so that a program which starts beside the run can feed it from t = 0.
constexpr std::chrono::milliseconds first_line_patience{25};

}  // namespace

void InputFeed::start(Executor& executor) {
    executor_ = &executor;
    input_ = executor.open();
    watch_.emplace(
        executor, lines_.reader().descriptor(), [this] { read(); }, nullptr);
    start_alarm_.emplace(executor, first_line_patience, [this] { let_run_begin(); });
    read();
}

void InputFeed::let_run_begin() {
    if (!start_alarm_) return;
    start_alarm_.reset();
    executor_->reconsider();
}

void InputFeed::poll() {
    if (!waiting_) read();
}

void InputFeed::close(std::function<void()> done) {
    watch_.reset();
    alarm_.reset();
    start_alarm_.reset();
    done();
}

void InputFeed::read() {
    if (!watch_) return;
    for (int untimed = 0; waiting_ || (waiting_ = lines_.next()); waiting_.reset()) {
        InputLine& line = *waiting_;
        // A bag is never split, whatever its size.
        const bool joins_bag = line.time && line.time == last_time_;
        if (!joins_bag && !executor_->has_room(*line.port)) return read_again_after(top_up_period);
        if (!line.time && ++untimed > untimed_lines_in_turn) return read_again_after(Duration::zero());
        deliver(line);
    }
    if (!lines_.reader().ended()) return watch_->await_readable();
    watch_.reset();
    input_.close();
    let_run_begin();
}

void InputFeed::deliver(InputLine& line) {
    let_run_begin();
    if (!line.time) return executor_->deliver(*line.port, std::move(line.message), executor_->clock().now());
    if (*line.time < executor_->now() && on_overdue_) on_overdue_(*line.time, executor_->now());
    last_time_ = line.time;
    executor_->deliver_at(*line.port, std::move(line.message), *line.time);
}

void InputFeed::read_again_after(Duration delay) {
    alarm_.emplace(*executor_, delay, [this] { read(); });
}

}  // namespace rt
