#include "../engine/scripted.hpp"

#include <devs/graph/dot.hpp>

namespace scripted {
namespace {

std::size_t count_in(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

struct Cell : devs::Coupled {
    devs::In<int> in{*this, "in"};
    devs::Out<int> out{*this, "out"};

    explicit Cell(bool translating) {
        auto& echo = add<Echo>("echo");
        translating ? couple(in, echo.in, [](int value) { return -value; }) : couple(in, echo.in);
        couple(echo.out, out);
    }
};

/// The cell at `odd_one` differs from the rest inside.
struct CellRing : devs::Coupled {
    explicit CellRing(int size, int odd_one = -1) {
        auto& source = add<Ticker>("source", 1s);
        std::vector<Cell*> cells;
        cells.reserve(size);
        for (int i = 0; i < size; ++i) cells.push_back(&add<Cell>("cell[" + std::to_string(i) + "]", i == odd_one));
        for (int i = 0; i < size; ++i) couple(cells[i]->out, cells[(i + 1) % size]->in);
        couple(source.out, cells[0]->in);
    }
};

}  // namespace

TEST_CASE("a diagram has a cluster for each coupled model and an arrow for each coupling") {
    const std::string dot = devs::to_dot(CellRing{3, 1});
    CHECK(count_in(dot, "subgraph cluster") == 3);
    CHECK(count_in(dot, " -> ") == 10);
    CHECK(count_in(dot, "style=dashed") == 1);
    CHECK(count_in(dot, "m1:p2:e -> m2p0:w") == 1);
    CHECK(count_in(dot, "dir=back") == 1);
}

TEST_CASE("an array of 1,000 is drawn once, with the pattern of its couplings") {
    const CellRing ring{1000};
    const std::string dot = devs::to_dot(ring);
    CHECK(count_in(dot, " -> ") == 4);
    CHECK(count_in(dot, "cell&#91;0…999&#93;</b> ×1000") == 1);
    CHECK(count_in(dot, "×1000<br/>i → i+1") == 1);
    CHECK(count_in(dot, "to cell&#91;0&#93;") == 1);
    CHECK(count_in(devs::to_dot(ring, {.fold_arrays = false}), " -> ") == 3001);
}

TEST_CASE("a member that differs from its array is drawn apart") {
    const std::string dot = devs::to_dot(CellRing{10, 4});
    CHECK(count_in(dot, "subgraph cluster") == 2);
    CHECK(count_in(dot, "</b> ×9") == 1);
    CHECK(count_in(dot, "style=dashed") == 1);
}

TEST_CASE("a depth closes the coupled models below it") {
    const std::string dot = devs::to_dot(CellRing{3}, {.depth = 0});
    CHECK(count_in(dot, "subgraph") == 0);
    CHECK(count_in(dot, " -> ") == 4);
}

TEST_CASE("a feedback coupling runs backwards from box to box, and its input names the sender") {
    devs::Coupled top;
    auto& last = top.add<Echo>("last");
    auto& first = top.add<Echo>("first");
    top.couple(last.out, first.in);
    top.couple(first.out, last.in);
    top.couple(top.add_input<int>("in"), first.in);
    const std::string dot = devs::to_dot(top);
    CHECK(count_in(dot, "m2:s -> m1:s") == 1);
    CHECK(count_in(dot, "← ") == 1);
    CHECK(count_in(dot, "← last.out") == 1);
}

TEST_CASE("a crowded diagram has one arrow for each pair of components, and each input names its sender") {
    devs::Coupled top;
    auto& sender = top.add<devs::Coupled>("sender");
    auto& receiver = top.add<devs::Coupled>("receiver");
    for (const char letter : std::string_view{"abcdefghijklm"}) {
        top.couple(sender.add_output<int>({&letter, 1}), receiver.add_input<int>({&letter, 1}));
    }
    const std::string dot = devs::to_dot(top);
    CHECK(count_in(dot, " -> ") == 1);
    CHECK(count_in(dot, "← sender<") == 13);
}

TEST_CASE("names stay text in a diagram") {
    devs::Coupled top;
    top.add<Script>("<b>\"\\N&é");
    CHECK(count_in(devs::to_dot(top), R"(<b>&#60;b&#62;&#34;\\N&#38;é</b>)") == 1);
}

}  // namespace scripted
