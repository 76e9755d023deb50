#pragma once

#include <devs/file/blueprint.hpp>
#include <devs/file/reading.hpp>

namespace devs::detail {

/// Makes models from a blueprint.
class Builder {
public:
    /// With `problems` it notes mistakes and goes on; without, it throws.
    Builder(std::shared_ptr<const Blueprint> blueprint, Problems* problems);
    Builder(const Builder&) = delete;
    Builder& operator=(const Builder&) = delete;
    ~Builder();

    /// A part that has a type. Null after a mistake that leaves no model.
    std::unique_ptr<Model> make(const Group& group, const Part& part);

    using Supplier = std::function<std::unique_ptr<Model>(const Group&, const Part&)>;
    /// The group with all that is in it. It leaves out the parts that `supply` has no model for, and those
    /// of its own that are not `wanted`.
    static std::unique_ptr<Coupled> assemble(const Group& group, const Supplier& supply,
                                             const std::function<bool(std::string_view name)>& wanted = {});

    /// Runs a user's or a higher layer's code on an object, and turns what it throws into a problem at `place`.
    void read(const Node& object, std::string prefix, const Node& place, const std::function<void(Params&)>& reader);

private:
    void configure_activities(Model& model, const Node& activities);

    std::shared_ptr<ReadingContext> context_;
    const Group* group_ = nullptr;  // With `part_`, the subject of a message.
    const Part* part_ = nullptr;
};

}  // namespace devs::detail
