#include <devs/atomic.hpp>
#include <devs/error.hpp>
#include <rt/io/io_section.hpp>
#include <rt/mqtt/broker.hpp>
#include <rt/nodes/share.hpp>

#include <doctest/doctest.h>

namespace share_test {

using Names = std::vector<std::string>;

struct Opaque {};
struct OpaqueSource final : devs::Atomic {
    devs::Out<Opaque> out{*this, "out"};
};
struct OpaqueSink final : devs::Atomic {
    devs::In<Opaque> in{*this, "in"};
};

devs::LoadedModel load(const std::string& sections) {
    devs::Registry registry;
    rt::nodes::add_nodes_section(registry.add<OpaqueSource>("source").add<OpaqueSink>("sink"));
    rt::add_io_section(registry);
    return devs::load_model_text(R"({
        "inputs": ["extra"], "outputs": ["done"],
        "components": {
            "clock": {"type": "generator", "params": {"period": 1}},
            "wait": {"type": "delay", "params": {"time": 1}, "copies": 2},
            "source": {"type": "source"}, "sink": {"type": "sink"}},
        "Cxx": [["extra", "wait[0].in"]],
        "Cyx": [["clock.out", "wait[*].in"], ["source.out", "sink.in"]],
        "Cyy": [["wait[1].out", "done"]],
        "select": ["wait[1]", "clock"],
        )" + sections + "}",
                                 registry);
}

template <class Action>
std::string error_of(Action action) try {
    action();
    return "no error";
} catch (const devs::ModelError& error) {
    return error.what();
}

void check_refused(const std::string& sections, std::string_view words) {
    const std::string error = error_of([&] {
        devs::LoadedModel loaded = load(sections);
        rt::nodes::take_share(loaded, "a");
    });
    CHECK_MESSAGE(error.find(words) != error.npos, error);
}

const std::string two_nodes = R"("nodes": {"a": ["clock", "source", "sink"], "b": ["wait"]})";

TEST_CASE("a share has its own components, and a port for each crossing") {
    const auto couplings_on = [](const std::string& node) {
        devs::LoadedModel loaded = load(two_nodes);
        const rt::nodes::Share share = rt::nodes::take_share(loaded, node);
        REQUIRE(share.crossings.size() == 1);
        CHECK(share.crossings[0].receivers == std::vector<std::size_t>{1});
        CHECK(rt::nodes::is_crossing(*share.crossings[0].port));
        Names all = loaded.model->priority().value();
        for (const devs::Coupling& each : loaded.model->couplings())
            all.push_back(each.from->path() + '>' + each.to->path());
        return all;
    };
    CHECK(couplings_on("a") == Names{"clock", "clock.out>clock.out", "source.out>sink.in"});
    CHECK(couplings_on("b") ==
          Names{"wait[1]", "extra>wait[0].in", "clock.out>wait[0].in", "clock.out>wait[1].in", "wait[1].out>done"});
}

TEST_CASE("the fingerprint is the same on every node, and changes with the division") {
    const auto fingerprint = [](const std::string& sections, const std::string& node) {
        devs::LoadedModel loaded = load(sections);
        return rt::nodes::take_share(loaded, node).fingerprint;
    };
    CHECK(fingerprint(two_nodes, "a") == fingerprint(two_nodes, "b"));
    CHECK(fingerprint(two_nodes, "a") !=
          fingerprint(R"("nodes": {"a": ["clock"], "b": ["wait", "source", "sink"]})", "a"));
}

TEST_CASE("a link is opened on the node of its ports") {
    const std::string apart = R"("nodes": {"a": ["clock", "source", "sink", "wait[0]"], "b": ["wait[1]"]}, )";
    devs::LoadedModel loaded = load(apart + R"("io": {"in": {"type": "stdio", "input": "extra"},
                                                      "out": {"type": "stdio", "output": "done"}})");
    CHECK(rt::nodes::take_share(loaded, "a").foreign_links == Names{"out"});
    check_refused(apart + R"("io": {"both": {"type": "stdio", "input": "extra", "output": "done"}})",
                  R"(coupled to nodes "a" and "b")");
}

TEST_CASE("mistakes in the nodes section") {
    check_refused(R"("nodes": {"a": ["clock", "wait", "source"], "b": ["sink"]})", "has no JSON codec");
    check_refused(R"("nodes": {"a": ["clock", "source", "sink"]})", R"("wait[0]" is on no node)");
    check_refused(R"("nodes": {"a": ["wait"], "b": ["wait[1]"]})", R"("wait[1]" is already on node "a")");
    check_refused(R"("nodes": {"a": ["clok"]})", R"("clok" is not a top-level component)");
    check_refused(R"("nodes": {"a": "clock"})", "must be a list");
    check_refused(R"("nodes": {})", "from 1 to 32 nodes");
    check_refused(R"("nodes": ["a"])", "from 1 to 32 nodes");
    check_refused(R"("nodes": {"x": ["clock", "wait", "source", "sink"]})", R"(no node "a": choose from "x")");
    check_refused(R"("version": 1)", R"(has no "nodes" section)");
}

TEST_CASE("mistakes in a link to a topic") {
    const auto link = [](const std::string& keys) { return R"("io": {"l": {"type": "mqtt", )" + keys + "}}"; };
    check_refused(link(R"("output": "done", "publish": "a/#")"), "are wildcards");
    check_refused(link(R"("input": "extra", "subscribe": "a/#/b")"), "a whole level");
    check_refused(link(R"("input": "extra", "subscribe": "")"), "from 1 to 65535 bytes");
    check_refused(link(R"("input": "extra")"), R"("input" and "subscribe" go together)");
    check_refused(link(R"("input": "extra", "subscribe": "+/a", "broker": "host:x")"), "no broker's address");
}

TEST_CASE("a broker's address") {
    const auto text_of = [](const char* address) {
        const rt::mqtt::Endpoint endpoint = rt::mqtt::endpoint_of({address});
        return endpoint.text() + (endpoint.tls ? " TLS" : "");
    };
    CHECK(text_of("hub") == "hub:1883");
    CHECK(text_of("1884") == "127.0.0.1:1884");
    CHECK(text_of("mqtt://[::1]") == "[::1]:1883");
    CHECK(text_of("mqtts://hub") == "hub:8883 TLS");
    for (const char* wrong : {"", "hub:0", "hub:65536", "70000", "::1", "ws://hub:80", "hub/topic"})
        CHECK_THROWS_AS(text_of(wrong), devs::ModelError);
    CHECK(error_of([&] { text_of("mqtts://me:secret@hub"); }).find("secret") == std::string::npos);
}

TEST_CASE("a password leaves this machine unencrypted only on request") {
    const auto password_for = [](const char* address) { return rt::mqtt::Broker{{address, "me"}}.password; };
    setenv(rt::mqtt::password_variable, "secret", 1);
    for (const char* address : {"localhost", "127.0.0.1", "mqtts://hub", "mqtt://hub"})
        CHECK(password_for(address) == "secret");
    for (const char* address : {"hub", "127.hub"}) CHECK_THROWS_AS(password_for(address), devs::ModelError);
    unsetenv(rt::mqtt::password_variable);
}

}  // namespace share_test
