// Shows how to test a model: a timer, an activity that is on time and one that is late, and a model from a file.
// It then watches a run, with a trace and with an observer of its own.
#include <devs/harness.hpp>
#include <devs/model_file.hpp>
#include <devs/trace/trace_writer.hpp>
#include <rt/activity.hpp>

#include <iostream>

using namespace std::chrono_literals;

class Processor final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};

    explicit Processor(devs::Duration service) : service_{service} {}

    void external(devs::Duration /*elapsed*/) override {
        if (job_) return;
        job_ = in.front();
        hold(service_);
    }
    void output() const override { out.send(*job_); }
    void internal() override { job_.reset(); }
    std::string state() const override { return job_ ? "busy" : "idle"; }

private:
    devs::Duration service_;
    std::optional<int> job_;
};

/// Sends the square of its input, or -1 if that takes more than 40 ms.
class Squarer final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};
    rt::Activity<int, int> square{*this, "square", [](int number) { return number * number; }, {.max = 40ms}};

    void external(devs::Duration /*elapsed*/) override {
        if (square.done() || square.missed()) {
            answer_ = square.done() ? square.result() : -1;
            hold(0s);
        }
        if (!in.empty()) square.start(in.back());
    }
    void output() const override { out.send(answer_); }

private:
    int answer_ = 0;
};

void test_processor() {
    devs::Harness<Processor> test{2s};
    test.input(1s, test->in, 7);
    test.input(2s, test->in, 8);  // It is busy, and drops this one.
    test.expect(3s, test->out, 7);
    test.expect_nothing_until(10s);
}

void test_squarer() {
    devs::Harness<Squarer> test;
    test->square.set_settings({.max = 40ms, .duration = 25ms});
    test.input(1s, test->in, 3);
    test.expect(1025ms, test->out, 9);

    test->square.set_settings({.max = 40ms, .duration = 60ms});
    test.input(2s, test->in, 4);
    test.expect(2040ms, test->out, -1);
}

void test_model_file() {
    devs::Registry registry;
    registry.add("processor", [](devs::Params& params) {
        return std::make_unique<Processor>(params.get<devs::Duration>("service", 1s));
    });
    const char* text = R"({
      "inputs": ["in"], "outputs": ["out"],
      "components": {"cpu": {"type": "processor"}},
      "Cxx": [["in", "cpu.in"]], "Cyy": [["cpu.out", "out"]]
    })";
    devs::LoadedModel loaded = devs::load_model_text(text, registry, {"cpu.service=5s"});

    devs::Harness<devs::Coupled> test{std::move(loaded.model)};
    test.input(1s, "in", 7);
    test.expect(6s, "out", 7);
}

struct MessageCounter final : devs::Observer {
    void sent(devs::Stamp /*stamp*/, const devs::Port& port, devs::Slot /*message*/) override { ++counts[port.path()]; }

    std::map<std::string, int> counts;
};

void trace_processor() {
    Processor model{2s};
    const devs::Registry registry;
    devs::TraceWriter trace{std::cout, registry};
    for (const std::string& warning : trace.check(model)) std::cerr << warning << '\n';
    MessageCounter counter;
    devs::RootCoordinator root{model, {.observers = {&trace, &counter}}};
    root.inject(model.in, 7);
    root.run();
    trace.close();
    std::cout << counter.counts["out"] << " sent\n";
}

int main() {
    test_processor();
    test_squarer();
    test_model_file();
    trace_processor();
}
