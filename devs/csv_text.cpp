#include <devs/csv_text.hpp>

#include <charconv>

namespace devs {
namespace {

bool spreadsheet_would_evaluate(std::string_view text) {
    if (text.empty() || std::string_view{"=+-@\t\r"}.find(text.front()) == std::string_view::npos) return false;
    double number = 0;
    return std::from_chars(text.data(), text.data() + text.size(), number).ptr != text.data() + text.size();
}

}  // namespace

bool names_csv(std::string_view file) { return file.ends_with(".csv") || file.ends_with(".CSV"); }

void quote_for_csv(std::string& field) {
    if (field.find_first_of(",\"\r\n") == std::string::npos) return;
    std::string quoted = "\"";
    for (const char letter : field) quoted.append(letter == '"' ? 2 : 1, letter);
    field = std::move(quoted += '"');
}

std::string csv_text(std::string_view text) {
    std::string field = spreadsheet_would_evaluate(text) ? "'" : "";
    quote_for_csv(field += text);
    return field;
}

}  // namespace devs
