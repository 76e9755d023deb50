#include <soccer/agent/commander.hpp>
#include <soccer/agent/receiver.hpp>
#include <soccer/skills/execute.hpp>
#include <soccer/world/lookout.hpp>
#include <soccer/world/speech.hpp>

namespace soccer {
namespace {

/// The server reads its sockets ten times a cycle, so this leaves two reads in hand.
constexpr double default_command_deadline = 0.7;

struct CarryOut {
    Lookout lookout;

    Commands operator()(const Order& order) {
        if (!order.situation) return {.done = order.ends_cycle};
        Commands commands = order.strategy ? execute(*order.strategy, *order.situation) : Commands{.body = Turn{}};
        lookout.complete(commands, *order.situation);
        if (order.may_speak) share_sightings(commands, *order.situation);
        commands.done = order.ends_cycle;
        return commands;
    }
};

}  // namespace

Commander::Commander(devs::Params& params)
    : ActivityModel{CarryOut{}, quick_work}, deadline_{share_of_cycle(params, "deadline", default_command_deadline)} {}

std::optional<Order> Commander::activate() {
    if (!inputs_.round.fresh()) {
        if (!think_.fresh()) return std::nullopt;
        inputs_.pair();
        return Order{.ends_cycle = true};
    }
    const NewRound& round = *inputs_.round;
    if (timed_cycle_ != round.cycle) {
        timed_cycle_ = round.cycle;
        activate_at(now() + std::chrono::duration_cast<devs::Duration>(round.length * deadline_));
    }
    const bool strategy_ready = strategy_ && strategy_->cycle == round.cycle;
    if (!strategy_ready && !timed_out()) return std::nullopt;
    const bool planner_spoke = planner_commands_.fresh() && planner_commands_->say;
    return Order{inputs_.situation(), strategy_.get(), !planner_spoke, think_.fresh()};
}

}  // namespace soccer
