cmake_minimum_required(VERSION 3.22)
project(Fieldstone VERSION 0.1.0 LANGUAGES CXX)

option(FIELDSTONE_GRAPHICS "Build the renderer and the game, which need OpenGL and a window system" ON)
option(FIELDSTONE_TESTS "Build the tests and the benchmarks" OFF)
option(FIELDSTONE_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/Dependencies.cmake)
include(cmake/Layers.cmake)

add_subdirectory(src)
if(FIELDSTONE_TESTS)
    enable_testing()
    add_subdirectory(tests)
    add_subdirectory(bench)
endif()
