// On a laptop with two graphics devices, the drivers give the fast one to a program that exports these.

#include <cstdint>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
__declspec(dllexport) std::uint32_t NvOptimusEnablement = 1;
__declspec(dllexport) std::uint32_t AmdPowerXpressRequestHighPerformance = 1;
}
// NOLINTEND(readability-identifier-naming)
