# Every library comes from the system; scripts/lib/setup.sh names the Debian packages.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(glm REQUIRED)
find_package(fmt REQUIRED)
find_package(spdlog REQUIRED)
find_package(hwy REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(SQLite3 3.31 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PNG 1.6 REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)
find_package(OpenSSL 3.0 REQUIRED)
find_path(FIELDSTONE_ASIO_INCLUDE asio.hpp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

if(FIELDSTONE_GRAPHICS)
    find_package(glfw3 3.3 REQUIRED)
    pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)
    pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

    # These are compiled into the program. Any TrueType or OpenType file can be named in their place.
    find_file(FIELDSTONE_TEXT_FONT NAMES Inter-Medium.otf Inter-Medium.ttf REQUIRED
        PATH_SUFFIXES share/fonts/opentype/inter share/fonts/truetype/inter share/fonts/rsms-inter-fonts)
    find_file(FIELDSTONE_CODE_FONT NAMES JetBrainsMono-Regular.ttf JetBrainsMono-Regular.otf REQUIRED
        PATH_SUFFIXES share/fonts/truetype/jetbrains-mono share/fonts/jetbrains-mono-fonts share/fonts/TTF)
endif()

if(FIELDSTONE_TESTS)
    find_package(GTest REQUIRED)
    pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
    find_package(benchmark REQUIRED)
endif()

find_program(FIELDSTONE_CCACHE ccache)
if(FIELDSTONE_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${FIELDSTONE_CCACHE}")
endif()
