#pragma once

#include <string>

#include "fieldstone/error.h"

namespace fieldstone::testing {

/// The message of the `Error` that a function throws, or "no error".
template <typename Function>
std::string error_of(Function function) {
    try {
        static_cast<void>(function());
    } catch (const Error& error) {
        return error.what();
    }
    return "no error";
}

inline std::string repeated(std::string_view text, int times) {
    std::string result;
    for (int i = 0; i < times; ++i) {
        result += text;
    }
    return result;
}

}  // namespace fieldstone::testing
