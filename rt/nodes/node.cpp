#include <devs/error.hpp>
#include <devs/json.hpp>
#include <rt/error_text.hpp>
#include <rt/nodes/node.hpp>

#include <fmt/format.h>

#include <cstdio>

namespace rt::nodes {

Node::Node(Share share, NodeSettings settings)
    : share_{std::move(share)},
      settings_{std::move(settings)},
      client_{mqtt::Client::make(mqtt::Broker{settings_.broker}, *this)} {
    constexpr Duration least_timeout = 3 * Session::tick_length;
    constexpr std::size_t longest_run_name = 1000;
    if (settings_.timeout < least_timeout) {
        throw devs::ModelError{"a node's timeout is at least " + devs::format_duration(least_timeout)};
    }
    if (settings_.run_name.size() > longest_run_name) {
        throw devs::ModelError{fmt::format("a run's name has at most {} bytes", longest_run_name)};
    }
    if (!settings_.on_note) {
        settings_.on_note = [name = share_.nodes.at(share_.self)](const std::string& text) {
            std::fputs(fmt::format("node \"{}\": {}\n", name, text).c_str(), stderr);
        };
    }
    for (const Crossing& crossing : share_.crossings) codecs_.push_back(codec_for(*crossing.form));
}

// The built-in types go as their own bytes, since JSON has no NaN and no string that is not UTF-8.
Node::Codec Node::codec_for(const devs::MessageForm& form) {
    static const devs::Registry built_in;
    if (const devs::MessageForm* plain = built_in.form(*form.type)) return {plain->append_bytes, plain->from_bytes};
    return {form.append_json, [&form](std::string_view text) { return form.from_json(devs::parse_json(text)); }};
}

void Node::start(Executor& executor) {
    executor_ = &executor;
    session_.emplace(static_cast<Session::Host&>(*this), share_, settings_, executor.until());
    for (std::size_t index = 0; index < share_.crossings.size(); ++index) {
        if (share_.crossings[index].sender != share_.self) continue;
        executor.on_output_slot(*share_.crossings[index].port,
                                [this, index](devs::Slot message) { send(index, message); });
    }
    client_->start(executor, session_->topics());
    ticker_.emplace(executor, Session::tick_length, [this] { tick(); });
}

void Node::send(std::size_t crossing, devs::Slot message) {
    bytes_.clear();
    codecs_[crossing].encode(message, bytes_);
    for (const std::size_t node : share_.crossings[crossing].receivers)
        session_->send(node, executor_->stamp(), crossing, bytes_);
}

bool Node::take(std::string_view steps) {
    if (full_port_ && !executor_->has_room(*full_port_)) return false;
    full_port_ = nullptr;
    StepReader reader{steps};
    while (const auto sent = reader.next_step()) {
        // No message arrives before it was sent, and none after the run's last time.
        executor_->keep_up_with(*sent);
        Instant arrival = executor_->clock().now();
        if (const Time until = executor_->until(); until != devs::never) {
            arrival = std::min(arrival, executor_->deadline_of(until + Duration{1}) - Duration{1});
        }
        while (const auto message = reader.next_message()) deliver(*message, arrival);
    }
    return true;
}

void Node::deliver(const StepReader::Message& message, Instant arrival) {
    devs::Port* port = message.crossing < codecs_.size() ? share_.crossings[message.crossing].port : nullptr;
    if (!port) throw devs::RunError{"another node sent a message that no coupling leads here"};
    devs::Value value;
    try {
        value = codecs_[message.crossing].decode(message.bytes);
    } catch (const std::exception& error) {
        throw devs::RunError{fmt::format("at {} s: cannot decode a message from \"{}\": {}",
                                         devs::format_seconds(executor_->now()), port->name(), devs::cause_of(error))};
    }
    executor_->deliver(*port, std::move(value), arrival, message.bytes.size());
    if (!executor_->has_room(*port)) full_port_ = port;
}

void Node::resume() {
    session_->offer_held();
    follow_session();
}

void Node::on_up() {
    session_->connected();
    follow_session();
}

void Node::on_down(const std::string& cause) {
    session_->disconnected(cause);
    follow_session();
}

void Node::on_message(const mqtt::Message& message) {
    // No node asks the broker to retain anything, so this is from some other program.
    if (message.retained) return;
    session_->receive(message.topic, message.payload);
    follow_session();
}

void Node::tick() {
    ticker_.emplace(*executor_, Session::tick_length, [this] { tick(); });
    session_->tick();
    follow_session();
}

bool Node::may_end() {
    session_->rest();
    return session_->finished();
}

void Node::close(std::function<void()> done) {
    done_ = std::move(done);
    const std::exception_ptr failure = executor_->failure();
    session_->leave(failure ? std::optional{text_of_error(failure)} : std::nullopt);
    follow_session();
}

void Node::follow_session() {
    if (done_) {
        if (!session_->has_left()) return;
        client_->close();
        ticker_.reset();
        std::exchange(done_, nullptr)();
        return session_->note_undelivered();
    }
    if (!session_->started() || ending_) return;
    if (!std::exchange(begun_, true)) executor_->end_by(session_->until());
    if (session_->finished()) {
        ending_ = true;
        executor_->reconsider();
    } else if (const std::string* stopped = session_->stopped_node()) {
        ending_ = true;
        settings_.on_note(fmt::format("node \"{}\" has stopped, which ends the run", *stopped));
        executor_->drain();
    }
}

}  // namespace rt::nodes
