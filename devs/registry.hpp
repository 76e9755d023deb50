#pragma once

#include <devs/model.hpp>
#include <devs/params.hpp>

#include <array>
#include <map>

namespace devs {

class Registry;

/// The message types that the loader has found for a generic component's open ports.
using CarriedForms = std::array<std::shared_ptr<const MessageForm>, 2>;

/// What a model file's "type" names.
struct ComponentType {
    std::string name;
    std::string description;
    /// Only a generic type reads `CarriedForms`.
    std::function<std::unique_ptr<Model>(Params&, const CarriedForms&)> make;
    /// Set for a generic type: which element of `CarriedForms` a port has, or nothing if the port's type is fixed.
    std::optional<std::size_t> (*open_port)(const Port&) = nullptr;
    /// A user's type may take the name of a standard one.
    bool standard = false;
    /// Parameters that may give the name of a JSON file in place of its content. It is found as an included model is,
    /// or from the working folder if --set names it.
    std::vector<std::string> file_parameters;
};

struct PortInfo {
    std::string name;
    Direction direction;
    std::string type;  ///< "any" for an open port.
};

/// A component type as `rtdevs types` lists it.
struct TypeInfo {
    std::string name;
    std::string description;
    std::vector<PortInfo> ports;
    std::vector<ParameterInfo> parameters;
    std::vector<std::string> activities;
    /// Why the ports are unknown, if the type cannot be built from its defaults and stand-ins.
    std::string failure;
};

/// The names that model files use. It starts with the standard types and with the messages "bool", "int", "int64",
/// "double", "string" and "json". Once it is filled, any number of threads may read it.
class Registry {
public:
    /// Runs while a file loads, if the file has the section. It reports mistakes through `section`, and asks for every
    /// key that it allows. The model is the one that the loader returns; `complete` is false if mistakes elsewhere
    /// have left components out of it.
    using SectionCheck = std::function<void(Params& section, Coupled& model, const Registry&, bool complete)>;

    Registry();

    /// `M` is constructed from a `Params&` if it can be, and otherwise by default.
    template <class M>
    Registry& add(std::string name, std::string description = {}) {
        const auto make = [](Params& params) {
            if constexpr (std::is_constructible_v<M, Params&>) {
                return new M(params);
            } else {
                return new M;
            }
        };
        return add_type({std::move(name), std::move(description),
                         [make](Params& params, const CarriedForms&) { return std::unique_ptr<Model>{make(params)}; }});
    }
    /// `factory` takes a `Params&` and returns a `std::unique_ptr` to a model. Several threads may call it at once.
    Registry& add(std::string name, std::function<std::unique_ptr<Model>(Params&)> factory,
                  std::string description = {});
    Registry& add_type(ComponentType type);

    /// Names a message type. Where <devs/json.hpp> is included, its `to_json` and `from_json` become its JSON codec.
    /// Registering it again under the same name only gives access to its codecs.
    template <class T>
    MessageCodecs<T> message(std::string name) {
        const bool known = form(message_type<T>) != nullptr;
        MessageCodecs<T> codecs{add_form(detail::plain_form<T>(std::move(name)))};
        if constexpr (requires { add_json_codecs(codecs); }) {
            if (!known) add_json_codecs(codecs);
        }
        return codecs;
    }

    /// A model file that is built into the program. "file" finds it if no file of that name lies beside the includer.
    Registry& embed(std::string name, std::string text);
    /// Allows a further key at the top of a model file.
    Registry& section(std::string name, SectionCheck check);

    /// Null if the type is not registered. A form lives as long as the registry.
    const MessageForm* form(const MessageType& type) const;
    std::shared_ptr<const MessageForm> shared_form(const MessageType& type) const;
    /// The port's form. Throws `ModelError` if it lacks the codec, naming the port and `user`, such as "--input".
    const MessageForm& require(const Port& port, Codec codec, std::string_view user) const;
    /// The registered name, or else the C++ name.
    std::string name_of(const MessageType& type) const;
    /// In the order of their registration.
    std::vector<const MessageForm*> forms() const;

    const std::map<std::string, ComponentType, std::less<>>& types() const { return types_; }
    /// Builds one model of the type, from defaults and stand-ins, to learn its ports and parameters.
    TypeInfo describe(const ComponentType& type) const;
    const std::map<std::string, std::string, std::less<>>& embedded() const { return embedded_; }
    const std::vector<std::pair<std::string, SectionCheck>>& sections() const { return sections_; }

private:
    MessageForm& add_form(MessageForm form);

    std::map<std::string, ComponentType, std::less<>> types_;
    std::vector<std::shared_ptr<MessageForm>> forms_;
    std::map<std::string, std::string, std::less<>> embedded_;
    std::vector<std::pair<std::string, SectionCheck>> sections_;
};

}  // namespace devs
