# One library a folder. A layer uses only layers above it, and nothing above `render` touches OpenGL or a window.
fieldstone_layer(base LINKS glm::glm fmt::fmt spdlog::spdlog Threads::Threads)
target_include_directories(fieldstone_base SYSTEM PRIVATE "${FIELDSTONE_UTFCPP_INCLUDE}")
if(WIN32)
    # As much stack for each thread as on Linux, which the limits on nesting count on.
    target_link_options(fieldstone_base INTERFACE "$<IF:$<BOOL:${MSVC}>,/STACK:8388608,LINKER:--stack=8388608>")
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
        # See base/utf8_paths_windows.cpp.
        target_link_options(fieldstone_base INTERFACE LINKER:--wrap=mbrtowc,--undefined=__wrap_mbrtowc)
    endif()
endif()
fieldstone_layer(jobs USES base)
fieldstone_layer(formula USES base ORDER syntax+kernels drainage compile evaluate LINKS hwy::hwy)
set_source_files_properties(formula/kernels/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)  # it includes itself
fieldstone_layer(voxel USES base)
fieldstone_embed(voxel embedded_shapes "${PROJECT_SOURCE_DIR}/src/voxel/shapes/shapes.txt")
fieldstone_layer(texture USES base voxel)
fieldstone_layer(formats USES base jobs voxel texture ORDER minecraft+vox+mesh+elevation
    LINKS PNG::PNG TIFF::TIFF ZLIB::ZLIB PkgConfig::fieldstone_minizip $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_compile_definitions(fieldstone_formats PRIVATE ZLIB_CONST)
fieldstone_embed(formats embedded_minecraft_blocks "${PROJECT_SOURCE_DIR}/src/formats/minecraft/minecraft_blocks.txt")
fieldstone_embed(formats embedded_minecraft_looks "${PROJECT_SOURCE_DIR}/src/formats/minecraft/minecraft_looks.txt")
fieldstone_embed(formats embedded_minecraft_shapes "${PROJECT_SOURCE_DIR}/src/formats/minecraft/minecraft_shapes.txt")
fieldstone_embed(formats embedded_numeric_blocks "${PROJECT_SOURCE_DIR}/src/formats/minecraft/numeric/numeric_blocks.txt")
fieldstone_layer(commands COLD USES base voxel formats)
fieldstone_layer(recipe USES base formula voxel formats LINKS tomlplusplus::tomlplusplus)
fieldstone_embed(recipe embedded_worlds "${PROJECT_SOURCE_DIR}/worlds/*.toml")
fieldstone_layer(terrain USES base jobs formula voxel formats recipe)
fieldstone_layer(light USES base voxel)
fieldstone_layer(mesh USES base voxel light)
fieldstone_layer(physics USES base voxel)
fieldstone_layer(store USES base jobs voxel recipe terrain ORDER database open_save
    LINKS ${fieldstone_sqlite} PkgConfig::fieldstone_zstd ZLIB::ZLIB)
fieldstone_layer(entity USES base physics)
fieldstone_layer(world USES base jobs voxel texture recipe terrain light mesh physics ORDER chunks heights lod relief)
fieldstone_layer(exchange USES base jobs formula voxel texture formats recipe terrain light
    ORDER surface+simplify cubes+smooth scene+print LINKS meshoptimizer::meshoptimizer)
fieldstone_layer(edit USES base jobs voxel commands texture formats recipe terrain physics store world)
fieldstone_component(core LAYERS base jobs formula voxel texture formats commands recipe terrain light mesh physics store entity
    world exchange edit)

if(EMSCRIPTEN)
    # The page has a limit on its size, and no frame waits for these.
    target_compile_options(fieldstone_formats PRIVATE -Oz)
    target_compile_options(fieldstone_recipe PRIVATE -Oz)
    foreach(layer base store exchange edit)
        fieldstone_compile_quickly(fieldstone_${layer})
    endforeach()

    # A page has no sockets. `sandbox` sees the layer's headers, and the linker drops what would call it.
    add_library(fieldstone_net INTERFACE)
    target_link_libraries(fieldstone_net INTERFACE fieldstone_edit)
    set(without_in_render gl/headless_context_posix.cpp)
    set(without_in_web entry.cpp)  # web/CMakeLists.txt makes the program of it
else()
    fieldstone_layer(net USES base jobs voxel commands recipe terrain store edit ORDER protocol client+server
        HEADERS asio LINKS ${fieldstone_net_libraries})
    target_include_directories(fieldstone_net SYSTEM PRIVATE "${FIELDSTONE_ASIO_INCLUDE}")
    target_compile_options(fieldstone_net PRIVATE $<$<CONFIG:Sanitized>:-O0>)  # it compiles in half the time
    # Handlers reach their one thread under a lock, so they need no fences, which ThreadSanitizer cannot follow.
    target_compile_definitions(fieldstone_net PRIVATE ASIO_DISABLE_FENCED_BLOCK)
    if(WIN32)
        target_link_libraries(fieldstone_net PUBLIC ws2_32 mswsock iphlpapi crypt32)
    endif()
    fieldstone_component(net LAYERS net NEEDS core)
endif()

if(FIELDSTONE_GRAPHICS)
    fieldstone_layer(render USES base jobs voxel texture recipe terrain mesh world HEADERS epoxy ORDER gl
        LINKS ${fieldstone_render_libraries} WITHOUT ${without_in_render})
    fieldstone_embed(render embedded_shaders render/shaders/* render/*/shaders/*)
    if(WIN32)
        target_link_libraries(fieldstone_render PUBLIC opengl32)
    endif()
    fieldstone_component(render LAYERS render NEEDS core)
endif()

if(NOT FIELDSTONE_PROGRAM AND NOT EMSCRIPTEN)
    return()
endif()

fieldstone_layer(link COLD USES base voxel formula formats recipe terrain physics store)
target_link_libraries(fieldstone_link PUBLIC fieldstone_edit)  # for `Site`
fieldstone_layer(sound USES base voxel)
fieldstone_layer(sandbox COLD USES base jobs formula voxel texture formats recipe terrain physics store entity world exchange
    commands link net sound)

if(FIELDSTONE_GRAPHICS)
    fieldstone_layer(view COLD USES base terrain world render sandbox)
endif()

# The page's layer is plain C++, so the tests and the linter build it too.
if(EMSCRIPTEN OR (FIELDSTONE_ALL_TESTS AND FIELDSTONE_GRAPHICS))
    fieldstone_layer(web COLD USES base formats terrain store link render sound sandbox view
        LINKS nlohmann_json::nlohmann_json WITHOUT ${without_in_web})
endif()
if(EMSCRIPTEN)
    return()
endif()

# The commands that draw are left out of a build without graphics.
if(FIELDSTONE_GRAPHICS)
    fieldstone_layer(audio COLD USES base jobs sound HEADERS AL LINKS ${CMAKE_DL_LIBS})
    target_include_directories(fieldstone_audio SYSTEM PUBLIC "${FIELDSTONE_OPENAL_INCLUDE}")
    fieldstone_layer(game COLD USES base jobs voxel texture formats recipe terrain physics store entity world exchange commands net
        link sandbox render view audio ORDER input ui editor console+tools+studio+menus+relief+photo+exporting session
        HEADERS GLFW imgui LINKS glfw imgui::imgui ${CMAKE_DL_LIBS})
    fieldstone_embed(game embedded_text_font "${FIELDSTONE_TEXT_FONT}")
    fieldstone_embed(game embedded_code_font "${FIELDSTONE_CODE_FONT}")
    target_compile_definitions(fieldstone_game PUBLIC GLFW_INCLUDE_NONE)  # epoxy declares OpenGL
    fieldstone_layer(cli COLD USES base jobs voxel formats recipe terrain store world exchange commands link net sandbox render view game
        LINKS CLI11::CLI11 nlohmann_json::nlohmann_json)
    target_compile_definitions(fieldstone_cli PRIVATE FIELDSTONE_GRAPHICS)
else()
    fieldstone_layer(cli COLD USES base jobs voxel formats recipe terrain store exchange commands link net LINKS CLI11::CLI11 nlohmann_json::nlohmann_json
        WITHOUT frame_report.h frame_report.cpp photo_arguments.h photo_arguments.cpp photo_series.h photo_series.cpp
        view_arguments.h view_arguments.cpp picture_files.h picture_files.cpp
        subcommands/bench.cpp subcommands/menu.cpp
        subcommands/play.cpp subcommands/shot.cpp)
endif()
target_compile_definitions(fieldstone_cli PRIVATE FIELDSTONE_VERSION="${PROJECT_VERSION}")

add_executable(fieldstone main.cpp)
fieldstone_compile_options(fieldstone)
target_link_libraries(fieldstone PRIVATE fieldstone_cli)
set_target_properties(fieldstone PROPERTIES UNITY_BUILD OFF RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_sources(fieldstone PRIVATE ../packaging/quick_start_linux.cpp)
elseif(WIN32)
    target_sources(fieldstone PRIVATE ../packaging/fast_gpu_windows.cpp)
    add_library(fieldstone_resources OBJECT ../packaging/windows.rc)
    target_include_directories(fieldstone_resources PRIVATE ../packaging)
    target_link_libraries(fieldstone PRIVATE fieldstone_resources)
    target_link_options(fieldstone PRIVATE "$<$<BOOL:${MSVC}>:/MANIFEST:NO>")  # the resources have one
    if(FIELDSTONE_OPENAL_DLL)
        add_custom_command(TARGET fieldstone POST_BUILD VERBATIM
            COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${FIELDSTONE_OPENAL_DLL}" "$<TARGET_FILE_DIR:fieldstone>")
    endif()
endif()
