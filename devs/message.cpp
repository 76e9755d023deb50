#include <devs/message.hpp>

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

namespace devs {

std::string MessageType::name() const {
    if (id == typeid(std::string)) return "std::string";
    const std::unique_ptr<char, void (*)(void*)> readable{abi::__cxa_demangle(id.name(), nullptr, nullptr, nullptr),
                                                          std::free};
    return readable ? readable.get() : id.name();
}

}  // namespace devs
