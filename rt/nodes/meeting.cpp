// A run starts when every node has named the same processes as its company.

#include <devs/error.hpp>
#include <rt/nodes/session.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace rt::nodes {

void Session::meet(Status status) {
    const auto peer = std::find_if(peers_.begin(), peers_.end(), [&](const Peer& p) { return p.name == status.node; });
    const bool namesake = status.node == own_.node;
    if (peer == peers_.end() && !namesake && !status.accounts.contains(own_.node)) return;

    if (status.started && !same_company(status)) {
        if (!status.over() && !std::exchange(told_of_other_run_, true)) {
            note(fmt::format("node \"{}\" is in a run that has already started; waiting for a new one", status.node));
        }
        return;
    }
    if (namesake) {
        if (status.over() || std::pair{status.born, status.id} > std::pair{own_.born, own_.id}) return;
        throw devs::ModelError{fmt::format(
            "another node \"{}\" is already waiting on this broker: give each run a --run-name", own_.node)};
    }
    check_terms(status);
    if (peer == peers_.end() || (peer->status.id != 0 && peer->status.id != status.id)) return;

    const bool was_missing = peer->status.id == 0;
    peer->status = status.over() && !status.started ? Status{} : std::move(status);
    peer->silence = {};
    update_accounts();
    start_if_agreed();
    const bool all_here = std::none_of(peers_.begin(), peers_.end(), [](const Peer& p) { return p.status.id == 0; });
    if (own_.started || (was_missing && all_here)) announce();
}

void Session::check_terms(const Status& status) const {
    if (status.fingerprint != own_.fingerprint) {
        throw devs::ModelError{
            fmt::format("node \"{}\" has a different model: every node needs the same file and the same --set, and "
                        "separate runs need a --run-name each",
                        status.node)};
    }
    if (status.options != own_.options) {
        throw devs::ModelError{
            fmt::format("node \"{}\" runs with {}, and this one with {}", status.node, status.options, own_.options)};
    }
}

bool Session::same_company(const Status& status) const {
    const auto names = [&](const std::string& node, NodeId id) {
        const auto account = status.accounts.find(node);
        return id != 0 &&
               (node == status.node ? status.id == id : account != status.accounts.end() && account->second.id == id);
    };
    return names(own_.node, own_.id) && std::all_of(peers_.begin(), peers_.end(),
                                                    [&](const Peer& peer) { return names(peer.name, peer.status.id); });
}

void Session::start_if_agreed() {
    const auto agrees = [&](const Peer& peer) { return same_company(peer.status); };
    const auto has_started = [](const Peer& peer) { return peer.status.started; };
    if (!std::all_of(peers_.begin(), peers_.end(), agrees) && std::none_of(peers_.begin(), peers_.end(), has_started))
        return;
    own_.phase = Phase::running;
    own_.started = true;
    for (Peer& peer : peers_) {
        peer.topic = topic_of(peer.status.id);
        peer.in_touch = true;
        own_.until = std::min(own_.until, peer.status.until);
    }
}

void Session::keep_waiting() {
    std::string missing;
    for (Peer& peer : peers_) {
        // It has gone without a word, and another process may take its place.
        if (peer.silence >= patience) peer.status = {};
        if (peer.status.id == 0) missing += fmt::format("{}node \"{}\"", missing.empty() ? "" : ", ", peer.name);
    }
    const std::string awaited =
        fmt::format("{} of the run \"{}\"", missing.empty() ? "the start" : missing, settings_.run_name);
    if (in_phase_ >= settings_.start_timeout) {
        throw devs::RunError{fmt::format("waited {} in vain for {}{}", devs::format_duration(settings_.start_timeout),
                                         awaited, broker_trouble())};
    }
    if (in_phase_ == patience && connected_) note("waiting for " + awaited + broker_trouble());
}

}  // namespace rt::nodes
