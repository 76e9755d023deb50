#include "runs.hpp"

#include <tests/support/scratch.hpp>

namespace file_tests {
namespace {

const char* const line_file = R"({"params": {"time": "1s"}, "inputs": ["in"], "outputs": ["out"],
    "components": {"wait": {"type": "delay", "params": {"time": "${time}"}}},
    "Cxx": [["in", "wait.in"]], "Cyy": [["wait.out", "out"]]})";

const char* const nested_file = R"({
  "$schema": "model.schema.json", "version": 1,
  "params": {"n": 2},
  "inputs": ["extra"], "outputs": ["done"],  // a comment
  "components": {
    "source": {"type": "generator", "params": {"period": "100 ms", "count": "${n}"}},
    "line": {"file": "parts/line.json", "params": {"time": "${n * 1.5}"}},
    "last": {
      "inputs": ["in"], "outputs": ["out"], /* another */
      "components": {"wait": {"type": "delay", "params": {"time": 0.25}}},
      "Cxx": [["in", "wait.in"]], "Cyy": [["wait.out", "out"]]
    }
  },
  "Cxx": [["extra", "line.in"]],
  "Cyx": [["source.out", "line.in"], ["line.out", "last.in"]],
  "Cyy": [["last.out", "done"]]
})";

devs::LoadedModel load_nested(const Sets& sets = {}, const std::string& text = nested_file) {
    const Scratch folder;
    folder.write("parts/line.json", line_file);
    return devs::load_model(folder.write("top.json", text), {}, sets);
}

std::string couplings_of(const std::string& components, const std::string& couplings) {
    const auto loaded =
        devs::load_model_text("{\"components\": {" + components + "}, \"Cyx\": [" + couplings + "]}", {});
    std::string text;
    for (const devs::Coupling& coupling : loaded.model->couplings())
        text += coupling.from->path() + '>' + coupling.to->owner().name() + ' ';
    return text;
}

}  // namespace

TEST_CASE("a nested model with an included file runs, after its files are gone") {
    const devs::LoadedModel loaded = load_nested();
    CHECK(outputs_of(loaded) == "3.25 done 1;3.35 done 2;");
    CHECK(outputs_of(*loaded.file.build(), loaded.file.registry()) == "3.25 done 1;3.35 done 2;");
    CHECK(loaded.file.type_of(*loaded.model->find("line.wait")) == "delay");
    CHECK(loaded.file.type_of(*loaded.model->find("line")).empty());
}

TEST_CASE("the manual's models give what it says") {
    CHECK(outputs_of(devs::load_model("docs/examples/models/factory.json", {})) ==
          "4.5 shipped [1];7.5 shipped [2];10.5 shipped [3];");
    const devs::LoadedModel ring = devs::load_model("docs/examples/models/ring.json", {}, {"n=10"});
    devs::RootCoordinator root{*ring.model};
    std::vector<devs::Time> laps;
    root.on_output([&](const devs::Port& /*port*/, devs::Slot /*message*/) { laps.push_back(root.now()); });
    root.run_until(30s);
    CHECK(laps == std::vector{devs::Time{15s}, devs::Time{30s}});
}

TEST_CASE("overrides reach the file's, an included file's and a component's parameters") {
    CHECK(outputs_of(load_nested({"n=1"})) == "1.75 done 1;");
    CHECK(outputs_of(load_nested({"n=1", "line.time=2min"})) == "120.25 done 1;");
    CHECK(outputs_of(load_nested({"n=1", "line.wait.time=0", "source.start=5", "source.start=7"})) == "7.25 done 1;");
    CHECK(outputs_of(load_nested({"n=1", "line.wait.time.uniform=[2, 2]"})) == "2.25 done 1;");
    CHECK(outputs_of(load_nested({"n=1", "source.value=/dev/tty1"})) == "1.75 done \"/dev/tty1\";");
}

TEST_CASE("a file as people save it loads as the clean one does") {
    std::string saved = "\xEF\xBB\xBF\r\n";
    for (const char c : std::string{nested_file}) saved += c == '\n' ? "\r\n\t\r\n" : std::string{c};
    CHECK(load_nested({}, saved).file.fingerprint() == load_nested().file.fingerprint());
    CHECK(run_text(R"({"params": {"počet": 1}, "outputs": ["出"], "Cyy": [["zdroj \u017e.out", "出"]],
        "components": {"zdroj ž": {"type": "generator", "params": {"period": 1, "count": "${počet + 1}"}}}})") ==
          "0 出 1;1 出 2;");
}

TEST_CASE("a written model loads as the same model") {
    for (const auto& loaded : {load_nested({"source.value=\"cost: ${x} $${y}\""}),
                               devs::load_model("docs/examples/models/pool.json", {}, {"n=20", "jobs=100"})}) {
        const devs::LoadedModel again = devs::load_model_text(written(loaded.file), {});
        CHECK(written(again.file) == written(loaded.file));
        CHECK(again.file.fingerprint() == loaded.file.fingerprint());
        CHECK(outputs_of(again) == outputs_of(loaded));
    }
}

TEST_CASE("the fingerprint follows the effective model") {
    CHECK(load_nested({"n=2"}).file.fingerprint() == load_nested().file.fingerprint());
    CHECK(load_nested({"line.time=4"}).file.fingerprint() != load_nested().file.fingerprint());
}

