// A conveyor sorter: a barcode reader on a serial port, a vision activity with a deadline, a diverter and a watchdog.
// Its devices, times and policy when late are in models/sorter.json.
#include <rt/activity.hpp>
#include <rt/main.hpp>

#include <deque>
#include <thread>

using namespace std::chrono_literals;

// Stands for a camera: a parcel whose code ends in 7 is damaged, and one that ends in 9 takes long to judge.
bool looks_sound(const std::string& barcode) {
    std::this_thread::sleep_for(barcode.ends_with('9') ? 100ms : 5ms);
    return !barcode.ends_with('7');
}

// Rejects each parcel that is damaged, or that cannot be judged in time.
struct Inspector final : devs::Atomic {
    devs::In<std::string> barcode{*this, "barcode"};
    devs::Out<std::string> reject{*this, "reject"};
    rt::Activity<std::string, bool> vision{*this, "vision", looks_sound};
    std::deque<std::string> parcels;
    std::string judged;

    void external(devs::Duration /*elapsed*/) override {
        if (vision.done() || vision.missed()) {
            judged = std::move(parcels.front());
            parcels.pop_front();
            if (vision.missed() || !vision.result()) hold(0s);
        }
        parcels.insert(parcels.end(), barcode.begin(), barcode.end());
        if (!vision.working() && !parcels.empty()) vision.start(parcels.front());
    }
    void output() const override { reject.send(judged); }
};

// Opens for a parcel, and closes once none has come for `dwell`.
struct Diverter final : devs::Atomic {
    devs::In<std::string> parcel{*this, "parcel"};
    devs::Out<std::string> command{*this, "command"};
    devs::Duration dwell;
    bool open = false;

    explicit Diverter(devs::Params& params) : dwell{params.get<devs::Duration>("dwell")} {}
    void external(devs::Duration /*elapsed*/) override { hold(open ? dwell : 0s); }
    void output() const override { command.send(open ? "CLOSE" : "OPEN"); }
    void internal() override {
        open = !open;
        if (open) hold(dwell);
    }
};

// Raises the alarm when a link is lost, or when no beat has come for `timeout`.
struct Watchdog final : devs::Atomic {
    devs::In<std::string> beat{*this, "beat"};
    devs::In<bool> link{*this, "link"};
    devs::Out<std::string> alarm{*this, "alarm"};
    devs::Duration timeout;
    bool lost = false;

    explicit Watchdog(devs::Params& params) : timeout{params.get<devs::Duration>("timeout")} { hold(timeout); }
    void external(devs::Duration /*elapsed*/) override {
        for (const bool up : link) lost = lost || !up;
        if (lost || !beat.empty()) hold(lost ? 0s : timeout);
    }
    void output() const override { alarm.send(lost ? "link lost" : "silence"); }
    void internal() override { lost = false; }
};

int main(int argc, char** argv) {
    devs::Registry registry;
    registry.add<Inspector>("inspector").add<Diverter>("diverter").add<Watchdog>("watchdog");
    return rt::main(argc, argv, registry);
}
