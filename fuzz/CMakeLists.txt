# scripts/fuzz runs these. Without libFuzzer they are only listed, for scripts/lint.
file(GLOB fuzzers CONFIGURE_DEPENDS *_fuzzer.cpp)
add_library(fuzz_parts INTERFACE)
target_include_directories(fuzz_parts INTERFACE ../tests)
target_link_libraries(fuzz_parts INTERFACE fieldstone_net fieldstone_link)

if(NOT FIELDSTONE_FUZZ)
    add_library(fuzz_objects OBJECT EXCLUDE_FROM_ALL ${fuzzers} entry.cpp seeds.cpp)
    fieldstone_compile_options(fuzz_objects)
    set_target_properties(fuzz_objects PROPERTIES UNITY_BUILD OFF)  # each defines the same function
    target_link_libraries(fuzz_objects PRIVATE fuzz_parts)
    return()
endif()

# The fuzzers steer by what these layers do. In the hot loops of the others, counting would only slow the tests.
foreach(layer base commands formula formats recipe terrain store edit link net)
    target_compile_options(fieldstone_${layer} PRIVATE -fsanitize=fuzzer-no-link)
endforeach()
# In the kernels, AddressSanitizer finds what the checks of pointers would, which take most of their time to compile.
set_source_files_properties(../src/formula/kernels/kernels.cpp DIRECTORY ../src
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link,null,pointer-overflow,object-size,vptr)

add_executable(fuzz_seeds seeds.cpp)
fieldstone_compile_options(fuzz_seeds)
target_link_libraries(fuzz_seeds PRIVATE fuzz_parts fieldstone_test_support)
foreach(source IN LISTS fuzzers)
    get_filename_component(name "${source}" NAME_WE)
    add_executable(${name} "${source}" entry.cpp)
    fieldstone_compile_options(${name})
    target_compile_options(${name} PRIVATE -fsanitize=fuzzer-no-link)
    target_link_libraries(${name} PRIVATE fuzz_parts fieldstone_test_support -fsanitize=fuzzer)
endforeach()
