#include <devs/error.hpp>
#include <devs/json_text.hpp>
#include <rt/error_text.hpp>
#include <rt/recording/format.hpp>
#include <rt/recording/recorder.hpp>

#include <fmt/format.h>

namespace rt {
namespace {

// In virtual time the checks thin out, from one for each instant, so that a long run's recording stays small.
constexpr std::uint64_t closely_checked_instants = 4096;
constexpr std::uint64_t max_instants_between_checks = 4096;

void append_text_member(std::string& text, std::string_view key, std::string_view value) {
    ((text += ",\"") += key) += "\":";
    devs::append_json_string(text, value);
}

void store_message(std::string& text, const devs::MessageForm& form, devs::Slot message, const devs::Port& port) {
    try {
        detail::append_stored(text, form, message);
    } catch (const std::exception& error) {
        throw devs::RunError{fmt::format("\"{}\" at {} s: cannot record it: {}", port.path(),
                                         devs::format_seconds(port.owner().now()), devs::cause_of(error))};
    }
}

devs::Stamp step_after(devs::Stamp stamp) { return {stamp.time, stamp.step + 1}; }

}  // namespace

Recorder::Recorder(const std::string& path, const devs::Model& top, const devs::Registry& registry,
                   ExecutorOptions& options, RecordingHeader header)
    : Recorder{path, top, registry, options.run, std::move(header), &options} {
    options.journal = this;
}

Recorder::Recorder(const std::string& path, const devs::Model& top, const devs::Registry& registry,
                   devs::Options& options, RecordingHeader header)
    : Recorder{path, top, registry, options, std::move(header), nullptr} {}

Recorder::Recorder(const std::string& path, const devs::Model& top, const devs::Registry& registry,
                   devs::Options& options, RecordingHeader header, const ExecutorOptions* live)
    : registry_{registry},
      inputs_{inputs_of(top, registry)},
      digest_{registry},
      out_{{path, "the recording \"" + path + '"'}, live ? WhenFull::fail : WhenFull::wait},
      live_{live != nullptr},
      reached_{options.start},
      instant_{options.start} {
    header.seed = options.seed;
    header.start = options.start;
    header.classic = options.classic;
    header.realtime = live_;
    if (live) header.placement = live->placement;
    detail::append_header(out_.text(), header);
    out_.flush();
    // First, so that it knows of every event that another observer has seen, even if that one throws.
    options.observers.insert(options.observers.begin(), static_cast<Observer*>(this));
}

Recorder::Inputs Recorder::inputs_of(const devs::Model& top, const devs::Registry& registry) {
    Inputs inputs;
    for (const devs::Port* port : top.ports(devs::Direction::input)) {
        if (!detail::is_top_input(*port)) continue;
        Input& input = inputs[port] = {registry.form(port->type()), {}};
        if (!detail::can_be_stored(input.form)) {
            throw devs::ModelError{
                fmt::format("input \"{}\" (type {}) cannot be recorded: register the type with to_json and from_json, "
                            "or with to_bytes and from_bytes",
                            port->name(), registry.name_of(port->type()))};
        }
        append_text_member(input.member, "input", port->name());
    }
    return inputs;
}

template <class AddMembers>
void Recorder::write(devs::Stamp stamp, AddMembers add_members) {
    std::string& text = out_.text();
    const std::size_t start = text.size();
    try {
        ((text += R"({"t":)") += devs::format_seconds(stamp.time)) += R"(,"step":)";
        devs::append_json_integer(text, static_cast<std::int64_t>(stamp.step));
        add_members(text);
        text += "}\n";
    } catch (...) {
        text.resize(start);
        throw;
    }
    reached_ = std::max(reached_, stamp);
    out_.commit();
}

void Recorder::add_check(std::string& text) { detail::append_check(text, checked_digest_ = digest_.value()); }

// In virtual time nothing else tells of a new instant.
void Recorder::before_event(devs::Stamp stamp) {
    if (live_ || std::exchange(instant_, stamp.time) == stamp.time) return;
    if (++instants_ > next_checked_instant_) {
        next_checked_instant_ += std::min(1 + instants_ / closely_checked_instants, max_instants_between_checks);
        write(stamp, [&](std::string& text) { add_check(text); });
    }
    out_.flush_if_idle();
}

void Recorder::sent(devs::Stamp stamp, const devs::Port& port, devs::Slot message) {
    before_event(stamp);
    if (detail::is_top_input(port)) {
        const Input& input = inputs_.at(&port);
        write(stamp, [&](std::string& text) { store_message(text += input.member, *input.form, message, port); });
    }
    reached_ = step_after(stamp);
    digest_.sent(stamp, port, message);
}

void Recorder::transitioned(devs::Stamp stamp, const devs::Atomic& model, devs::Transition kind, Duration elapsed) {
    before_event(stamp);
    activity_begun_.reset();
    if (kind != devs::Transition::initial) reached_ = step_after(stamp);
    digest_.transitioned(stamp, model, kind, elapsed);
}

void Recorder::activity(devs::Stamp stamp, const devs::Port& port, devs::ActivityEvent event) {
    before_event(stamp);
    if (live_ && event != devs::ActivityEvent::start) {
        write(stamp, [&](std::string& text) {
            append_text_member(text, "activity", port.path());
            append_text_member(text, "outcome", to_string(event));
        });
    }
    activity_begun_ = stamp;
    digest_.activity(stamp, port, event);
}

void Recorder::dispatched(devs::Stamp stamp, Duration lateness) {
    write(stamp, [&](std::string& text) {
        (text += R"(,"late":)") += devs::format_seconds(lateness);
        if (checked_digest_ != digest_.value()) add_check(text);
    });
}

void Recorder::finished(devs::Stamp stamp, const ActivityBase& activity) {
    const devs::MessageForm* form = registry_.form(activity.result_type());
    write(stamp, [&](std::string& text) {
        append_text_member(text, "finished", activity.port().path());
        if (!detail::can_be_stored(form)) {
            text += R"(,"recompute":true)";
        } else if (const std::exception_ptr error = activity.job_error()) {
            append_text_member(text, "error", text_of_error(error));
        } else if (const std::optional<devs::Slot> result = activity.job_result(); result && activity.awaited()) {
            store_message(text, *form, *result, activity.port());
        }
    });
}

void Recorder::expired(devs::Stamp stamp, const devs::Port& port) {
    write(stamp, [&](std::string& text) { append_text_member(text, "expired", port.name()); });
}

void Recorder::flush() {
    if (checked_digest_ != digest_.value()) write(reached_, [&](std::string& text) { add_check(text); });
    out_.flush();
}

void Recorder::close(const std::exception_ptr& error) {
    if (activity_begun_) reached_ = std::max(reached_, step_after(*activity_begun_));
    write(reached_, [&](std::string& text) {
        append_text_member(text, "end", error ? "failed" : "complete");
        // A failure may have left a step half done, and then there is nothing to compare.
        error ? append_text_member(text, "error", text_of_error(error)) : add_check(text);
    });
    out_.close();
}

}  // namespace rt
