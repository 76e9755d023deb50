#include <devs/coupled.hpp>
#include <devs/error.hpp>
#include <devs/json_text.hpp>
#include <rt/recording/digest.hpp>

#include <fmt/format.h>

namespace rt::detail {
namespace {

// One-to-one in `sum`, so that a difference once made is not lost.
std::uint64_t mixed(std::uint64_t sum, std::uint64_t word) {
    sum = (sum ^ word) * 0x9e3779b97f4a7c15U + 1;
    return sum ^ (sum >> 32);
}

std::uint64_t digest_of_text(std::string_view text) {
    std::uint64_t sum = mixed(0, text.size());
    std::uint64_t word = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        word = word << 8 | static_cast<unsigned char>(text[at]);
        if (at % 8 == 7) sum = mixed(sum, word);
    }
    return mixed(sum, word);
}

std::uint64_t word_of(devs::Time time) { return static_cast<std::uint64_t>(time.time_since_epoch().count()); }

}  // namespace

void Digest::sent(devs::Stamp stamp, const devs::Port& port, devs::Slot message) {
    // What passes the other ports follows from these.
    if (!is_top_input(port) && !port.owner().as_atomic()) return;
    const KnownPort& sender = known(port);
    text_.clear();
    try {
        if (sender.form && sender.form->append_json) sender.form->append_json(message, text_);
    } catch (const std::exception& error) {
        throw devs::RunError{fmt::format("port \"{}\" at {} s: its JSON codec failed: {}", port.path(),
                                         devs::format_seconds(stamp.time), devs::cause_of(error))};
    }
    add(stamp, sender.path, digest_of_text(text_));
}

void Digest::transitioned(devs::Stamp stamp, const devs::Atomic& model, devs::Transition kind,
                          devs::Duration /*elapsed*/) {
    const auto [path, is_new] = paths_.try_emplace(&model);
    if (is_new) path->second = digest_of_text(model.path());
    const std::uint64_t state = mixed(digest_of_text(model.state()), word_of(model.simulator().next_time()));
    add(stamp, path->second, mixed(state, static_cast<std::uint64_t>(kind)));
}

void Digest::activity(devs::Stamp stamp, const devs::Port& port, devs::ActivityEvent event) {
    add(stamp, known(port).path, static_cast<std::uint64_t>(event));
}

// A later model may come to lie at the same address.
void Digest::removed(devs::Stamp stamp, const devs::Model& model) {
    paths_.erase(&model);
    for (const devs::Port* port : model.ports()) ports_.erase(port);
    if (!model.as_coupled()) return;
    for (const devs::Model* component : model.as_coupled()->components()) removed(stamp, *component);
}

const Digest::KnownPort& Digest::known(const devs::Port& port) {
    const auto [entry, is_new] = ports_.try_emplace(&port);
    if (is_new) entry->second = {digest_of_text(port.path()), registry_.form(port.type())};
    return entry->second;
}

void Digest::add(devs::Stamp stamp, std::uint64_t subject, std::uint64_t detail) {
    value_ = mixed(value_, mixed(mixed(mixed(subject, word_of(stamp.time)), stamp.step), detail));
}

}  // namespace rt::detail
