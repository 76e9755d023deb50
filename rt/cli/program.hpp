#pragma once

#include <devs/time.hpp>

#include <cstdint>
#include <deque>
#include <exception>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace rt::cli {

inline constexpr int exit_success = 0;
inline constexpr int exit_failure = 1;
inline constexpr int exit_wrong_call = 2;

namespace detail {

// Each throws `devs::Error`, quoting the text.
double read_number(const std::string& text);
/// A negative result is in two's complement.
std::uint64_t read_integer(const std::string& text, std::int64_t min, std::uint64_t max);
std::size_t read_word(const std::string& text, const std::vector<std::string>& words);

template <class T>
void read_into(T& target, const std::string& text) {
    using Limits = std::numeric_limits<T>;
    if constexpr (std::is_same_v<T, devs::Duration>) {
        target = devs::parse_duration(text);
    } else if constexpr (std::is_integral_v<T>) {
        target = static_cast<T>(read_integer(text, Limits::min(), Limits::max()));
    } else if constexpr (std::is_floating_point_v<T>) {
        target = read_number(text);
    } else {
        target = text;
    }
}
template <class T>
void read_into(std::optional<T>& target, const std::string& text) {
    read_into(target.emplace(), text);
}
template <class T>
void read_into(std::vector<T>& target, const std::string& text) {
    read_into(target.emplace_back(), text);
}

}  // namespace detail

/// An argument or an option, as it is declared.
struct Parameter {
    std::string names;        ///< "MODEL", "--seed" or "-o,--out".
    std::string placeholder;  ///< Such as "N". An option without one is a flag.
    std::string help;
    /// Called for each value. What it throws is reported as a wrong call.
    std::function<void(const std::string&)> read;
    bool repeatable = false;
    bool required = false;

    Parameter& require(bool needed = true) {
        required = needed;
        return *this;
    }
};

/// Declares one command. A target is a string, a path, a number or a `Duration`, or an optional or a vector of such.
/// It keeps its value unless the call gives one, and it outlives the run: see `keep`.
class Command {
public:
    Command(std::string name, std::string description) : name_{std::move(name)}, description_{std::move(description)} {}

    /// Makes a `T` that lives as long as the command, to hold its targets.
    template <class T>
    T& keep() {
        return *static_cast<T*>(kept_.emplace_back(std::make_shared<T>()).get());
    }

    /// By position. It is required, unless `require(false)` follows.
    template <class T>
    Parameter& argument(std::string name, T& target, std::string help) {
        return option(std::move(name), {}, target, std::move(help)).require();
    }
    template <class T>
    Parameter& option(std::string names, std::string placeholder, T& target, std::string help) {
        constexpr bool is_list = requires { target.emplace_back(); };
        return add({std::move(names), std::move(placeholder), std::move(help),
                    [&target](const std::string& text) { detail::read_into(target, text); }, is_list});
    }
    Parameter& flag(std::string names, bool& target, std::string help);
    /// The words are those of the enumeration's values, in order.
    template <class Enum>
    Parameter& choice(std::string names, const std::vector<std::string>& words, std::optional<Enum>& target,
                      std::string help) {
        return add({std::move(names), alternatives(words), std::move(help), [&target, words](const std::string& text) {
                        target = static_cast<Enum>(detail::read_word(text, words));
                    }});
    }
    Parameter& add(Parameter parameter) { return parameters_.emplace_back(std::move(parameter)); }

    /// What the command does. It returns the exit code, or nothing for success. If it throws, the message goes to
    /// standard error, and the code is 2 for a `devs::ModelError` and 1 for any other.
    template <class Action>
    void action(Action action) {
        action_ = [action = std::move(action)]() mutable {
            if constexpr (std::is_void_v<decltype(action())>) {
                action();
                return exit_success;
            } else {
                return action();
            }
        };
    }

private:
    friend class Program;

    static std::string alternatives(const std::vector<std::string>& words);

    std::string name_;
    std::string description_;
    std::vector<std::shared_ptr<void>> kept_;
    std::deque<Parameter> parameters_;
    std::function<int()> action_;
};

/// A program with --help and --version. Its own parameters and action serve a call that names no command.
class Program : public Command {
public:
    using Command::Command;

    /// Replaces an earlier one of that name.
    Command& command(std::string name, std::string description);

    /// Reads the call, runs its command, flushes standard output and returns the exit code.
    int run(int argc, const char* const* argv);

private:
    const Command* parse(int argc, const char* const* argv) const;

    std::vector<std::unique_ptr<Command>> commands_;
};

/// Writes "warning: ..." to standard error.
void warn(std::string_view text);
/// Such as "1 input" or "2 inputs".
std::string counted(std::uint64_t count, std::string_view noun);
/// Calls `run`, and then `finish` with null or what it threw. If both throw, `run`'s error is the one that is thrown,
/// and the other is a warning.
void run_and_finally(const std::function<void()>& run, const std::function<void(const std::exception_ptr&)>& finish);

}  // namespace rt::cli
