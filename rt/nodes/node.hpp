#pragma once

#include <rt/io/watch.hpp>
#include <rt/mqtt/client.hpp>
#include <rt/nodes/session.hpp>

namespace rt::nodes {

/// Carries a share's crossings through a broker, and starts and ends its run together with the other nodes'.
/// Attach it to the executor of the model that `take_share` left.
class Node final : public Adapter, private mqtt::Client::Listener, private Session::Host {
public:
    /// Throws `devs::ModelError` if the settings are wrong.
    Node(Share share, NodeSettings settings);

    void start(Executor& executor) override;
    bool may_begin() override { return begun_; }
    bool may_end() override;
    void after_instant() override { session_->flush(); }
    void poll() override { client_->read(); }
    void resume() override;
    void close(std::function<void()> done) override;

private:
    struct Codec {
        std::function<void(devs::Slot, std::string& bytes)> encode;
        std::function<devs::Value(std::string_view bytes)> decode;
    };
    static Codec codec_for(const devs::MessageForm& form);

    void on_up() override;
    void on_down(const std::string& cause) override;
    void on_message(const mqtt::Message& message) override;
    void on_progress() override { session_->flush(); }

    bool can_publish() const override { return client_->can_publish(); }
    void publish(const std::string& topic, std::string_view payload) override { client_->publish(topic, payload, {}); }
    bool take(std::string_view steps) override;

    void send(std::size_t crossing, devs::Slot message);
    void deliver(const StepReader::Message& message, Instant arrival);
    void tick();
    void follow_session();

    Share share_;
    NodeSettings settings_;
    std::vector<Codec> codecs_;  // Beside the crossings.
    std::unique_ptr<mqtt::Client> client_;
    Executor* executor_ = nullptr;
    std::optional<Session> session_;
    std::optional<Alarm> ticker_;
    std::string bytes_;
    const devs::Port* full_port_ = nullptr;
    bool begun_ = false;
    bool ending_ = false;
    std::function<void()> done_;
};

}  // namespace rt::nodes
