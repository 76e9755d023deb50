#include "scripted.hpp"

#include <devs/dynamic.hpp>

namespace scripted {

TEST_CASE("an exception from any function of a model names the model and the time, and keeps the original") {
    devs::Coupled top;
    auto& model = top.add<devs::Coupled>("line").add<Script>("wait");
    const auto fail = [] { throw std::range_error{"boom"}; };
    std::string time = "1.5";
    model.on_start = [&] { model.hold(1500ms); };
    SUBCASE("initialize") {
        model.on_start = fail;
        time = "0";
    }
    SUBCASE("output") { model.on_output = fail; }
    SUBCASE("internal") { model.on_timeout = fail; }
    SUBCASE("external") {
        model.on_input = [&](devs::Duration) { fail(); };
        time = "1";
    }
    try {
        devs::RootCoordinator root{top};
        root.run_before(1s);
        root.inject(model.in, 1);
        root.run();
        FAIL("nothing was thrown");
    } catch (const devs::RunError& error) {
        CHECK(error.what() == "\"line.wait\" at " + time + " s: boom");
        CHECK_THROWS_AS(std::rethrow_if_nested(error), std::range_error);
    }
}

TEST_CASE("a run that has failed refuses to go on") {
    Script model;
    model.on_input = [](devs::Duration) { throw 1; };
    devs::RootCoordinator root{model};
    root.inject(model.in, 1);
    CHECK(error_of<devs::RunError>([&] { root.run(); }).find("not a std::exception") != std::string::npos);
    CHECK(error_of<devs::RunError>([&] { root.step(); }) == "this run has failed, and cannot go on");
}

TEST_CASE("a model that breaks the rules is named, with the port") {
    devs::Coupled top;
    auto& model = top.add<Script>("a");
    auto& neighbour = top.add<Script>("b");
    std::optional<devs::RootCoordinator> root;
    model.on_start = [&] { model.hold(1s); };
    std::string cause;
    SUBCASE("sending from a transition") {
        model.on_timeout = [&] { model.out.send(1); };
        cause = "port \"out\" can send only from output()";
    }
    SUBCASE("reading an empty port") {
        model.on_timeout = [&] { model.in.front(); };
        cause = "port \"in\" was read, but no message came on it";
    }
    SUBCASE("sending another type") {
        model.on_output = [&] { model.out.send_value(devs::Value::of(1.5)); };
        cause = "port \"out\" carries int, and was given double";
    }
    SUBCASE("scheduling a neighbour") {
        model.on_timeout = [&] { neighbour.hold(1s); };
        cause = "\"b\" changed its schedule outside its own transitions: send it a message";
    }
    SUBCASE("holding until a time gone by") {
        model.on_timeout = [&] { model.hold_until(devs::Time{400ms}); };
        cause = "a time advance of -600ms is negative";
    }
    SUBCASE("stepping the run") {
        model.on_timeout = [&] { root->step(); };
        cause = "a run cannot be stepped or changed from inside a step";
    }
    SUBCASE("changing a fixed structure") {
        model.on_timeout = [&] { top.add<Script>("c"); };
        cause = "the top model is running: only a devs::Dynamic model can change then";
    }
    SUBCASE("asking a fixed structure to change") {
        model.on_timeout = [&] { model.request_restructure(); };
        cause = "request_restructure() needs a running devs::Dynamic model around the caller";
    }
    root.emplace(top);
    CHECK(error_of<devs::RunError>([&] { root->run(); }) == "\"a\" at 1 s: " + cause);
}

TEST_CASE("a translation or a Select that fails names its coupled model") {
    devs::Coupled top;
    auto& group = top.add<devs::Coupled>("group");
    auto& a = group.add<Ticker>("a", 1s);
    auto& b = group.add<Ticker>("b", 1s);
    SUBCASE("translation") {
        group.couple(a.out, b.in, [](int) -> int { throw std::runtime_error{"boom"}; });
        CHECK(run_error_of(top) == "\"group\" at 1 s: translating for \"group.b.in\": boom");
    }
    SUBCASE("Select") {
        group.set_select([&](auto) { return &top; });
        CHECK(run_error_of(top, {.classic = true}) ==
              "\"group\" at 1 s: Select did not return one of the imminent components");
    }
}

TEST_CASE("a wrong structure is refused before the run") {
    devs::Coupled top;
    auto& in = top.add_input<int>("in");
    auto& out = top.add_output<int>("out");
    auto& a = top.add<Script>("a");
    auto& b = top.add<Script>("b");
    auto& deep = top.add<devs::Coupled>("group").add<Script>("deep");
    const auto refuses = [](const std::function<void()>& action, const char* cause) {
        const std::string error = error_of<devs::ModelError>(action);
        CHECK_MESSAGE(error.find(cause) != std::string::npos, error);
    };
    const auto start = [&] { devs::RootCoordinator{top}; };

    SUBCASE("as it is built") {
        refuses([&] { top.add<Script>("a"); }, "two components are named \"a\"");
        refuses([&] { top.add<Script>("x.y"); }, "has no dot");
        refuses([&] { top.adopt("null", nullptr); }, "is null");
        refuses([&] { top.couple(a.out, a.in); }, "cannot feed itself");
        refuses([&] { top.couple(in, out); }, "straight to an output");
        refuses([&] { top.couple(a.in, b.in); }, "a coupling starts at");
        refuses([&] { top.couple(a.out, b.out); }, "a coupling ends at");
        refuses([&] { top.couple(a.out, deep.in); }, "\"group.deep.in\" is a port of neither");
        devs::Port& text = top.add_output<std::string>("text");
        refuses([&] { top.couple(a.out, text); }, "one carries int and the other std::string");
        refuses([&] { devs::RootCoordinator{a}; }, "run its top model");
    }
    SUBCASE("a coupling made twice") {
        top.couple(a.out, b.in);
        top.couple(a.out, b.in, [](int value) { return value; });
        refuses(start, "\"a.out\" is coupled to \"b.in\" twice");
    }
    SUBCASE("two ports of one name") {
        top.add_input<double>("in");
        refuses(start, "two ports named \"in\"");
    }
    SUBCASE("a Select that lists a stranger") {
        top.set_priority({"b", "c"});
        refuses(start, "lists \"c\", which is not a component");
    }
    SUBCASE("a second run") {
        start();
        refuses(start, "already been in a run");
    }
    SUBCASE("input and listeners in the wrong place") {
        Script stranger;
        devs::RootCoordinator root{top};
        refuses([&] { root.inject(stranger.in, 1); }, "not an input in this run");
        refuses([&] { root.inject_value(in, devs::Value::of(1.5)); }, "carries int, and was given double");
        refuses([&] { root.on_output(a.out, [](int) {}); }, "not an output of the top model");
    }
}

TEST_CASE("nesting runs up to its limit, and is refused past it") {
    for (const std::size_t depth : {devs::max_nesting, devs::max_nesting + 1}) {
        devs::Coupled top;
        devs::Coupled* inner = &top;
        auto& exit = top.add_output<int>("out");
        devs::Out<int>* out = &exit;
        for (std::size_t level = 1; level < depth; ++level) {
            auto& next = inner->add<devs::Coupled>("g");
            auto& next_out = next.add_output<int>("out");
            std::exchange(inner, &next)->couple(next_out, *std::exchange(out, &next_out));
        }
        inner->couple(inner->add<Ticker>("ticker", 1s).out, *out);
        int last = 0;
        const std::string error = error_of<devs::ModelError>([&] {
            devs::RootCoordinator root{top, {.keep_hierarchy = true}};
            root.on_output(exit, [&](int value) { last = value; });
            root.run_until(3s);
        });
        CHECK((depth == devs::max_nesting ? last == 3 : error.find("nested deeper") != std::string::npos));
    }
}

TEST_CASE("whoever steps a run may change a dynamic model between steps, and its models may not") {
    devs::Dynamic top;
    auto& out = top.add_output<int>("out");
    devs::RootCoordinator root{top};
    std::vector<devs::Time> times;
    root.on_output(out, [&](int) { times.push_back(root.now()); });
    root.run_until(5s);
    auto& ticker = top.add<Ticker>("ticker", 2s);
    top.couple(ticker.out, out);
    root.run_until(9s);
    root.inject(ticker.in, 1);
    top.remove(ticker);
    CHECK(root.next_time() == devs::never);
    CHECK(times == std::vector{devs::Time{7s}, devs::Time{9s}});

    auto& rebel = top.add<Script>("rebel");
    CHECK(error_of<devs::ModelError>([&] { top.decouple(rebel.out, out); }).ends_with("they are not coupled"));
    rebel.on_input = [&](devs::Duration) { top.remove(rebel); };
    root.inject(rebel.in, 1);
    CHECK(error_of<devs::RunError>([&] { root.run(); }).ends_with("during a step: call request_restructure()"));
}

}  // namespace scripted
