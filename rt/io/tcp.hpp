#pragma once

#include <rt/io/address.hpp>
#include <rt/io/stream_link.hpp>
#include <rt/platform/stream_socket.hpp>

namespace rt {

struct TcpClientSettings {
    Address server;
    std::string terminator = "\n";
    /// The pause between tries to connect.
    Duration retry = std::chrono::milliseconds{250};
    /// If not, the end of the first connection is the end of the link.
    bool reconnect = true;
    /// A peer that takes or answers nothing for this long is lost.
    Duration timeout = std::chrono::seconds{10};
    LinkSettings link{.name = "tcp"};
};

/// Lines over a connection that it makes, and makes again when it is lost.
class TcpClient final : public StreamLink {
public:
    /// Looks the host up, or throws `devs::RunError`.
    explicit TcpClient(TcpClientSettings settings);

private:
    void begin() override { dial(); }
    void input_ended(Peer& peer, int error) override;
    void output_failed(const Peer& peer, int error) override;
    void end() override;

    void dial();
    void take_outcome();
    void dial_later();

    TcpClientSettings settings_;
    platform::SocketAddress server_;
    std::optional<platform::Dialling> dialling_;
    std::optional<Watch> watch_;
    std::optional<Alarm> retry_;
    bool tried_ = false;
};

struct TcpServerSettings {
    Address listen;
    std::string terminator = "\n";
    std::size_t max_clients = 64;
    /// As for a client.
    Duration timeout = std::chrono::seconds{10};
    LinkSettings link{.name = "tcp"};
};

/// Lines from all who connect, and each line of output to them all. It is up while it has a client.
class TcpServer final : public StreamLink {
public:
    /// Listens, or throws `devs::RunError`.
    explicit TcpServer(TcpServerSettings settings);

    std::uint16_t local_port() const { return local_port_; }

private:
    void begin() override;
    void input_ended(Peer& peer, int error) override;
    void end() override;

    void admit();

    TcpServerSettings settings_;
    std::optional<platform::Listener> listener_;
    std::uint16_t local_port_;
    std::optional<Watch> watch_;
    std::optional<Alarm> pause_;
};

}  // namespace rt
