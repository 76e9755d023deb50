#pragma once

#include <rt/io/line_splitter.hpp>
#include <rt/platform/byte_stream.hpp>

#include <vector>

namespace rt {

/// The lines of a file, a pipe or standard input that are neither blank nor a // comment. Each is valid until the next
/// is asked for.
class LineReader {
public:
    static constexpr std::size_t max_line_length = std::size_t{256} << 20;

    /// "-" is standard input. Throws `devs::ModelError`.
    explicit LineReader(const std::string& path);

    /// Never blocks: nothing if no whole line has arrived, or at the end.
    std::optional<std::string_view> next();
    bool ended() const { return ended_; }
    /// Blocks until more has arrived. False if `StopSignals` has received a signal instead.
    bool wait() const;
    /// Nothing only at the end, or after such a signal.
    std::optional<std::string_view> await_line();

    int descriptor() const { return stream_.descriptor().number(); }
    const std::string& name() const { return name_; }
    /// "NAME:LINE", of the latest line.
    std::string place() const;
    /// Throws a `devs::ModelError` about that line.
    [[noreturn]] void refuse(std::string_view cause) const;

private:
    std::string name_;
    platform::ByteStream stream_;
    LineSplitter splitter_{"\n", max_line_length};
    std::vector<char> room_ = std::vector<char>(std::size_t{1} << 16);
    std::uint64_t number_ = 0;
    bool ended_ = false;
};

}  // namespace rt