TEST_CASE("patterns couple rings, chains, trees and all pairs") {
    const auto nodes = [](int copies) { return R"("n": {"type": "batch", "copies": )" + std::to_string(copies) + "}"; };
    CHECK(couplings_of(nodes(3), R"(["n[i].out", "n[(i + 1) % copies].in"])") ==
          "n[0].out>n[1] n[1].out>n[2] n[2].out>n[0] ");
    CHECK(couplings_of(nodes(3), R"(["n[i].out", "n[(i - 1) % copies].in"])") ==
          "n[0].out>n[2] n[1].out>n[0] n[2].out>n[1] ");
    CHECK(couplings_of(nodes(3), R"(["n[i].out", "n[i+1].in"])") == "n[0].out>n[1] n[1].out>n[2] ");
    CHECK(couplings_of(nodes(4), R"(["n[(i-1)//2].out", "n[i].in"])") == "n[0].out>n[1] n[0].out>n[2] n[1].out>n[3] ");
    CHECK(couplings_of(nodes(2), R"(["n[*].out", "n[*].in"])") == "n[0].out>n[1] n[1].out>n[0] ");
    CHECK(couplings_of(nodes(3), R"(["n[copies-1].out", "n[0].in"])") == "n[2].out>n[0] ");
    CHECK(couplings_of(nodes(2) + R"(, "r": {"type": "router", "params": {"outputs": 2}})",
                       R"(["r.out[i]", "n[i].in"])") == "r.out[0]>n[0] r.out[1]>n[1] ");
}

TEST_CASE("each copy knows its number, and overrides reach one copy or all") {
    const std::string grid = R"({"outputs": ["o"], "Cyy": [["row[*].o", "o"]], "components": {
        "row": {"copies": 2, "index": "r", "outputs": ["o"], "Cyy": [["cell[*].out", "o"]], "components": {
            "cell": {"copies": 2, "type": "generator", "params": {"period": 1, "count": 1, "start": "${i * 0.1}", "value": "${r}/${i}"}}}}}})";
    CHECK(run_text(grid) == R"(0 o "0/0";0 o "1/0";0.1 o "0/1";0.1 o "1/1";)");
    CHECK(run_text(grid, {"row.cell[*].count=0", "row[1].cell[0].count=1"}) == R"(0 o "1/0";)");
    check_says(mistakes_in(grid, {"row[2].cell.count=0"}), R"("row" has no such copy)");
}

TEST_CASE("select makes the run classic, with that priority") {
    const auto with = [](const std::string& select) {
        return run_text(R"({"outputs": ["o"], "Cyy": [["a.out", "o"], ["b[*].out", "o"]], "components": {
            "a": {"type": "generator", "params": {"period": 1, "count": 1, "value": "a"}},
            "b": {"copies": 2, "type": "generator", "params": {"period": 1, "count": 1, "value": "${i}"}}})" +
                        select + "}");
    };
    CHECK(with("") == R"(0 o "a";0 o 0;0 o 1;)");
    CHECK(with(R"(, "select": ["b"])") == R"(0 o 0;0 o 1;0 o "a";)");
    CHECK(with(R"(, "select": ["b[1]"])") == R"(0 o 1;0 o "a";0 o 0;)");
}

TEST_CASE("a file beside the includer comes before a built-in one") {
    devs::Registry registry;
    registry.embed("top.json", nested_file).embed("parts/line.json", line_file);
    CHECK(outputs_of(devs::load_model("top.json", registry, {"n=1"})) == "1.75 done 1;");
    const Scratch folder;
    const std::string top = folder.write("top.json", nested_file);
    CHECK(outputs_of(devs::load_model(top, registry, {"n=1"})) == "1.75 done 1;");
    folder.write("parts/line.json",
                 R"({"params": {"time": 0}, "inputs": ["in"], "outputs": ["out"], "components": {}})");
    CHECK(outputs_of(devs::load_model(top, registry)).empty());
}

TEST_CASE("includes that are missing, wrong or circular are reported") {
    const Scratch folder;
    const auto including = [&](const std::string& name) {
        const std::string top = folder.write("a.json", R"({"components": {"x": {"file": ")" + name + R"("}}})");
        return error_of([&] { devs::load_model(top, {}); });
    };
    folder.write("parts/back.json", R"({"components": {"y": {"file": "../a.json"}}})");
    folder.write("parts/broken.json", "{\n\n  \"components\" {}}");
    check_says(including("parts/back.json"), "back.json:1:31: the files include one another");
    check_says(including("parts/bakc.json"), R"(there is no such file; did you mean "back.json"?)");
    check_says(including("parts/broken.json"), "broken.json:3:16: this is not JSON");
    check_says(including("parts"), "it is not a regular file");
    check_says(error_of([] { devs::load_model("docs", {}); }), R"(cannot read "docs")");
    check_says(error_of([] { devs::load_model("absent.json", {}); }), "No such file");
    check_says(error_of([] { load_nested({"line.tiem=1"}); }),
               R"(--set:1:6: unknown component or parameter "tiem"; did you mean "time"?)");
}

}  // namespace file_tests
