#pragma once

#include <rt/io/address.hpp>

#include <string_view>

namespace rt::mqtt {

inline constexpr const char* password_variable = "RTDEVS_BROKER_PASSWORD";

/// A broker as a user names it. It holds no secret, so it may be shown.
struct BrokerSettings {
    /// HOST or HOST:PORT, after "mqtts://" for TLS, or after "mqtt://" to allow a password without TLS.
    std::string address = "127.0.0.1";
    std::string user;
    /// Its first line is the user's password. With none, `password_variable` in the environment is.
    std::string password_file;
    /// PEM files, each of which implies TLS. With no `ca`, the system's authorities are trusted.
    std::string ca;
    std::string cert;
    std::string key;
};

struct Endpoint {
    Address address;
    bool tls = false;

    /// HOST:PORT
    std::string text() const;
};

/// Looks at no file and no network. Throws `devs::ModelError` if the settings are wrong.
Endpoint endpoint_of(const BrokerSettings& settings);

/// All that a connection needs.
struct Broker {
    /// Reads the password. Throws `devs::ModelError`.
    explicit Broker(BrokerSettings given);

    BrokerSettings settings;
    Endpoint endpoint;
    std::string password;
};

/// Makes any text one level of a topic: all but letters, digits, '-', '_' and '.' become %XX.
std::string topic_level(std::string_view text);

}  // namespace rt::mqtt
