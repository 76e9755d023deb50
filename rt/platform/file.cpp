#include <devs/error.hpp>
#include <rt/platform/file.hpp>
#include <rt/platform/stop_signals.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>

namespace rt::platform {
namespace {

bool is_of_kind(const Descriptor& descriptor, mode_t kind) {
    struct stat status {};
    return ::fstat(descriptor.number(), &status) == 0 && (status.st_mode & S_IFMT) == kind;
}

Descriptor create_file(const std::string& path, const std::string& name) {
    if (path == "-") {
        Descriptor copy{::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)};
        if (!copy) fail_to("write " + name);
        return copy;
    }
    Descriptor file{::open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666)};
    if (!file) throw devs::ModelError{"cannot create " + name + ": " + error_text(errno)};
    return file;
}

}  // namespace

OutputFile::OutputFile(const std::string& path, std::string name)
    : descriptor_{create_file(path, name)}, name_{std::move(name)}, regular_{is_of_kind(descriptor_, S_IFREG)} {}

std::size_t OutputFile::write_some(std::string_view bytes, std::chrono::milliseconds patience) {
    if (!regular_) {
        pollfd room{descriptor_.number(), POLLOUT, 0};
        if (::poll(&room, 1, static_cast<int>(patience.count())) <= 0) return 0;
        // A pipe that has room takes this much without blocking. Whole lines do not mix with other writers'.
        if (bytes.size() > PIPE_BUF) {
            const std::size_t line_end = bytes.rfind('\n', PIPE_BUF - 1);
            bytes = bytes.substr(0, line_end == std::string_view::npos ? PIPE_BUF : line_end + 1);
        }
    }
    const ssize_t written = ::write(descriptor_.number(), bytes.data(), bytes.size());
    if (written >= 0) return static_cast<std::size_t>(written);
    if (errno == EINTR || errno == EAGAIN) return 0;
    fail_to("write " + name_);
}

void OutputFile::close() {
    if (descriptor_ && ::close(descriptor_.release()) != 0 && errno != EINTR) fail_to("write " + name_);
}

Descriptor open_to_read(const std::string& path) {
    Descriptor file{::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY)};
    if (!file || is_of_kind(file, S_IFDIR)) {
        const int error = file ? EISDIR : errno;
        throw devs::ModelError{"cannot read \"" + path + "\": " + error_text(error)};
    }
    ::fcntl(file.number(), F_SETFL, O_NONBLOCK);
    return file;
}

bool await_input(int descriptor) {
    std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {StopSignals::descriptor(), POLLIN, 0}}};
    while (::poll(watched.data(), watched.size(), -1) < 0) {
        if (errno != EINTR) fail_to("wait for input");
    }
    return watched[1].revents == 0;
}

}  // namespace rt::platform
