#pragma once

#include <rt/executor.hpp>
#include <rt/io/watch.hpp>

#include <array>
#include <optional>

namespace rt {

/// What can go wrong on a link without ending the run.
enum class Trouble : std::uint8_t {
    undecodable,  ///< The codec refused a frame.
    too_long,     ///< A frame was longer than `max_length`.
    cut_short,    ///< The link was lost in the middle of a frame.
    stranger,     ///< Input came from someone who is not the peer.
    overrun,      ///< The kernel dropped input, as its buffer was full.
    unsent,       ///< A message could not be sent.
    expired,      ///< A message outlived its expiry in the queue.
    undelivered,  ///< A connection ended with output that the peer had not acknowledged.
    unreachable,  ///< The peer is absent, or has gone.
};

struct LinkCounts {
    std::uint64_t received = 0;
    std::uint64_t sent = 0;
    std::array<std::uint64_t, static_cast<std::size_t>(Trouble::unreachable) + 1> troubles{};

    std::uint64_t operator[](Trouble trouble) const { return troubles.at(static_cast<std::size_t>(trouble)); }
};

struct LinkSettings {
    /// Begins each report.
    std::string name = "link";
    /// The longest frame that is read, in bytes.
    std::size_t max_length = std::size_t{1} << 20;
    /// Bytes of output that may wait for a slow or absent peer.
    std::size_t max_queued = std::size_t{16} << 20;
    /// How long the end of the run waits for that output while the peer takes none of it.
    Duration flush_time = std::chrono::seconds{2};
    /// A last frame, which is sent however the run ends.
    std::optional<std::string> farewell;
};

/// An adapter that carries frames of bytes, such as datagrams or lines, to and from the top model's ports.
/// Bind the ports before the run starts. All of it is for the executor's thread.
class Link : public Adapter {
public:
    using Decoder = std::function<devs::Value(std::string_view frame)>;
    using Encoder = std::function<void(devs::Slot message, std::string& frame)>;
    using StatusMaker = std::function<devs::Value(bool up)>;

    /// Each frame becomes a message on `port`. `decode` turns a `std::string_view` into a `T`, or throws.
    template <class T, class Decode>
    Link& receive(devs::In<T>& port, Decode decode) {
        return receive_values(
            port, [decode = std::move(decode)](std::string_view frame) { return devs::Value::of<T>(decode(frame)); });
    }
    Link& receive(devs::In<std::string>& port);
    Link& receive_values(devs::Port& port, Decoder decode);

    /// Each message on `port` leaves as a frame. `encode` appends a `const T&` to a `std::string&`, or returns a
    /// string.
    template <class T, class Encode>
    Link& send(const devs::Out<T>& port, Encode encode) {
        return send_values(port, [encode = std::move(encode)](devs::Slot message, std::string& frame) {
            if constexpr (std::is_invocable_v<const Encode&, const T&, std::string&>) {
                encode(message.as<T>(), frame);
            } else {
                frame += encode(message.as<T>());
            }
        });
    }
    Link& send(const devs::Out<std::string>& port);
    Link& send_values(const devs::Port& port, Encoder encode);
    /// Sends a frame of the owner's, while the run goes on.
    void write(std::string_view frame);

    /// `port` carries `bool`. It gets true when the peer is there, and false when it is found absent or is lost.
    Link& status(devs::Port& port);
    Link& status_values(devs::Port& port, StatusMaker make);
    /// Hears of every trouble, and may throw to end the run. Without one, standard error gets the 1st, 10th, 100th…
    /// of each kind, and the totals at the end.
    Link& on_trouble(std::function<void(Trouble, const std::string& text)> handler);
    const LinkCounts& counts() const { return counts_; }

    void start(Executor& executor) final;
    void close(std::function<void()> done) final;

protected:
    explicit Link(LinkSettings settings) : settings_{std::move(settings)} {}

    /// The run starts.
    virtual void begin() = 0;
    /// Sends or queues a frame, which it may change. It is not to be sent after `expiry`.
    virtual void transmit(std::string& frame, Instant expiry) = 0;
    /// Whether any output waits. Call `notice_flushed` when that may have changed.
    virtual bool has_queued() const = 0;
    /// The run is over; the farewell has been given to `transmit`.
    virtual void begin_closing() {}
    /// `flush_time` has passed: whether to wait as long again.
    virtual bool worth_waiting() { return false; }
    /// Gives up the device, and reports what is still queued.
    virtual void end() = 0;

    Executor& executor() const { return *executor_; }
    const LinkSettings& link_settings() const { return settings_; }
    bool receives() const { return on_frame_ != nullptr; }
    bool sends() const { return !outputs_.empty(); }
    /// When this is false, reading stops until `resume`.
    bool has_room() const { return !input_port_ || executor_->has_room(*input_port_); }
    /// The run is over, and only queued output is left.
    bool closing() const { return closing_; }

    /// Hands a frame to the model. False if it could not be decoded.
    bool accept(std::string_view frame, Instant arrival);
    /// The instant to give to input that arrived then: on the executor's clock, and after all earlier input.
    Instant stamp(Instant arrival);
    /// The peer came or went at that instant of the steady clock. Only a change is passed on.
    void set_up(bool up, Instant when = std::chrono::steady_clock::now());
    /// No more input will come, so it no longer keeps the run going.
    void end_input() { input_.close(); }
    void count_sent(std::uint64_t count = 1) { counts_.sent += count; }
    void report(Trouble trouble, std::string_view cause, std::uint64_t count = 1);
    void report_expired(std::uint64_t count);
    void report_unsent(std::uint64_t count, std::string_view reason);
    void notice_flushed();

private:
    void check_input(const devs::Port& port) const;
    void await_flush();
    void finish();

    LinkSettings settings_;
    Executor* executor_ = nullptr;
    OpenInput input_;
    devs::Port* input_port_ = nullptr;
    devs::Port* status_port_ = nullptr;
    std::function<bool(std::string_view, Instant)> on_frame_;
    std::vector<std::pair<const devs::Port*, Encoder>> outputs_;
    StatusMaker make_status_;
    std::function<void(Trouble, const std::string&)> on_trouble_;
    std::string frame_;
    Instant last_stamp_;
    std::optional<bool> up_;
    LinkCounts counts_;
    bool closing_ = false;
    bool flushed_ = false;
    std::function<void()> done_;
    std::optional<Alarm> flush_alarm_;
};

}  // namespace rt
