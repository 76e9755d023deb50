#pragma once

#include <rt/execution/agenda.hpp>
#include <rt/execution/outlets.hpp>
#include <rt/execution/waiter.hpp>
#include <rt/execution/worker_pool.hpp>
#include <rt/executor.hpp>
#include <rt/platform/thread.hpp>

namespace rt::detail {

/// The inside of an executor. In each turn on the context it runs what is due, in the order of simulated time, whether
/// that is a scheduled event (the periodic duty) or an input or a job's end (the reactive duty), and then waits.
/// dispatcher.cpp has the turn, and lifecycle.cpp the start and the end of a run.
class Dispatcher final : private Host {
public:
    Dispatcher(Executor& executor, devs::Model& model, ExecutorOptions options, bool periodic, bool reactive);

    void run();
    void start(std::function<void(std::exception_ptr)> on_end);
    void poll();
    void fail(std::exception_ptr error);
    /// The executor is being destroyed, perhaps in the middle of a run.
    void abandon() noexcept;
    bool ended() const { return stage_ == Stage::ended; }
    int stop_signal() const { return stop_signal_; }
    std::weak_ptr<const void> running() const { return running_; }

    Adapter& adopt(std::unique_ptr<Adapter> adapter);
    /// An adapter has added to the agenda.
    void notice_input();
    Time until() const { return until_; }
    void end_by(Time time);
    void keep_up_with(Time time);
    std::exception_ptr failure() const { return error_; }
    void check_reactive(std::string_view what) const;

    asio::io_context& context() { return waiter_.context(); }
    const std::shared_ptr<Inbox>& inbox() const { return inbox_; }
    Agenda& agenda() { return agenda_; }
    Outlets& outlets() { return outlets_; }
    devs::RootCoordinator& root() { return root_; }
    const Statistics& statistics() const { return statistics_; }
    const Timeline& timeline() const { return timeline_; }
    Clock clock() const { return clock_; }
    Instant due_at() const { return due_at_; }

private:
    enum class Stage : std::uint8_t { ready, starting, running, closing, ended };

    struct Launch {
        std::shared_ptr<Job> job;
        Placement placement;
    };

    std::optional<Duration> lateness() const override { return lateness_; }
    Placement place(Placement wanted) const override;
    void launch(std::shared_ptr<Job> job, Placement placement) override;
    void note(devs::Stamp stamp, const ActivityBase& activity, devs::ActivityEvent event) override;

    devs::Options run_options();
    void turn();
    void begin();
    void advance();
    void read_inbox();
    bool adapters_agree(bool (Adapter::*question)());
    bool poll_adapters(Instant deadline, Instant now);
    void dispatch(Time time, bool scheduled, Duration lateness, Instant now);
    void apply_late_policy(Time time, Duration lateness, Instant now);
    void handle(Event& event);
    void launch_jobs();
    void catch_breath();
    bool wait(Instant deadline, Instant& now, Instant yield_at);
    void yield();
    bool is_expired(const devs::Port& port, Duration lifetime);
    void refuse_timed_model();

    void close();
    void end_if_closed();
    void attempt(const std::function<void()>& action) noexcept;

    Executor& executor_;
    ExecutorOptions options_;
    bool periodic_;
    bool reactive_;
    Stage stage_ = Stage::ready;
    bool in_turn_ = false;
    bool turn_posted_ = false;
    bool moves_manual_clock_ = false;
    bool input_noticed_ = false;
    bool unflushed_ = false;
    bool held_back_ = false;  // Adapters have yet to let the run begin.
    bool overtime_ = false;   // They have yet to let it end, and nothing counts as late any more.
    bool draining_ = false;
    int stop_signal_ = 0;
    Duration lateness_{};
    Time until_;
    Instant due_at_;     // Of the instant that is running.
    Instant polled_at_;  // Adapters have handed over all that arrived before this.
    Instant led_deadline_;
    Instant wake_at_;
    Clock clock_;
    Timeline timeline_;
    Statistics statistics_;

    Waiter waiter_;
    std::shared_ptr<Inbox> inbox_;
    Agenda agenda_{timeline_, options_.input_capacity};
    std::vector<Order> orders_;
    std::vector<Launch> launches_;
    std::vector<std::shared_ptr<Job>> in_flight_;
    std::optional<platform::ThreadSettings> thread_settings_;
    WorkerPool pool_;

    devs::RootCoordinator root_;
    Outlets outlets_;
    devs::Stamp aged_step_{devs::never};  // All the outputs of one step have one age.
    Duration age_{};

    std::vector<std::unique_ptr<Adapter>> adapters_;
    std::size_t adapters_open_ = 0;
    std::shared_ptr<const void> running_ = std::make_shared<char>();
    std::function<void(std::exception_ptr)> on_end_;
    std::exception_ptr error_;
};

}  // namespace rt::detail
