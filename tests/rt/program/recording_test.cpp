#include "session.hpp"

#include <devs/coupled.hpp>
#include <devs/trace/trace_writer.hpp>
#include <rt/executor.hpp>
#include <rt/recording/recorder.hpp>
#include <rt/recording/replay.hpp>

#include <atomic>
#include <cmath>
#include <map>

namespace program_tests {
namespace {

using namespace std::chrono_literals;
using devs::Duration;

/// Has no codec, so a replay computes it again.
struct Sum {
    int value;
};

/// Has only a byte codec.
struct Token {
    char letter;
};

/// Gives what no second run would.
int unrepeatable() {
    static std::atomic<int> calls{0};
    return ++calls;
}

/// Everything that the outside can do to a run shows in its output: input, results, misses and lateness.
class Mixer final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};
    rt::Activity<int, int> stored{*this, "stored", [](int) { return unrepeatable(); }, {.min = 20us, .max = 300us}};
    rt::Activity<int, Sum> recomputed{*this,
                                      "recomputed",
                                      [sum = 0](int input, rt::Work& work) mutable {
                                          return Sum{sum += input + static_cast<int>(work.random() % 9)};
                                      },
                                      {.max = 300us}};

    void initialize() override { recomputed.start(1); }
    void external(Duration /*elapsed*/) override {
        if (stored.done()) mix(stored.result());
        if (recomputed.done()) mix(recomputed.result().value);
        if (stored.missed() || recomputed.missed()) mix(1);
        for (const int value : in) {
            mix(value);
            if (value % 3 == 0) stored.start(value);
            if (value % 3 == 1) recomputed.start(value);
        }
        mix(static_cast<int>(lateness().count() % 1000));
        if (passive()) hold(std::chrono::microseconds{random()() % 3 * 100});
    }
    void output() const override { out.send(state_); }
    std::string state() const override { return std::to_string(state_); }

private:
    void mix(int value) { state_ = (state_ * 31 + value % 1009) % 1009; }

    int state_ = 0;
};

struct Mixers : devs::Coupled {
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};

    Mixers() {
        auto& first = add<Mixer>("first");
        auto& second = add<Mixer>("second");
        couple(in, first.in);
        couple(first.out, second.in);
        couple(first.out, out);
        couple(second.out, out);
    }
};

/// What a run has shown of itself.
struct Shown {
    std::string outputs, trace, error;

    bool operator==(const Shown&) const = default;
};

class Witness {
public:
    explicit Witness(const devs::Registry& registry) : registry_{registry}, writer_{trace_, registry} {}

    devs::Observer* observer() { return &writer_; }
    void output(devs::Time time, const devs::Port& port, devs::Slot message) {
        registry_.form(port.type())->append_bytes(message, shown_.outputs += '\n' + devs::format_seconds(time) + ' ');
    }
    /// Returns what `action` threw.
    std::exception_ptr watch(const std::function<void()>& action) {
        try {
            action();
            return nullptr;
        } catch (const devs::Error& error) {
            shown_.error = error.what();
            return std::current_exception();
        }
    }
    Shown shown() {
        writer_.flush();
        shown_.trace = trace_.str();
        return shown_;
    }

private:
    const devs::Registry& registry_;
    std::ostringstream trace_;
    devs::TraceWriter writer_;
    Shown shown_;
};

struct Studio {
    Studio() {
        registry.message<Token>("token")
            .to_bytes([](Token token) { return std::string(1, token.letter); })
            .from_bytes([](std::string_view bytes) { return Token{bytes.front()}; });
    }

    Shown record(devs::Model& model, rt::ExecutorOptions options, const std::function<void(rt::Executor&)>& drive) {
        Witness witness{registry};
        options.run.observers = {witness.observer()};
        rt::Recorder recorder{scratch.path("r"), model, registry, options};
        recorder.close(witness.watch([&] {
            rt::RealTimeExecutor executor{model, options};
            executor.on_output(
                [&](const devs::Port& port, devs::Slot message) { witness.output(executor.now(), port, message); });
            drive(executor);
        }));
        return witness.shown();
    }

