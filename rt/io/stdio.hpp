#pragma once

#include <rt/io/stream_link.hpp>

namespace rt {

struct StdioSettings {
    std::string terminator = "\n";
    LinkSettings link{.name = "stdio"};
};

/// Lines from standard input, if anything receives them, and lines to standard output. It is up until the input ends.
/// The run fails if either stream does, and its end waits for a slow reader, unless a signal has stopped it.
class Stdio final : public StreamLink {
public:
    explicit Stdio(StdioSettings settings = {})
        : StreamLink{std::move(settings.link), std::move(settings.terminator)} {}

private:
    void begin() override;
    void input_ended(Peer& peer, int error) override;
    void output_failed(const Peer& peer, int error) override;
    bool paces_input() const override { return true; }
    bool worth_waiting() override { return true; }
    void end() override;
};

}  // namespace rt
