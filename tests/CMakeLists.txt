include(GoogleTest)

# These two run on every platform. The first has all that users' stored worlds depend on.
add_executable(golden_tests terrain/golden_test.cpp terrain/plant_test.cpp)
fieldstone_compile_options(golden_tests)
target_include_directories(golden_tests PRIVATE .)
target_link_libraries(golden_tests PRIVATE fieldstone_terrain GTest::gmock_main)

# This one sees only what other projects do, and the blocks that it registers disturb no other test.
add_executable(library_tests library/region_test.cpp library/site_test.cpp library/net_test.cpp
    library/building_test.cpp library/clipboard_test.cpp library/custom_block_test.cpp library/custom_terrain_test.cpp library/mesh_stream_test.cpp)
fieldstone_warnings(library_tests)
fieldstone_compile_quickly(library_tests)
target_include_directories(library_tests PRIVATE .)
target_link_libraries(library_tests PRIVATE Fieldstone::net GTest::gmock_main)
if(FIELDSTONE_GRAPHICS AND NOT APPLE)
    target_sources(library_tests PRIVATE library/custom_picture_test.cpp)
    target_link_libraries(library_tests PRIVATE Fieldstone::render)
endif()

gtest_discover_tests(golden_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
gtest_discover_tests(library_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
if(NOT FIELDSTONE_ALL_TESTS)
    return()
endif()

add_test(NAME Layers.TheCheckOfIncludesRefusesEachKindOfFault COMMAND "${CMAKE_COMMAND}"
    "-DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/check_includes" -P "${CMAKE_CURRENT_SOURCE_DIR}/cmake/check_includes_test.cmake")

# Slow, obvious versions of the fast paths, and helpers. The benchmarks use some as baselines.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(fieldstone_test_support STATIC ${support_sources})
fieldstone_compile_options(fieldstone_test_support)
target_include_directories(fieldstone_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(fieldstone_test_support PUBLIC fieldstone_world fieldstone_physics)

target_sources(library_tests PRIVATE library/other_program_test.cpp library/scheduler_test.cpp)
target_link_libraries(library_tests PRIVATE $<LINK_ONLY:fieldstone_test_support>)
add_dependencies(library_tests fieldstone)

# Makes one test program from the tests of some layers.
function(fieldstone_test_program name)
    list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/(golden|plant)_test\\.cpp$")
    add_executable(${name} ${sources})
    foreach(source IN LISTS sources)
        string(REGEX MATCH "([^/]+)/[^/]+$" _ "${source}")
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
    endforeach()
    set_target_properties(${name} PROPERTIES UNITY_BUILD_MODE GROUP)
    fieldstone_compile_options(${name})
    fieldstone_compile_quickly(${name})
    target_compile_definitions(${name} PRIVATE $<$<CONFIG:Sanitized>:FIELDSTONE_SANITIZED>)
    target_link_libraries(${name} PRIVATE fieldstone_test_support fieldstone_sandbox fieldstone_cli GTest::gmock_main)
    add_dependencies(${name} fieldstone)
    gtest_discover_tests(${name} DISCOVERY_TIMEOUT 60)
endfunction()

set(tested base jobs store world exchange edit link net sandbox cli)
# These layers compute on their caller's thread. The tests above, and golden_tests, call them from several.
if(NOT CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
    list(APPEND tested formula voxel commands formats recipe terrain light mesh physics entity sound)
endif()
fieldstone_test_program(core_tests ${tested})
target_compile_definitions(core_tests PRIVATE FIELDSTONE_DOCS="${PROJECT_SOURCE_DIR}/docs"
    FIELDSTONE_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")
if(FIELDSTONE_GRAPHICS)
    fieldstone_test_program(graphics_tests render audio game web)
    target_link_libraries(graphics_tests PRIVATE fieldstone_web)

    add_executable(print_goldens driver/print_goldens.cpp)
    fieldstone_compile_options(print_goldens)
    fieldstone_compile_quickly(print_goldens)
    target_include_directories(print_goldens PRIVATE .)
    target_link_libraries(print_goldens PRIVATE fieldstone_base nlohmann_json::nlohmann_json)

    add_library(exact_versions MODULE driver/exact_versions.cpp)
    fieldstone_warnings(exact_versions)
    target_link_libraries(exact_versions PRIVATE ${CMAKE_DL_LIBS})
    add_dependencies(graphics_tests exact_versions)
endif()
