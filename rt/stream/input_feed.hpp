#pragma once

#include <rt/io/watch.hpp>
#include <rt/stream/input_lines.hpp>

namespace rt {

/// Feeds lines to a real-time run: each at its "t", or else as it arrives. The input is open until they end.
class InputFeed final : public Adapter {
public:
    /// Hears of each line that comes after the run has passed its time, and is fed at once instead.
    using OnOverdue = std::function<void(Time wanted, Time now)>;

    explicit InputFeed(InputLines& lines, OnOverdue on_overdue = {})
        : lines_{lines}, on_overdue_{std::move(on_overdue)} {}

    void start(Executor& executor) override;
    bool may_begin() override { return !start_alarm_; }
    void poll() override;
    void resume() override { read(); }
    void close(std::function<void()> done) override;

private:
    void let_run_begin();
    void read();
    void deliver(InputLine& line);
    void read_again_after(Duration delay);

    InputLines& lines_;
    OnOverdue on_overdue_;
    Executor* executor_ = nullptr;
    OpenInput input_;
    std::optional<Watch> watch_;  // Until the lines or the run end.
    std::optional<Alarm> alarm_;
    std::optional<Alarm> start_alarm_;
    std::optional<InputLine> waiting_;
    std::optional<Time> last_time_;
};

}  // namespace rt
