#pragma once

#include <devs/port.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace devs {

namespace detail {

/// The stage of a coupling that applies its function.
class Translator : public Port {
public:
    virtual ~Translator() = default;
    virtual std::optional<Slot> translate(Slot message) = 0;

protected:
    Translator(Model& owner, const MessageType& result) : Port{&owner, Role::translator, result} {}

private:
    friend Coupled;
    std::size_t index_ = 0;  // Among the owner's translators.
};

template <class From, class To, class Function>
class TranslatorOf final : public Translator {
public:
    TranslatorOf(Model& owner, Function function)
        : Translator{owner, message_type<To>}, function_{std::move(function)} {}

    std::optional<Slot> translate(Slot message) override {
        auto result = function_(message.as<From>());
        if constexpr (std::is_same_v<decltype(result), std::optional<To>>) {
            return result ? std::optional{store<To>(std::move(*result))} : std::nullopt;
        } else {
            return store<To>(std::move(result));
        }
    }

private:
    Function function_;
};

template <class T>
T carried_by(const In<T>&);
template <class T>
T carried_by(const Out<T>&);
template <class P>
using Carried = decltype(carried_by(std::declval<P&>()));

}  // namespace detail

struct Coupling {
    Port* from;
    Port* to;
    bool translated;
};

/// A coupled DEVS model. It owns its components. Use it as it is, or derive from it and build in the constructor.
class Coupled : public Model {
public:
    /// Picks one of the imminent components, which come in the order of their declaration.
    using Select = std::function<const Model*(std::span<const Model* const> imminent)>;

    Coupled();
    ~Coupled() override;

    /// Builds a component from `args`. Its name is not empty, has no dot and is unique among its siblings.
    template <class M, class... Args>
    M& add(std::string name, Args&&... args) {  // NOLINT(performance-unnecessary-value-param): it is moved
        return static_cast<M&>(adopt(std::move(name), std::make_unique<M>(std::forward<Args>(args)...)));
    }
    Model& adopt(std::string name, std::unique_ptr<Model> component);

    /// For ports that are not members of a derived class.
    template <class T>
    In<T>& add_input(std::string_view name) {
        return own<In<T>>(name);
    }
    template <class T>
    Out<T>& add_output(std::string_view name) {
        return own<Out<T>>(name);
    }
    Port& add_port(std::string_view name, Direction direction, const MessageType& type);

    /// Adds a coupling to Cxx, Cyx or Cyy, whichever its two ends call for.
    template <class From, class To>
    void couple(From& from, To& to) {
        if constexpr (!std::is_same_v<From, Port> && !std::is_same_v<To, Port>) {
            static_assert(std::is_same_v<detail::Carried<From>, detail::Carried<To>>,
                          "these ports carry unlike types: pass a translation function as the third argument");
        }
        link(from, to, nullptr);
    }
    /// With a function that turns each message into the receiver's type, or into an empty optional to drop it.
    template <class From, class To, class Function>
    void couple(From& from, To& to, Function translate) {
        using Stage = detail::TranslatorOf<detail::Carried<From>, detail::Carried<To>, Function>;
        link(from, to, std::make_unique<Stage>(*this, std::move(translate)));
    }

    /// Select for classic runs: the listed components go first, and the rest follow as declared.
    /// Either form on the top model makes the run classic.
    void set_priority(std::vector<std::string> names);
    void set_select(Select select);
    const std::optional<std::vector<std::string>>& priority() const { return priority_; }
    bool has_select() const { return priority_ || select_; }

    /// In the order of their declaration.
    std::vector<Model*> components() const;
    /// The model at a path below this one, such as "line.wait", or null.
    Model* find(std::string_view path) const;
    /// By sender, this model's inputs first, and then in the order of their declaration.
    std::vector<Coupling> couplings() const;

private:
    friend Coordinator;
    friend Dynamic;
    friend Model;
    friend RootCoordinator;
    friend detail::Assembly;
    friend detail::Router;

    class NameIndex;

    explicit Coupled(Kind kind);

    template <class P>
    P& own(std::string_view name) {
        return static_cast<P&>(*own_ports_.emplace_back(std::make_shared<P>(*this, name)));
    }
    void link(Port& from, Port& to, std::unique_ptr<detail::Translator> translator);
    void check_coupling(const Port& from, const Port& to, bool translated) const;
    void check_changeable() const;
    Model* component(std::string_view name) const;
    std::unique_ptr<Model> release(Model& component);
    void destroy(detail::Translator& translator);
    bool chooses_at_run_time() const { return select_ || (priority_ && kind_ == Kind::dynamic); }
    const Model& choose(std::span<const Model* const> imminent) const;

    std::unique_ptr<Coordinator> coordinator_;        // Null while the model is merged into its parent.
    std::vector<std::unique_ptr<Model>> components_;  // Null where one was removed.
    std::size_t removed_count_ = 0;
    std::unique_ptr<NameIndex> names_;
    std::vector<std::shared_ptr<Port>> own_ports_;
    std::vector<std::unique_ptr<detail::Translator>> translators_;
    std::optional<std::vector<std::string>> priority_;
    Select select_;
};

}  // namespace devs
