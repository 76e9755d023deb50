#include <devs/csv_text.hpp>
#include <devs/dynamic.hpp>
#include <devs/error.hpp>
#include <devs/filled_inputs.hpp>
#include <devs/registry.hpp>
#include <devs/trace/path_filter.hpp>
#include <devs/trace/trace_writer.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <set>
#include <unordered_map>

namespace devs {
namespace {

void for_each_model(const Model& model, const std::function<void(const Model&)>& visit) {
    visit(model);
    if (!model.as_coupled()) return;
    for (const Model* component : model.as_coupled()->components()) for_each_model(*component, visit);
}

/// What such a port receives is traced as an activity event.
bool feeds_from_attachment(const Port& port) {
    if (!port.owner().as_atomic()) return false;
    const std::vector<Attachment*> attachments = port.owner().as_atomic()->attachments();
    return std::any_of(attachments.begin(), attachments.end(), [&](Attachment* one) { return &one->port() == &port; });
}

/// The text of a number that is the same on many lines in a row.
template <class Number>
class RepeatedText {
public:
    template <class Format>
    std::string_view of(Number number, Format format) {
        if (text_.empty() || number != number_) text_ = format(number_ = number);
        return text_;
    }

private:
    Number number_{};
    std::string text_;
};

std::string trace_seconds(Duration duration) { return format_seconds(duration); }

}  // namespace

class TraceWriter::Lines {
public:
    Lines(const Registry& known, TraceOptions options)
        : registry{known}, paths{std::move(options.paths)}, syntax_{options.format.value_or(TraceFormat::json_lines)} {
        syntax_.append_header(buffer_);
    }

    void message(Stamp stamp, const Port& port, Slot message) {
        const TracedPort& traced = traced_port(port);
        if (!traced.wanted) return;
        value_.clear();
        if (traced.form) {
            blaming(port.owner(), &port, [&] { traced.form->append_json(message, value_); });
            syntax_.quote_json(value_);
        }
        write(stamp, port.owner(),
              {.model = traced.model,
               .event = port.direction() == Direction::input ? input_ : output_,
               .port = traced.name,
               .type = traced.type,
               .value = value_});
    }

    void transition(Stamp stamp, const Atomic& model, Transition kind, Duration elapsed) {
        const TracedModel& traced = traced_model(model);
        filled_.clear();
        for_each_filled_input(model, [&](const Port& port) {
            if (const auto place = traced.inputs.find(&port); place != traced.inputs.end())
                filled_.emplace_back(place->second, &port);
        });
        std::sort(filled_.begin(), filled_.end());
        for (const auto& input : filled_) {
            for (const Slot received : input.second->bag()) message(stamp, *input.second, received);
        }
        if (!traced.wanted) return;
        std::string state;
        blaming(model, nullptr, [&] { state = model.state(); });
        const Time next = model.simulator().next_time();
        write(stamp, model,
              {.model = traced.path,
               .event = syntax_.quote_text(to_string(kind)),
               .elapsed = kind == Transition::initial ? "" : elapsed_.of(elapsed, trace_seconds),
               .next = next == never ? "" : next_.of(next.time_since_epoch(), trace_seconds),
               .state = state.empty() ? state : syntax_.quote_text(state)});
    }

    void activity(Stamp stamp, const Port& port, ActivityEvent event) {
        const TracedPort& traced = traced_port(port);
        if (!traced.wanted) return;
        write(stamp, port.owner(),
              {.model = traced.model, .event = syntax_.quote_text(to_string(event)), .port = traced.name});
    }

    // Also forgets it, since a later model may come to lie at the same address.
    void removal(Stamp stamp, const Model& model) {
        const TracedModel& traced = traced_model(model);
        if (traced.wanted) write(stamp, model, {.model = traced.path, .event = syntax_.quote_text("removed")});
        models_.erase(&model);
        for (const Port* port : model.ports()) ports_.erase(port);
    }

    void flush(bool closing) {
        errno = 0;
        if (!buffer_.empty()) out->write(buffer_.data(), static_cast<std::streamsize>(buffer_.size())).flush();
        buffer_.clear();
        if (closing && file.is_open()) file.close();
        if (!*out) throw RunError{fmt::format("cannot write {}{}", name, reason())};
    }
    static std::string reason() { return errno == 0 ? "" : ": " + std::generic_category().message(errno); }

    const MessageForm* json_form(const Port& port) const {
        const MessageForm* form = registry.form(port.type());
        return form && form->append_json ? form : nullptr;
    }

    const Registry& registry;
    std::vector<std::string> paths;
    std::string name = "the trace";
    std::ofstream file;
    std::ostream* out = &file;

private:
    static constexpr std::size_t buffer_size = 1 << 16;

    struct TracedModel {
        bool wanted = false;
        std::string path;
        std::map<const Port*, std::size_t> inputs;  // With their places in the order of declaration.
    };
    struct TracedPort {
        bool wanted = false;
        const MessageForm* form = nullptr;
        std::string model, name, type;
    };

    const TracedModel& traced_model(const Model& model) {
        const auto [entry, is_new] = models_.try_emplace(&model);
        TracedModel& traced = entry->second;
        if (!is_new) return traced;
        const std::string path = model.path();
        traced = {passes_filter(paths, path), syntax_.quote_text(path)};
        for (const Port* port : model.ports(Direction::input)) {
            if (!feeds_from_attachment(*port)) traced.inputs.emplace(port, traced.inputs.size());
        }
        return traced;
    }

