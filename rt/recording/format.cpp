#include <devs/error.hpp>
#include <devs/file/problems.hpp>
#include <devs/json.hpp>
#include <rt/recording/format.hpp>
#include <rt/stream/json_line.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace rt::detail {
namespace {

constexpr const char* version_key = "rtdevs_recording";
constexpr std::array<std::string_view, 3> recorded_placements{"pool", "inline", "simulated"};
constexpr std::string_view hex_digits = "0123456789abcdef";

template <class Bytes>
void append_hex_member(std::string& text, std::string_view key, const Bytes& bytes) {
    ((text += ",\"") += key) += "\":\"";
    for (const unsigned char byte : bytes) (text += hex_digits[byte >> 4]) += hex_digits[byte & 15];
    text += '"';
}

std::uint64_t read_entry_number(std::string_view text, int base) {
    std::uint64_t number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number, base);
    if (result.ec != std::errc{} || result.ptr != text.data() + text.size())
        throw devs::Error{fmt::format("{} is not a whole number in base {}", devs::detail::quote(text), base)};
    return number;
}

std::string bytes_of_hex(std::string_view text) {
    std::string room;
    const std::string_view digits = read_json_string(text, room);
    std::string bytes;
    for (std::size_t at = 0; at < digits.size(); at += 2)
        bytes += static_cast<char>(read_entry_number(digits.substr(at, 2), 16));
    return bytes;
}

// JSON text has no NaN and no infinity, and no string that is not UTF-8: they come out as null and U+FFFD.
bool survives_as_text(std::string_view written, const devs::MessageForm& form, devs::Slot message) {
    if (written.find("null") == std::string_view::npos && written.find("\uFFFD") == std::string_view::npos) return true;
    return devs::parse_json(written) == form.to_json(message);
}

std::optional<Entry::Kind> entry_kind_named(std::string_view key) {
    if (key == "input") return Entry::Kind::input;
    if (key == "finished") return Entry::Kind::finished;
    if (key == "activity") return Entry::Kind::activity;
    if (key == "expired") return Entry::Kind::expired;
    if (key == "end") return Entry::Kind::end;
    return std::nullopt;
}

}  // namespace

void append_header(std::string& text, const RecordingHeader& header) {
    const auto add = [&](std::string_view key, const devs::Json& value) {
        text += fmt::format(",\"{}\":", key);
        devs::append_json(text, value);
    };
    text += fmt::format("{{\"{}\":{}", version_key, recording_version);
    add("model", header.model);
    add("fingerprint", header.fingerprint);
    add("set", header.overrides);
    add("seed", header.seed);
    text += ",\"start\":" + devs::format_seconds(header.start);
    add("classic", header.classic);
    add("realtime", header.realtime);
    if (header.placement) add("placement", recorded_placements.at(static_cast<std::size_t>(*header.placement)));
    if (!header.notes.empty()) add("notes", header.notes);
    text += "}\n";
}

RecordingHeader read_header(std::string_view line) {
    if (line.find(version_key) == std::string_view::npos) throw devs::Error{"this is not a recording from --record"};
    const devs::Json json = devs::parse_json(line);
    if (json.at(version_key) != recording_version) {
        throw devs::Error{fmt::format("the recording's format is version {}, and this program reads version {}",
                                      devs::detail::excerpt(json.at(version_key).dump()), recording_version)};
    }
    RecordingHeader header;
    json.at("model").get_to(header.model);
    json.at("fingerprint").get_to(header.fingerprint);
    json.at("set").get_to(header.overrides);
    json.at("seed").get_to(header.seed);
    json.at("classic").get_to(header.classic);
    json.at("realtime").get_to(header.realtime);
    if (json.contains("notes")) json.at("notes").get_to(header.notes);
    for (JsonLine member{line}; member.next();) {
        if (member.key() == "start") header.start = devs::Time{read_json_duration(member.text())};
    }
    if (json.contains("placement")) {
        const auto word = json.at("placement").get<std::string>();
        const auto* found = std::find(recorded_placements.begin(), recorded_placements.end(), word);
        if (found == recorded_placements.end()) throw devs::Error{devs::detail::quote(word) + " is not a placement"};
        header.placement = static_cast<Placement>(found - recorded_placements.begin());
    }
    return header;
}

bool can_be_stored(const devs::MessageForm* form) {
    return form && ((form->to_json && form->from_json) || (form->append_bytes && form->from_bytes));
}

void append_stored(std::string& text, const devs::MessageForm& form, devs::Slot message) {
    if (!form.to_json || !form.from_json) {
        std::string bytes;
        form.append_bytes(message, bytes);
        return append_hex_member(text, "bytes", bytes);
    }
    const std::size_t start = text.size();
    const std::size_t value_start = (text += R"(,"value":)").size();
    form.append_json(message, text);
    if (survives_as_text(std::string_view{text}.substr(value_start), form, message)) return;
    text.resize(start);
    append_hex_member(text, "cbor", devs::Json::to_cbor(form.to_json(message)));
}

void append_check(std::string& text, std::uint64_t digest) {
    std::array<char, 16> digits{};
    text += R"(,"check":")";
    text.append(digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), digest, 16).ptr - digits.data());
    text += '"';
}

Entry::Entry(std::string_view line) {
    std::optional<devs::Duration> time;
    std::string room;
    for (JsonLine member{line}; member.next();) {
        const std::string_view key = member.key();
        const std::string_view text = member.text();
        if (key == "t") {
            time = read_json_duration(text);
        } else if (key == "step") {
            stamp.step = read_entry_number(text, 10);
        } else if (key == "value" || key == "cbor" || key == "bytes") {
            stored = key == "value" ? Stored::value : key == "cbor" ? Stored::cbor : Stored::bytes;
            stored_text = text;
        } else if (key == "late") {
            lateness = read_json_duration(text);
        } else if (key == "check") {
            check = read_entry_number(read_json_string(text, room), 16);
        } else if (key == "error") {
            error = read_json_string(text, room);
        } else if (key == "recompute") {
            recompute = text == "true";
        } else if (const std::optional<Kind> named = entry_kind_named(key)) {
            kind = *named;
            name = read_json_string(text, room);
        } else if (key != "outcome") {
            throw devs::Error{"unknown key " + devs::detail::quote(key)};
        }
    }
    if (!time) throw devs::Error{"it has no \"t\""};
    if (kind == Kind::input && stored == Stored::nothing) throw devs::Error{"the input has no value"};
    stamp.time = devs::Time{*time};
}

devs::Value Entry::message(const devs::MessageForm* form) const {
    if (!form || !has_codec(*form, stored == Stored::bytes ? devs::Codec::from_bytes : devs::Codec::from_json))
        throw devs::Error{"its type no longer has the codec that stored it"};
    if (stored == Stored::bytes) return form->from_bytes(bytes_of_hex(stored_text));
    if (stored == Stored::cbor) return form->from_json(devs::Json::from_cbor(bytes_of_hex(stored_text)));
    return read_json_message(stored_text, *form);
}

}  // namespace rt::detail
