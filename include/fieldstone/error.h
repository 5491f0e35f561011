#pragma once

#include <stdexcept>

namespace fieldstone {

/// What the library throws for bad input or a missing resource. `what()` is written for the user: it names the
/// thing, the place and, where there is one, the cure. The object that was called stays as it was.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace fieldstone
