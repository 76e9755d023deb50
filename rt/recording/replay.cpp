#include <devs/file/problems.hpp>
#include <devs/json_text.hpp>
#include <devs/root_coordinator.hpp>
#include <rt/activity.hpp>
#include <rt/recording/digest.hpp>
#include <rt/recording/format.hpp>
#include <rt/recording/replay.hpp>

#include <fmt/format.h>

#include <set>

namespace rt {
namespace {

using detail::Entry;

/// Stands where the executor stood: it keeps each job until the recording says that it ended.
class ReplayHost final : public Host {
public:
    explicit ReplayHost(std::optional<Placement> placement) : placement_{placement} {}

    std::optional<Duration> lateness() const override { return lateness_; }
    Placement place(Placement wanted) const override { return placement_.value_or(wanted); }
    void launch(std::shared_ptr<Job> job, Placement /*placement*/) override {
        std::string path = job->activity()->port().path();
        jobs_[std::move(path)] = std::move(job);
    }
    void note(devs::Stamp, const ActivityBase&, devs::ActivityEvent) override {}

    void set_lateness(Duration lateness) { lateness_ = lateness; }
    /// Null if that activity has none in flight.
    std::shared_ptr<Job> take_job(const std::string& path) {
        const auto entry = jobs_.extract(path);
        return entry && entry.mapped()->activity() ? entry.mapped() : nullptr;
    }

private:
    std::optional<Placement> placement_;
    Duration lateness_{};
    std::unordered_map<std::string, std::shared_ptr<Job>> jobs_;
};

/// Once shut, it ends a step at its first event, before any later observer has seen that.
class Gate final : public devs::Observer {
public:
    bool shut = false;

    void sent(devs::Stamp, const devs::Port&, devs::Slot) override { pass(); }
    void transitioned(devs::Stamp, const devs::Atomic&, devs::Transition, Duration) override { pass(); }
    void activity(devs::Stamp, const devs::Port&, devs::ActivityEvent) override { pass(); }

private:
    void pass() const {
        if (shut) throw devs::Error{"the recording ends here"};
    }
};

std::string stamp_in_words(devs::Stamp stamp) {
    return fmt::format("{} s, step {}", devs::format_seconds(stamp.time), stamp.step);
}

class Replayer {
public:
    Replayer(Recording& recording, devs::Model& model, const devs::Registry& registry, ReplayOptions options)
        : lines_{recording.lines()},
          registry_{registry},
          options_{std::move(options)},
          host_{recording.header().placement},
          digest_{registry},
          root_{model, run_options(recording.header())},
          agreed_{root_.stamp()} {
        for (devs::Port* port : model.ports(devs::Direction::input)) inputs_[port->name()] = port;
        if (!options_.on_output) return;
        root_.on_output([this](const devs::Port& port, devs::Slot message) {
            if (root_.stamp() != expired_at_ || !expired_.contains(port.name()))
                options_.on_output(root_.now(), port, message);
        });
    }

    ReplayResult run() {
        using Ending = ReplayResult::Ending;
        while (const std::optional<Entry> entry = next_entry()) {
            if (stopped()) break;
            advance_to(entry->stamp);
            apply(*entry);
            if (entry->kind != Entry::Kind::end) continue;
            if (entry->error) fail_as_recorded(*entry->error);
            return {Ending::complete, root_.now()};
        }
        return {stopped() ? Ending::stopped : Ending::cut_short, root_.now()};
    }

private:
    devs::Options run_options(const RecordingHeader& header) {
        devs::Options options = options_.run;
        options.seed = header.seed;
        options.start = header.start;
        options.classic = header.classic;
        options.environment = header.realtime ? &host_ : nullptr;
        options.observers.insert(options.observers.begin(), {&gate_, &digest_});
        return options;
    }

    bool stopped() const { return options_.stop && options_.stop(); }

    std::optional<Entry> next_entry() {
        const std::optional<std::string_view> line = lines_.await_line();
        if (!line) return std::nullopt;
        try {
            return Entry{*line};
        } catch (const devs::Error& error) {
            // Only a last line that has no terminator comes with the end, and that is where a kill cuts.
            if (lines_.ended()) return std::nullopt;
            lines_.refuse(error.what());
        }
    }

