#include "rig.hpp"

#include <devs/error.hpp>
#include <rt/io/io_section.hpp>

namespace io_test {
namespace {

struct Opaque {};

struct OpaqueSink final : devs::Atomic {
    devs::In<Opaque> in{*this, "in"};
};

devs::LoadedModel load_with_links(const std::string& links, const std::vector<std::string>& overrides = {}) {
    devs::Registry registry;
    rt::add_io_section(registry);
    registry.add<OpaqueSink>("sink").add("talker", [](devs::Params&) {
        auto talker = std::make_unique<Talker>();
        talker->echoes = true;
        return talker;
    });
    return devs::load_model_text(R"({"inputs": ["in", "up", "opaque"], "outputs": ["out"],
        "components": {"talker": {"type": "talker"}, "sink": {"type": "sink"}},
        "Cxx": [["in", "talker.in"], ["up", "talker.up"], ["opaque", "sink.in"]], "Cyy": [["talker.out", "out"]],
        "io": {
)" + links + "}}",
                                 registry, overrides);
}

TEST_CASE("io section: all mistakes are reported at once, each with its place") {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {R"({"type": "seral", "device": "x", "input": "in"})", R"(unknown link type "seral"; did you mean "serial")"},
        {R"({"type": "udp", "listen": 1, "input": "inn"})", R"(unknown input "inn"; did you mean "in")"},
        {R"({"type": "udp", "listen": 1, "input": "in", "codek": "json"})", R"(did you mean "codec")"},
        {R"({"type": "udp", "listen": 1, "input": "opaque"})", "has no byte codec (from_bytes)"},
        {R"({"type": "udp", "listen": 1, "input": "opaque", "codec": "json"})", "has no JSON codec (from_json)"},
        {R"({"type": "udp", "listen": 1, "status": "in"})", "must carry bool, and carries string"},
        {R"({"type": "udp", "listen": 1, "output": "out"})", R"(it needs a "peer" to go to)"},
        {R"({"type": "udp", "listen": 70000, "input": "in"})", "from 0 to 65535"},
        {R"({"type": "udp", "listen": 1})", R"(needs an "input" or an "output")"},
        {R"({"type": "udp", "input": "in"})", R"(it needs "listen", "peer" or both)"},
        {R"({"type": "tcp_client", "peer": "localhost", "input": "in"})", "a host and a port"},
        {R"({"type": "tcp_client", "peer": 0, "input": "in"})", "port 0 is only for listening"},
        {R"({"type": "tcp_server", "listen": 1, "input": "in", "terminator": ""})", "lines need one"},
        {R"({"type": "serial", "device": "x", "baud": 9601, "input": "in"})", "4800, 9600, 19200"},
        {R"({"type": "serial", "input": "in"})", "device\" (text) is missing"},
        {R"({"type": "stdio", "input": "in"}, "two": {"type": "stdio", "input": "in"})", "another link reads"},
        {R"({"listen": 1, "input": "in"})", "type\" (text) is missing"},
        {"5000", "must be an object"},
    };
    std::string links;
    for (std::size_t index = 0; index < mistakes.size(); ++index)
        links += (index == 0 ? "\"" : ",\n\"") + std::to_string(index) + "\": " + mistakes[index].first;
    std::string report;
    try {
        load_with_links(links);
    } catch (const devs::ModelError& error) {
        report = error.what();
    }
    INFO(report);
    for (std::size_t index = 0; index < mistakes.size(); ++index) {
        const std::string place = "model:" + std::to_string(index + 5) + ':';
        const std::size_t at = report.find(place);
        INFO(place);
        REQUIRE(at != std::string::npos);
        CHECK(report.find(mistakes[index].second, at) < report.find('\n', at));
        CHECK(report.rfind(place) == at);
    }
}

TEST_CASE("io section: a link takes its address from --set, and its codec from the file") {
    FarServer server;
    const devs::LoadedModel loaded =
        load_with_links(R"("far": {"type": "tcp_client", "peer": 1, "input": "in", "output": "out", "codec": "json"})",
                        {"io.far.peer=localhost:" + std::to_string(server.port())});
    rt::RealTimeExecutor executor{*loaded.model};
    rt::attach_io(executor, loaded.file);
    await([&] { return executor.poll(), server.accept(); });
    server.client->write("\n \"two\\u000alines\"\r\n");
    await([&] { return executor.poll(), !server.client->read().empty(); });
    CHECK(server.client->lines == Texts{R"("two\nlines")"});
}

TEST_CASE("io section: loading opens nothing, and a link that cannot be opened is named") {
    const devs::LoadedModel loaded =
        load_with_links(R"("reader": {"type": "serial", "device": "none", "input": "in"})");
    rt::RealTimeExecutor executor{*loaded.model};
    CHECK_THROWS_WITH_AS(rt::attach_io(executor, loaded.file), doctest::Contains{"io.reader: cannot open"},
                         devs::RunError);
}

}  // namespace
}  // namespace io_test