    Shown replay(devs::Model&& model, const std::string& name = "r") {
        Witness witness{registry};
        witness.watch([&] {
            rt::Recording recording{scratch.path(name)};
            result = rt::replay(recording, model, registry,
                                {.run = {.observers = {witness.observer()}},
                                 .on_output = [&](devs::Time time, const devs::Port& port, devs::Slot message) {
                                     witness.output(time, port, message);
                                 }});
        });
        return witness.shown();
    }

    /// Random input and stalls on the manual clock, with every policy and placement.
    Shown record_random_run(std::uint64_t seed, int moves) {
        devs::Random random{seed};
        rt::ManualClock clock;
        Mixers model;
        const rt::ExecutorOptions options{
            .run = {.seed = seed, .start = devs::Time{seed % 2 * 5s}, .classic = seed % 5 == 0},
            .late = seed % 4 == 0 ? rt::Late::slip : rt::Late::catch_up,
            .tolerance = 200us,
            .placement = seed % 3 == 0 ? rt::Placement::pool : rt::Placement::in_line,
            .clock = &clock};
        return record(model, options, [&](rt::Executor& executor) {
            executor.expire_after(model.out, 250us);
            rt::Sender<int> input = executor.open(model.in);
            for (int move = 0; move < moves; ++move) {
                if (random() % 2 == 0) input.send(static_cast<int>(random() % 100));
                if (random() % 2 == 0) clock.advance(std::chrono::microseconds{random() % 400});
                if (random() % 2 == 0) executor.poll();
            }
            seed % 7 == 0 ? executor.stop() : input.close();
            executor.run();
        });
    }

    Scratch scratch;
    devs::Registry registry;
    rt::ReplayResult result{};
};

template <class T>
struct Wire : devs::Coupled {
    struct Echo : devs::Atomic {
        devs::In<T> in{*this, "in"};
        devs::Out<T> out{*this, "out"};
        T value{};

        void external(Duration /*elapsed*/) override {
            value = in.back();
            hold(0s);
        }
        void output() const override { out.send(value); }
    };
    devs::In<T> in{*this, "in"};
    devs::Out<T> out{*this, "out"};

    Wire() {
        auto& echo = add<Echo>("echo");
        couple(in, echo.in);
        couple(echo.out, out);
    }
};

template <class T>
void check_replays_exactly(const T& value) {
    Studio studio;
    Wire<T> wire;
    const Shown live = studio.record(wire, {}, [&](rt::Executor& executor) {
        executor.inject(wire.in, value);
        executor.run();
    });
    CHECK(!live.outputs.empty());
    CHECK(studio.replay(Wire<T>{}) == live);
}

/// Ticks twice, and goes wrong in the way that it is told to.
class Faulty final : public devs::Atomic {
public:
    enum Fault { none, in_output, in_transition, after_start, in_activity, other_message };

    devs::Out<int> out{*this, "out"};
    rt::Activity<Fault, int> work{
        *this, "work", [](Fault fault) { return fault == in_activity ? throw std::runtime_error{"bang"} : 0; }};

    explicit Faulty(Fault fault) : fault_{fault} { hold(1s); }

    void output() const override {
        fail_if(in_output);
        if (fault_ != after_start) out.send(is_now(other_message) ? 2 : 1);
    }
    void internal() override {
        fail_if(in_transition);
        if (now() == devs::Time{1s}) return hold(1s);
        work.start(fault_);
        fail_if(after_start);
    }

private:
    bool is_now(Fault fault) const { return fault == fault_ && now() == devs::Time{2s}; }
    void fail_if(Fault fault) const {
        if (is_now(fault)) throw std::runtime_error{"bang"};
    }

    Fault fault_;
};

}  // namespace

TEST_CASE("random live runs on the manual clock replay with the same outputs and trace") {
    Studio studio;
    std::string recordings;
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        INFO("seed ", seed);
        const Shown live = studio.record_random_run(seed, 80);
        CHECK(live.error == "");
        const Shown replayed = studio.replay(Mixers{});
        CHECK(replayed.error == "");
        CHECK(replayed == live);
        recordings += studio.scratch.read("r");
    }
    for (const char* seen :
         {"\"result\"", "\"miss\"", "\"cancel\"", "\"expired\"", "\"recompute\"", "stored\",\"value\""})
        CHECK_MESSAGE(mentions(recordings, seen), seen);
}

