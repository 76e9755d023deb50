#include <devs/error.hpp>
#include <rt/mqtt/topic_link.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rt::mqtt {
namespace {

/// Empty if MQTT allows it.
std::string_view fault_in_topic(std::string_view topic, bool is_filter) {
    constexpr std::size_t longest_topic = 65'535;
    if (topic.empty() || topic.size() > longest_topic) return "a topic has from 1 to 65535 bytes";
    if (std::any_of(topic.begin(), topic.end(), [](unsigned char c) { return c < ' ' || c == '\x7f'; }))
        return "a topic cannot hold a control character";
    for (auto at = topic.find_first_of("+#"); at != topic.npos; at = topic.find_first_of("+#", at + 1)) {
        if (!is_filter) return "+ and # are wildcards, which only a subscription may have";
        const bool ends_level = at + 1 == topic.size() || (topic[at] == '+' && topic[at + 1] == '/');
        if (!ends_level || (at != 0 && topic[at - 1] != '/'))
            return "+ stands for a whole level, and # for the last ones";
    }
    return {};
}

std::string read_topic(const devs::Params& params, std::string_view key, std::string_view port_key) {
    const auto topic = params.find<std::string>(key);
    if (topic.has_value() != params.has(port_key)) {
        params.report(topic ? key : port_key, fmt::format(R"("{}" and "{}" go together)", port_key, key));
    }
    if (const auto fault = topic ? fault_in_topic(*topic, key == "subscribe") : ""; !fault.empty())
        params.report(key, fault);
    return topic.value_or("");
}

}  // namespace

LinkOpener read_topic_link(const devs::Params& params, LinkSettings link) {
    TopicSettings settings;
    BrokerSettings& broker = settings.broker;
    broker.address = params.kind("broker") == devs::Params::Kind::number
                         ? std::to_string(params.get<std::uint16_t>("broker"))
                         : params.get<std::string>("broker", broker.address);
    broker.user = params.get<std::string>("user", "");
    broker.password_file = params.get<std::string>("password_file", "");
    broker.ca = params.get<std::string>("ca", "");
    broker.cert = params.get<std::string>("cert", "");
    broker.key = params.get<std::string>("key", "");
    try {
        endpoint_of(broker);
    } catch (const devs::ModelError& error) {
        // At the link and not at the address, as a report quotes its place.
        params.report("", error.what());
    }
    settings.subscribe = read_topic(params, "subscribe", "input");
    settings.publish = read_topic(params, "publish", "output");
    if (link.farewell && !params.has("publish")) params.report("farewell", R"(it needs "publish")");
    settings.retain = params.get<bool>("retain", settings.retain);
    settings.link = std::move(link);
    return [settings] { return std::make_unique<TopicLink>(settings); };
}

TopicLink::TopicLink(TopicSettings settings)
    : Link{settings.link}, settings_{std::move(settings)}, client_{Client::make(Broker{settings_.broker}, *this)} {}

void TopicLink::begin() {
    client_->start(executor(), receives() ? std::vector{settings_.subscribe} : std::vector<std::string>{});
}

void TopicLink::on_up() {
    set_up(true);
    on_progress();
}

void TopicLink::on_down(const std::string& cause) {
    set_up(false);
    report(Trouble::unreachable,
           fmt::format("cannot reach the broker {}: {}", endpoint_of(settings_.broker).text(), cause));
    give_up_unconfirmed();
    notice_flushed();
}

void TopicLink::on_message(const Message& message) {
    if (message.retained && !settings_.retain) {
        return report(Trouble::expired, R"(ignored a message that the broker had retained, as "retain" is not set)");
    }
    if (message.payload.size() > settings_.link.max_length) {
        return report(Trouble::too_long, fmt::format("ignored a message of {} bytes", message.payload.size()));
    }
    accept(message.payload, stamp(std::chrono::steady_clock::now()));
}

void TopicLink::transmit(std::string& frame, Instant expiry) {
    if (queued_bytes_ + sizeof(Waiting) + frame.size() > settings_.link.max_queued)
        return report_unsent(1, "the queue is full");
    queued_bytes_ += sizeof(Waiting) + frame.size();
    queue_.push_back({frame, expiry});
    if (client_->can_publish()) on_progress();
}

void TopicLink::on_progress() {
    count_confirmed();
    for (; !queue_.empty() && client_->can_publish(); queue_.pop_front()) {
        const Waiting& first = queue_.front();
        queued_bytes_ -= sizeof(Waiting) + first.payload.size();
        if (first.expiry < executor().clock().now()) {
            report_expired(1);
        } else {
            client_->publish(settings_.publish, first.payload, {.confirmed = true, .retain = settings_.retain});
            ++on_their_way_;
        }
    }
    notice_flushed();
}

void TopicLink::count_confirmed() {
    const std::size_t left = std::min(on_their_way_, client_->unconfirmed());
    count_sent(std::exchange(on_their_way_, left) - left);
}

// Sending them again could make a device act twice.
void TopicLink::give_up_unconfirmed() {
    count_confirmed();
    const std::size_t count = std::exchange(on_their_way_, 0);
    report(Trouble::unsent, fmt::format("the broker did not confirm the last {} sent, which may be lost", count),
           count);
}

void TopicLink::end() {
    client_->close();
    give_up_unconfirmed();
    report_unsent(queue_.size(), "the run has ended");
}

}  // namespace rt::mqtt
