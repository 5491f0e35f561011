include(GoogleTest)

# Slow, obvious versions of the fast paths, and helpers. The benchmarks use some as baselines.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(fieldstone_test_support STATIC ${support_sources})
fieldstone_compile_options(fieldstone_test_support)
target_include_directories(fieldstone_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fieldstone_test_support PUBLIC fieldstone_world fieldstone_physics)

# Makes one test program from the tests of some layers.
function(fieldstone_test_program name)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${name} ${sources})
    fieldstone_compile_options(${name})
    target_link_libraries(${name} PRIVATE fieldstone_test_support fieldstone_cli PkgConfig::stb GTest::gmock_main)
    add_dependencies(${name} fieldstone)
    gtest_discover_tests(${name} DISCOVERY_TIMEOUT 60)
endfunction()

fieldstone_test_program(core_tests base formula voxel formats terrain light mesh physics store world exchange edit net cli)
target_compile_definitions(core_tests PRIVATE FIELDSTONE_DOCS="${PROJECT_SOURCE_DIR}/docs"
    FIELDSTONE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
if(FIELDSTONE_GRAPHICS)
    fieldstone_test_program(graphics_tests render game)
endif()
