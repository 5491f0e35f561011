#include <dlfcn.h>

#include "audio/openal.h"
#include "base/system.h"

namespace fieldstone::audio {
namespace {

// ALSA gives the signature. NOLINTNEXTLINE(modernize-avoid-variadic-functions)
void ignore_message(const char* /*file*/, int /*line*/, const char* /*function*/, int /*error*/, const char* /*format*/,
                    ...) {}

/// ALSA prints a dozen lines on a computer with no sound card, unless it is given a function for its messages.
void silence_alsa() {
    void* const alsa = dlopen("libasound.so.2", RTLD_LAZY);
    if (void* const set_handler = alsa != nullptr ? dlsym(alsa, "snd_lib_error_set_handler") : nullptr) {
        reinterpret_cast<int (*)(decltype(&ignore_message))>(set_handler)(ignore_message);
    }
}

void* load_openal() {
    if (environment("ALSOFT_LOGLEVEL") == "0") {
        silence_alsa();
    }
    for (const char* name :
         {"libopenal.so.1", "libopenal.1.dylib", "/opt/homebrew/opt/openal-soft/lib/libopenal.1.dylib",
          "/usr/local/opt/openal-soft/lib/libopenal.1.dylib"}) {
        if (void* const library = dlopen(name, RTLD_LAZY)) {
            return library;
        }
    }
    return nullptr;
}

}  // namespace

void* find_in_openal(const char* name) {
    static void* const library = load_openal();
    return library != nullptr ? dlsym(library, name) : nullptr;
}

}  // namespace fieldstone::audio
