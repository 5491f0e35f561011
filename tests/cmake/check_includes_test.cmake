# Runs cmake/CheckIncludes.cmake on small layers that it writes under SCRATCH, and expects each kind of refusal.
cmake_minimum_required(VERSION 3.22)

set(folder "${SCRATCH}/shop")

# Starts a layer with one file in each subfolder, and no includes.
function(make_layer)
    file(REMOVE_RECURSE "${folder}")
    foreach(subfolder low left right free)
        file(WRITE "${folder}/${subfolder}/a.h" "")
    endforeach()
endfunction()

# Expects the check to pass if `refusal` is empty, and otherwise to fail with that text.
function(expect refusal)
    execute_process(RESULT_VARIABLE status ERROR_VARIABLE output
        COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${folder}" -DUSES=base "-DORDER=low,left+right" ${ARGN}
            -P "${CMAKE_CURRENT_LIST_DIR}/../../cmake/CheckIncludes.cmake")
    string(REGEX REPLACE "[ \r\n]+" " " output "${output}")
    string(FIND "${output}" "${refusal}" found)
    if(refusal STREQUAL "" AND NOT status EQUAL 0)
        message(SEND_ERROR "expected no refusal, and got: ${output}")
    elseif(NOT refusal STREQUAL "" AND (status EQUAL 0 OR found EQUAL -1))
        message(SEND_ERROR "expected the refusal \"${refusal}\", and got status ${status}: ${output}")
    endif()
endfunction()

function(expect_of_include file header refusal)
    make_layer()
    file(WRITE "${folder}/${file}" "#include <vector>  // one; two\n#include ${header}\n")
    expect("${refusal}" ${ARGN})
endfunction()

# A layer uses only the layers that it names, in its subfolders too.
expect_of_include(low/a.h [["base/text.h"]] "")
expect_of_include(a.cpp [["fieldstone/error.h"]] "")
expect_of_include(a.cpp [["game/game.h"]] "a.cpp: game/game.h: this layer may not use 'game'")
expect_of_include(low/deep/a.h [["game/game.h"]] "low/deep/a.h: game/game.h: this layer may not use 'game'")

# It includes only the confined libraries that it names.
expect_of_include(a.cpp <GLFW/glfw3.h> "does not link GLFW" -DHEADERS=imgui,epoxy,asio)
expect_of_include(a.cpp <imgui.h> "does not link imgui")
expect_of_include(a.cpp [["imgui_impl_opengl3.h"]] "does not link imgui")
expect_of_include(low/a.h <epoxy/gl.h> "does not link epoxy")
expect_of_include(a_windows.cpp <asio/ssl.hpp> "does not link asio")
expect_of_include(a.cpp <asio.hpp> "does not link asio")
expect_of_include(a.cpp <AL/al.h> "does not link AL")
expect_of_include(a.cpp <imgui.h> "" -DHEADERS=GLFW,imgui)

# A subfolder in the order uses only earlier ranks. The order binds no other file.
expect_of_include(left/a.h [["shop/low/a.h"]] "")
expect_of_include(left/a.h [["shop/left/b.h"]] "")
expect_of_include(low/a.h [["shop/shared.h"]] "")
expect_of_include(free/a.h [["shop/right/a.h"]] "")
expect_of_include(a.cpp [["shop/right/a.h"]] "")
expect_of_include(low/a.h [["shop/left/a.h"]] "the subfolder 'low' may not use 'left'")
expect_of_include(left/a.h [["shop/right/a.h"]] "the subfolder 'left' may not use 'right'")
expect_of_include(right/deep/a.h [["shop/left/a.h"]] "the subfolder 'right' may not use 'left'")
expect_of_include(right/a.h [["shop/free/a.h"]] "the subfolder 'right' may not use 'free'")
make_layer()
expect("names 'lwo', which is not one of its subfolders" -DORDER=lwo)

# A folder has at most 45 files of any kind. Its subfolders do not count.
foreach(crowded "" low/shaders/)
    make_layer()
    foreach(number RANGE 1 45)
        file(WRITE "${folder}/${crowded}${number}.frag" "")
    endforeach()
    expect("")
    file(WRITE "${folder}/${crowded}46.h" "")
    expect("shop/${crowded} has 46 files, and the limit is 45")
endforeach()

file(REMOVE_RECURSE "${folder}")
