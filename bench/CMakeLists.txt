# scripts/bench runs these.
if(NOT FIELDSTONE_GRAPHICS OR NOT FIELDSTONE_ALL_TESTS)
    return()
endif()

add_executable(benchmarks noise_bench.cpp mesh_bench.cpp)
fieldstone_compile_options(benchmarks)
target_link_libraries(benchmarks PRIVATE fieldstone_test_support PkgConfig::stb benchmark::benchmark_main)

foreach(scene flight lighting rebuild)
    add_executable(${scene} ${scene}.cpp)
    fieldstone_compile_options(${scene})
    target_link_libraries(${scene} PRIVATE fieldstone_render)
endforeach()

add_executable(bots bots.cpp)
fieldstone_compile_options(bots)
target_link_libraries(bots PRIVATE fieldstone_test_support fieldstone_net)
add_dependencies(bots fieldstone)
