#include "runs.hpp"

namespace file_tests {
namespace {

std::string with_parts(const std::string& rest) {
    return R"({"inputs": ["start"], "outputs": ["end"], "components": {"first": {"type": "batch"}, "second": {"type": "batch"},
        "pool": {"type": "batch", "copies": 3}, "pair": {"type": "batch", "copies": 2},
        "stats": {"type": "statistics"}}, )" +
           rest + "}";
}

std::string with_component(const std::string& component) { return R"({"components": {"x": )" + component + "}}"; }

// The report is this mistake alone: one line for the cause, and at most one for the text.
void check_only(const std::string& report, const std::string& cause) {
    check_says(report, cause);
    INFO(report);
    CHECK(std::count(report.begin(), report.end(), '\n') <= 1);
}

using Cases = std::initializer_list<std::pair<const char*, const char*>>;

}  // namespace

TEST_CASE("all mistakes are reported at once, in order, with place, text and the nearest name") {
    CHECK(mistakes_in(R"({
  "output": ["done"],
  "components": {
    "é": {"type": "generator", "params": {"period": "1 week", "cuont": 5}},
    "b": {"type": "dealy"},
    "c": {"type": "delay", "params": {"time": 1, "time": 2}}
  },
  "Cyx": [["é.uot", "b.in"], ["c.out", "c.in"]]
})") == R"(model:2:3: unknown key "output"; did you mean "outputs"?
    "output"
model:4:53: component "é": "period" is wrong: "1 week" is not a duration: write seconds, or a number with ns, us, ms, s, min or h
    "1 week"
model:4:63: component "é": unknown parameter "cuont"; did you mean "count"?
    "cuont"
model:5:19: unknown type "dealy"; did you mean "delay"?
    "dealy"
model:6:50: duplicate key "time"
    "time"
model:8:12: "é" has no output "uot"; did you mean "out"?
    "é.uot"
model:8:30: component "c" is coupled to itself
    ["c.out", "c.in"])");
}

TEST_CASE("mistakes in couplings") {
    for (const auto& [rest, cause] : Cases{
             {R"("Cyx": [["frist.out", "second.in"]])", R"(unknown component "frist"; did you mean "first"?)"},
             {R"("Cxx": [["strat", "second.in"]])", R"(the model has no input "strat"; did you mean "start"?)"},
             {R"("Cxx": [["first.out", "second.in"]])", "belongs in Cyx, not in Cxx"},
             {R"("Cyx": [["first.out", "end"]])", "belongs in Cyy, not in Cyx"},
             {R"("Cyx": [["first.in", "second.in"]])", R"(wrong direction: "in" is an input of "first")"},
             {R"("Cxx": [["end", "second.in"]])", R"(wrong direction: "end" is an output of the model)"},
             {R"("Cxx": [["start", "end"]])", "an input cannot lead straight to an output"},
             {R"("Cyx": [["first.out", "pool[*].in"], ["first.out", "pool[1].in"]])",
              R"(duplicate coupling from "first.out" to "pool[1].in")"},
             {R"("Cyy": [["stats.out", "end"], ["stats.mean", "end"]])",
              R"(unlike types: "stats.mean" carries double, and "end" carries json through)"},
             {R"("Cyx": [["first.out"]])", "a coupling is a list of two ports"},
             {R"("Cyx": [["first.out", "second"]])", R"("second" is a component: name one of its ports)"},
             {R"("Cyx": [["pool[*]", "second.in"]])", R"("pool" is a component: name one of its ports)"},
             {R"("EIC": [])", R"(unknown key "EIC"; did you mean "Cxx"?)"},
             {R"("Cyx": {})", R"("Cyx" must be a list)"},
             {R"("Cyx": [["first.out", "pool.in"]])", R"("pool" is an array)"},
             {R"("Cyx": [["first[i].out", "second.in"]])", R"("first" is not an array)"},
             {R"("Cyx": [["first.out", "pool[3].in"]])", R"("pool" has no [3])"},
             {R"("Cyx": [["pair[i].out", "pool[7].in"]])", R"("pool" has no [7])"},
             {R"("Cyx": [["pair[i].out", "pool[i].in"]])", "[i] runs over 2 at one end and 3 at the other"},
             {R"("Cyx": [["pair[i].out", "pool[i+9].in"]])", "couples nothing"},
             {R"("Cyx": [["pair[i].out", "pool[i/2].in"]])", "which is not whole"},
             {R"("Cyx": [["pair[i].out", "pool[i%0].in"]])", "divides by zero"},
             {R"("Cyx": [["first.out", "pool[i+1].in"]])", "one subscript must be plain [i]"},
             {R"("select": ["secnd"])", R"(did you mean "second"?)"},
             {R"("select": ["pool[*]", "pool[1]"])", "is listed twice"},
         }) {
        check_only(mistakes_in(with_parts(rest)), cause);
    }
}

