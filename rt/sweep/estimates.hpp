#pragma once

#include <devs/standard/tally.hpp>
#include <rt/sweep/sweep.hpp>

namespace rt::sweep::detail {

Estimate estimate(const devs::standard::Summary& samples);

}  // namespace rt::sweep::detail
