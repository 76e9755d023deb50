#pragma once

#include <rt/executor.hpp>
#include <rt/mqtt/broker.hpp>

namespace rt::mqtt {

struct Message {
    std::string topic;
    std::string payload;
    /// The broker had kept it from before the subscription.
    bool retained = false;
};

struct Delivery {
    /// The broker acknowledges it (QoS 1).
    bool confirmed = false;
    bool retain = false;
};

/// A connection to a broker, which is made again whenever it is lost. It reads and writes on the executor's thread,
/// and never blocks it. Nothing is kept from one connection to the next. A broker that refuses the first connection
/// or a subscription ends the run.
class Client {
public:
    /// None of these is called from inside `publish`.
    class Listener {
    public:
        /// Connected, and subscribed.
        virtual void on_up() = 0;
        /// Once for each absence of the broker.
        virtual void on_down(const std::string& cause) = 0;
        virtual void on_message(const Message& message) = 0;
        /// `can_publish` or `unconfirmed` may have changed.
        virtual void on_progress() = 0;
        /// When this is false, reading stops until `read` is called.
        virtual bool can_take() const { return true; }

    protected:
        ~Listener() = default;
    };

    /// Throws `devs::ModelError` in a build without MQTT.
    static std::unique_ptr<Client> make(Broker broker, Listener& listener);
    virtual ~Client() = default;

    virtual void start(Executor& executor, std::vector<std::string> filters) = 0;
    /// No listener is called after this.
    virtual void close() = 0;
    /// Passes on what has arrived.
    virtual void read() = 0;

    /// Up, and with no backlog.
    virtual bool can_publish() const = 0;
    /// Does nothing while the broker is away.
    virtual void publish(const std::string& topic, std::string_view payload, Delivery delivery) = 0;
    /// Confirmed deliveries on the latest connection that the broker has yet to acknowledge.
    virtual std::size_t unconfirmed() const = 0;
};

}  // namespace rt::mqtt