TEST_CASE("mistakes in components") {
    for (const auto& [component, cause] : Cases{
             {R"({"tpye": "delay"})", R"(did you mean "type"?)"},
             {R"({"type": "batch", "file": "x"})", "exactly one of"},
             {R"("delay")", "exactly one of"},
             {R"({"type": "queue", "capacity": 5})", R"(a type's parameters go inside "params")"},
             {R"({"type": 5})", R"("type" must be a string)"},
             {R"({"type": "delay"})", R"("time" (duration) is missing)"},
             {R"({"type": "delay", "copies": 1000})", R"(component "x[0]": "time" (duration) is missing)"},
             {R"({"type": "delay", "params": {"time": -1}})", "cannot be negative"},
             {R"({"type": "delay", "params": {"time": "nan"}})", "is not a duration"},
             {R"({"type": "delay", "params": {"time": 1e30}})", "overflows"},
             {R"({"type": "delay", "params": {"time": 1e999}})", "overflow"},
             {R"({"type": "delay", "params": {"time": {"exponental": 1}}})", R"(did you mean "exponential"?)"},
             {R"({"type": "delay", "params": {"time": {"uniform": [2, 1]}}})", "the low end first"},
             {R"({"type": "delay", "params": {"time": "${tiem}"}})", R"(unknown parameter "tiem")"},
             {R"({"type": "delay", "params": {"time": "${1 +}"}})", "cannot work out"},
             {R"({"type": "delay", "params": {"time": "${1"}})", "has no closing"},
             {R"({"type": "generator", "params": {"period": 0}})", "time would stand still"},
             {R"({"type": "generator", "params": {"period": 1, "count": -1}})", "must be a whole number from 0"},
             {R"({"type": "generator", "params": {"period": 1, "count": 1.5}})", "must be a whole number from 0"},
             {R"({"type": "queue", "params": {"order": "fifi"}})", R"(did you mean "fifo"?)"},
             {R"({"type": "router", "params": {"weights": [0, 0]}})", "their sum must be positive"},
             {R"({"type": "router", "params": {"outputs": 0}})", "from 1 to"},
             {R"({"type": "batch", "activities": {"look": {}}})", R"(unknown activity "look")"},
             {R"({"type": "batch", "copies": 0})", "at least 1"},
             {R"({"components": {"a.b": {"type": "batch"}}})", "has no dot"},
             {R"({"components": {}, "inputs": ["a", "a"]})", R"(duplicate port "a")"},
             {R"({"components": {}, "select": []})", "needs a classic run"},
         }) {
        check_only(mistakes_in(with_component(component)), cause);
    }
}

TEST_CASE("mistakes in the text") {
    for (const auto& [text, cause] : Cases{
             {"", "model:1:1: the file is empty"},
             {"{\r\n\"components\": {},\r\n}", "model:2:17: a comma cannot follow the last item"},
             {"{\"components\": {} /* open", "model:1:19: this is not JSON: invalid comment"},
             {"{\"components\": {}} x", "model:1:20: this is not JSON"},
             {"{\"description\": \"caf\xE9\"}", "ill-formed UTF-8"},
             {"\xFF\xFE{", "UTF-16"},
             {"[]", "holds one object"},
             {"{}", R"("components" is missing)"},
             {R"({"version": 2, "parts": {}})", "version 1"},
         }) {
        check_only(mistakes_in(text), cause);
    }
}

TEST_CASE("mistakes in overrides") {
    const std::string text =
        R"({"params": {"n": 1}, "components": {"wait": {"type": "delay", "params": {"time": "${n}"}}}})";
    for (const auto& [set, cause] : Cases{
             {"wait.time", "write PATH.PARAM=VALUE"},
             {"wait..time=1", "write PATH.PARAM=VALUE"},
             {"wiat.time=1", R"(did you mean "wait"?)"},
             {"wait.tme=1", R"(--set:1:6: component "wait": unknown parameter "tme"; did you mean "time"?)"},
             {"wait=1", "is a component"},
             {"n=soon", R"(--set:1:3: component "wait": "time" is wrong)"},
             {"n=[1,", "this is not JSON"},
         }) {
        check_only(mistakes_in(text, {set}), cause);
    }
}

TEST_CASE("a file past a limit is refused") {
    check_says(mistakes_in(std::string(100'000, '[')), "nest more than 4096 deep");
    check_says(mistakes_in(with_component(R"({"type": "batch", "copies": 1e12})")), "limit of 5000000 components");
    check_says(
        mistakes_in(R"({"components": {"n": {"type": "batch", "copies": 5000}}, "Cyx": [["n[*].out", "n[*].in"]]})"),
        "limit of 20000000 couplings");
    check_says(
        mistakes_in(with_component(R"({"copies": 5000, "components": {"y": {"type": "batch", "copies": 5000}}})")),
        "limit of 5000000 components");
    const auto nested = [](std::size_t depth) {
        std::string text;
        for (std::size_t level = 1; level < depth; ++level) text += R"({"components": {"x": )";
        return text + R"({"components": {}})" + std::string(2 * (depth - 1), '}');
    };
    CHECK(mistakes_in(nested(1024)) == "no error");
    check_says(mistakes_in(nested(1025)), "limit of 1024 levels");
}

TEST_CASE("a damaged file loads or is refused, and nothing else") {
    const std::string whole = written(devs::load_model("docs/examples/models/pool.json", {}, {"n=2"}).file);
    const devs::Registry registry;
    devs::Random random{1};
    int refused = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        std::string text = whole;
        const std::string_view letters = "{}[]\",:.*i$/019-e \n";
        text[random.below(text.size())] = letters[random.below(letters.size())];
        const std::string report = mistakes_in(text, {}, registry);
        refused += report != "no error";
        CHECK((report == "no error" || report.starts_with("model:")));
    }
    CHECK(refused > 500);
}

}  // namespace file_tests
