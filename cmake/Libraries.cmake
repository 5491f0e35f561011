# Finds the outside libraries that each component links to. Both the build and an installed package use this.
# Each macro takes REQUIRED or QUIET, and leaves the targets to link to in `fieldstone_<component>_libraries`.

macro(fieldstone_find_for_core how)
    find_package(PkgConfig ${how})
    find_package(Threads ${how})
    find_package(glm ${how})
    find_package(fmt ${how})
    find_package(spdlog ${how})
    find_package(hwy ${how})
    find_package(tomlplusplus ${how})
    find_package(SQLite3 3.31 ${how})
    set(fieldstone_sqlite SQLite::SQLite3)
    if(TARGET SQLite3::SQLite3)  # its name in newer versions of CMake
        set(fieldstone_sqlite SQLite3::SQLite3)
    endif()
    find_package(ZLIB ${how})
    find_package(PNG 1.6 ${how})
    find_package(TIFF 4.5 ${how})
    find_package(meshoptimizer CONFIG ${how})
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(fieldstone_zstd ${how} IMPORTED_TARGET libzstd)
        pkg_check_modules(fieldstone_minizip ${how} IMPORTED_TARGET minizip)
    endif()
    set(fieldstone_core_libraries Threads::Threads glm::glm fmt::fmt spdlog::spdlog hwy::hwy
        tomlplusplus::tomlplusplus ${fieldstone_sqlite} ZLIB::ZLIB PNG::PNG TIFF::TIFF PkgConfig::fieldstone_zstd
        meshoptimizer::meshoptimizer PkgConfig::fieldstone_minizip)
endmacro()

macro(fieldstone_find_for_net how)
    find_package(OpenSSL 3.0 ${how})
    set(fieldstone_net_libraries OpenSSL::SSL)
endmacro()

macro(fieldstone_find_for_render how)
    if(PKG_CONFIG_FOUND)
        pkg_check_modules(fieldstone_epoxy ${how} IMPORTED_TARGET epoxy)
    endif()
    set(fieldstone_render_libraries PkgConfig::fieldstone_epoxy)
endmacro()
