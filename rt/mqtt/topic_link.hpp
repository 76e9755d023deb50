#pragma once

#include <rt/io/link_types.hpp>
#include <rt/mqtt/client.hpp>

#include <deque>

namespace rt::mqtt {

struct TopicSettings {
    BrokerSettings broker;
    /// The filter that input comes from, which may have wildcards.
    std::string subscribe;
    /// The topic that output goes to.
    std::string publish;
    /// Takes the message that the broker has retained, and has the broker retain what is published.
    bool retain = false;
    LinkSettings link{.name = "mqtt"};
};

/// Plain topics on a broker, for devices and dashboards: one payload is one message.
class TopicLink final : public Link, private Client::Listener {
public:
    /// Throws `devs::ModelError` if the settings are wrong.
    explicit TopicLink(TopicSettings settings);

    void poll() override { client_->read(); }
    void resume() override { client_->read(); }

private:
    struct Waiting {
        std::string payload;
        Instant expiry;
    };

    void begin() override;
    void transmit(std::string& frame, Instant expiry) override;
    bool has_queued() const override { return !queue_.empty() || on_their_way_ != 0; }
    bool worth_waiting() override { return std::exchange(sent_at_last_look_, counts().sent) != counts().sent; }
    void end() override;

    void on_up() override;
    void on_down(const std::string& cause) override;
    void on_message(const Message& message) override;
    void on_progress() override;
    bool can_take() const override { return closing() || has_room(); }

    void count_confirmed();
    void give_up_unconfirmed();

    TopicSettings settings_;
    std::unique_ptr<Client> client_;
    std::deque<Waiting> queue_;
    std::size_t queued_bytes_ = 0;
    std::size_t on_their_way_ = 0;
    std::uint64_t sent_at_last_look_ = 0;
};

/// The link type "mqtt" of a model file.
LinkOpener read_topic_link(const devs::Params& params, LinkSettings link);

}  // namespace rt::mqtt