    const TracedPort& traced_port(const Port& port) {
        const auto [entry, is_new] = ports_.try_emplace(&port);
        TracedPort& traced = entry->second;
        if (!is_new) return traced;
        const std::string path = port.owner().path();
        traced = {passes_filter(paths, path, port.name()), json_form(port), syntax_.quote_text(path),
                  syntax_.quote_text(port.name())};
        if (!traced.form) traced.type = syntax_.quote_text(registry.name_of(port.type()));
        return traced;
    }

    template <class Action>
    static void blaming(const Model& model, const Port* port, Action action) {
        try {
            action();
        } catch (const std::exception& error) {
            std::throw_with_nested(
                RunError{fmt::format("{} at {} s: cannot trace {}: {}", model.label(), format_seconds(model.now()),
                                     port ? "port \"" + port->name() + '"' : "its state", error.what())});
        }
    }

    void write(Stamp stamp, const Model& model, detail::TraceRow row) {
        row.t = time_.of(stamp.time.time_since_epoch(), trace_seconds);
        row.step = step_.of(stamp.step, [](std::uint64_t step) { return std::to_string(step); });
        const Environment* environment = model.environment();
        if (const auto late = environment ? environment->lateness() : std::nullopt) {
            row.late = late_.of(*late, trace_seconds);
        }
        syntax_.append_row(buffer_, row);
        if (buffer_.size() >= buffer_size) flush(false);
    }

    detail::TraceSyntax syntax_;
    std::string input_ = syntax_.quote_text("input");
    std::string output_ = syntax_.quote_text("output");
    std::unordered_map<const Model*, TracedModel> models_;
    std::unordered_map<const Port*, TracedPort> ports_;
    RepeatedText<Duration> time_, elapsed_, next_, late_;
    RepeatedText<std::uint64_t> step_;
    std::vector<std::pair<std::size_t, const Port*>> filled_;
    std::string value_;
    std::string buffer_;
};

TraceFormat trace_format_of(const std::filesystem::path& file) {
    return names_csv(file.string()) ? TraceFormat::csv : TraceFormat::json_lines;
}

TraceWriter::TraceWriter(const std::filesystem::path& file, const Registry& registry, TraceOptions options) {
    if (!options.format) options.format = trace_format_of(file);
    lines_ = std::make_unique<Lines>(registry, std::move(options));
    lines_->name = fmt::format("the trace \"{}\"", file.string());
    lines_->file.open(file, std::ios::binary);
    if (!lines_->file) throw ModelError{fmt::format("cannot create {}{}", lines_->name, Lines::reason())};
}

TraceWriter::TraceWriter(std::ostream& out, const Registry& registry, TraceOptions options)
    : lines_{std::make_unique<Lines>(registry, std::move(options))} {
    lines_->out = &out;
}

TraceWriter::~TraceWriter() {
    try {
        close();
    } catch (const std::exception&) {  // Whoever needs to know calls `close`.
    }
}

std::vector<std::string> TraceWriter::check(const Model& top) const {
    std::vector<std::string> unmatched = lines_->paths;
    std::vector<std::string> warnings;
    std::set<std::string> types_named;
    const auto note = [&](const std::string& path) {
        std::erase_if(unmatched, [&](const std::string& pattern) { return path_matches(pattern, path); });
    };
    for_each_model(top, [&](const Model& model) {
        if (dynamic_cast<const Dynamic*>(&model)) unmatched.clear();  // What they name may be added later.
        if (!unmatched.empty()) note(model.path());
        for (const Port* port : model.ports()) {
            if (!unmatched.empty()) note(port->path());
            if (lines_->json_form(*port) || feeds_from_attachment(*port)) continue;
            if (!passes_filter(lines_->paths, port->path()) || !types_named.insert(port->type().id.name()).second)
                continue;
            warnings.push_back(
                fmt::format("port \"{}\" carries {}, which has no JSON codec: the trace has no values for it",
                            port->path(), lines_->registry.name_of(port->type())));
        }
    });
    if (!unmatched.empty()) {
        throw ModelError{fmt::format("cannot trace \"{}\": no model or port has such a path{}", unmatched.front(),
                                     advice_on_path(top, unmatched.front()))};
    }
    return warnings;
}

void TraceWriter::flush() { lines_->flush(false); }

void TraceWriter::close() { lines_->flush(true); }

void TraceWriter::sent(Stamp stamp, const Port& port, Slot message) {
    // What reaches an atomic model is written with its transition, however it came.
    if (port.direction() == Direction::output || port.owner().as_coupled()) lines_->message(stamp, port, message);
}

void TraceWriter::transitioned(Stamp stamp, const Atomic& model, Transition kind, Duration elapsed) {
    lines_->transition(stamp, model, kind, elapsed);
}

void TraceWriter::activity(Stamp stamp, const Port& port, ActivityEvent event) { lines_->activity(stamp, port, event); }

void TraceWriter::removed(Stamp stamp, const Model& model) {
    for_each_model(model, [&](const Model& inner) { lines_->removal(stamp, inner); });
}

}  // namespace devs
