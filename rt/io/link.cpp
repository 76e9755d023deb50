#include <devs/error.hpp>
#include <devs/json_text.hpp>
#include <rt/io/link.hpp>

#include <fmt/format.h>

#include <cstdio>

namespace rt {
namespace {

constexpr std::array trouble_totals{"undecodable",           "too long", "cut short", "from strangers",
                                    "dropped by the kernel", "not sent", "expired",   "times cut off",
                                    "times unreachable"};

bool passes_power_of_ten(std::uint64_t before, std::uint64_t after) {
    std::uint64_t power = 1;
    while (power <= before) power *= 10;
    return power <= after;
}

std::string count_of_messages(std::uint64_t count) {
    return count == 1 ? "a message" : fmt::format("{} messages", count);
}

void tell_of_link(const std::string& text) { std::fputs((text + '\n').c_str(), stderr); }

}  // namespace

Link& Link::receive(devs::In<std::string>& port) {
    return receive(port, [](std::string_view frame) { return std::string{frame}; });
}

Link& Link::receive_values(devs::Port& port, Decoder decode) {
    if (receives()) throw devs::ModelError{settings_.name + ": a link feeds one input"};
    input_port_ = &port;
    on_frame_ = [this, decode = std::move(decode)](std::string_view frame, Instant arrival) {
        devs::Value message;
        try {
            message = decode(frame);
        } catch (const std::exception& error) {
            // A blank line means something only to a codec that takes it.
            if (frame.find_first_not_of(" \t\r\n") == std::string_view::npos) return false;
            report(Trouble::undecodable,
                   fmt::format("cannot decode input for \"{}\": {}", input_port_->name(), devs::cause_of(error)));
            return false;
        }
        executor_->deliver(*input_port_, std::move(message), arrival, frame.size());
        return true;
    };
    return *this;
}

Link& Link::send(const devs::Out<std::string>& port) {
    return send(port, [](const std::string& message, std::string& frame) { frame += message; });
}

Link& Link::send_values(const devs::Port& port, Encoder encode) {
    outputs_.emplace_back(&port, std::move(encode));
    return *this;
}

void Link::write(std::string_view frame) {
    if (!executor_ || closing_) throw devs::Error{settings_.name + ": a link writes only while the run goes on"};
    frame_ = frame;
    transmit(frame_, Instant::max());
}

Link& Link::status(devs::Port& port) {
    if (port.type() != devs::message_type<bool>) {
        throw devs::ModelError{fmt::format("{}: the status port \"{}\" must carry bool", settings_.name, port.path())};
    }
    return status_values(port, [](bool up) { return devs::Value::of(up); });
}

Link& Link::status_values(devs::Port& port, StatusMaker make) {
    status_port_ = &port;
    make_status_ = std::move(make);
    return *this;
}

Link& Link::on_trouble(std::function<void(Trouble, const std::string&)> handler) {
    on_trouble_ = std::move(handler);
    return *this;
}

void Link::check_input(const devs::Port& port) const {
    if (&port.owner() != &executor_->model() || port.direction() != devs::Direction::input) {
        throw devs::ModelError{fmt::format("{}: \"{}\" is not an input of the top model", settings_.name, port.path())};
    }
}

void Link::start(Executor& executor) {
    executor_ = &executor;
    last_stamp_ = executor.clock().now();
    for (const devs::Port* port : {input_port_, status_port_}) {
        if (port) check_input(*port);
    }
    if (receives() || status_port_) input_ = executor.open();
    for (const auto& output : outputs_) {
        executor.on_output_slot(*output.first, [this, &output](devs::Slot message) {
            frame_.clear();
            output.second(message, frame_);
            transmit(frame_, executor_->expiry_of(*output.first));
        });
    }
    begin();
}

void Link::close(std::function<void()> done) {
    closing_ = true;
    end_input();
    if (settings_.farewell) transmit(*settings_.farewell, Instant::max());
    begin_closing();
    done_ = std::move(done);
    has_queued() ? await_flush() : finish();
}

void Link::await_flush() {
    flush_alarm_.emplace(*executor_, settings_.flush_time,
                         [this] { executor_->stop_signal() == 0 && worth_waiting() ? await_flush() : finish(); });
}

void Link::notice_flushed() {
    // Through the context, since ending destroys what the caller is in the middle of.
    if (!done_ || has_queued() || std::exchange(flushed_, true)) return;
    flush_alarm_.emplace(*executor_, Duration::zero(), [this] { finish(); });
}

void Link::finish() {
    // It takes effect after this returns, so an error from `end` still reaches the run.
    std::exchange(done_, nullptr)();
    end();
    if (on_trouble_) return;
    std::string totals;
    for (std::size_t kind = 0; kind < trouble_totals.size(); ++kind) {
        const std::uint64_t count = counts_.troubles.at(kind);
        if (count > 1) totals += fmt::format("{}{} {}", totals.empty() ? "" : ", ", count, trouble_totals.at(kind));
    }
    if (!totals.empty()) tell_of_link(fmt::format("{}: in all, {}", settings_.name, totals));
}

bool Link::accept(std::string_view frame, Instant arrival) {
    if (!on_frame_ || closing_ || !on_frame_(frame, arrival)) return false;
    ++counts_.received;
    return true;
}

Instant Link::stamp(Instant arrival) {
    if (const ManualClock* manual = executor_->clock().manual()) return manual->now();
    return last_stamp_ = std::max(arrival, last_stamp_ + Duration{1});
}

void Link::set_up(bool up, Instant when) {
    if (std::exchange(up_, up) == up || closing_) return;
    if (status_port_) executor_->deliver(*status_port_, make_status_(up), stamp(when));
}

void Link::report(Trouble trouble, std::string_view cause, std::uint64_t count) {
    if (count == 0) return;
    std::uint64_t& total = counts_.troubles.at(static_cast<std::size_t>(trouble));
    total += count;
    if (!on_trouble_ && !passes_power_of_ten(total - count, total)) return;
    // A passive model's own time stands still.
    const Time time = executor_->time_of(executor_->clock().now());
    const std::string text = fmt::format("{} at {} s: {}", settings_.name, devs::format_seconds(time), cause);
    if (on_trouble_) return on_trouble_(trouble, text);
    tell_of_link(total == count ? text : fmt::format("{} ({} so far)", text, total));
}

void Link::report_expired(std::uint64_t count) {
    if (count != 0) report(Trouble::expired, count_of_messages(count) + " expired in the queue", count);
}

void Link::report_unsent(std::uint64_t count, std::string_view reason) {
    report(Trouble::unsent, fmt::format("{} could not be sent, as {}", count_of_messages(count), reason), count);
}

}  // namespace rt
