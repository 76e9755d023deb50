#include <rt/clock.hpp>
