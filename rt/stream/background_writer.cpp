#include <devs/error.hpp>
#include <rt/platform/stop_signals.hpp>
#include <rt/stream/background_writer.hpp>

#include <fmt/format.h>

namespace rt {
namespace {

constexpr std::chrono::milliseconds writer_idle_after{20};
constexpr std::chrono::milliseconds stalled_reader_patience{1000};
/// A run that may wait gains nothing from being further ahead of its reader.
constexpr std::size_t waiting_writer_capacity = std::size_t{1} << 20;

}  // namespace

BackgroundWriter::BackgroundWriter(platform::OutputFile file, WhenFull when_full, std::size_t capacity)
    : file_{std::move(file)},
      when_full_{when_full},
      capacity_{when_full == WhenFull::wait ? std::min(capacity, waiting_writer_capacity) : capacity} {}

BackgroundWriter::~BackgroundWriter() {
    try {
        close();
    } catch (const std::exception&) {  // Whoever needs to know calls `close`.
    }
}

void BackgroundWriter::flush() {
    if (text_.empty()) return;
    std::unique_lock lock{mutex_};
    if (when_full_ == WhenFull::wait) changed_.wait(lock, [&] { return queued_size_ < capacity_ || error_; });
    if (error_) std::rethrow_exception(error_);
    if (queued_size_ >= capacity_) {
        hurry();
        throw devs::RunError{
            fmt::format("cannot write {}: it is too slow for the run, and {} bytes wait", file_.name(), queued_size_)};
    }
    queue_text();
    idle_.store(false, std::memory_order_relaxed);
    lock.unlock();
    changed_.notify_one();
}

void BackgroundWriter::close() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock{mutex_};
        queue_text();
        closing_ = true;
    }
    changed_.notify_one();
    thread_.join();
    if (error_) std::rethrow_exception(error_);
    file_.close();
}

void BackgroundWriter::queue_text() {
    if (queued_.empty() || queued_.back().size() >= chunk_size) queued_.emplace_back();
    queued_.back() += text_;
    queued_size_ += text_.size();
    text_.clear();
}

void BackgroundWriter::write_until_closed() {
    const auto has_work = [&] { return !queued_.empty() || closing_; };
    try {
        for (std::vector<std::string> taken;; taken.clear()) {
            {
                std::unique_lock lock{mutex_};
                // A real-time run flushes before each wait, so it needs no prompting.
                if (when_full_ == WhenFull::wait && !changed_.wait_for(lock, writer_idle_after, has_work)) idle_ = true;
                changed_.wait(lock, has_work);
                if (queued_.empty()) return;
                taken.swap(queued_);
                queued_size_ = 0;
            }
            changed_.notify_one();
            for (const std::string& chunk : taken) write_all(chunk);
        }
    } catch (...) {
        const std::lock_guard lock{mutex_};
        error_ = std::current_exception();
        idle_ = true;
        changed_.notify_one();
    }
}

void BackgroundWriter::write_all(std::string_view bytes) {
    for (auto progress = std::chrono::steady_clock::now(); !bytes.empty();) {
        const std::size_t written = file_.write_some(bytes, stalled_reader_patience);
        bytes.remove_prefix(written);
        const auto now = std::chrono::steady_clock::now();
        if (written != 0) progress = now;
        if (now - progress >= stalled_reader_patience && (hurried_ || platform::StopSignals::received() != 0)) {
            throw devs::RunError{
                fmt::format("cannot write {}: its reader has stopped reading, and the rest is lost", file_.name())};
        }
    }
}

}  // namespace rt
