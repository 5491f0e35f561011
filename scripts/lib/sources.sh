# shellcheck shell=bash
# Building static libraries from Debian's source packages. Source this file after setup.sh, with `work` set to a
# folder, `cmake_options` to a list, and for the libraries without CMake `cc` to a list and `ar` to a program. The
# libraries go to `prefix`, and their terms to $work/licences.
# shellcheck source=scripts/lib/debian.sh
source "${root:?}/scripts/lib/debian.sh"
prefix=${work:?}/prefix

# fetch_source PACKAGE[/RELEASE]. Not every mirror has every file of a source package.
fetch_source() {
    local release=$1 state=$work only_release=
    if [[ $1 == */* ]]; then
        only_release=${1#*/} state=$work/${1#*/}
    else
        release=$1/$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    fi
    local fetch=(own_apt "$state" "$(dpkg --print-architecture)" source --only-source)
    if "${fetch[@]}" "${1%/*}" 2>&1; then
        return
    fi
    echo "The mirror lacks the latest source of $1. Taking an earlier one, which may lack security fixes." >&2
    if ! "${fetch[@]}" "$release" 2>&1; then
        "${fetch[@]}" --download-only --tar-only "$release"
        tar -xf ./*.orig.tar.?z*
    fi
}

# with_cmake FOLDER OPTION...
with_cmake() {
    cmake -S "$@" -B out -G Ninja "${cmake_options[@]:?}" -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_{C,CXX}_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_INSTALL_LIBDIR=lib \
        -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF
    cmake --build out --target install --parallel "$(nproc)"
}

# with_meson OPTION...
with_meson() {
    meson setup out --prefix "$prefix" --libdir lib --default-library static -Ddebug=false "$@"
    meson install -C out
}

# from_c_files NAME ARGUMENT...: compiles with the arguments, and makes the library of all the objects.
from_c_files() {
    "${cc[@]:?}" -O2 -c "${@:2}"
    "${ar:?}" rcs "$prefix/lib/lib$1.a" ./*.o
}

make_zlib() {
    from_c_files z -DHAVE_UNISTD_H ./*.c
    cp zlib.h zconf.h "$prefix/include"
}

# It is a part of zlib's source. The engine only writes archives, and without passwords.
make_minizip() {
    mkdir out
    (cd out && from_c_files minizip -I.. -DNOCRYPT -DUSE_FILE32API ../contrib/minizip/{zip,ioapi}.c)
    install -D -m 644 -t "$prefix/include/minizip" contrib/minizip/{zip,ioapi}.h
    mkdir -p "$prefix/lib/pkgconfig"
    cat >"$prefix/lib/pkgconfig/minizip.pc" <<END
Name: minizip
Description: Zip archives
Version: 1
Libs: -L$prefix/lib -lminizip -lz
Cflags: -I$prefix/include/minizip -I$prefix/include
END
}

# build_sqlite3 COMPILER_OPTION...
build_sqlite3() {
    ./configure --disable-tcl
    make sqlite3.c
    from_c_files sqlite3 -DSQLITE_OMIT_LOAD_EXTENSION "$@" sqlite3.c
    cp sqlite3.h "$prefix/include"
}

make_libpng1.6() { with_cmake . -DPNG_SHARED=OFF -DPNG_TESTS=OFF -DPNG_EXECUTABLES=OFF; }
make_libzstd() { with_cmake build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF; }
make_fmtlib() { with_cmake . -DFMT_DOC=OFF -DFMT_TEST=OFF; }
make_spdlog() { with_cmake . -DSPDLOG_FMT_EXTERNAL=ON -DSPDLOG_BUILD_EXAMPLE=OFF -DCMAKE_UNITY_BUILD=ON; }
make_highway() { with_cmake . -DHWY_ENABLE_{CONTRIB,EXAMPLES,TESTS}=OFF; }
make_meshoptimizer() { CXXFLAGS=-w with_cmake .; } # it treats warnings as errors
make_glfw3() { with_cmake . -DGLFW_BUILD_{TESTS,EXAMPLES,DOCS}=OFF; }

# It keeps the codecs that the engine accepts: Deflate, LZW and PackBits.
make_tiff() {
    with_cmake . -Dtiff-{tools,tests,contrib,docs}=OFF -Dcxx=OFF -Dzlib=ON \
        -D{ccitt,thunder,next,logluv,mdi,pixarlog,jbig,jpeg,old-jpeg,lerc,lzma,webp,zstd,libdeflate}=OFF
    rm -rf "$prefix/lib/cmake/tiff" # FindTIFF then takes the library and its headers, whatever the versions
}

# headers_only PACKAGE CMAKE_NAME TARGET HEADER...: the installed headers of such a library are its whole source.
headers_only() {
    install -D -m 644 "/usr/share/doc/$1/copyright" "$work/licences/$1/copyright"
    mkdir -p "$prefix/lib/cmake/$2"
    cat >"$prefix/lib/cmake/$2/$2Config.cmake" <<END
if(NOT TARGET $3)
    add_library($3 INTERFACE IMPORTED)
    target_include_directories($3 INTERFACE "$prefix/include")
endif()
END
    (cd /usr/include && cp -rup "${@:4}" "$prefix/include")
}

# Makes the prefix, with those libraries of the engine's core that are only headers.
copy_core_headers() {
    mkdir -p "$prefix"/{include,lib/pkgconfig} "$work/licences"
    headers_only libglm-dev glm glm::glm glm
    headers_only libtomlplusplus-dev tomlplusplus tomlplusplus::tomlplusplus toml++
    headers_only nlohmann-json3-dev nlohmann_json nlohmann_json::nlohmann_json nlohmann
    headers_only libutfcpp-dev utf8cpp utf8cpp::utf8cpp utf8cpp
}

# build_sources [NAME=]PACKAGE[/RELEASE]...: runs make_NAME in the source of each that has not been built yet.
# A library's name is its package's, unless it is only a part of that.
build_sources() {
    local wanted package status terms
    for wanted; do
        package=${wanted%%[=/]*}
        [[ ! -f $work/licences/$package/copyright ]] || continue
        echo "Building $package from its source" >&2
        rm -rf "$work/source"
        mkdir -p "$work/source" "$work/licences/$package"
        set +e
        (
            set -e
            cd "$work/source"
            fetch_source "${wanted#*=}" 2>&3
            cd ./*/
            "make_$package"
            for terms in debian/copyright COPYING LICENSE.md; do
                [[ ! -f $terms ]] || break
            done
            cp "$terms" "$work/licences/$package/copyright"
        ) 3>&2 >"$work/library.log" 2>&1
        status=$?
        set -e
        if ((status != 0)); then
            tail -n 30 "$work/library.log" >&2
            exit 1
        fi
    done
    rm -rf "$work/source"
}
