#pragma once

#include <devs/error.hpp>
#include <rt/mqtt/client.hpp>

#include <atomic>

struct mosquitto;

namespace rt::mqtt::detail {

/// The broker is there, and trying again with the same settings is of no use.
class Refusal : public devs::RunError {
public:
    using RunError::RunError;
};

/// One connection, by libmosquitto. The library's callbacks only take notes, as they must not throw or call it back.
/// One thread at a time.
class Connection {
public:
    static constexpr std::size_t max_unconfirmed = 256;

    /// Blocks until the broker has accepted it. Throws `Refusal`, or `devs::RunError` with the bare cause.
    Connection(const Broker& broker, const std::atomic<bool>& abandoned);
    Connection(const Connection&) = delete;
    ~Connection();

    int descriptor() const;
    void subscribe(const std::string& filter);
    /// A failure shows in the next `read` or `write`.
    void publish(const std::string& topic, std::string_view payload, Delivery delivery);
    /// Reads about one packet. False if there is no more for now.
    bool read();
    void write();
    bool wants_to_write() const;
    /// Pings the broker when that is due.
    void keep_alive();

    /// Empty until the connection is lost.
    const std::string& loss() const { return loss_; }
    bool subscribed() const { return awaited_subscriptions_ == 0; }
    bool subscription_refused() const { return subscription_refused_; }
    std::size_t unconfirmed() const { return unconfirmed_; }
    /// The caller empties it.
    std::vector<Message>& arrived() { return arrived_; }

private:
    void set_callbacks();
    void secure(const Broker& broker);
    void greet(const Broker& broker, const std::atomic<bool>& abandoned);
    void insist_on(int result) const;
    void note_result(int result);

    std::unique_ptr<mosquitto, void (*)(mosquitto*)> handle_;
    std::optional<int> verdict_;
    std::string logged_errors_;
    std::string loss_;
    std::size_t awaited_subscriptions_ = 0;
    bool subscription_refused_ = false;
    std::size_t unconfirmed_ = 0;
    std::vector<Message> arrived_;
};

}  // namespace rt::mqtt::detail
