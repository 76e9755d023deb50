#include <rt/io/tcp.hpp>

#include <fmt/format.h>

namespace rt {

TcpClient::TcpClient(TcpClientSettings settings)
    : StreamLink{settings.link, settings.terminator},
      settings_{std::move(settings)},
      server_{platform::SocketAddress::resolve(settings_.server.host, settings_.server.port)} {}

void TcpClient::dial() {
    dialling_.emplace(server_, settings_.timeout);
    watch_.emplace(executor(), dialling_->descriptor().number(), nullptr, [this] { take_outcome(); });
    watch_->await_writable();
}

void TcpClient::take_outcome() {
    watch_.reset();
    const int error = dialling_->outcome();
    platform::ByteStream stream = dialling_->take_stream();
    const bool first_try = !std::exchange(tried_, true);
    if (error == 0) return add_peer(std::move(stream), server_.text());
    // A later absence was reported when the connection was lost.
    if (first_try) {
        report(Trouble::unreachable,
               fmt::format("cannot connect to {}: {}; trying again", server_.text(), platform::error_text(error)));
    }
    set_up(false);
    dial_later();
}

void TcpClient::dial_later() {
    retry_.emplace(executor(), settings_.retry, [this] { dial(); });
}

void TcpClient::input_ended(Peer& peer, int error) {
    // A server that has finished sending may still wait for answers.
    if (error == 0 && !settings_.reconnect) return end_input();
    report_loss(peer, error);
    stop_writing(peer);
    settings_.reconnect ? dial_later() : give_up();
}

void TcpClient::output_failed(const Peer& /*peer*/, int /*error*/) {
    if (!settings_.reconnect) give_up();
}

void TcpClient::end() {
    retry_.reset();
    watch_.reset();
    dialling_.reset();
    StreamLink::end();
}

TcpServer::TcpServer(TcpServerSettings settings)
    : StreamLink{settings.link, settings.terminator},
      settings_{std::move(settings)},
      listener_{std::in_place, platform::SocketAddress::resolve(settings_.listen.host, settings_.listen.port),
                settings_.timeout},
      local_port_{platform::SocketAddress::of(listener_->descriptor()).port()} {}

void TcpServer::begin() {
    watch_.emplace(
        executor(), listener_->descriptor().number(), [this] { admit(); }, nullptr);
    watch_->await_readable();
}

void TcpServer::admit() {
    platform::Listener::Caller caller = listener_->accept();
    if (caller.error != 0) {
        // Such as too many open files, which trying again at once would not mend.
        constexpr Duration pause = std::chrono::milliseconds{100};
        pause_.emplace(executor(), pause, [this] { admit(); });
        return report(Trouble::unreachable, "cannot accept a client: " + platform::error_text(caller.error));
    }
    watch_->await_readable();
    if (!caller.stream) return;
    if (make_room_for_peer(settings_.max_clients)) return add_peer(std::move(*caller.stream), caller.address.text());
    report(Trouble::stranger,
           fmt::format("turned {} away, as the limit is {} clients", caller.address.text(), settings_.max_clients));
}

void TcpServer::input_ended(Peer& peer, int error) {
    if (error == 0 && sends()) {
        // It has gone, or has only finished sending and waits for answers. Only writing to it will tell.
        if (peer.queue.empty() && peer.stream.undelivered() == 0) peer.in_doubt.emplace();
        return;
    }
    if (error != 0) report_loss(peer, error);
    stop_writing(peer);
}

void TcpServer::end() {
    pause_.reset();
    watch_.reset();
    listener_.reset();
    StreamLink::end();
}

}  // namespace rt
