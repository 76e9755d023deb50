#include "rig.hpp"

#include <rt/io/line_queue.hpp>
#include <rt/io/line_splitter.hpp>

#include <random>

namespace io_test {
namespace {

Texts split_in_pieces(std::string_view bytes, const std::string& terminator, std::size_t limit, std::size_t piece) {
    rt::LineSplitter splitter{terminator, limit};
    Texts lines;
    const auto take = [&](const rt::LineSplitter::Line& line) { lines.emplace_back(line.too_long ? "!" : line.text); };
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        splitter.add(bytes.substr(at, piece));
        while (const auto line = splitter.next()) take(*line);
    }
    if (const auto last = splitter.take_rest()) take(*last);
    return lines;
}

TEST_CASE("lines: a byte order mark and CRLF are left out, and do not count towards the length") {
    for (const std::size_t piece : {1, 2, 100}) {
        CHECK(split_in_pieces("\xEF\xBB\xBFone\r\n\r\nfour\r\na\rb\nend", "\n", 3, piece) ==
              Texts{"one", "", "!", "a\rb", "end"});
    }
}

TEST_CASE("lines: they are the same however the bytes arrive") {
    std::mt19937 random{1};
    for (int round = 0; round < 500; ++round) {
        const std::string terminator = std::array{"a", "ab", "aba"}.at(round % 3);
        const std::size_t limit = 1 + random() % 8;
        std::string bytes;
        while (bytes.size() < 80) bytes += static_cast<char>('a' + random() % 3);
        Texts expected;
        for (std::size_t start = 0; start < bytes.size();) {
            const std::size_t end = std::min(bytes.find(terminator, start), bytes.size());
            expected.push_back(end - start > limit ? "!" : bytes.substr(start, end - start));
            start = end + terminator.size();
        }
        REQUIRE(split_in_pieces(bytes, terminator, limit, 1 + random() % 20) == expected);
    }
}

TEST_CASE("lines: a queue offers no expired line, but finishes one that it has begun") {
    const rt::Instant start;
    rt::LineQueue queue;
    queue.push("begun\n", start + 1s);
    queue.push("lasting\n", rt::Instant::max());
    queue.push("old\n", start + 1s);
    queue.push("new\n", start + 3s);
    CHECK(queue.advance(2) == 0);
    CHECK(queue.drop_expired(start + 2s) == 0);
    CHECK(queue.front(start + 2s) == "gun\nlasting\n");
    CHECK(queue.advance(12) == 2);
    CHECK(queue.drop_expired(start + 2s) == 1);
    CHECK(queue.advance(1) == 0);
    queue.rewind();
    CHECK(queue.front(start + 2s) == "new\n");
}

}  // namespace
}  // namespace io_test
