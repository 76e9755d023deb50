#pragma once

#include <string>

namespace soccer {

/// Appends `value` rounded to at most `decimals` (0..9) places, in the form that the server reads: a point whatever the
/// locale, no exponent, no trailing zeros. NaN, which the server cannot read, is written as 0.
void append_number(std::string& out, double value, int decimals = 3);

}  // namespace soccer
