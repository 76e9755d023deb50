#include <devs/error.hpp>
#include <rt/nodes/session.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace rt::nodes {

Session::Session(Host& host, const Share& share, const NodeSettings& settings, devs::Time until)
    : host_{host},
      settings_{settings},
      topic_root_{fmt::format("rtdevs/{}/", mqtt::topic_level(settings.run_name))},
      status_topic_{topic_root_ + "status"},
      self_{share.self} {
    std::random_device random;
    own_ = {.node = share.nodes.at(share.self),
            .id = std::uniform_int_distribution<NodeId>{1}(random),
            .born = devs::Duration{std::chrono::system_clock::now().time_since_epoch()}.count(),
            .fingerprint = share.fingerprint,
            .options = settings.options,
            .until = until};
    for (const std::string& name : share.nodes) {
        if (name != own_.node) peers_.push_back({name});
    }
    update_accounts();
}

// By id and not by name, so that nothing meant for an earlier process, or for another run, reaches this one.
std::string Session::topic_of(NodeId id) const { return fmt::format("{}{:x}", topic_root_, id); }

Session::Peer* Session::peer_with(NodeId id) {
    const auto found =
        std::find_if(peers_.begin(), peers_.end(), [&](const Peer& peer) { return peer.status.id == id; });
    return id == 0 || found == peers_.end() ? nullptr : &*found;
}

void Session::connected() {
    connected_ = true;
    if (!std::exchange(absence_, {}).empty()) note("reached the broker");
    if (own_.phase == Phase::meeting) start_if_agreed();
    announce();
}

void Session::disconnected(const std::string& cause) {
    absence_ = cause;
    for (Peer& peer : peers_) peer.in_touch = false;
    note(fmt::format("{} the broker {} ({}); trying again", std::exchange(connected_, false) ? "lost" : "cannot reach",
                     mqtt::endpoint_of(settings_.broker).text(), cause));
}

std::string Session::broker_trouble() const {
    if (connected_ && echoed_) return {};
    if (connected_)
        return fmt::format(", as the broker passes nothing on: check its access rules for {}#", topic_root_);
    return fmt::format(", as the broker {} cannot be reached{}", mqtt::endpoint_of(settings_.broker).text(),
                       absence_.empty() ? "" : " (" + absence_ + ')');
}

void Session::tick() {
    in_phase_ += tick_length;
    for (Peer& peer : peers_) {
        peer.silence += tick_length;
        if (own_.phase == Phase::running) watch_silence(peer);
    }
    if (own_.phase == Phase::meeting) keep_waiting();
    finish_if_all_done();
    announce();
}

void Session::update_accounts() {
    for (const Peer& peer : peers_) {
        own_.accounts[peer.name] = {peer.status.id, peer.outbox.total(), peer.outbox.published(),
                                    peer.taken,     peer.asked,          peer.answered};
    }
}

void Session::announce() {
    if (!connected_) return;
    update_accounts();
    ++own_.serial;
    host_.publish(status_topic_, write_status(own_));
}

void Session::receive(const std::string& topic, std::string_view payload) {
    if (topic != status_topic_) {
        if (const auto packet = read_packet(payload)) receive_packet(*packet);
    } else if (auto status = read_status(payload)) {
        hear(std::move(*status));
    }
}

void Session::hear(Status status) {
    if (status.id == own_.id) {
        echoed_ = status.phase;
        return;
    }
    Peer* peer = peer_with(status.id);
    if (peer && status.serial <= peer->status.serial) return;
    if (own_.phase == Phase::meeting) return meet(std::move(status));
    if (!peer || !own_.started || !same_company(status)) return;

    end_silence(*peer);
    peer->in_touch = true;
    peer->status = std::move(status);
    settle_account(*peer, peer->status.accounts.at(own_.node));
    follow_end_of(*peer);
    finish_if_all_done();
}

// A status follows the packets that it counts. So if it counts more than have come, some were lost; and if it answers
// the latest request, they were lost again.
void Session::settle_account(Peer& peer, const Account& theirs) {
    constexpr int most_vain_resends = 30;
    if (theirs.taken > peer.outbox.taken()) peer.vain_resends = 0;
    peer.outbox.confirm(theirs.taken);
    if (std::exchange(peer.answered, theirs.asked) != theirs.asked) {
        if (++peer.vain_resends > most_vain_resends && !own_.over()) {
            throw devs::RunError{
                fmt::format("the broker keeps losing the same packet for node \"{}\": check its limit on "
                            "a message's size, and its access rules for {}#",
                            peer.name, topic_root_)};
        }
        peer.outbox.rewind();
    }
    flush();
    if (!own_.over() && theirs.published > peer.taken + peer.held.size() && theirs.answered == peer.asked) {
        ++peer.asked;
        announce();
    }
}

void Session::send(std::size_t node, devs::Stamp step, std::size_t crossing, std::string_view bytes) {
    Peer& peer = peers_[node - (node > self_)];
    own_.idle = false;
    peer.outbox.add(own_.id, step, crossing, bytes);
    if (peer.outbox.kept_bytes() > settings_.max_queued) {
        throw devs::RunError{fmt::format("at {} s: more than {} bytes wait for node \"{}\"{}",
                                         devs::format_seconds(step.time), settings_.max_queued, peer.name,
                                         connected_ ? ", which does not keep up" : broker_trouble())};
    }
}

void Session::flush() {
    // One packet for each in turn, so that a busy way does not starve the others.
    for (bool more = true; std::exchange(more, false);) {
        for (Peer& peer : peers_) {
            if (!peer.outbox.has_next() || !peer.in_touch || peer.status.over() || !host_.can_publish()) continue;
            host_.publish(peer.topic, peer.outbox.next());
            more = true;
        }
    }
}

void Session::receive_packet(const Packet& packet) {
    Peer* peer = peer_with(packet.sender);
    if (!peer || own_.phase != Phase::running) return;
    end_silence(*peer);
    if (packet.number != peer->taken + peer->held.size()) return;
    if (!peer->held.empty() || !offer(*peer, packet.steps)) peer->held.emplace_back(packet.steps);
}

void Session::offer_held() {
    for (bool more = own_.phase == Phase::running; std::exchange(more, false);) {
        for (Peer& peer : peers_) {
            if (peer.held.empty() || !offer(peer, peer.held.front())) continue;
            peer.held.pop_front();
            more = true;
        }
    }
}

bool Session::offer(Peer& peer, std::string_view steps) {
    if (!host_.take(steps)) return false;
    own_.idle = false;
    // The sender's window must not have to wait for the next tick.
    if (++peer.taken % (Outbox::window / 2) == 0) announce();
    return true;
}

}  // namespace rt::nodes
