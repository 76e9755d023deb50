#pragma once

#include <exception>
#include <string>

namespace rt {

/// `error` is not null.
inline std::string text_of_error(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::exception& thrown) {
        return thrown.what();
    } catch (...) {
        return "an exception that is not a std::exception";
    }
}

}  // namespace rt
