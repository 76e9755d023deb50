#include <devs/error.hpp>
#include <rt/cli/node_flags.hpp>

#include <fmt/format.h>

namespace rt::cli {

void NodeFlags::declare(Command& command) {
    command.option("--node", "NAME", node_, "Runs only this node's share of the model; the options below need it");
    const auto add = [&](const char* name, const char* placeholder, auto& target, std::string help) {
        command.add({name, placeholder, std::move(help), [this, name, &target](const std::string& text) {
                         detail::read_into(target, text);
                         if (first_given_.empty()) first_given_ = name;
                     }});
    };
    mqtt::BrokerSettings& broker = settings_.broker;
    add("--broker", "HOST:PORT", broker.address, "The MQTT broker, after mqtts:// for TLS (default 127.0.0.1:1883)");
    add("--broker-user", "NAME", broker.user, fmt::format("Logs in, with the password in {}", mqtt::password_variable));
    add("--broker-password-file", "FILE", broker.password_file, "Takes the password from this file instead");
    add("--broker-ca", "FILE", broker.ca, "Uses TLS, and trusts this authority in place of the system's");
    add("--broker-cert", "FILE", broker.cert, "Uses TLS, and shows the broker this certificate");
    add("--broker-key", "FILE", broker.key, "That certificate's key");
    add("--run-name", "NAME", settings_.run_name, "Keeps this run apart from others on the broker");
    add("--start-timeout", "DURATION", settings_.start_timeout, "How long to wait for the other nodes (default 300s)");
    add("--node-timeout", "DURATION", settings_.timeout, "A node that is silent this long is lost (default 10s)");
}

void NodeFlags::add_to(RunArguments& arguments) const {
    if (!node_ && !first_given_.empty()) throw devs::ModelError{first_given_ + " needs --node"};
    if (!node_) return;
    arguments.notes[recorded_node] = *node_;
    const mqtt::BrokerSettings& broker = settings_.broker;
    arguments.other_inputs.insert(arguments.other_inputs.end(),
                                  {broker.password_file, broker.ca, broker.cert, broker.key});
}

nodes::NodeSettings NodeFlags::settings(const ExecutorOptions& options, std::uint64_t seed) const {
    nodes::NodeSettings settings = settings_;
    settings.options = fmt::format("--seed {} --speed {}", seed, options.speed);
    return settings;
}

}  // namespace rt::cli
