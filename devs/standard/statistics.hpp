#pragma once

#include <devs/standard/ports.hpp>
#include <devs/standard/tally.hpp>

#include <cmath>

namespace devs::standard {

struct StatisticsSettings {
    Tally::Measure measure = Tally::Measure::value;
    Duration warmup{};
    /// Reports each time that the count reaches a multiple of this; never if it is zero.
    std::uint64_t samples = 0;
    /// Reports at the next multiple of this time after each sample, so a run still ends; never if it is zero.
    Duration every{};
};

/// Sums up the numbers on `in`, and reports on `out` as its settings say and after each message on `report`.
/// A `Report` is constructed from a `Summary`.
template <class T, class Signal = T, class Report = Summary>
class Statistics final : public Atomic {
public:
    using Number = std::function<double(Slot)>;

    Inlet<T> in;
    Inlet<Signal> report;
    Out<Report> out{*this, "out"};
    /// With each report that has one, the mean alone.
    Out<double> mean{*this, "mean"};

    explicit Statistics(StatisticsSettings settings)
        : Statistics{settings, [](Slot message) { return static_cast<double>(message.as<T>()); }} {}
    Statistics(StatisticsSettings settings, Number number, Form form = nullptr, Form signal = nullptr)
        : in{*this, "in", form},
          report{*this, "report", signal},
          settings_{settings},
          number_{std::move(number)},
          tally_{settings.measure, Time{settings.warmup}} {}

    void external(Duration /*elapsed*/) override {
        const Time time = now();
        bool due = !report.bag().empty();
        for (const Slot message : in.bag()) {
            if (!tally_.add(number_(message), time)) continue;
            due = due || (settings_.samples != 0 && tally_.count() % settings_.samples == 0);
            if (passive() && settings_.every != Duration::zero())
                hold(settings_.every - time.time_since_epoch() % settings_.every);
        }
        if (due) hold(Duration::zero());
    }
    void output() const override {
        const Summary summary = tally_.summary(now());
        out.send(Report(summary));
        if (!std::isnan(summary.mean)) mean.send(summary.mean);
    }
    std::string state() const override { return std::to_string(tally_.count()) + " samples"; }

private:
    StatisticsSettings settings_;
    Number number_;
    Tally tally_;
};

}  // namespace devs::standard