    void advance_to(devs::Stamp stamp) {
        if (stamp < root_.stamp()) lines_.refuse("this entry is earlier than the one before it");
        if (stamp.time != root_.now()) root_.run_before(stamp.time);
        while (root_.stamp() < stamp) {
            if (root_.next_time() != stamp.time)
                diverge("the recorded run took a step here, and the model has none to take");
            root_.step();
        }
    }

    void apply(const Entry& entry) {
        if (entry.check && *entry.check != digest_.value())
            diverge("a message, a state or a schedule is not as it was recorded");
        if (entry.check) agreed_ = entry.stamp;
        if (entry.lateness) host_.set_lateness(*entry.lateness);
        if (entry.kind == Entry::Kind::input) inject(entry);
        if (entry.kind == Entry::Kind::finished) finish(entry);
        if (entry.kind == Entry::Kind::expired) {
            if (std::exchange(expired_at_, entry.stamp) != entry.stamp) expired_.clear();
            expired_.insert(entry.name);
        }
    }

    void inject(const Entry& entry) {
        const auto port = inputs_.find(entry.name);
        if (port == inputs_.end()) lines_.refuse("the model has no input " + devs::detail::quote(entry.name));
        root_.inject_value(*port->second, message_of(entry, port->second->type()));
    }

    void finish(const Entry& entry) {
        const std::shared_ptr<Job> job = host_.take_job(entry.name);
        if (!job)
            diverge(fmt::format("activity \"{}\" ended here in the recorded run, but is not running", entry.name));
        ActivityBase& activity = *job->activity();
        if (entry.recompute) {
            job->run();
        } else if (entry.error) {
            job->fail(std::make_exception_ptr(std::runtime_error{*entry.error}));
        } else if (entry.stored != Entry::Stored::nothing) {
            activity.set_job_result(message_of(entry, activity.result_type()));
        } else if (activity.awaited()) {
            diverge(
                fmt::format("the model waits for activity \"{}\", which the recorded run had given up", entry.name));
        }
        activity.finish();
    }

    devs::Value message_of(const Entry& entry, const devs::MessageType& type) {
        const auto [form, is_new] = forms_.try_emplace(&type);
        if (is_new) form->second = registry_.form(type);
        try {
            return entry.message(form->second);
        } catch (const std::exception& error) {
            lines_.refuse(fmt::format("cannot read the value for \"{}\": {}", entry.name, devs::cause_of(error)));
        }
    }

    // A step that threw before its first event left no mark. It is tried, so that a debugger can catch the exception.
    [[noreturn]] void fail_as_recorded(const std::string& cause) {
        gate_.shut = true;
        try {
            root_.step();
        } catch (const std::exception& error) {
            if (error.what() == cause) throw;
        }
        throw devs::RunError{"the recorded run failed here: " + cause};
    }

    [[noreturn]] void diverge(std::string_view how) const {
        throw Divergence{fmt::format("{}: the replay has diverged between {} and {}: {}", lines_.place(),
                                     stamp_in_words(agreed_), stamp_in_words(root_.stamp()), how)};
    }

    LineReader& lines_;
    const devs::Registry& registry_;
    ReplayOptions options_;
    ReplayHost host_;
    Gate gate_;
    detail::Digest digest_;
    devs::RootCoordinator root_;
    devs::Stamp agreed_;  // Every step before this was as recorded.
    std::unordered_map<std::string, devs::Port*> inputs_;
    std::map<const devs::MessageType*, const devs::MessageForm*> forms_;
    devs::Stamp expired_at_{devs::never};
    std::set<std::string> expired_;
};

}  // namespace

Recording::Recording(const std::string& path) : lines_{path} {
    const std::optional<std::string_view> line = lines_.await_line();
    if (!line) throw devs::ModelError{lines_.name() + " is empty, and so is no recording"};
    try {
        header_ = detail::read_header(*line);
    } catch (const std::exception& error) {
        lines_.refuse(devs::cause_of(error));
    }
}

ReplayResult replay(Recording& recording, devs::Model& model, const devs::Registry& registry, ReplayOptions options) {
    return Replayer{recording, model, registry, std::move(options)}.run();
}

}  // namespace rt
