#include <devs/atomic.hpp>
#include <devs/attachment.hpp>
#include <devs/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace devs {

std::vector<Attachment*> Atomic::attachments() const {
    std::vector<Attachment*> all;
    for (Attachment* attachment = last_attachment_; attachment; attachment = attachment->previous_) {
        all.push_back(attachment);
    }
    std::reverse(all.begin(), all.end());
    return all;
}

void Atomic::hold_unusual(Duration lifetime) {
    if (!in_transition_) {
        throw Error{fmt::format("{} changed its schedule outside its own transitions: send it a message", label())};
    }
    if (lifetime != infinity) {
        throw Error{fmt::format("a time advance of {} {}", format_duration(lifetime),
                                lifetime < Duration::zero() ? "is negative" : "overflows the clock's 292 years")};
    }
    simulator_.next = never;
}

}  // namespace devs
