#include <devs/error.hpp>
#include <rt/platform/mpi.hpp>

#include <cstdlib>

#ifdef RTDEVS_MPI
#include <mpi.h>
#endif

namespace rt::platform::mpi {

bool launched() { return std::getenv("OMPI_COMM_WORLD_SIZE") != nullptr || std::getenv("PMI_SIZE") != nullptr; }

#ifdef RTDEVS_MPI

Place join() {
    int granted = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &granted);
    if (granted < MPI_THREAD_SERIALIZED) throw devs::RunError{"this MPI library cannot be called from threads"};
    Place place{};
    MPI_Comm_rank(MPI_COMM_WORLD, &place.rank);
    MPI_Comm_size(MPI_COMM_WORLD, &place.count);
    return place;
}

void leave() { MPI_Finalize(); }

void send(int rank, std::string_view bytes) {
    MPI_Send(bytes.data(), static_cast<int>(bytes.size()), MPI_BYTE, rank, 0, MPI_COMM_WORLD);
}

std::optional<Message> receive() {
    int waiting = 0;
    MPI_Status status;
    MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &waiting, &status);
    if (!waiting) return std::nullopt;
    int size = 0;
    MPI_Get_count(&status, MPI_BYTE, &size);
    Message message{status.MPI_SOURCE, std::string(static_cast<std::size_t>(size), '\0')};
    MPI_Recv(message.bytes.data(), size, MPI_BYTE, message.rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return message;
}

#else

namespace {
[[noreturn]] void refuse_mpi() {
    throw devs::ModelError{"this build has no MPI: install libopenmpi-dev, and configure with -DRTDEVS_MPI=ON"};
}
}  // namespace

Place join() { refuse_mpi(); }
void leave() { refuse_mpi(); }
void send(int /*rank*/, std::string_view /*bytes*/) { refuse_mpi(); }
std::optional<Message> receive() { refuse_mpi(); }

#endif

}  // namespace rt::platform::mpi
