#include <rt/nodes/outbox.hpp>

#include <algorithm>

namespace rt::nodes {

void Outbox::add(NodeId sender, devs::Stamp step, std::size_t crossing, std::string_view bytes) {
    const bool new_step = !gathering_ || step != latest_step_;
    if (!gathering_ || (new_step && kept_.back().text.size() >= full_packet)) {
        constexpr std::size_t framing = 96;
        const std::uint64_t number = total();
        std::string& text = kept_.emplace_back().text;
        text.reserve(framing + bytes.size());
        begin_packet(text, sender, number);
        kept_bytes_ += text.size();
    }
    gathering_ = true;
    latest_step_ = step;

    Kept& packet = kept_.back();
    const std::size_t before = packet.text.size();
    if (new_step) append_step(packet.text, step.time);
    append_message(packet.text, crossing, bytes);
    ++packet.messages;
    kept_bytes_ += packet.text.size() - before;
}

const std::string& Outbox::next() {
    if (++published_ == total()) gathering_ = false;
    return kept_[published_ - 1 - taken_].text;
}

void Outbox::confirm(std::uint64_t taken) {
    for (taken = std::min(taken, total() - gathering_); taken_ < taken; ++taken_) {
        kept_bytes_ -= kept_.front().text.size();
        kept_.pop_front();
    }
    published_ = std::max(published_, taken_);
}

std::size_t Outbox::kept_messages() const {
    std::size_t count = 0;
    for (const Kept& packet : kept_) count += packet.messages;
    return count;
}

}  // namespace rt::nodes
