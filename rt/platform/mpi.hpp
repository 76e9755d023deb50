#pragma once

// The little of MPI that sweeps use. One thread at a time may call it. A failure of MPI ends the whole job.

#include <optional>
#include <string>

namespace rt::platform::mpi {

struct Place {
    int rank;
    int count;
};

struct Message {
    int rank;
    std::string bytes;
};

/// Whether mpirun or its like started this process.
bool launched();
/// Once in a process. Throws `devs::ModelError`, naming the package, if this build has no MPI.
Place join();
void leave();

void send(int rank, std::string_view bytes);
/// Does not wait.
std::optional<Message> receive();

}  // namespace rt::platform::mpi
