#include <devs/error.hpp>
#include <rt/platform/mpi.hpp>
#include <rt/sweep/ranks.hpp>

#include <fmt/format.h>

#include <cstring>
#include <thread>

namespace rt::sweep::detail {
namespace {

namespace mpi = platform::mpi;

// MPI's own waits spin, which would take a core from the runs.
void doze() { std::this_thread::sleep_for(std::chrono::microseconds{200}); }

void send_batch(int rank, const Batch& batch) {
    mpi::send(rank, {reinterpret_cast<const char*>(batch.data()), batch.size() * sizeof(Batch::value_type)});
}

}  // namespace

Ranks::Ranks(std::string signature) : signature_{std::move(signature)} {
    if (!mpi::launched()) return;
    const mpi::Place place = mpi::join();
    count_ = place.count;
    rank_ = place.rank;
    working_ = is_first() ? count_ - 1 : 0;
}

Ranks::~Ranks() {
    if (!mpi::launched()) return;
    if (!is_first()) mpi::send(0, {});
    while (others_working()) {
        const auto message = mpi::receive();
        if (!message) {
            doze();
        } else if (message->bytes.empty()) {
            --working_;
        } else {
            send_batch(message->rank, {});
        }
    }
    mpi::leave();
}

Batch Ranks::ask(const Report& report) {
    const std::lock_guard lock{mutex_};
    mpi::send(0, signature_ + to_text(report));
    for (;; doze()) {
        if (const auto answer = mpi::receive()) {
            Batch batch(answer->bytes.size() / sizeof(Batch::value_type));
            answer->bytes.copy(reinterpret_cast<char*>(batch.data()), answer->bytes.size());
            return batch;
        }
    }
}

void Ranks::serve(const Exchange& exchange) {
    for (int turn = 0; turn < count_ && others_working(); ++turn) {
        const auto message = mpi::receive();
        if (!message) return;
        const std::string_view text = message->bytes;
        if (text.empty()) {  // That rank has left.
            --working_;
        } else if (text.starts_with(signature_)) {
            send_batch(message->rank, exchange(report_from(text.substr(signature_.size()))));
        } else {
            send_batch(message->rank, {});
            throw devs::ModelError{fmt::format("rank {} has another model, or other arguments", message->rank)};
        }
    }
}

}  // namespace rt::sweep::detail
