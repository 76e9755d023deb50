#pragma once

#include <rt/activity.hpp>

namespace rt {

class ActivityModelBase;

/// An input of an activity model, with its share of T: what has arrived since the last start.
class Collector {
public:
    virtual ~Collector() = default;

protected:
    explicit Collector(ActivityModelBase& model);

private:
    friend ActivityModelBase;

    /// Adds this step's bag to T.
    virtual void collect() = 0;
    /// The activity has started.
    virtual void reset() = 0;
};

/// An input that keeps its latest value, across starts: a setting, or a position.
template <class T>
class Latest final : public devs::In<T>, private Collector {
public:
    Latest(ActivityModelBase& model, std::string_view name);

    /// A value has arrived since the last start.
    bool fresh() const { return fresh_; }
    /// A value has arrived at some time.
    explicit operator bool() const { return value_.has_value(); }
    const T& operator*() const {
        if (!value_) this->fail_to_read(0);
        return *value_;
    }
    const T* operator->() const { return &**this; }
    const std::optional<T>& get() const { return value_; }

private:
    void collect() override {
        if (this->empty()) return;
        value_ = this->back();
        fresh_ = true;
    }
    void reset() override { fresh_ = false; }

    std::optional<T> value_;
    bool fresh_ = false;
};

/// An input that keeps every value since the last start: speech, or barcodes. More than `limit` fail the run.
template <class T>
class Queued final : public devs::In<T>, private Collector {
public:
    Queued(ActivityModelBase& model, std::string_view name, std::size_t limit = 1'000'000);

    /// A value has arrived since the last start.
    bool fresh() const { return !values_.empty(); }
    const std::vector<T>& values() const { return values_; }
    std::vector<T> take() { return std::exchange(values_, {}); }

private:
    void collect() override;
    void reset() override { values_.clear(); }

    std::vector<T> values_;
    std::size_t limit_;
};

/// The part of `ActivityModel` that does not depend on its types.
class ActivityModelBase : public devs::Atomic {
public:
    enum class Phase : std::uint8_t { waiting, working, sending };

    Phase phase() const { return phase_; }
    std::string state() const override;

    void initialize() final;
    void external(Duration elapsed) final;
    void internal() final;
    void confluent() final;

    [[noreturn]] static void fail_when_full(const devs::Port& port, std::size_t limit);

protected:
    /// Has α called at `time` even if no input comes, or on the first return to Waiting after it. A start clears it.
    void activate_at(devs::Time time) { timeout_ = time; }
    /// In α: that time has come.
    bool timed_out() const { return timeout_ <= now(); }

    /// The run has missed its deadline. The model goes back to Waiting.
    virtual void missed() {}

    /// The one output that carries `type`.
    const devs::Port& output_for(const devs::MessageType& type) const;

private:
    friend Collector;

    virtual ActivityBase& activity() = 0;
    /// Calls α, and starts the activity if it says so.
    virtual bool try_to_start() = 0;
    virtual void take_result() = 0;

    void collect_input();
    void wait();

    std::vector<Collector*> collectors_;
    devs::Time timeout_ = devs::never;
    Phase phase_ = Phase::waiting;
    mutable const devs::Port* only_output_ = nullptr;
};

/// A component that is an activation rule and one function: Waiting → Working → Sending → Waiting.
/// Declare its inputs as `Latest<T>` or `Queued<T>`. Its activity is named "work" in model files.
template <class Input, class Result>
class ActivityModel : public ActivityModelBase {
public:
    void output() const final {
        if (phase() == Phase::sending) send(work_.result());
    }

protected:
    /// `function` is as for `Activity`.
    template <class Function>
    explicit ActivityModel(Function function, const ActivitySettings& settings = {})
        : work_{*this, "work", std::move(function), settings} {}

    /// α: returns the activity's input to start it, which empties T. It is called in Waiting only: at the start of the
    /// run, on input, on the return from Sending, and at the time given to `activate_at`.
    virtual std::optional<Input> activate() = 0;
    /// The result has come, and is about to be sent.
    virtual void finished(const Result& /*result*/) {}
    /// λ, which may move from the result. By default it goes to the one output of its type.
    virtual void send(Result& result) const {
        static_cast<const devs::Out<Result>&>(output_for(devs::message_type<Result>)).send(std::move(result));
    }

private:
    ActivityBase& activity() final { return work_; }
    bool try_to_start() final {
        std::optional<Input> input = activate();
        if (input) work_.start(std::move(*input));
        return input.has_value();
    }
    void take_result() final { finished(work_.result()); }

    mutable Activity<Input, Result> work_;
};

template <class T>
Latest<T>::Latest(ActivityModelBase& model, std::string_view name) : devs::In<T>{model, name}, Collector{model} {}

template <class T>
Queued<T>::Queued(ActivityModelBase& model, std::string_view name, std::size_t limit)
    : devs::In<T>{model, name}, Collector{model}, limit_{limit} {}

template <class T>
void Queued<T>::collect() {
    if (values_.size() + this->size() > limit_) ActivityModelBase::fail_when_full(*this, limit_);
    for (const T& value : *this) values_.push_back(value);
}

}  // namespace rt
