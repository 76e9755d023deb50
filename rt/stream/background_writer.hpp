#pragma once

#include <rt/platform/file.hpp>

#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace rt {

/// What a writer does when its reader is a whole queue behind.
enum class WhenFull : std::uint8_t {
    wait,  ///< Right in virtual time, where the reader may set the pace.
    fail,  ///< Right in real time, where nothing may hold up the simulator.
};

/// Writes text to a file or a pipe from a thread of its own, through a bounded queue. A write that failed is thrown, as
/// a `devs::RunError`, from the next call that hands text over. One thread at a time may use it.
class BackgroundWriter {
public:
    static constexpr std::size_t default_capacity = std::size_t{64} << 20;

    BackgroundWriter(platform::OutputFile file, WhenFull when_full, std::size_t capacity = default_capacity);
    /// Writes what is left, but cannot report a failure as `close` does.
    ~BackgroundWriter();

    /// Append whole lines to this, and then call `commit`.
    std::string& text() { return text_; }
    /// Hands the text over if there is much of it.
    void commit() {
        if (text_.size() >= chunk_size) flush();
    }
    /// Hands it over if the thread has had nothing to write for a while, so that sparse output appears promptly. It is
    /// cheap enough to call after every instant.
    void flush_if_idle() {
        if (idle_.load(std::memory_order_relaxed)) flush();
    }
    void flush();
    /// Waits until all is written, however slow the reader, unless a stop signal has come or `hurry` was called.
    void close();
    /// From now on, a reader that takes nothing for a second counts as gone.
    void hurry() { hurried_ = true; }

private:
    static constexpr std::size_t chunk_size = std::size_t{1} << 16;

    void queue_text();
    void write_until_closed();
    void write_all(std::string_view bytes);

    platform::OutputFile file_;
    WhenFull when_full_;
    std::size_t capacity_;
    std::string text_;
    std::atomic<bool> idle_ = true;
    std::atomic<bool> hurried_ = false;

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<std::string> queued_;  // In chunks, since one growing string would hold up the run to copy itself.
    std::size_t queued_size_ = 0;
    bool closing_ = false;
    std::exception_ptr error_;
    std::thread thread_{[this] { write_until_closed(); }};
};

}  // namespace rt
