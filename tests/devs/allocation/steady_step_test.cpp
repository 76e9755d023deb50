// A program of its own, because it replaces the global allocation functions.
#include <devs/root_coordinator.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstdlib>

namespace {

using namespace std::chrono_literals;

std::size_t allocations = 0;

void* counted(void* memory) {
    ++allocations;
    return memory ? memory : throw std::bad_alloc{};
}

/// Too large to travel by value.
struct Frame {
    static inline int copies = 0;
    static inline int living = 0;

    Frame() { ++living; }
    Frame(Frame&& /*other*/) noexcept : Frame{} {}
    Frame(const Frame& /*other*/) : Frame{} { ++copies; }
    ~Frame() { --living; }

    std::array<char, 1000> pixels{};
};

class Station final : public devs::Atomic {
public:
    devs::In<int> number_in{*this, "number"};
    devs::In<Frame> frame_in{*this, "frame"};
    devs::Out<int> number_out{*this, "number"};
    devs::Out<Frame> frame_out{*this, "frame"};

    explicit Station(devs::Duration period) : period_{period} { hold(period); }
    void external(devs::Duration /*elapsed*/) override { frames += frame_in.size(); }
    void output() const override {
        number_out.send(1);
        frame_out.send(Frame{});
    }
    void internal() override {
        echoing_ = !echoing_;
        hold(echoing_ ? 0s : period_);
    }

    std::size_t frames = 0;

private:
    devs::Duration period_;
    bool echoing_ = false;
};

}  // namespace

void* operator new(std::size_t size) { return counted(std::malloc(size)); }
void* operator new[](std::size_t size) { return counted(std::malloc(size)); }
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return counted(std::malloc(size)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
    const auto unit = static_cast<std::size_t>(alignment);
    return counted(std::aligned_alloc(unit, (size + unit - 1) / unit * unit));
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete[](void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete[](void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept { std::free(memory); }

TEST_CASE("a steady step allocates nothing, and copies no large message") {
    for (int variant = 0; variant < 4; ++variant) {
        CAPTURE(variant);
        devs::Coupled top;
        auto& in = top.add_input<int>("in");
        auto& out = top.add_output<Frame>("out");
        auto& hub = top.add<Station>("hub", 1ms);
        auto& group = top.add<devs::Coupled>("group");
        auto& group_in = group.add_input<Frame>("in");
        auto& group_out = group.add_output<int>("out");
        Station* last = nullptr;
        for (int index = 0; index < 80; ++index) {
            last = &group.add<Station>(std::to_string(index), (1 + index % 4) * 1ms);
            group.couple(group_in, last->frame_in);
            group.couple(last->number_out, group_out);
        }
        group.set_select([](auto imminent) { return imminent.back(); });
        top.couple(in, hub.number_in);
        top.couple(hub.frame_out, group_in);
        top.couple(hub.frame_out, out);
        top.couple(group_out, hub.frame_in, [](int) { return Frame{}; });

        const std::size_t before_start = allocations;
        devs::RootCoordinator root{top, {.classic = variant / 2 == 1, .keep_hierarchy = variant % 2 == 1}};
        root.on_output(out, [&](const Frame&) { root.inject(in, 1); });
        root.run_until(24ms);
        const std::size_t warm = allocations;
        root.run_until(120ms);
        const std::size_t steady = allocations;

        CHECK(warm > before_start);
        CHECK(steady == warm);
        CHECK(last->frames == 240);
        CHECK(Frame::copies == 0);
        CHECK(Frame::living == 0);
    }
}
