#pragma once

#include <soccer/world/ball_tracker.hpp>
#include <soccer/world/inbox.hpp>
#include <soccer/world/localiser.hpp>
#include <soccer/world/player_tracker.hpp>
#include <soccer/world/situation.hpp>

#include <string_view>

namespace soccer {

/// The Receiver and the four position components as one plain object, for tests and tools that run no model.
class Perception {
public:
    /// `now` is the datagram's arrival, from any origin.
    void receive(std::string_view datagram, Inbox::Time now) { inbox_.receive(datagram, now); }
    /// Tell it everything that goes to the server, starting with the `init`.
    void note_sent(const Commands& commands) { inbox_.note_sent(commands); }

    /// Call it once a cycle's datagrams are in. Null if no new cycle has begun or been sighted since the last call.
    const Situation* perceive() {
        inbox_.stop_waiting();
        News news = inbox_.take();
        heard_.insert(heard_.end(), news.heard.begin(), news.heard.end());
        if (!news.see) return nullptr;
        const See& see = *news.see;
        Situation& now = situation_;
        static_cast<Game&>(now) = inbox_.game();
        now.heard.swap(heard_);
        heard_.clear();
        now.body = see.body;
        now.sighted = see.sighting != nullptr;
        now.self = localiser_.update(see, now);
        now.teammates = {teammates_.update(see, now.self, now.ball, now.heard, now)};
        now.opponents = {opponents_.update(see, now.self, now.ball, now.heard, now)};
        now.ball = ball_.update(see, now.self, now.heard, now);
        return &now;
    }

    const Traffic& traffic() const { return inbox_.traffic(); }

private:
    Inbox inbox_;
    Localiser localiser_;
    BallTracker ball_;
    PlayerTracker teammates_{Team::ours};
    PlayerTracker opponents_{Team::theirs};
    std::vector<Hear> heard_;
    Situation situation_;
};

}  // namespace soccer
