function(fieldstone_warnings target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W3)
    else()
        target_compile_options(${target} PRIVATE
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
            -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
        target_compile_options(${target} PRIVATE -Wno-restrict)  # it fires inside std::string's own operator+
    endif()
    if(CMAKE_UNITY_BUILD AND NOT MSVC)
        # One file's variables would hide another's constants. scripts/lint checks for that a file at a time.
        target_compile_options(${target} PRIVATE -Wno-shadow $<$<CXX_COMPILER_ID:GNU>:-Wshadow=local>)
    endif()
    if(FIELDSTONE_WERROR)
        target_compile_options(${target} PRIVATE "$<IF:$<BOOL:${MSVC}>,/WX,-Werror>")
    endif()
endfunction()

# Gives a target the project's include paths, floating-point rules and warnings.
function(fieldstone_compile_options target)
    target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
    fieldstone_warnings(${target})

    # A fused multiply-add rounds differently, and terrain must be the same on every processor, whatever flags a
    # project around this one has.
    if(MSVC)
        target_compile_options(${target} PRIVATE /fp:precise /utf-8 /permissive- /bigobj)
    else()
        target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
    endif()

    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND WIN32)
        # GCC spills AVX registers as if the stack of Windows were aligned for them.
        target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move)
    elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
        target_compile_options(${target} PRIVATE -fno-semantic-interposition)  # or -fPIC would stop inlining
    endif()
    if(EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -fexperimental-library)  # for std::stop_token
    endif()
    if(WIN32)
        target_compile_definitions(${target} PRIVATE
            _WIN32_WINNT=0x0A00 WIN32_LEAN_AND_MEAN NOMINMAX _CRT_SECURE_NO_WARNINGS)
    endif()
endfunction()

# For a target that has no hot loop: in the Release configuration and under Clang's sanitizers it is compiled quickly
# rather than well, and for the page it is made small. The other configurations, and MSVC, are left as they are.
function(fieldstone_compile_quickly target)
    if(EMSCRIPTEN)
        target_compile_options(${target} PRIVATE -Os)
    elseif(NOT MSVC)
        target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<AND:$<CONFIG:Sanitized>,$<CXX_COMPILER_ID:Clang>>:-O0>)
    endif()
endfunction()
