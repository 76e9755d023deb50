#pragma once

// The checks of a model file that need only its text: which keys an object has, and what kind of value each holds.

#include <devs/file/problems.hpp>
#include <devs/registry.hpp>

namespace devs::detail {

enum class ComponentForm { registered, included, written_inline, wrong };

/// Reports unknown keys, and keys that belong to another form.
ComponentForm check_component_keys(const Node& component, Problems& problems);
/// The same for the top of a file, whose version it also checks. False if the file cannot be read on.
bool check_file_keys(const Node& root, const Registry& registry, Problems& problems);

/// Reports a value of another kind.
bool expect_kind(const Node& value, Node::Kind kind, std::string_view key, Problems& problems);
/// Reports a name that a coupling could not refer to.
bool check_name(const Node& name, std::string_view what, Problems& problems);

}  // namespace devs::detail
