#pragma once

#include <tests/support/far_end.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <fstream>

/// A program that runs beside the test, which holds its standard streams.
class Child {
    std::vector<rt::platform::Descriptor> its_ends_;

public:
    /// The program's path is relative to the folder of the built programs.
    explicit Child(Texts command) {
        const char* folder = std::getenv("RTDEVS_BIN");
        REQUIRE(folder);
        command.front() = std::filesystem::path{folder} / command.front();
        std::vector<char*> arguments;
        for (std::string& word : command) arguments.push_back(word.data());
        arguments.push_back(nullptr);
        posix_spawn_file_actions_t actions;
        posix_spawn_file_actions_init(&actions);
        for (int number = 0; number < 3; ++number)
            posix_spawn_file_actions_adddup2(&actions, its_ends_.at(number).number(), number);
        const int error = posix_spawn(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
        its_ends_.clear();
        REQUIRE_MESSAGE(error == 0, command.front());
    }
    Child(const Child&) = delete;
    ~Child() {
        signal(SIGKILL);
        if (!status_) waitpid(id_, nullptr, 0);
    }

    void signal(int number) const {
        if (!status_) kill(id_, number);
    }
    /// Returns once it has stopped.
    void pause() const {
        signal(SIGSTOP);
        siginfo_t info{};
        waitid(P_PID, id_, &info, WSTOPPED | WEXITED | WNOWAIT);
    }
    /// Waits for its end, and reads all that it wrote. A signal gives -1.
    int exit_code() {
        await([&] { return err.read(), out.read_to_end() && err.read_to_end(); });
        if (!status_) waitpid(id_, &status_.emplace(), 0);
        return WIFEXITED(*status_) ? WEXITSTATUS(*status_) : -1;
    }
    /// On standard error, so far.
    bool says(std::string_view text) {
        const Texts& lines = err.read();
        return std::any_of(lines.begin(), lines.end(), [&](const auto& line) { return line.find(text) != line.npos; });
    }
    std::uint16_t listening_port() {
        await([&] { return says("listening on port"); });
        return static_cast<std::uint16_t>(std::stoi(err.lines.front().substr(err.lines.front().rfind(' '))));
    }
    /// Changes whenever its main thread runs.
    std::string scheduling() const {
        std::ifstream status{"/proc/" + std::to_string(id_) + "/status"};
        std::string text;
        for (std::string line; std::getline(status, line);) {
            if (line.starts_with("State:")) text += line == "State:\tS (sleeping)" ? "" : std::to_string(++seen_awake_);
            if (line.find("ctxt_switches") != std::string::npos) text += line;
        }
        REQUIRE(!text.empty());
        return text;
    }

    std::optional<FarEnd> in = connect_stream();
    FarEnd out = connect_stream();
    FarEnd err = connect_stream();

private:
    FarEnd connect_stream() {
        std::array<int, 2> ends{};
        REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0);
        its_ends_.emplace_back(ends[0]);
        fcntl(ends[1], F_SETFL, O_NONBLOCK);
        return FarEnd{{rt::platform::Descriptor{ends[1]}, rt::platform::ByteStream::Kind::socket}};
    }

    pid_t id_ = 0;
    std::optional<int> status_;
    mutable int seen_awake_ = 0;
};
