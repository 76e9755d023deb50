#pragma once

#include <string>
#include <string_view>

namespace devs {

/// Whether the name ends in .csv.
bool names_csv(std::string_view file);
/// Quotes a field if it holds a comma, a quote or a line break.
void quote_for_csv(std::string& field);
/// A field that stays text in a spreadsheet: what would be taken for a formula gets an apostrophe before it.
std::string csv_text(std::string_view text);

}  // namespace devs
