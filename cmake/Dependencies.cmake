# No library is part of the project. scripts/lib/setup.sh names Debian's packages, and environment.yml conda-forge's.
include("${CMAKE_CURRENT_LIST_DIR}/Libraries.cmake")
fieldstone_find_for_core(REQUIRED)
if(NOT EMSCRIPTEN)
    fieldstone_find_for_net(REQUIRED)
    find_path(FIELDSTONE_ASIO_INCLUDE asio.hpp REQUIRED)
    if(FIELDSTONE_GRAPHICS)
        fieldstone_find_for_render(REQUIRED)
    endif()
endif()

# These, and Asio, are only headers, so what is built from them does not need them.
# utfcpp's versions and packagers differ on the name of its CMake target, and on the folder of its headers.
find_path(FIELDSTONE_UTFCPP_INCLUDE utf8/checked.h PATH_SUFFIXES utf8cpp REQUIRED)
find_package(nlohmann_json REQUIRED)
if(FIELDSTONE_PROGRAM)
    find_package(CLI11 REQUIRED)
endif()

if(FIELDSTONE_PROGRAM AND FIELDSTONE_GRAPHICS)
    find_package(glfw3 3.3 REQUIRED)
    find_package(imgui CONFIG QUIET)
    if(NOT TARGET imgui::imgui)
        pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)
        pkg_get_variable(imgui_folder imgui includedir)
        target_include_directories(PkgConfig::imgui INTERFACE "${imgui_folder}/backends")
        add_library(imgui::imgui ALIAS PkgConfig::imgui)
    endif()

    # The program loads OpenAL Soft when it wants sound, so nothing links to it. On Windows it lies beside the program.
    find_path(FIELDSTONE_OPENAL_INCLUDE AL/alext.h REQUIRED)
    if(WIN32)
        find_file(FIELDSTONE_OPENAL_DLL OpenAL32.dll REQUIRED HINTS "${FIELDSTONE_OPENAL_INCLUDE}/../bin" NO_CMAKE_FIND_ROOT_PATH)
    endif()

    # These are compiled into the program. Any TrueType or OpenType file can be named in their place.
    find_file(FIELDSTONE_TEXT_FONT NAMES Inter-Medium.otf Inter-Medium.ttf REQUIRED
        HINTS ENV FIELDSTONE_FONTS
        PATH_SUFFIXES share/fonts/opentype/inter share/fonts/truetype/inter share/fonts/rsms-inter-fonts fonts)
    find_file(FIELDSTONE_CODE_FONT NAMES JetBrainsMono-Regular.ttf JetBrainsMono-Regular.otf SourceCodePro-Regular.ttf
        REQUIRED HINTS ENV FIELDSTONE_FONTS
        PATH_SUFFIXES share/fonts/truetype/jetbrains-mono share/fonts/jetbrains-mono-fonts share/fonts/TTF fonts)
endif()

if(FIELDSTONE_TESTS)
    find_package(GTest REQUIRED)
endif()
# Most tests start the program, in ways that are Linux's.
if(FIELDSTONE_TESTS AND FIELDSTONE_PROGRAM AND CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_CROSSCOMPILING)
    set(FIELDSTONE_ALL_TESTS ON)
    pkg_check_modules(stb IMPORTED_TARGET stb)  # a peer in the benchmarks
    find_package(benchmark REQUIRED)
endif()

find_program(FIELDSTONE_CCACHE ccache)
if(FIELDSTONE_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${FIELDSTONE_CCACHE}")
endif()
