# The engine for the page: engine.wasm, and engine.js, which loads it. scripts/web packs them into one file.
add_executable(engine ../src/web/entry.cpp)
fieldstone_compile_options(engine)
target_link_libraries(engine PRIVATE fieldstone_web)
target_link_options(engine PRIVATE
    -O1  # higher levels run Binaryen, which conda-forge has only in a version that is too old
    --no-entry
    LINKER:--strip-all
    -sEXPORTED_FUNCTIONS=_fieldstone_answer,_free
    -sEXPORTED_RUNTIME_METHODS=FS,GL,stringToNewUTF8,UTF8ToString
    -sMODULARIZE
    -sEXPORT_NAME=createEngine
    -sENVIRONMENT=worker
    -sINCOMING_MODULE_JS_API=instantiateWasm,printErr
    -sDYNAMIC_EXECUTION=0
    -sMIN_WEBGL_VERSION=2
    -sMAX_WEBGL_VERSION=2
    -sALLOW_MEMORY_GROWTH
    -sSTACK_SIZE=8MB  # as on Linux, which the limits on nesting count on
    -sINITIAL_HEAP=48MB)
