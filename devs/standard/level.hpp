#pragma once

#include <devs/port.hpp>

#include <optional>

namespace devs::standard {

/// An output that gives a count at the start, and then each time that it has changed.
class Level : public Out<double> {
public:
    using Out::Out;

    bool has_news(std::size_t count) const { return count != told_; }
    void tell(std::size_t count) const {
        if (has_news(count)) send(static_cast<double>(count));
        told_ = count;
    }

private:
    mutable std::optional<std::size_t> told_;
};

}  // namespace devs::standard
