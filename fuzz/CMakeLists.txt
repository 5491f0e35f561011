# scripts/fuzz runs these. Without libFuzzer they are only listed, for scripts/lint.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
add_library(fuzz_parts INTERFACE)
target_include_directories(fuzz_parts INTERFACE ../tests)
target_link_libraries(fuzz_parts INTERFACE fieldstone_net)

if(NOT FIELDSTONE_FUZZ)
    add_library(fuzz_objects OBJECT EXCLUDE_FROM_ALL ${fuzzers} entry.cpp seeds.cpp)
    fieldstone_compile_options(fuzz_objects)
    set_target_properties(fuzz_objects PROPERTIES UNITY_BUILD OFF)  # each defines the same function
    target_link_libraries(fuzz_objects PRIVATE fuzz_parts)
    return()
endif()

add_executable(fuzz_seeds seeds.cpp ../tests/support/model_files.cpp ../tests/support/random_formula.cpp)
fieldstone_compile_options(fuzz_seeds)
target_link_libraries(fuzz_seeds PRIVATE fuzz_parts)
foreach(source IN LISTS fuzzers)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}" entry.cpp)
    fieldstone_compile_options(${name})
    target_link_libraries(${name} PRIVATE fuzz_parts -fsanitize=fuzzer)
endforeach()
