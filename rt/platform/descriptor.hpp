#pragma once

#include <string>
#include <utility>

namespace rt::platform {

/// Owns a file descriptor, or none.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_{number} {}
    Descriptor(Descriptor&& other) noexcept : number_{std::exchange(other.number_, -1)} {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int number() const { return number_; }
    /// Gives up the ownership.
    int release() { return std::exchange(number_, -1); }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_;
};

/// The system's words for an `errno`.
std::string error_text(int error);
/// Throws a `devs::RunError`: "cannot ", the action, and the cause that `errno` gives.
[[noreturn]] void fail_to(const std::string& action);

}  // namespace rt::platform
