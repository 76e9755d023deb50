#pragma once

#include <devs/model_file.hpp>

namespace rt {

class Executor;

/// Lets model files declare links in an "io" section, which is checked when they are loaded.
void add_io_section(devs::Registry& registry);

/// Opens the file's links and binds them to the executor's model, which was built from that file. Call it before the
/// run starts. A socket or device that cannot be opened throws `devs::RunError`. The links named in
/// `left_out` stay closed.
void attach_io(Executor& executor, const devs::ModelFile& file, const std::vector<std::string>& left_out = {});

/// Which of the process's standard streams a file's links take for themselves.
struct StandardStreams {
    bool input = false;
    bool output = false;
};
StandardStreams standard_streams_of(const devs::ModelFile& file, const std::vector<std::string>& left_out = {});

}  // namespace rt
