#pragma once

#include <bench/model/loop.hpp>
#include <bench/row.hpp>

namespace bench {

struct Verdict {
    /// Its parts are the shares of the latency, and then the components that took the most time.
    Row row;
    /// What a reader must know to judge the figures, and then the verdict itself.
    std::string text;
    bool fits = false;
};

Verdict judge(const Loop& loop, std::int64_t inputs, std::int64_t max_misses);

}  // namespace bench
