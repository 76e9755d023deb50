#include "scripted.hpp"

#include <devs/harness.hpp>

namespace scripted {
namespace {

/// Sends one message that cannot be copied, which leaves by two ports.
struct Boxes : devs::Coupled {
    struct Packer : devs::Atomic {
        devs::Out<std::unique_ptr<int>> out{*this, "out"};
        Packer() { hold(1s); }
        void output() const override { out.send(std::make_unique<int>(7)); }
    };

    devs::Out<std::unique_ptr<int>> left{*this, "left"};
    devs::Out<std::unique_ptr<int>> right{*this, "right"};

    Boxes() {
        auto& packer = add<Packer>("packer");
        couple(packer.out, left);
        couple(packer.out, right);
    }
};

}  // namespace

TEST_CASE("a harness gives inputs and checks outputs, in turn or all inputs first") {
    devs::Harness<Echo> test;
    test.input(1s, test->in, 5);
    test.expect(1s, test->out, 0);
    test.input(2s, test->in, 5);
    test.input(3s, "in", 5);
    test.expect(2s, "out", 0);
    test.input(3s, test->in, 6);
    test.expect(3s, test->out, 0);
    test.expect(3s, test->out, 1);
    test.expect_nothing_until(devs::infinity);
    CHECK(test.sent(test->out) == std::vector<std::pair<devs::Duration, int>>{{1s, 0}, {2s, 0}, {3s, 0}, {3s, 1}});
}

TEST_CASE("a harness says how an expectation failed") {
    devs::Harness<Ticker> test{2s};
    const auto failure = error_of<devs::ExpectationError>;
    CHECK(failure([&] { test.expect(1s, test->out, 1); }) ==
          "at 1 s, port \"out\" sent nothing; the next step is at 2 s");
    CHECK(failure([&] { test.expect(3s, test->out, 1); }) ==
          "at 2 s, port \"out\" sent the message that was expected at 3 s");
    CHECK(failure([&] { test.expect_nothing_until(3s); }) ==
          "at 2 s, port \"out\" sent a message that was not expected");
    CHECK(failure([&] { test.expect(2s, test->out, 9); }) == "at 2 s, port \"out\" sent 1, which is not 9");
    CHECK(error_of<devs::ModelError>([&] { test.expect(4s, "out", 2.0); }) == "port \"out\" carries int, not double");
    CHECK(error_of<devs::ModelError>([&] { test.input(4s, "out", 2); }) == "the model under test has no input \"out\"");
}

TEST_CASE("a harness keeps messages that cannot be copied") {
    devs::Harness<Boxes> test{std::make_unique<Boxes>()};
    test.run_until(5s);
    CHECK(*test.expect(1s, test->left) == 7);
    CHECK(*test.expect(1s, test->right) == 7);
}

TEST_CASE("a harness starts the run at its first use, with its options") {
    devs::Harness<Ticker> test{1s};
    test.options.start = devs::Time{10s};
    CHECK(test.expect(11s, test->out) == 1);
}

}  // namespace scripted
