#include <devs/error.hpp>
#include <rt/io/stdio.hpp>

#include <fmt/format.h>

namespace rt {

void Stdio::begin() {
    add_peer(platform::ByteStream::standard_output(), "standard output", Use::write);
    if (receives()) add_peer(platform::ByteStream::standard_input(), "standard input", Use::read);
}

void Stdio::input_ended(Peer& peer, int error) {
    if (error != 0) throw devs::RunError{"cannot read standard input: " + platform::error_text(error)};
    if (const auto last = peer.lines.take_rest()) take_line(*last, std::chrono::steady_clock::now());
    end_input();
}

void Stdio::output_failed(const Peer& /*peer*/, int error) {
    const std::string cause = "cannot write to standard output: " + platform::error_text(error);
    executor().fail(std::make_exception_ptr(devs::RunError{cause}));
    give_up();
}

void Stdio::end() {
    StreamLink::end();
    if (const std::uint64_t lost = counts()[Trouble::unsent])
        throw devs::RunError{fmt::format("standard output is incomplete: {} of its lines could not be written", lost)};
}

}  // namespace rt
