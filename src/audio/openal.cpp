#include "audio/openal.h"

#include <fmt/format.h>

#include "fieldstone/error.h"

namespace fieldstone::audio {

OpenAl::Function::Function(const char* name) : address_(find_in_openal(name)) {
    if (address_ == nullptr) {
        throw Error(fmt::format("OpenAL Soft is not installed, or it lacks {}", name));
    }
}

}  // namespace fieldstone::audio
