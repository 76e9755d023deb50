#pragma once

#include <devs/error.hpp>
#include <devs/root_coordinator.hpp>

#include <deque>
#include <limits>
#include <sstream>

namespace devs {

/// A model under test did not do what was expected. Every test framework reports it as a failure.
class ExpectationError : public Error {
public:
    using Error::Error;
};

namespace detail {

/// The part of a harness that does not depend on the model's type.
class HarnessBase {
public:
    /// Change them, and the model, before the first input or expectation starts the run.
    Options options;

    HarnessBase(const HarnessBase&) = delete;
    HarnessBase& operator=(const HarnessBase&) = delete;

    /// Runs up to `time` and gives the input there. Inputs of equal time form one bag.
    template <class T>
    void input(Duration time, In<T>& port, std::type_identity_t<T> message) {
        run_before(time).inject(port, std::move(message));
    }

    /// Checks that the next message on `port` leaves at `time` and equals `expected`.
    template <class T>
    void expect(Duration time, const Out<T>& port, const std::type_identity_t<T>& expected) {
        compare(port, time, expect(time, port), expected);
    }
    /// Checks only its time, and returns it. It lives as long as the harness.
    template <class T>
    const T& expect(Duration time, const Out<T>& port) {
        return take(time, port).template as<T>();
    }
    /// Runs until `end`, and checks that each output up to then has been expected.
    void expect_nothing_until(Duration end);
    /// Runs every step up to and including `end`.
    void run_until(Duration end);

    /// All that has left by `port` so far, expected or not.
    template <class T>
    std::vector<std::pair<Duration, T>> sent(const Out<T>& port) const {
        std::vector<std::pair<Duration, T>> all;
        for (const Output& output : outputs_of(port)) all.emplace_back(output.time, output.message.template as<T>());
        return all;
    }

    /// By the name of the port, for a model that was loaded from a file.
    template <class T>
    void input(Duration time, std::string_view port, T message) {
        run_before(time).inject_value(find(Direction::input, port, message_type<T>), Value::of(std::move(message)));
    }
    template <class T>
    void expect(Duration time, std::string_view port, const T& expected) {
        const Port& found = find(Direction::output, port, message_type<T>);
        compare(found, time, take(time, found).template as<T>(), expected);
    }

protected:
    explicit HarnessBase(std::unique_ptr<Model> model);
    ~HarnessBase();

    Model& model() const { return *model_; }

private:
    struct Output {
        Duration time;
        Slot message;
    };
    struct Log;

    template <class T>
    static std::string show(const T& message) {
        if constexpr (requires(std::ostream & stream) { stream << message; }) {
            std::ostringstream text;
            text.precision(std::numeric_limits<double>::max_digits10);
            text << message;
            return text.str();
        } else {
            return "a " + message_type<T>.name() + " (no operator<<)";
        }
    }
    template <class T>
    static void compare(const Port& port, Duration time, const T& actual, const T& expected) {
        if (!(actual == expected)) fail(port, time, "sent " + show(actual) + ", which is not " + show(expected));
    }
    [[noreturn]] static void fail(const Port& port, Duration time, const std::string& what);

    RootCoordinator& root();
    RootCoordinator& run_before(Duration time);
    Port& find(Direction direction, std::string_view name, const MessageType& type) const;
    const std::deque<Output>& outputs_of(const Port& port) const;
    const Slot& take(Duration time, const Port& port);

    std::unique_ptr<Model> model_;
    std::unique_ptr<Log> log_;
    std::unique_ptr<RootCoordinator> root_;
};

}  // namespace detail

/// Drives one model, atomic or coupled, in virtual time. An expectation that fails throws `ExpectationError`.
template <class M>
class Harness : public detail::HarnessBase {
public:
    /// Builds the model from `args`.
    template <class... Args>
    explicit Harness(Args&&... args) : HarnessBase{std::make_unique<M>(std::forward<Args>(args)...)} {}
    explicit Harness(std::unique_ptr<M> model) : HarnessBase{std::move(model)} {}

    M& operator*() const { return static_cast<M&>(model()); }
    M* operator->() const { return &**this; }
};

}  // namespace devs
