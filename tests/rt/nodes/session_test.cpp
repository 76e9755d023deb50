#include <devs/error.hpp>
#include <devs/random.hpp>
#include <rt/nodes/session.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <list>

namespace session_test {

using namespace std::chrono_literals;
using namespace rt::nodes;
using Texts = std::vector<std::string>;

struct Publication {
    std::string topic;
    std::string payload;
};

/// Stands in for a node's client and model.
struct Process final : Session::Host {
    Process(const Share& share, NodeSettings given, devs::Time until, std::deque<Publication>& broker)
        : settings{std::move(given)}, session{*this, share, settings, until}, wire{broker} {
        settings.on_note = [this](const std::string& text) { notes.push_back(text); };
    }

    bool can_publish() const override { return true; }
    void publish(const std::string& topic, std::string_view payload) override {
        wire.push_back({topic, std::string{payload}});
    }
    bool take(std::string_view steps) override {
        for (StepReader reader{steps}; has_room && reader.next_step();) {
            while (const auto message = reader.next_message()) heard.emplace_back(message->bytes);
        }
        return has_room;
    }

    void send(std::size_t node, const std::string& text) {
        session.send(node, {{}, steps_run++}, 0, text);
        session.flush();
    }
    /// As the executor would: an error ends the run.
    template <class Action>
    void attempt(Action action) try {
        if (!dead) action();
    } catch (const devs::Error& failure) {
        session.leave(error = failure.what());
    }

    NodeSettings settings;
    Session session;
    std::deque<Publication>& wire;
    Texts heard;
    Texts notes;
    std::string error;
    std::uint64_t steps_run = 0;
    bool has_room = true;
    bool dead = false;
};

struct Network {
    Process& add(std::size_t self, const NodeSettings& settings = {}, std::string model = "m",
                 devs::Time until = devs::never) {
        Process& process = processes.emplace_back(Share{names, self, {}, std::move(model)}, settings, until, wire);
        process.session.connected();
        return process;
    }
    void carry() {
        for (; !wire.empty(); wire.pop_front()) {
            if (wire.size() > 1 && chance.uniform() < unreliability) std::swap(wire[0], wire[1]);
            const Publication publication = wire.front();
            if (chance.uniform() < unreliability) wire.push_back(publication);
            for (Process& process : processes) {
                const Texts topics = process.session.topics();
                if (std::count(topics.begin(), topics.end(), publication.topic) == 0) continue;
                if (chance.uniform() < unreliability || publication.payload.size() > size_limit) continue;
                process.attempt([&] { process.session.receive(publication.topic, publication.payload); });
            }
        }
    }
    void run_for(devs::Duration duration) {
        for (carry(); duration > 0s; duration -= Session::tick_length, carry()) {
            for (Process& process : processes) process.attempt([&] { process.session.tick(); });
        }
    }

    Texts names{"a", "b"};
    std::list<Process> processes;
    std::deque<Publication> wire;
    devs::Random chance{0};
    double unreliability = 0;
    std::size_t size_limit = ~std::size_t{};
};

struct Pair : Network {
    Pair() { carry(); }
    Process& a = add(0);
    Process& b = add(1);
};

bool says(const std::string& text, std::string_view words) { return text.find(words) != std::string::npos; }

TEST_CASE("nodes start when the last has come, and end at the earliest of their last times") {
    Network network{.names = {"a", "b", "c"}};
    Process& c = network.add(2, {}, "m", devs::Time{5s});
    Process& a = network.add(0);
    network.run_for(1s);
    CHECK_FALSE(a.session.started());
    CHECK(c.notes == Texts{R"(waiting for node "b" of the run "default")"});
    network.add(1, {}, "m", devs::Time{7s});
    network.carry();
    for (Process& process : network.processes) {
        CHECK(process.session.started());
        CHECK(process.session.until() == devs::Time{5s});
    }
}

TEST_CASE("both nodes refuse other terms") {
    Network network;
    Process& a = network.add(0, {.options = "--seed 0"});
    network.run_for(200ms);
    SUBCASE("another model") {
        Process& b = network.add(1, {.options = "--seed 0"}, "other");
        network.carry();
        CHECK(says(a.error, R"(node "b" has a different model)"));
        CHECK(says(b.error, R"(node "a" has a different model)"));
    }
    SUBCASE("other options") {
        network.add(1, {.options = "--seed 1"});
        network.carry();
        CHECK(a.error == R"(node "b" runs with --seed 1, and this one with --seed 0)");
    }
    CHECK_FALSE(a.session.started());
    CHECK(a.session.has_left());
}

TEST_CASE("a waiting node may be replaced, but not doubled") {
    Network network{.names = {"a", "b", "c"}};
    Process& a = network.add(0);
    Process& first = network.add(1);
    Process& twin = network.add(1);
    network.run_for(200ms);
    CHECK(says(twin.error, R"(another node "b" is already waiting)"));
    CHECK(first.error.empty());
    first.dead = twin.dead = true;
    network.add(1);
    network.add(2);
    network.run_for(1500ms);
    CHECK(a.session.started());
}

TEST_CASE("a node gives up waiting") {
    Network network;
    Process& a = network.add(0, {.start_timeout = 500ms});
    network.add(1, {.run_name = "+"});
    network.run_for(500ms);
    CHECK(a.error == R"(waited 500ms in vain for node "b" of the run "default")");
    CHECK(network.processes.back().session.topics().front() == "rtdevs/%2B/status");
}

TEST_CASE_FIXTURE(Pair, "a second run under the same name does not mix with the first") {
    Process& second_b = add(1);
    run_for(200ms);
    CHECK_FALSE(second_b.session.started());
    Process& second_a = add(0);
    run_for(200ms);
    a.send(1, "first");
    second_a.send(1, "second");
    wire.push_back({b.session.topics()[0], "not a status"});
    wire.push_back({b.session.topics()[1], "1 0\n@0\n0 8 stranger\n"});
    carry();
    CHECK(b.heard == Texts{"first"});
    CHECK(second_b.heard == Texts{"second"});
}

TEST_CASE("every message arrives once and in order, whatever the broker loses, repeats or swaps") {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        CAPTURE(seed);
        Network network{.names = {"a", "b", "c"}, .chance = devs::Random{seed}, .unreliability = 0.15};
        const std::array all{&network.add(0), &network.add(1), &network.add(2)};
        const auto run_until = [&](bool (Session::*holds)() const) {
            const auto done = [&](Process* process) { return (process->session.*holds)(); };
            for (int ticks = 0; !std::all_of(all.begin(), all.end(), done); network.run_for(100ms))
                REQUIRE(++ticks < 200);
        };
        run_until(&Session::started);
        Texts sent;
        for (int index = 0; index < 12; ++index) {
            sent.push_back("@\n" + std::to_string(index));
            for (std::size_t node = 0; node < 3; ++node) all.at(node)->send((node + 1) % 3, sent.back());
            if (index % 4 == 0) network.run_for(100ms);
        }
        // At rest after each tick, as a model is that only listens.
        for (int ticks = 0; !all[0]->session.finished(); network.run_for(100ms)) {
            REQUIRE(++ticks < 200);
            for (Process* process : all) process->session.rest();
        }
        for (Process* process : all) CHECK(process->heard == sent);
        run_until(&Session::finished);
    }
}

