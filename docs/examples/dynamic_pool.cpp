// Shows dynamic structure and a coupling with a translation: a pool hires a worker for each job, and lets it go after.
#include <devs/dynamic.hpp>
#include <devs/root_coordinator.hpp>

#include <iostream>

using namespace std::chrono_literals;

class Worker final : public devs::Atomic {
public:
    devs::Out<int> done{*this, "done"};

    explicit Worker(int job) : job_{job} { hold(job * 1s); }

    void output() const override { done.send(job_); }
    void internal() override { request_restructure(); }
    bool finished() const { return passive(); }

private:
    int job_;
};

class Desk final : public devs::Atomic {
public:
    devs::In<int> in{*this, "in"};
    std::vector<int> jobs;

    void external(devs::Duration /*elapsed*/) override {
        jobs.insert(jobs.end(), in.begin(), in.end());
        request_restructure();
    }
};

class Pool final : public devs::Dynamic {
public:
    devs::In<int> in{*this, "in"};
    devs::Out<std::string> out{*this, "out"};

    Pool() { couple(in, desk_.in); }

    void restructure() override {
        for (devs::Model* component : components()) {
            auto* worker = dynamic_cast<Worker*>(component);
            if (worker && worker->finished()) remove(*worker);
        }
        for (const int job : std::exchange(desk_.jobs, {})) {
            auto& worker = add<Worker>("worker" + std::to_string(++hired_), job);
            couple(worker.done, out, [](int number) { return "job " + std::to_string(number); });
        }
    }

private:
    Desk& desk_ = add<Desk>("desk");
    int hired_ = 0;
};

int main() {
    Pool pool;
    devs::RootCoordinator root{pool};
    root.on_output(pool.out, [&](const std::string& text) {
        std::cout << text << " at " << devs::format_seconds(root.now()) << " s\n";
    });
    root.inject(pool.in, 3);
    root.run_before(1s);
    root.inject(pool.in, 1);
    root.run();
}
