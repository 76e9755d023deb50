#pragma once

#include <string>
#include <vector>

namespace bench {

using Cells = std::vector<std::string>;

/// Aligns the first column left and the others right. A column with nothing under its heading is left out, and with
/// only the line of headings the text is empty.
std::string aligned(const std::vector<Cells>& lines);

/// Three significant digits, or the whole number with its thousands marked.
std::string readable(double value);

}  // namespace bench
