#include "session.hpp"

#include <devs/error.hpp>
#include <rt/stream/background_writer.hpp>

#include <fcntl.h>
#include <unistd.h>

namespace program_tests {

TEST_CASE("a writer whose reader is a whole queue behind") {
    const Session session;
    session.output("mkfifo pipe");
    const std::string path = session.path("pipe");
    const rt::platform::Descriptor reader{open(path.c_str(), O_RDONLY | O_NONBLOCK)};
    std::string accepted;
    const auto write_much = [&](rt::BackgroundWriter& writer) {
        for (int line = 0; line < 1000; ++line) {
            const std::string text = std::to_string(line) + std::string(1000, '.') + '\n';
            accepted += text;
            writer.text() += text;
            writer.flush();
        }
    };
    std::string received;
    const auto read_all = [&] {
        fcntl(reader.number(), F_SETFL, 0);
        char room[4096];
        for (ssize_t size = 0; (size = read(reader.number(), room, sizeof(room))) > 0;) received.append(room, size);
    };

    SUBCASE("waits in virtual time") {
        rt::BackgroundWriter writer{{path, "the pipe"}, rt::WhenFull::wait, 10'000};
        const std::jthread reading{read_all};
        write_much(writer);
        writer.close();
    }
    SUBCASE("fails in real time, and still writes what it has accepted") {
        rt::BackgroundWriter writer{{path, "the pipe"}, rt::WhenFull::fail, 10'000};
        CHECK_THROWS_WITH_AS(write_much(writer), doctest::Contains("the pipe: it is too slow"), devs::RunError);
        const std::jthread reading{read_all};
        writer.close();
    }
    CHECK((received == accepted));
}

}  // namespace program_tests
