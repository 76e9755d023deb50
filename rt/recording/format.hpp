#pragma once

// A recording is JSON Lines: a header, and then entries in the order of their stamps. docs/replay.md describes them.

#include <devs/message_form.hpp>
#include <rt/recording/header.hpp>

namespace rt::detail {

void append_header(std::string& text, const RecordingHeader& header);
/// Throws if the line is no header, or one of another version.
RecordingHeader read_header(std::string_view line);

/// Whether messages of the form, which may be null, can be both written and read.
bool can_be_stored(const devs::MessageForm* form);
/// Appends the member of an entry that holds the message.
void append_stored(std::string& text, const devs::MessageForm& form, devs::Slot message);
void append_check(std::string& text, std::uint64_t digest);

/// One line after the header. Its views lie in that line.
struct Entry {
    enum class Kind : std::uint8_t { mark, input, finished, activity, expired, end };
    enum class Stored : std::uint8_t { nothing, value, cbor, bytes };

    /// Throws `devs::Error` for a line that is not an entry.
    explicit Entry(std::string_view line);

    /// Throws if the form, which may be null, cannot read what is stored.
    devs::Value message(const devs::MessageForm* form) const;

    /// Of the step that it comes before, or belongs to.
    devs::Stamp stamp;
    Kind kind = Kind::mark;
    /// The port's name, or the activity's path.
    std::string name;
    std::optional<devs::Duration> lateness;
    /// The digest of every step before `stamp`.
    std::optional<std::uint64_t> check;
    /// What the activity threw, or why the run failed.
    std::optional<std::string> error;
    bool recompute = false;
    Stored stored = Stored::nothing;
    std::string_view stored_text;
};

}  // namespace rt::detail
