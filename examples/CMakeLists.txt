# A project of its own: cmake -S examples -B build/examples && cmake --build build/examples
cmake_minimum_required(VERSION 3.22)
project(FieldstoneExamples LANGUAGES CXX)

if(NOT TARGET Fieldstone::core)
    find_package(Fieldstone 0.1 REQUIRED)
endif()
