// The one file that includes CLI11, which is slow to compile.

#include <devs/error.hpp>
#include <devs/version.hpp>
#include <rt/cli/program.hpp>
#include <rt/error_text.hpp>

#include <fmt/format.h>
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>
#include <cmath>
#include <csignal>
#include <cstring>
#include <iostream>

namespace rt::cli {
namespace {

template <class Number>
bool reads_as(const std::string& text, Number& number) {
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    return result.ec == std::errc{} && result.ptr == text.data() + text.size();
}

void declare_parameter(CLI::App& app, const Parameter& parameter) {
    const bool positional = !parameter.names.starts_with('-');
    if (!positional && parameter.placeholder.empty()) {
        app.add_flag_callback(
            parameter.names, [&parameter] { parameter.read({}); }, parameter.help);
        return;
    }
    const auto read = [&parameter](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) parameter.read(value);
        } catch (const std::exception& error) {
            throw devs::ModelError{fmt::format("{}: {}", parameter.names, error.what())};
        }
        return true;
    };
    CLI::Option* option = app.add_option(parameter.names, CLI::callback_t{read}, parameter.help);
    option->type_name(parameter.placeholder)->required(parameter.required);
    if (parameter.repeatable) option->take_all();
    if (parameter.repeatable && positional) option->expected(1, -1)->allow_extra_args();
}

void flush_standard_output() {
    std::cout.flush();
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0 || !std::cout) {
        throw devs::Error{fmt::format("cannot write to standard output: {}", std::strerror(errno))};
    }
}

}  // namespace

double detail::read_number(const std::string& text) {
    double number = 0;
    if (!reads_as(text, number) || !std::isfinite(number))
        throw devs::Error{fmt::format("\"{}\" is not a number", text)};
    return number;
}

std::uint64_t detail::read_integer(const std::string& text, std::int64_t min, std::uint64_t max) {
    if (std::uint64_t number = 0; reads_as(text, number) && number <= max) return number;
    if (std::int64_t number = 0; reads_as(text, number) && number < 0 && number >= min)
        return static_cast<std::uint64_t>(number);
    throw devs::Error{fmt::format("\"{}\" is not a whole number from {} to {}", text, min, max)};
}

std::size_t detail::read_word(const std::string& text, const std::vector<std::string>& words) {
    const auto found = std::find(words.begin(), words.end(), text);
    if (found == words.end())
        throw devs::Error{fmt::format("\"{}\" is not one of {}", text, CLI::detail::join(words, ", "))};
    return static_cast<std::size_t>(found - words.begin());
}

std::string Command::alternatives(const std::vector<std::string>& words) { return CLI::detail::join(words, "|"); }

Parameter& Command::flag(std::string names, bool& target, std::string help) {
    return add({std::move(names), {}, std::move(help), [&target](const std::string&) { target = true; }});
}

Command& Program::command(std::string name, std::string description) {
    std::erase_if(commands_, [&](const auto& command) { return command->name_ == name; });
    return *commands_.emplace_back(std::make_unique<Command>(std::move(name), std::move(description)));
}

// Null if the call asked only for the help or the version.
const Command* Program::parse(int argc, const char* const* argv) const {
    CLI::App app{description_, name_};
    app.set_version_flag("--version", fmt::format("{} {}", name_, devs::version()));
    app.require_subcommand(0, 1);
    for (const Parameter& parameter : parameters_) declare_parameter(app, parameter);
    std::string names;
    for (const auto& command : commands_) {
        CLI::App& inner = *app.add_subcommand(command->name_, command->description_);
        for (const Parameter& parameter : command->parameters_) declare_parameter(inner, parameter);
        names += (names.empty() ? "" : ", ") + command->name_;
    }

    const auto wrong_call = [&](std::string_view cause) {
        const std::vector<CLI::App*> chosen = app.get_subcommands();
        if (chosen.empty() && !action_)
            return devs::ModelError{fmt::format("{}\nThe commands are {}. Try \"{} --help\".", cause, names, name_)};
        const std::string call = chosen.empty() ? name_ : name_ + ' ' + chosen.front()->get_name();
        return devs::ModelError{fmt::format("{}\nTry \"{} --help\".", cause, call)};
    };
    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != exit_success) throw wrong_call(error.what());
        app.exit(error);
        return nullptr;
    }
    for (const auto& command : commands_) {
        if (!app.got_subcommand(command->name_)) continue;
        if (!app.parse_order().empty()) throw wrong_call(fmt::format("\"{}\" must come first", command->name_));
        return command.get();
    }
    if (!action_) throw wrong_call("a command is required");
    return this;
}

int Program::run(int argc, const char* const* argv) {
    // A closed pipe and a file past its size limit become errors of the write, so that the run can end in order.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    const auto report = [&](const char* cause, int code) {
        std::fflush(stdout);
        std::cerr << name_ << ": " << cause << '\n';
        return code;
    };
    try {
        const Command* command = parse(argc, argv);
        const int code = command ? command->action_() : exit_success;
        flush_standard_output();
        return code;
    } catch (const devs::ModelError& error) {
        return report(error.what(), exit_wrong_call);
    } catch (...) {
        return report(text_of_error(std::current_exception()).c_str(), exit_failure);
    }
}

void warn(std::string_view text) { std::cerr << fmt::format("warning: {}\n", text); }

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

void run_and_finally(const std::function<void()>& run, const std::function<void(const std::exception_ptr&)>& finish) {
    try {
        run();
    } catch (...) {
        const std::exception_ptr cause = std::current_exception();
        try {
            finish(cause);
        } catch (const std::exception& error) {
            if (std::current_exception() != cause) warn(error.what());
        }
        throw;
    }
    finish(nullptr);
}

}  // namespace rt::cli
