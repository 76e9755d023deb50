#include <devs/error.hpp>
#include <rt/cli/program.hpp>
#include <rt/executor.hpp>
#include <rt/io/udp.hpp>
#include <soccer/client/team.hpp>
#include <soccer/client/team_model.hpp>
#include <soccer/protocol/scanner.hpp>
#include <soccer/replay/capture.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <fstream>

namespace soccer {
namespace {

/// In a recording, from which the team's model is generated again.
const std::string players_note = "players";

void check_team_settings(const TeamSettings& settings) {
    check_team_name(settings.name);
    if (settings.players < 1 || settings.players > field::team_size) {
        throw devs::ModelError{fmt::format("a team has 1 to {} players, not {}", field::team_size, settings.players)};
    }
    if (settings.port == 0) throw devs::ModelError{"0 is not a server's port"};
}

std::vector<std::string> team_overrides(const TeamSettings& settings) {
    std::vector<std::string> overrides;
    for (int player = 1; player <= settings.players; ++player) {
        const auto set = [&](std::string_view name, const auto& value) {
            overrides.push_back(fmt::format("connection{}.{}={}", player, name, value));
        };
        set("team", '"' + settings.name + '"');
        set("goalie", player == 1 && settings.players > 1);
        set("first", player == 1 || settings.reconnect);
        set("reconnect", settings.reconnect ? player : 0);
        set("wait", devs::format_duration(settings.wait));
        set("patience", devs::format_duration(settings.patience));
        for (const std::string& given : settings.run.overrides)
            overrides.push_back(fmt::format("player{}.{}", player, given));
    }
    return overrides;
}

rt::UdpSettings server_link(const TeamSettings& settings, int player) {
    return {
        .peer = rt::Address{settings.port, settings.host},
        .accept = rt::Accept::first_answer,
        .is_answer =
            [](std::string_view datagram) { return std::holds_alternative<Welcome>(parse_server_message(datagram)); },
        .terminator = std::string(1, '\0'),
        .link = {.name = fmt::format("player {}", player), .max_length = longest_datagram, .farewell = "(bye)"}};
}

/// Writes one player's traffic as read_capture() reads it.
class CaptureFile {
public:
    explicit CaptureFile(const std::filesystem::path& file) : name_{file.string()}, stream_{file, std::ios::binary} {
        check();
    }

    void note(bool from_server, std::string_view datagram) {
        const rt::Instant now = std::chrono::steady_clock::now();
        if (!origin_) origin_ = now;
        stream_ << to_text(CaptureLine{std::chrono::duration_cast<std::chrono::microseconds>(now - *origin_),
                                       from_server, std::string{datagram}});
    }
    void close() {
        stream_.close();
        check();
    }

private:
    void check() const {
        if (!stream_) throw devs::RunError{fmt::format("cannot write the capture {}", name_)};
    }

    std::string name_;
    std::ofstream stream_;
    std::optional<rt::Instant> origin_;
};

/// Binds the team's ports to sockets, and gathers the result.
class TeamRun {
public:
    TeamRun(const TeamSettings& settings, rt::Executor& executor) : settings_{settings}, executor_{executor} {
        if (settings.captures) std::filesystem::create_directories(*settings.captures);
        for (int player = 1; player <= settings.players; ++player) {
            attach_socket(player);
            watch(player);
        }
    }

    TeamResult play() {
        executor_.run();
        for (CaptureFile& capture : captures_) capture.close();
        return result_;
    }

private:
    devs::Port& port(devs::Direction direction, std::string_view name, int player) const {
        return *executor_.model().find_port(direction, fmt::format("{}{}", name, player));
    }
    template <class T, class Listener>
    void listen(std::string_view name, int player, Listener listener) {
        executor_.on_output_slot(port(devs::Direction::output, name, player),
                                 [listener](devs::Slot message) mutable { listener(message.as<T>()); });
    }

    void attach_socket(int player) {
        CaptureFile* capture = settings_.captures
                                   ? &captures_.emplace_back(*settings_.captures / fmt::format("player{}.tsv", player))
                                   : nullptr;
        executor_.attach<rt::Udp>(server_link(settings_, player))
            .receive_values(port(devs::Direction::input, "in", player),
                            [capture](std::string_view datagram) {
                                if (capture) capture->note(true, datagram);
                                return devs::Value::of(std::string{datagram});
                            })
            .send_values(port(devs::Direction::output, "out", player),
                         [capture](devs::Slot message, std::string& datagram) {
                             datagram += message.as<std::string>();
                             if (capture) capture->note(false, datagram);
                         })
            .status(port(devs::Direction::input, "link", player))
            .on_trouble([this](rt::Trouble trouble, const std::string& text) {
                if (trouble == rt::Trouble::stranger) ++result_.strangers;
                if (trouble == rt::Trouble::too_long) ++result_.traffic.oversized;
                if (trouble == rt::Trouble::overrun || trouble == rt::Trouble::unsent) warn_a_few_times(text);
            });
    }

