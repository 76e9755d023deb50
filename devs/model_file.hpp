#pragma once

#include <devs/coupled.hpp>
#include <devs/registry.hpp>

#include <iosfwd>

namespace devs {

namespace detail {
struct Blueprint;
}  // namespace detail

/// A model file that has been read and checked, with its includes, parameters and overrides applied. Copies are cheap
/// and need neither the files nor the registry. Any number of threads may use one at once.
class ModelFile {
public:
    /// Builds a further instance, without parsing or checking again.
    std::unique_ptr<Coupled> build() const;
    /// The same with only some of the top-level components, and the couplings that stay whole.
    std::unique_ptr<Coupled> build_only(const std::function<bool(std::string_view component)>& wanted) const;

    /// The path, as it was given.
    const std::string& name() const;
    /// The names of all the texts that it was read from: its own path, and those of the files that it includes.
    std::vector<std::string> sources() const;
    /// A copy of the one that the file was loaded with.
    const Registry& registry() const;

    bool has_section(std::string_view name) const;
    /// Empty if the file has no such section. Its mistakes throw.
    Params section(std::string_view name) const;

    /// The "type" of a component of any instance. Empty for a coupled model that the file describes, and for what is
    /// inside a registered type.
    std::string_view type_of(const Model& component) const;

    /// Writes one file that needs no other, and loads as the same model.
    void write(std::ostream& out) const;
    /// 16 hex digits that depend on the components, parameters, couplings and their order, and not on layout,
    /// comments, the split into files, or any section but those named.
    std::string fingerprint(const std::vector<std::string>& sections = {}) const;

    explicit ModelFile(std::shared_ptr<const detail::Blueprint> blueprint) : blueprint_{std::move(blueprint)} {}

private:
    std::shared_ptr<const detail::Blueprint> blueprint_;
};

struct LoadedModel {
    ModelFile file;
    std::unique_ptr<Coupled> model;
};

/// Throws one `ModelError` that lists all of the mistakes. Each override is "PATH.PARAM=VALUE", as after --set.
/// The path may also name an embedded file.
LoadedModel load_model(const std::string& path, const Registry& registry,
                       const std::vector<std::string>& overrides = {});
/// As if `text` were in the file `name`.
LoadedModel load_model_text(std::string text, const Registry& registry, const std::vector<std::string>& overrides = {},
                            const std::string& name = "model");

/// The JSON Schema of model files, for editors.
std::string_view model_schema();

}  // namespace devs
