# scripts/bench runs these, and scripts/soak the first.
if(NOT FIELDSTONE_ALL_TESTS)
    return()
endif()

add_executable(soak soak.cpp)
fieldstone_compile_options(soak)
target_include_directories(soak PRIVATE ../tests)
target_link_libraries(soak PRIVATE fieldstone_net)
if(NOT FIELDSTONE_GRAPHICS)
    return()
endif()

add_executable(benchmarks noise_bench.cpp mesh_bench.cpp)
fieldstone_compile_options(benchmarks)
target_link_libraries(benchmarks PRIVATE fieldstone_test_support PkgConfig::stb benchmark::benchmark_main)

foreach(scene flight lamps overworld rebuild)
    add_executable(${scene} ${scene}.cpp)
    fieldstone_compile_options(${scene})
    target_link_libraries(${scene} PRIVATE fieldstone_render)
endforeach()

foreach(trial bots limits)
    add_executable(${trial} ${trial}.cpp)
    fieldstone_compile_options(${trial})
    target_link_libraries(${trial} PRIVATE fieldstone_test_support fieldstone_net)
    add_dependencies(${trial} fieldstone)
endforeach()
