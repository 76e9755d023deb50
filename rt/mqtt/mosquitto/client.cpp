#include <rt/io/watch.hpp>
#include <rt/mqtt/mosquitto/dial.hpp>
#include <rt/platform/socket.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <asio/io_context.hpp>
#include <asio/post.hpp>

namespace rt::mqtt {
namespace detail {
namespace {

class MosquittoClient final : public Client {
public:
    MosquittoClient(Broker broker, Listener& listener) : broker_{std::move(broker)}, listener_{listener} {}
    ~MosquittoClient() override {
        close();
        // The process may be about to exit, which a thread inside OpenSSL would not survive.
        if (dial_) dial_->over(std::chrono::milliseconds{200});
    }

    void start(Executor& executor, std::vector<std::string> filters) override {
        executor_ = &executor;
        filters_ = std::move(filters);
        dial();
    }
    void close() override {
        closed_ = true;
        if (dial_) dial_->abandon();
        hang_up();
    }

    void read() override {
        // A flood must not keep the model from running.
        constexpr int packets_in_turn = 64;
        if (!open() || !listener_.can_take()) return;
        // First, as the run still has to end in order if a listener throws.
        watch_->await_readable();
        for (int count = 0; count < packets_in_turn && listener_.can_take(); ++count) {
            const std::size_t unconfirmed = connection_->unconfirmed();
            const bool more = connection_->read();
            pass_on(unconfirmed != connection_->unconfirmed());
            if (!open() || !more) return;
        }
    }

    bool can_publish() const override {
        return up_ && !connection_->wants_to_write() && connection_->unconfirmed() < Connection::max_unconfirmed;
    }
    void publish(const std::string& topic, std::string_view payload, Delivery delivery) override {
        if (!up_) return;
        connection_->publish(topic, payload, delivery);
        owes_tcp_ack_ = false;
        if (connection_->wants_to_write()) watch_->await_writable();
    }
    std::size_t unconfirmed() const override { return connection_ ? connection_->unconfirmed() : lost_unconfirmed_; }

private:
    static constexpr Duration dial_check = std::chrono::milliseconds{5};
    static constexpr Duration redial_delay = std::chrono::milliseconds{100};
    static constexpr Duration keep_alive_check = std::chrono::seconds{1};

    bool open() const { return connection_ != nullptr; }
    void after(Duration delay, void (MosquittoClient::*action)()) {
        alarm_.emplace(*executor_, delay, [this, action] { (this->*action)(); });
    }

    void dial() {
        dial_.emplace(broker_, unpinned_);
        after(dial_check, &MosquittoClient::check_dial);
    }
    void check_dial() {
        if (!dial_->over()) {
            if (!dial_->overdue()) return after(dial_check, &MosquittoClient::check_dial);
            dial_->abandon();
            return try_again("it does not answer");
        }
        try {
            connection_ = dial_->take();
        } catch (const Refusal& refusal) {
            // A broker that is shutting down can seem to refuse.
            if (was_connected_) return try_again(refusal.what());
            throw devs::RunError{
                fmt::format("cannot connect to the broker {}: {}", broker_.endpoint.text(), refusal.what())};
        } catch (const devs::RunError& failure) {
            return try_again(failure.what());
        }
        dial_.reset();
        was_connected_ = true;
        watch_.emplace(
            *executor_, connection_->descriptor(), [this] { read(); }, [this] { write(); });
        watch_->await_readable();
        for (const std::string& filter : filters_) connection_->subscribe(filter);
        keep_alive();
    }
    void try_again(const std::string& cause) {
        hang_up();
        after(redial_delay, &MosquittoClient::dial);
        if (!std::exchange(told_down_, true)) listener_.on_down(cause);
    }
    void hang_up() {
        up_ = false;
        lost_unconfirmed_ = unconfirmed();
        alarm_.reset();
        watch_.reset();
        connection_.reset();
    }

    void write() {
        connection_->write();
        pass_on(true);
    }
    void keep_alive() {
        after(keep_alive_check, &MosquittoClient::keep_alive);
        connection_->keep_alive();
        pass_on(false);
    }

    // Acts on the notes of a call to the library. Any listener may close this client.
    void pass_on(bool progress) {
        arrived_.clear();
        arrived_.swap(connection_->arrived());
        if (connection_->subscription_refused()) {
            throw devs::RunError{fmt::format("the broker {} refuses a subscription to \"{}\"", broker_.endpoint.text(),
                                             fmt::join(filters_, "\" or \""))};
        }
        // The library has closed the descriptor, whose number may soon be another's.
        if (!connection_->loss().empty()) try_again(std::string{connection_->loss()});
        if (open() && connection_->wants_to_write()) watch_->await_writable();
        if (open() && !up_ && connection_->subscribed()) {
            up_ = true;
            told_down_ = false;
            listener_.on_up();
        }
        for (const Message& message : arrived_) {
            if (!closed_) listener_.on_message(message);
        }
        if (progress && up_) listener_.on_progress();
        if (progress || !arrived_.empty()) acknowledge_soon();
    }

    // By default mosquitto holds a small packet back until TCP has acknowledged the one before, and Linux delays that
    // by 40 ms in the hope of a reply. So unless the model does reply, it is sent once the model has had its turn.
    void acknowledge_soon() {
        if (std::exchange(owes_tcp_ack_, true)) return;
        asio::post(executor_->context(), executor_->guard([this] {
            if (std::exchange(owes_tcp_ack_, false) && open()) platform::acknowledge_now(connection_->descriptor());
        }));
    }

    Broker broker_;
    Listener& listener_;
    platform::ThreadSettings unpinned_;  // From before the executor pins its thread.
    Executor* executor_ = nullptr;
    std::vector<std::string> filters_;
    std::optional<Dial> dial_;
    std::unique_ptr<Connection> connection_;
    std::optional<Watch> watch_;
    std::optional<Alarm> alarm_;
    std::vector<Message> arrived_;
    std::size_t lost_unconfirmed_ = 0;
    bool up_ = false;
    bool was_connected_ = false;
    bool told_down_ = false;
    bool owes_tcp_ack_ = false;
    bool closed_ = false;
};

}  // namespace
}  // namespace detail

std::unique_ptr<Client> Client::make(Broker broker, Listener& listener) {
    return std::make_unique<detail::MosquittoClient>(std::move(broker), listener);
}

}  // namespace rt::mqtt
