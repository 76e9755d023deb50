#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace devs {

class Model;

/// Whether `pattern` names the model or port at `path`, or a model around it. `*` stands for any part of one name,
/// and an array's name for each of its copies.
bool path_matches(std::string_view pattern, std::string_view path);

/// For a path that names nothing: "; did you mean ...?", about its first name that is wrong.
std::string advice_on_path(const Model& top, std::string_view path);

/// Whether any pattern matches that port of that model, or the model if `port` is empty. No patterns let all pass.
bool passes_filter(const std::vector<std::string>& patterns, std::string_view model, std::string_view port = {});

}  // namespace devs
