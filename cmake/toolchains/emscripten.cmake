# For scripts/web. Emscripten is on the path, and FIELDSTONE_PREFIX names the folder of the libraries.
execute_process(COMMAND em-config EMSCRIPTEN_ROOT OUTPUT_VARIABLE emscripten_root OUTPUT_STRIP_TRAILING_WHITESPACE)
set(CMAKE_FIND_ROOT_PATH "$ENV{FIELDSTONE_PREFIX}")
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")
# This Clang refuses the way in which Debian's fmt checks formats while compiling. The native build checks ours.
foreach(language C CXX)
    set(CMAKE_${language}_FLAGS_INIT "-msimd128 -fwasm-exceptions -DFMT_CONSTEVAL=")
endforeach()
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)  # linking would first build more variants of the system libraries
set(ENV{PKG_CONFIG_PATH} "$ENV{FIELDSTONE_PREFIX}/lib/pkgconfig")
