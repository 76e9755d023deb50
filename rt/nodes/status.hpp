#pragma once

#include <rt/nodes/packet.hpp>

#include <map>

namespace rt::nodes {

enum class Phase : std::uint8_t {
    meeting,
    running,
    finished,  ///< No node has anything left to do, and no packet is on its way.
    stopped,
    failed,
};

/// One node's dealings with another, in packets.
struct Account {
    NodeId id = 0;  ///< The other's; 0 until it has been heard.
    std::uint64_t total = 0;
    std::uint64_t published = 0;
    std::uint64_t taken = 0;  ///< From the other, and given to the model.
    /// How often this node has asked for packets again, and the other's count as of the latest answer.
    std::uint64_t asked = 0;
    std::uint64_t answered = 0;
};

/// What each node keeps telling all the others. It is complete in itself, so any number may be lost.
struct Status {
    std::string node;
    NodeId id = 0;
    std::int64_t born = 0;  ///< Nanoseconds on the calendar clock.
    std::uint64_t serial = 0;
    std::string fingerprint;
    std::string options;
    devs::Time until = devs::never;

    Phase phase = Phase::meeting;
    bool started = false;
    /// Only a packet can give it more to do.
    bool idle = false;
    std::string failure;
    std::map<std::string, Account> accounts;

    bool over() const { return phase > Phase::running; }
};

/// As JSON.
std::string write_status(const Status& status);
/// Nothing if the text is no status.
std::optional<Status> read_status(std::string_view text);

}  // namespace rt::nodes
