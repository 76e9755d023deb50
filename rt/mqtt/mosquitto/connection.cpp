#include <rt/mqtt/mosquitto/connection.hpp>

#include <fmt/format.h>
#include <mosquitto.h>
#include <mqtt_protocol.h>

#include <cerrno>
#include <mutex>
#include <random>

namespace rt::mqtt::detail {
namespace {

constexpr int keep_alive_seconds = 5;  // The least that the library allows.

mosquitto* new_handle(void* owner) {
    static const int initialised = mosquitto_lib_init();
    // A broker drops a client when another of its name connects.
    std::random_device random;
    const std::string name = fmt::format("rtdevs{:08x}{:08x}", random(), random());
    mosquitto* handle = initialised == MOSQ_ERR_SUCCESS ? mosquitto_new(name.c_str(), true, owner) : nullptr;
    if (!handle) throw devs::RunError{"libmosquitto cannot start"};
    return handle;
}

const char* text_or_null(const std::string& text) { return text.empty() ? nullptr : text.c_str(); }

std::string without_full_stop(std::string_view text) {
    return std::string{text.substr(0, text.size() - text.ends_with('.'))};
}

// The library sets OpenSSL up in its first TLS connection, and takes no lock for that.
int connect_to(mosquitto* handle, const Endpoint& endpoint) {
    static std::mutex first_with_tls;
    static std::atomic<bool> tls_is_set_up{false};
    std::unique_lock lock{first_with_tls, std::defer_lock};
    if (endpoint.tls && !tls_is_set_up) lock.lock();
    const int result =
        mosquitto_connect(handle, endpoint.address.host.c_str(), endpoint.address.port, keep_alive_seconds);
    if (endpoint.tls && result == MOSQ_ERR_SUCCESS) tls_is_set_up = true;
    return result;
}

}  // namespace

Connection::Connection(const Broker& broker, const std::atomic<bool>& abandoned)
    : handle_{new_handle(this), mosquitto_destroy} {
    set_callbacks();
    insist_on(mosquitto_int_option(handle_.get(), MOSQ_OPT_TCP_NODELAY, 1));
    insist_on(mosquitto_int_option(handle_.get(), MOSQ_OPT_SEND_MAXIMUM, max_unconfirmed));
    secure(broker);
    greet(broker, abandoned);
    // With a callback, the library would write a line of text for every packet.
    mosquitto_log_callback_set(handle_.get(), nullptr);
}

Connection::~Connection() { mosquitto_disconnect(handle_.get()); }

void Connection::set_callbacks() {
    mosquitto_log_callback_set(handle_.get(), [](mosquitto*, void* self, int level, const char* text) {
        std::string& errors = static_cast<Connection*>(self)->logged_errors_;
        if (level == MOSQ_LOG_ERR) (errors += errors.empty() ? "" : "; ") += without_full_stop(text);
    });
    mosquitto_connect_callback_set(
        handle_.get(), [](mosquitto*, void* self, int verdict) { static_cast<Connection*>(self)->verdict_ = verdict; });
    mosquitto_subscribe_callback_set(handle_.get(), [](mosquitto*, void* self, int, int count, const int* granted) {
        auto& connection = *static_cast<Connection*>(self);
        --connection.awaited_subscriptions_;
        connection.subscription_refused_ |= count != 1 || *granted >= MQTT_RC_UNSPECIFIED;
    });
    mosquitto_message_callback_set(handle_.get(), [](mosquitto*, void* self, const mosquitto_message* message) {
        const std::string_view payload{static_cast<const char*>(message->payload),
                                       static_cast<std::size_t>(message->payloadlen)};
        static_cast<Connection*>(self)->arrived_.push_back({message->topic, std::string{payload}, message->retain});
    });
    // It is also called when an unconfirmed delivery has been written, but no connection carries both kinds.
    mosquitto_publish_callback_set(handle_.get(), [](mosquitto*, void* self, int) {
        std::size_t& unconfirmed = static_cast<Connection*>(self)->unconfirmed_;
        if (unconfirmed != 0) --unconfirmed;
    });
}

void Connection::secure(const Broker& broker) {
    const BrokerSettings& settings = broker.settings;
    insist_on(mosquitto_username_pw_set(handle_.get(), text_or_null(settings.user), text_or_null(broker.password)));
    if (!broker.endpoint.tls) return;
    if (settings.ca.empty()) insist_on(mosquitto_int_option(handle_.get(), MOSQ_OPT_TLS_USE_OS_CERTS, 1));
    if (settings.ca.empty() && settings.cert.empty()) return;
    // The call wants a file or a folder of authorities even if the system's are used.
    const char* folder = settings.ca.empty() ? "/etc/ssl/certs" : nullptr;
    const auto no_passphrase = [](char*, int, int, void*) { return 0; };  // Or OpenSSL would ask on the terminal.
    insist_on(mosquitto_tls_set(handle_.get(), text_or_null(settings.ca), folder, text_or_null(settings.cert),
                                text_or_null(settings.key), no_passphrase));
}

void Connection::greet(const Broker& broker, const std::atomic<bool>& abandoned) {
    constexpr int wait_ms = 20;
    int result = connect_to(handle_.get(), broker.endpoint);
    while (result == MOSQ_ERR_SUCCESS && !verdict_ && !abandoned) result = mosquitto_loop(handle_.get(), wait_ms, 1);
    if (verdict_ == CONNACK_ACCEPTED) return;
    if (verdict_ == CONNACK_REFUSED_SERVER_UNAVAILABLE) throw devs::RunError{"it is unavailable"};
    if (verdict_) throw Refusal{without_full_stop(mosquitto_connack_string(*verdict_))};
    if (!logged_errors_.empty()) throw Refusal{"TLS failed: " + logged_errors_};
    throw devs::RunError{without_full_stop(mosquitto_strerror(result))};
}

void Connection::insist_on(int result) const {
    if (result != MOSQ_ERR_SUCCESS) throw Refusal{without_full_stop(mosquitto_strerror(result))};
}

void Connection::note_result(int result) {
    if (result == MOSQ_ERR_SUCCESS || !loss_.empty()) return;
    // The library has no words for this one.
    loss_ = result == MOSQ_ERR_KEEPALIVE ? "it does not answer" : without_full_stop(mosquitto_strerror(result));
}

int Connection::descriptor() const { return mosquitto_socket(handle_.get()); }

void Connection::subscribe(const std::string& filter) {
    ++awaited_subscriptions_;
    const int result = mosquitto_subscribe(handle_.get(), nullptr, filter.c_str(), 0);
    subscription_refused_ |= result == MOSQ_ERR_INVAL || result == MOSQ_ERR_MALFORMED_UTF8;
}

void Connection::publish(const std::string& topic, std::string_view payload, Delivery delivery) {
    const int result = payload.size() > MQTT_MAX_PAYLOAD
                           ? MOSQ_ERR_PAYLOAD_SIZE
                           : mosquitto_publish(handle_.get(), nullptr, topic.c_str(), static_cast<int>(payload.size()),
                                               payload.data(), delivery.confirmed ? 1 : 0, delivery.retain);
    unconfirmed_ += delivery.confirmed;
    if (result != MOSQ_ERR_SUCCESS && result != MOSQ_ERR_CONN_LOST && result != MOSQ_ERR_ERRNO) {
        throw devs::RunError{
            fmt::format("cannot publish on \"{}\": {}", topic, without_full_stop(mosquitto_strerror(result)))};
    }
}

bool Connection::read() {
    errno = 0;
    const int result = mosquitto_loop_read(handle_.get(), 1);
    const bool drained = errno == EAGAIN;  // The library's own test.
    note_result(result);
    return !drained && loss_.empty();
}

void Connection::write() { note_result(mosquitto_loop_write(handle_.get(), 1)); }
bool Connection::wants_to_write() const { return mosquitto_want_write(handle_.get()); }
void Connection::keep_alive() { note_result(mosquitto_loop_misc(handle_.get())); }

}  // namespace rt::mqtt::detail