TEST_CASE_FIXTURE(Pair, "a node without room holds the sender back, and loses nothing") {
    b.has_room = false;
    Texts sent;
    while (sent.size() < 2 * Outbox::window) a.send(1, sent.emplace_back(std::to_string(sent.size())));
    CHECK(wire.size() == Outbox::window);
    a.session.rest();
    b.session.rest();
    run_for(300ms);
    CHECK_FALSE(a.session.finished());
    b.has_room = true;
    b.session.offer_held();
    carry();
    CHECK(b.heard == sent);
}

TEST_CASE_FIXTURE(Pair, "the queue for a node is bounded") {
    a.settings.max_queued = 1000;
    a.session.disconnected("it is off");
    a.attempt([&] { a.send(1, std::string(1000, 'x')); });
    CHECK(says(a.error, R"(more than 1000 bytes wait for node "b", as the broker 127.0.0.1:1883 cannot be reached)"));
}

TEST_CASE_FIXTURE(Pair, "a packet that the broker never passes ends the run") {
    size_limit = 1000;
    a.send(1, std::string(1000, 'x'));
    run_for(4s);
    CHECK(says(a.error, "keeps losing the same packet"));
    CHECK(b.error == R"(node "a" has failed: )" + a.error);
}

TEST_CASE_FIXTURE(Pair, "a dead node is noticed, with what it may have missed") {
    b.dead = true;
    a.settings.timeout = 2s;
    a.send(1, "one");
    a.send(1, "two");
    run_for(2s);
    CHECK(a.error == R"(node "b" is lost: it has been silent for 2s)");
    CHECK(a.session.has_left());
    a.session.note_undelivered();
    CHECK(a.notes ==
          Texts{R"(node "b" has fallen silent)", R"(the last 2 messages for node "b" may not have arrived)"});
}

TEST_CASE_FIXTURE(Pair, "a stopped node stays until its last messages have arrived") {
    a.send(1, "last");
    wire.clear();
    a.session.leave({});
    b.send(0, "too late");
    b.has_room = false;
    run_for(100ms);
    CHECK_FALSE(b.session.stopped_node());
    b.has_room = true;
    b.session.offer_held();
    CHECK(b.heard == Texts{"last"});
    CHECK(b.session.stopped_node());
    CHECK_FALSE(a.session.has_left());

    b.session.leave({});
    carry();
    CHECK(a.session.has_left());
    CHECK(b.session.has_left());
    b.session.note_undelivered();
    CHECK(b.notes == Texts{R"(the last message for node "a" did not arrive before its end)"});
}

TEST_CASE("a damaged packet is refused") {
    for (const char* steps : {"0 1 x\n", "@x\n", "@0\n0 9 x\n", "@0\n0\n"}) {
        StepReader reader{steps};
        CHECK_THROWS_AS((reader.next_step(), reader.next_message()), devs::RunError);
    }
}

}  // namespace session_test
