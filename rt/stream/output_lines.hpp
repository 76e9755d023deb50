#pragma once

#include <devs/registry.hpp>

#include <unordered_map>

namespace rt {

/// Writes the top model's outputs as lines such as {"t":0.35,"port":"done","value":1}.
class OutputLines {
public:
    /// What becomes of an output whose type has no JSON codec.
    enum class WithoutCodec : std::uint8_t { refuse, leave_out };

    /// The registry outlives this. Throws `devs::ModelError` for a port that it refuses.
    OutputLines(const devs::Model& top, const devs::Registry& registry, WithoutCodec without = WithoutCodec::refuse);

    /// If the codec throws, the error names the port and the time, and `text` is as it was.
    void append(std::string& text, devs::Time time, const devs::Port& port, devs::Slot message) const;

private:
    struct Printed {
        const devs::MessageForm* form;
        std::string between;  // What stands between the time and the value.
    };

    std::unordered_map<const devs::Port*, Printed> ports_;
};

}  // namespace rt
