#pragma once

#include <devs/error.hpp>
#include <devs/json_text.hpp>
#include <devs/model_file.hpp>
#include <devs/root_coordinator.hpp>

#include <doctest/doctest.h>

#include <sstream>

namespace file_tests {

using namespace std::chrono_literals;
using Sets = std::vector<std::string>;

/// Each output as "TIME PORT VALUE;".
inline std::string outputs_of(devs::Coupled& model, const devs::Registry& registry, devs::Options options = {}) {
    devs::RootCoordinator root{model, std::move(options)};
    std::string text;
    root.on_output([&](const devs::Port& port, devs::Slot message) {
        text += devs::format_seconds(root.now()) + ' ' + port.name() + ' ';
        registry.require(port, devs::Codec::to_json, "the test").append_json(message, text);
        text += ';';
    });
    root.run();
    return text;
}

inline std::string outputs_of(const devs::LoadedModel& loaded) {
    return outputs_of(*loaded.model, loaded.file.registry());
}

inline std::string run_text(const std::string& text, const Sets& sets = {}, const devs::Registry& registry = {}) {
    return outputs_of(devs::load_model_text(text, registry, sets));
}

template <class Action>
std::string error_of(Action action) {
    try {
        action();
    } catch (const devs::ModelError& error) {
        return error.what();
    }
    return "no error";
}

inline std::string mistakes_in(const std::string& text, const Sets& sets = {}, const devs::Registry& registry = {}) {
    return error_of([&] { devs::load_model_text(text, registry, sets); });
}

inline std::string written(const devs::ModelFile& file) {
    std::ostringstream out;
    file.write(out);
    return out.str();
}

inline void check_says(const std::string& message, const std::string& part) {
    INFO(message);
    INFO(part);
    CHECK(message.find(part) != std::string::npos);
}

}  // namespace file_tests
