# Makes the library fieldstone_<name> from the folder src/<name>, with either its *_posix or its *_windows files.
#   USES     the layers that it may include, each defined before it; the build fails if it includes another
#   LINKS    the outside libraries that it needs
#   WITHOUT  files of the folder to leave out
function(fieldstone_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 LAYER "" "" "USES;LINKS;WITHOUT")
    set(folder "${PROJECT_SOURCE_DIR}/src/${name}")
    file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "_posix\\.cpp$")
    else()
        list(FILTER sources EXCLUDE REGEX "_windows\\.cpp$")
    endif()
    foreach(left_out IN LISTS LAYER_WITHOUT)
        list(REMOVE_ITEM sources "${folder}/${left_out}")
    endforeach()

    set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${name}.includes-checked")
    set(checker "${PROJECT_SOURCE_DIR}/cmake/CheckIncludes.cmake")
    list(JOIN LAYER_USES "," uses)
    add_custom_command(OUTPUT "${stamp}"
        COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${sources}" "-DALLOWED=fieldstone,${name},${uses}" -P "${checker}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS ${sources} "${checker}"
        COMMENT "Checking the includes of ${name}" VERBATIM)

    add_library(fieldstone_${name} STATIC ${sources} "${stamp}")
    fieldstone_compile_options(fieldstone_${name})
    # It may end up in a plug-in. A project around this one builds only the layers that it links to.
    set_target_properties(fieldstone_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME layer_${name}
        EXCLUDE_FROM_ALL "$<NOT:$<BOOL:${FIELDSTONE_INSTALL}>>")
    foreach(used IN LISTS LAYER_USES)
        if(NOT TARGET fieldstone_${used})
            message(FATAL_ERROR "${name} may only use layers defined before it, and ${used} is not one")
        endif()
        target_link_libraries(fieldstone_${name} PUBLIC fieldstone_${used})
    endforeach()
    target_link_libraries(fieldstone_${name} PUBLIC ${LAYER_LINKS})
endfunction()

# Compiles the files that match `pattern` into a layer, as `std::span<const EmbeddedFile> fieldstone::<function>()`.
function(fieldstone_embed layer function pattern)
    file(GLOB files CONFIGURE_DEPENDS "${pattern}")
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    set(embedder "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DPATTERN=${pattern}" "-DOUTPUT=${output}" -P "${embedder}"
        DEPENDS ${files} "${embedder}"
        COMMENT "Embedding ${function}" VERBATIM)
    target_sources(fieldstone_${layer} PRIVATE "${output}")
endfunction()
