#pragma once

#include <stdexcept>

namespace devs {

class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A model, a file or a call is wrong. The programs exit with 2.
class ModelError : public Error {
public:
    using Error::Error;
};

/// A run has failed; the text names the model and the simulated time. The programs exit with 1.
/// If a model threw, `std::rethrow_if_nested` gives the original exception.
class RunError : public Error {
public:
    using Error::Error;
};

}  // namespace devs
