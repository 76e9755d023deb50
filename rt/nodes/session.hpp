#pragma once

#include <rt/nodes/outbox.hpp>
#include <rt/nodes/settings.hpp>
#include <rt/nodes/share.hpp>
#include <rt/nodes/status.hpp>

namespace rt::nodes {

/// One node's side of the protocol, with no socket and no clock. It counts on nothing from the broker: any
/// publication may be lost or repeated. A call throws when the run cannot go on; `leave` follows in any case.
/// meeting.cpp has the start of a run, session.cpp the traffic, and parting.cpp the end.
class Session {
public:
    /// Time is counted in ticks, so a node that was itself held up does not blame the others.
    static constexpr devs::Duration tick_length = std::chrono::milliseconds{100};

    class Host {
    public:
        /// Connected, and with no backlog.
        virtual bool can_publish() const = 0;
        virtual void publish(const std::string& topic, std::string_view payload) = 0;
        /// Gives a packet's steps to the model. False if there is no room: call `offer_held` when there is.
        virtual bool take(std::string_view steps) = 0;

    protected:
        ~Host() = default;
    };

    /// The settings outlive it, and have an `on_note`.
    Session(Host& host, const Share& share, const NodeSettings& settings, devs::Time until);

    /// What to subscribe to.
    std::vector<std::string> topics() const { return {status_topic_, topic_of(own_.id)}; }
    void connected();
    void disconnected(const std::string& cause);
    void receive(const std::string& topic, std::string_view payload);
    void tick();

    void send(std::size_t node, devs::Stamp step, std::size_t crossing, std::string_view bytes);
    /// Publishes what has been sent, as far as the window and the host allow.
    void flush();
    void offer_held();

    bool started() const { return own_.started; }
    /// Once started, the earliest of any node.
    devs::Time until() const { return own_.until; }
    /// The model has nothing to do until it takes a packet.
    void rest();
    bool finished() const { return own_.phase == Phase::finished; }
    /// A node that was stopped, once all that it sent has been taken.
    const std::string* stopped_node() const;

    /// The run is over here, with the text of its error if it failed.
    void leave(const std::optional<std::string>& failure);
    /// The others know of that, or there is no more point in waiting for them.
    bool has_left() const;
    /// Notes the messages that no node has taken.
    void note_undelivered() const;

private:
    struct Peer {
        std::string name;
        Status status;  ///< The latest; its id is 0 until then.
        std::string topic;
        devs::Duration silence{};
        /// False from the loss of the broker until its next status, as it may not be back on the broker before that.
        bool in_touch = true;

        Outbox outbox;
        std::uint64_t answered = 0;
        /// Requests for the same packet.
        int vain_resends = 0;

        std::deque<std::string> held;
        std::uint64_t taken = 0;
        std::uint64_t asked = 0;
    };

    /// After this much silence the user is told.
    static constexpr devs::Duration patience = std::chrono::seconds{1};

    std::string topic_of(NodeId id) const;
    Peer* peer_with(NodeId id);
    void note(const std::string& text) const { settings_.on_note(text); }
    std::string broker_trouble() const;
    void update_accounts();
    void announce();
    void hear(Status status);
    void settle_account(Peer& peer, const Account& theirs);
    void receive_packet(const Packet& packet);
    bool offer(Peer& peer, std::string_view steps);

    void meet(Status status);
    void check_terms(const Status& status) const;
    bool same_company(const Status& status) const;
    void start_if_agreed();
    void keep_waiting();

    void follow_end_of(const Peer& peer);
    void finish_if_all_done();
    void watch_silence(const Peer& peer) const;
    void end_silence(Peer& peer) const;

    Host& host_;
    const NodeSettings& settings_;
    std::string topic_root_;
    std::string status_topic_;
    Status own_;
    std::size_t self_;
    std::vector<Peer> peers_;  // The nodes in their order, without this one.

    bool connected_ = false;
    std::string absence_;  // Why the broker is away, once that is known.
    devs::Duration in_phase_{};
    std::optional<Phase> echoed_;  // Of the latest own status that has come back from the broker.
    bool told_of_other_run_ = false;
};

}  // namespace rt::nodes