    void watch(int player) {
        listen<GameStatus>("GameStatus", player, [this, welcomed = false](const GameStatus& status) mutable {
            result_.status = status;
            if (status.unum == 0 || std::exchange(welcomed, true) || ++joined_ < settings_.players) return;
            fmt::print(stderr, "{} has joined on the {} with {} of {} players\n", status.team,
                       status.side == Side::left ? "left" : "right", joined_, field::team_size);
        });
        // After a stall, a command that has missed its cycle would take the place of a fresh one.
        listen<ServerSetting>("ServerSetting", player, [this, player](const ServerSetting& server) {
            if (server->synch_mode) return;
            executor_.expire_after(port(devs::Direction::output, "out", player), cycle_length(*server));
        });
        listen<SenseBody>("SenseBody", player, [this](const SenseBody& body) {
            result_.time = body.time;
            ++result_.player_cycles;
        });
        listen<Traffic>("Traffic", player, [this, counted = Traffic{}](const Traffic& traffic) mutable {
            for (const auto counter : Traffic::counters())
                result_.traffic.*counter += traffic.*counter - counted.*counter;
            counted = traffic;
        });
        listen<Reply>("Reply", player, [this, player](const Reply& reply) {
            if (reply.kind != Reply::Kind::error) return;
            if (reply.text == Connection::refused_in_play) {
                if (!std::exchange(told_of_wait_, true)) fmt::print(stderr, "Waiting for a stoppage, to reconnect\n");
            } else if (joined_ >= player) {
                warn_a_few_times(fmt::format("the server tells player {}: (error {})", player, reply.text));
            }
        });
        listen<Parting>("Parting", player, [this, player](const Parting& parting) { part(player, parting); });
    }

    void part(int player, const Parting& parting) {
        const std::string server = fmt::format("{}:{}", settings_.host, settings_.port);
        if (parting.cause == Parting::Cause::no_answer) {
            throw devs::RunError{fmt::format("no answer from a server at {} within {}: is rcssserver running?", server,
                                             devs::format_duration(settings_.wait))};
        }
        if (parting.cause == Parting::Cause::refused) {
            throw devs::RunError{fmt::format("the server at {} refuses player {} of {}: {}", server, player,
                                             settings_.name, parting.refusal)};
        }
        // One player alone may be sent off, and the others play on.
        if (++parted_ < settings_.players && parting.cause != Parting::Cause::match_over) return;
        result_.ending = parting.cause;
        executor_.stop();
    }

    void warn_a_few_times(std::string_view text) {
        constexpr int most_warnings = 10;
        if (++warnings_ <= most_warnings) rt::cli::warn(text);
    }

    const TeamSettings& settings_;
    rt::Executor& executor_;
    std::deque<CaptureFile> captures_;
    TeamResult result_;
    bool told_of_wait_ = false;
    int joined_ = 0;
    int parted_ = 0;
    int warnings_ = 0;
};

}  // namespace

TeamResult play_team(const TeamSettings& settings, const devs::Registry& registry) {
    check_team_settings(settings);
    // By itself first, so that each mistake in the file is reported once and not for every player.
    check_agent(devs::load_model(settings.agent, registry, settings.run.overrides));
    rt::cli::RunArguments arguments = settings.run;
    arguments.overrides = team_overrides(settings);
    arguments.notes[players_note] = std::to_string(settings.players);
    const devs::LoadedModel team = load_team(settings.agent, settings.players, registry, arguments.overrides);

    // Spinning would buy microseconds, and the agents' deadlines are tens of milliseconds away.
    rt::ExecutorOptions options{.wait = rt::Wait::sleep, .stop_on_signals = true};
    rt::cli::RunFiles files{arguments, team.file, *team.model};
    files.attach(options);
    TeamResult result;
    files.during([&] {
        rt::RealTimeExecutor executor{*team.model, options};
        result = TeamRun{settings, executor}.play();
    });
    return result;
}

std::optional<devs::LoadedModel> load_recorded_team(const rt::RecordingHeader& header, const std::string& agent,
                                                    const devs::Registry& registry) {
    const auto note = header.notes.find(players_note);
    if (note == header.notes.end()) return std::nullopt;
    check_agent(devs::load_model(agent, registry));
    const int players = std::clamp(Scanner{note->second}.integer(), 1, field::team_size);
    return load_team(agent, players, registry, header.overrides);
}

}  // namespace soccer
