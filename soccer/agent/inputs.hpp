#pragma once

#include <rt/activity_model.hpp>
#include <soccer/world/situation.hpp>

#include <vector>

/// Groups of input ports that several components have. Each port bears the name of its message.
namespace soccer {

/// For work of a few microseconds, which handing to another thread would only delay.
inline constexpr rt::ActivitySettings quick_work{.placement = rt::Placement::in_line};

struct GameInputs {
    explicit GameInputs(rt::ActivityModelBase& model)
        : status{model, "GameStatus"}, server{model, "ServerSetting"}, roster{model, "PlayerSetting"} {}

    /// With the server's defaults for what has not come yet.
    Game game() const;

    rt::Latest<GameStatus> status;
    rt::Latest<ServerSetting> server;
    rt::Latest<PlayerSetting> roster;
};

/// Pairs a PlayerPosition with the See that it was made from, however many have come since.
class PairedInputs {
public:
    explicit PairedInputs(rt::ActivityModelBase& model) : see{model, "See"}, self{model, "PlayerPosition"} {}

    /// The See behind the latest PlayerPosition, or null. Call it before every start, as a start empties `see`.
    const See* pair();

    rt::Queued<See> see;
    rt::Latest<PlayerPosition> self;

private:
    std::vector<See> kept_;
};

/// Everything that makes up a Situation.
struct SituationInputs : GameInputs, PairedInputs {
    explicit SituationInputs(rt::ActivityModelBase& model);

    /// For a start. The bodily state is that of the PlayerPosition's own cycle.
    Situation situation();

    rt::Latest<NewRound> round;
    rt::Latest<SenseBody> body;
    rt::Queued<Hear> heard;
    rt::Latest<BallPosition> ball;
    rt::Latest<TeamPosition> teammates;
    rt::Latest<OpponentPosition> opponents;
};

}  // namespace soccer
