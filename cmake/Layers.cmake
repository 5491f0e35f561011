# Has a custom command's output made before a layer. As the layer's own, the command would wait for all the layers that
# it uses to be built, and they could not be compiled side by side.
function(fieldstone_generate_for layer name output)
    add_custom_target(fieldstone_${name} DEPENDS "${output}")
    add_dependencies(fieldstone_${layer} fieldstone_${name})
endfunction()

# Makes the library fieldstone_<name> from src/<name> and its folders, with either its *_posix or its *_windows files.
#   USES     the layers that it may include, each defined before it; the build fails if it includes another
#   LINKS    the outside libraries that it needs
#   HEADERS  the libraries among GLFW, imgui, epoxy, asio and AL whose headers it may include
#   ORDER    ranks of its subfolders, such as `protocol server+client`. A subfolder that is named may include no other
#            subfolder but those of earlier ranks. The order does not bind the files outside those subfolders
#   WITHOUT  files of the folder to leave out
#   COLD     it has no hot loop
# The build also fails if one of its folders has more than 45 files.
function(fieldstone_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 LAYER "COLD" "" "USES;LINKS;HEADERS;ORDER;WITHOUT")
    set(folder "${PROJECT_SOURCE_DIR}/src/${name}")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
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
    list(JOIN LAYER_HEADERS "," headers)
    list(JOIN LAYER_ORDER "," order)
    list(JOIN LAYER_WITHOUT "," without)
    add_custom_command(OUTPUT "${stamp}"
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" "-DUSES=${uses}" "-DHEADERS=${headers}" "-DORDER=${order}"
            "-DWITHOUT=${without}" -P "${checker}"
        COMMAND "${CMAKE_COMMAND}" -E touch "${stamp}"
        DEPENDS ${sources} "${checker}"
        COMMENT "Checking the includes of ${name}" VERBATIM)

    add_library(fieldstone_${name} STATIC ${sources})
    fieldstone_generate_for(${name} ${name}_includes "${stamp}")
    fieldstone_compile_options(fieldstone_${name})
    if(LAYER_COLD AND EMSCRIPTEN)
        target_compile_options(fieldstone_${name} PRIVATE -Oz)  # the page has a limit on its size
    elseif(LAYER_COLD)
        fieldstone_compile_quickly(fieldstone_${name})
    endif()
    if(NOT EMSCRIPTEN)  # it may end up in a plug-in
        set_target_properties(fieldstone_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    endif()
    # A project around this one builds only the layers that it links to.
    set_target_properties(fieldstone_${name} PROPERTIES EXPORT_NAME layer_${name}
        EXCLUDE_FROM_ALL "$<NOT:$<BOOL:${FIELDSTONE_INSTALL}>>")
    foreach(used IN LISTS LAYER_USES)
        if(NOT TARGET fieldstone_${used})
            message(FATAL_ERROR "${name} may only use layers defined before it, and ${used} is not one")
        endif()
        target_link_libraries(fieldstone_${name} PUBLIC fieldstone_${used})
    endforeach()
    target_link_libraries(fieldstone_${name} PUBLIC ${LAYER_LINKS})
endfunction()

# Compiles the files that match some patterns into a layer, as `std::span<const EmbeddedFile> fieldstone::<function>()`.
function(fieldstone_embed layer function)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    set(output "${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp")
    set(embedder "${PROJECT_SOURCE_DIR}/cmake/Embed.cmake")
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFILES=${files}" "-DOUTPUT=${output}" -P "${embedder}"
        DEPENDS ${files} "${embedder}"
        COMMENT "Embedding ${function}" VERBATIM)
    target_sources(fieldstone_${layer} PRIVATE "${output}")
    fieldstone_generate_for(${layer} ${function} "${output}")
endfunction()
