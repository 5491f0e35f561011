#include <cstdint>

#include "fieldstone/error.h"
#include "fuzzer.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        fieldstone::fuzz::feed({reinterpret_cast<const char*>(data), size});
    } catch (const fieldstone::Error& error) {
        fieldstone::fuzz::require(*error.what() != '\0', "an error names its cause");
    }
    return 0;
}
