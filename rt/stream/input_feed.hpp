#pragma once

#include <rt/io/watch.hpp>
#include <rt/stream/input_lines.hpp>

namespace rt {

/// Feeds lines to a real-time run: each at its "t", or else as it arrives. The input is open until they end.
class InputFeed final : public Adapter {
public:
    explicit InputFeed(InputLines& lines) : lines_{lines} {}

    void start(Executor& executor) override;
    void poll() override;
    void resume() override { read(); }
    void close(std::function<void()> done) override;

private:
    void read();
    void read_again_after(Duration delay);

    InputLines& lines_;
    Executor* executor_ = nullptr;
    OpenInput input_;
    std::optional<Watch> watch_;  // Until the lines or the run end.
    std::optional<Alarm> alarm_;
    std::optional<InputLine> waiting_;
    std::optional<Time> last_time_;
};

}  // namespace rt
