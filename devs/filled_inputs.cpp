#include <devs/engine/router.hpp>
#include <devs/filled_inputs.hpp>

namespace devs::detail {

const Port* first_filled_input(const Atomic& model) { return Router::first_filled(model); }

const Port* next_filled_input(const Port& input) { return Router::next_filled(input); }

}  // namespace devs::detail