TEST_CASE("a live run with real threads replays with the same outputs and trace") {
    Studio studio;
    Mixers model;
    const Shown live = studio.record(model, {.wait = rt::Wait::sleep}, [&](rt::Executor& executor) {
        std::vector<std::jthread> senders;
        senders.reserve(3);
        for (int sender = 0; sender < 3; ++sender) {
            senders.emplace_back([sender, input = executor.open(model.in)] {
                for (int count = 0; count < 200; ++count) {
                    input.send(count + sender);
                    std::this_thread::sleep_for(count % 8 * 60us);
                }
            });
        }
        executor.run();
    });
    CHECK(live.error == "");
    CHECK(studio.replay(Mixers{}) == live);
}

TEST_CASE("a recording that is cut anywhere replays the beginning of the run") {
    Studio studio;
    const Shown live = studio.record_random_run(1, 20);
    const std::string whole = studio.scratch.read("r");
    std::size_t longest = 0;
    for (std::size_t size = whole.find('\n'); size < whole.size() - 1; size += 23) {
        INFO("cut at ", size);
        studio.scratch.write("cut", whole.substr(0, size));
        const Shown replayed = studio.replay(Mixers{}, "cut");
        CHECK(replayed.error == "");
        CHECK(studio.result.ending == rt::ReplayResult::Ending::cut_short);
        CHECK(live.trace.starts_with(replayed.trace));
        CHECK(replayed.trace.size() >= std::exchange(longest, replayed.trace.size()));
    }
    CHECK(longest > live.trace.size() / 2);
}

TEST_CASE("inputs that JSON text cannot hold are stored exactly") {
    check_replays_exactly(std::string{"\xFF\0null", 6});
    check_replays_exactly(std::nan(""));
    check_replays_exactly(-HUGE_VAL);
    check_replays_exactly(0.1 + 0.2);
    check_replays_exactly(Token{'\xF0'});
}

TEST_CASE("an input without a codec is refused before the file is made") {
    const Studio studio;
    devs::Options options;
    CHECK_THROWS_WITH_AS(rt::Recorder(studio.scratch.path("r"), Wire<Sum>{}, studio.registry, options),
                         doctest::Contains("input \"in\""), devs::ModelError);
    CHECK(!std::filesystem::exists(studio.scratch.path("r")));
}

TEST_CASE("a run that failed replays up to the same failure") {
    for (const auto fault : {Faulty::in_output, Faulty::in_transition, Faulty::after_start, Faulty::in_activity}) {
        INFO("fault ", fault);
        Studio studio;
        rt::ManualClock clock;
        Faulty model{fault};
        const Shown live = studio.record(model, {.clock = &clock}, [](rt::Executor& executor) { executor.run(); });
        CHECK(mentions(live.error, "bang"));
        CHECK(studio.replay(Faulty{fault}) == live);
    }
}

TEST_CASE("a run that failed for an outside cause replays no further than it came") {
    Studio studio;
    rt::ManualClock clock;
    Faulty model{Faulty::none};
    const Shown live = studio.record(model, {.late = rt::Late::fail, .clock = &clock}, [&](rt::Executor& executor) {
        for (const Duration step : {0s, 1s, 5s}) {
            clock.advance(step);
            executor.poll();
        }
    });
    CHECK(studio.replay(Faulty{Faulty::none}) ==
          Shown{live.outputs, live.trace, "the recorded run failed here: " + live.error});
}

TEST_CASE("a replay says between which steps it diverged") {
    Studio studio;
    rt::ManualClock clock;
    Faulty model{Faulty::none};
    studio.record(model, {.clock = &clock}, [](rt::Executor& executor) { executor.run(); });
    CHECK(mentions(studio.replay(Faulty{Faulty::other_message}).error, "diverged between 1 s, step 1 and 2 s, step 1"));
}

}  // namespace program_tests
