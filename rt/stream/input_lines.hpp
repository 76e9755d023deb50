#pragma once

#include <devs/registry.hpp>
#include <rt/stream/line_reader.hpp>

namespace rt {

struct InputLine {
    std::optional<Time> time;
    devs::Port* port = nullptr;
    devs::Value message;
};

/// Reads lines such as {"t":0.35,"port":"in","value":1} as messages for the top model's inputs.
class InputLines {
public:
    static constexpr std::size_t max_lines_at_one_time = 10'000'000;

    /// "-" is standard input. The model and the registry outlive this.
    InputLines(const std::string& path, devs::Model& top, const devs::Registry& registry);

    /// As `LineReader::next`. A bad line, or a time that decreases, throws a `devs::ModelError` with its place.
    std::optional<InputLine> next() { return read_or_refuse(reader_.next()); }
    /// The same, as `LineReader::await_line`.
    std::optional<InputLine> await_line() { return read_or_refuse(reader_.await_line()); }
    const LineReader& reader() const { return reader_; }

private:
    struct Input {
        devs::Port* port;
        const devs::MessageForm* form = nullptr;  // Asked for by the first line, as only a port that is fed needs one.
    };

    std::optional<InputLine> read_or_refuse(std::optional<std::string_view> text);
    InputLine read(std::string_view text);
    Input& input_named(std::string_view name);
    void check_order(Time time);

    LineReader reader_;
    const devs::Registry& registry_;
    std::map<std::string_view, Input> inputs_;
    Time last_time_;
    std::size_t lines_at_last_time_ = 0;
};

}  // namespace rt
