#include <bench/catalogue.hpp>

#include <fmt/core.h>

int main(int argc, char** argv) try {
    bench::Settings settings;
    std::string words;
    for (int i = 1; i < argc; ++i) {
        const std::string word = argv[i];
        settings.keep_hierarchy |= word == "--keep-hierarchy";
        settings.classic |= word == "--classic";
        settings.realtime |= word == "--realtime";
        if (word == "--repeats" && i + 1 < argc) {
            settings.repeats = std::stoi(argv[++i]);
        } else if (!word.starts_with("--")) {
            words += (words.empty() ? "" : " ") + word;
        }
    }
    const bench::Row row = bench::Request{words, settings}.measure();
    fmt::print("{{\"name\":\"{}\"", row.name);
    for (const bench::Figure& figure : row.figures) fmt::print(",\"{}\":{:.12g}", figure.key, figure.value);
    fmt::print("}}\n");
} catch (const std::exception& error) {
    fmt::print(stderr, "rtdevs-bench: {}\n", error.what());
    return 1;
}
