# What other projects link to, and how it is installed for find_package(Fieldstone).

# Makes Fieldstone::<name>. Its users get the public headers and GLM, and nothing else of how the layers are compiled.
#   LAYERS  those that it consists of
#   NEEDS   the components that it builds on
function(fieldstone_component name)
    cmake_parse_arguments(PARSE_ARGV 1 COMPONENT "" "" "LAYERS;NEEDS")
    set(target fieldstone_api_${name})
    add_library(${target} INTERFACE)
    add_library(Fieldstone::${name} ALIAS ${target})
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    target_compile_features(${target} INTERFACE cxx_std_20)
    target_include_directories(${target} INTERFACE
        "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
    list(TRANSFORM COMPONENT_LAYERS PREPEND fieldstone_)
    list(TRANSFORM COMPONENT_NEEDS PREPEND fieldstone_api_)
    foreach(layer IN LISTS COMPONENT_LAYERS)
        target_link_libraries(${target} INTERFACE "$<LINK_ONLY:${layer}>")
    endforeach()
    target_link_libraries(${target} INTERFACE ${COMPONENT_NEEDS} glm::glm)

    if(FIELDSTONE_INSTALL)
        install(TARGETS ${target} ${COMPONENT_LAYERS} EXPORT ${name} COMPONENT library)
        install(EXPORT ${name} NAMESPACE Fieldstone:: DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Fieldstone"
            COMPONENT library)
    endif()
endfunction()

function(fieldstone_install_library)
    include(CMakePackageConfigHelpers)
    # Every release keeps what the earlier ones promised.
    write_basic_package_version_file(FieldstoneConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
    install(FILES cmake/FieldstoneConfig.cmake cmake/Libraries.cmake
        "${PROJECT_BINARY_DIR}/FieldstoneConfigVersion.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/Fieldstone" COMPONENT library)
    install(DIRECTORY include/fieldstone TYPE INCLUDE COMPONENT library)
endfunction()
