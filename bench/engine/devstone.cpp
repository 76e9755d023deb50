// DEVStone: levels of coupled models, each with a fixed pattern of atomic models beside the next level.

#include <bench/engine/experiment.hpp>

namespace bench {
namespace {

enum class Pattern { li, hi, ho, ho_mod };

class Seeder final : public devs::Atomic {
public:
    devs::Out<int> out{*this, "out"};

    Seeder() { hold(devs::Duration::zero()); }
    void output() const override { out.send(0); }
};

/// Answers any bag with one message, after zero time.
class Stone final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};

    explicit Stone(Tally& tally) : tally_{tally} {}

    void external(devs::Duration /*elapsed*/) override {
        tally_.received += std::ssize(in);
        hold(devs::Duration::zero());
    }
    void output() const override { out.send(0); }
    void internal() override { ++tally_.internal; }

private:
    Tally& tally_;
};

class Level final : public devs::Coupled {
public:
    devs::In<int> in{*this, "in"};
    devs::In<int> in2{*this, "in2"};
    devs::Out<int> out{*this, "out"};
    devs::Out<int> out2{*this, "out2"};

    Level(Pattern pattern, std::int64_t width, std::int64_t depth, Tally& tally) : tally_{tally} {
        if (depth == 1) {
            Stone& only = *add_row(1).front();
            couple(in, only.in);
            couple(only.out, out);
            return;
        }
        auto& next = add<Level>("next", pattern, width, depth - 1, tally);
        couple(in, next.in);
        couple(next.out, out);
        const Stones row = add_row(width - 1);
        for (Stone* stone : row) couple(pattern == Pattern::li || pattern == Pattern::hi ? in : in2, stone->in);
        if (pattern == Pattern::hi || pattern == Pattern::ho) {
            for (std::size_t i = 1; i < row.size(); ++i) couple(row[i - 1]->out, row[i]->in);
        }
        if (pattern == Pattern::ho) {
            couple(in2, next.in2);
            for (Stone* stone : row) couple(stone->out, out2);
        }
        if (pattern == Pattern::ho_mod && !row.empty()) {
            for (Stone* stone : row) couple(stone->out, next.in2);
            add_rows_below(row);
        }
    }

private:
    using Stones = std::vector<Stone*>;

    Stones add_row(std::int64_t length) {
        Stones row;
        while (std::ssize(row) < length) row.push_back(&add<Stone>(numbered("stone", stones_++), tally_));
        return row;
    }

    void add_rows_below(const Stones& first) {
        Stones above = add_row(std::ssize(first));
        couple(in2, above.front()->in);
        for (Stone* from : above) {
            for (Stone* to : first) couple(from->out, to->in);
        }
        while (above.size() > 1) {
            Stones row = add_row(std::ssize(above) - 1);
            couple(in2, row.front()->in);
            for (std::size_t i = 0; i < row.size(); ++i) couple(row[i]->out, above[i + 1]->in);
            above = std::move(row);
        }
    }

    Tally& tally_;
    std::int64_t stones_ = 0;
};

Tally devstone_counts(Pattern pattern, std::int64_t width, std::int64_t depth) {
    const std::int64_t row = width - 1;
    const std::int64_t triangle = width * row / 2;
    if (pattern != Pattern::ho_mod) {
        const std::int64_t transitions = (pattern == Pattern::li ? row : triangle) * (depth - 1) + 1;
        return {transitions, transitions};
    }
    Tally tally{1, 1};
    for (std::int64_t level = 0; level < depth - 1; ++level) {
        // In each of `steps` steps the level's in2 gets a bag: from the seeder, or from the first row above.
        const std::int64_t steps = 1 + level * row;
        const std::int64_t bag = level == 0 ? 1 : row;
        tally.internal += steps * triangle + row * (steps + row);
        tally.received += steps * (2 * row * bag + row * row + triangle - row);
    }
    return tally;
}

Experiment devstone(Pattern pattern, std::int64_t width, std::int64_t depth) {
    const std::int64_t stones_in_level = width - 1 + (pattern == Pattern::ho_mod ? width * (width - 1) / 2 : 0);
    return {stones_in_level * (depth - 1) + 1,
            [=](devs::Coupled& top, Tally& tally) {
                auto& seeder = top.add<Seeder>("seeder");
                auto& level = top.add<Level>("level", pattern, width, depth, tally);
                top.couple(seeder.out, level.in);
                if (pattern == Pattern::ho || pattern == Pattern::ho_mod) top.couple(seeder.out, level.in2);
            },
            [=](devs::RootCoordinator& root, const Tally&) {
                root.run();
                return devstone_counts(pattern, width, depth);
            }};
}

Workload devstone_workload(std::string name, Pattern pattern, std::int64_t usual, std::string description) {
    constexpr std::int64_t deepest = devs::max_nesting - 1;
    return {std::move(name),
            {{"WIDTH", usual, 1, most_models}, {"DEPTH", usual, 1, deepest}},
            std::move(description),
            [pattern](Sizes sizes, const Settings& settings) {
                return measure_experiment(devstone(pattern, sizes[0], sizes[1]), settings);
            },
            /*either_time=*/false,
            /*either_semantics=*/pattern == Pattern::li};
}

}  // namespace

std::vector<Workload> devstone_workloads() {
    return {devstone_workload("LI", Pattern::li, 200, "DEVStone: each level's input feeds its atomic models"),
            devstone_workload("HI", Pattern::hi, 200, "DEVStone: as LI, and each model also feeds the next"),
            devstone_workload("HO", Pattern::ho, 200, "DEVStone: as HI, with a second input and output"),
            devstone_workload("HOmod", Pattern::ho_mod, 20, "DEVStone: rows of models that multiply the messages")};
}

}  // namespace bench
