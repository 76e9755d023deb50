#include <rt/platform/descriptor.hpp>
#include <rt/platform/stop_signals.hpp>

#include <sys/eventfd.h>

#include <array>
#include <atomic>
#include <csignal>

namespace rt::platform {
namespace {

constexpr std::array stopping_signals{SIGINT, SIGTERM};

std::atomic<int> noted_signal{0};
std::atomic<int> signal_event{-1};
std::array<struct sigaction, stopping_signals.size()> earlier_actions;

void note_stop_signal(int signal) {
    noted_signal = signal;
    eventfd_write(signal_event, 1);
    for (const int each : stopping_signals) std::signal(each, SIG_DFL);
}

}  // namespace

StopSignals::StopSignals() {
    signal_event = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (signal_event < 0) fail_to("watch for signals");
    struct sigaction action {};
    action.sa_handler = note_stop_signal;
    action.sa_flags = SA_RESTART;
    for (std::size_t at = 0; at < stopping_signals.size(); ++at)
        sigaction(stopping_signals.at(at), &action, &earlier_actions.at(at));
}

StopSignals::~StopSignals() {
    for (std::size_t at = 0; at < stopping_signals.size(); ++at)
        sigaction(stopping_signals.at(at), &earlier_actions.at(at), nullptr);
    const Descriptor closed{signal_event.exchange(-1)};
    noted_signal = 0;
}

int StopSignals::received() { return noted_signal.load(std::memory_order_relaxed); }

int StopSignals::descriptor() { return signal_event; }

std::string signal_name(int signal) {
    return signal == SIGINT ? "SIGINT" : signal == SIGTERM ? "SIGTERM" : "signal " + std::to_string(signal);
}

}  // namespace rt::platform
