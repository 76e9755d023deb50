#pragma once

#include <rt/platform/descriptor.hpp>

#include <chrono>
#include <string_view>

namespace rt::platform {

/// A file, pipe or terminal that a thread of its own writes.
class OutputFile {
public:
    /// Creates or empties it; "-" is standard output. `name` stands for it in errors. Throws `devs::ModelError`.
    OutputFile(const std::string& path, std::string name);
    static OutputFile standard_output() { return {"-", "standard output"}; }

    const std::string& name() const { return name_; }
    /// The number of bytes written, which is 0 if the reader took none within `patience`. Throws `devs::RunError`.
    std::size_t write_some(std::string_view bytes, std::chrono::milliseconds patience);
    /// Some file systems report a full disk only now.
    void close();

private:
    Descriptor descriptor_;
    std::string name_;
    bool regular_;
};

/// Waits for a named pipe's writer; reading then never blocks. Throws `devs::ModelError`.
Descriptor open_to_read(const std::string& path);
/// Blocks until the descriptor is readable (true), or `StopSignals` has received one.
bool await_input(int descriptor);

}  // namespace rt::platform
