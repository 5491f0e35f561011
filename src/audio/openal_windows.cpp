#include <windows.h>

#include "audio/openal.h"

namespace fieldstone::audio {

void* find_in_openal(const char* name) {
    static auto* const library = LoadLibraryExW(L"OpenAL32.dll", nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    return library != nullptr ? reinterpret_cast<void*>(GetProcAddress(library, name)) : nullptr;
}

}  // namespace fieldstone::audio
