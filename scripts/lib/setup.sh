# shellcheck shell=bash
# What the scripts share: the packages that they need, and building. Source this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# With these, a checkout in another folder can use the same cached objects.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1

# shellcheck source=scripts/lib/conda.sh
source "$root/scripts/lib/conda.sh"

# Whether this is Debian 12 or later, or a system such as Ubuntu that is built on one.
has_debian_packages() {
    local glibc
    glibc=$(dpkg-query --show --showformat='${Version}\n' libc6 2>/dev/null | head -n 1) &&
        dpkg --compare-versions "$glibc" ge 2.36
}

# Where work that several checkouts can share is kept between runs.
cache_for() {
    echo "${XDG_CACHE_HOME:-$HOME/.cache}/fieldstone/$1"
}

# Installs those of the packages that are missing, and says which.
install_packages() {
    if ! has_debian_packages; then
        (($# == 0)) || echo "This is not Debian 12 or later, so install your system's versions of these: $*" >&2
        return 0
    fi
    local package missing=() as_root=()
    for package in "$@"; do
        [[ $(dpkg-query --show --showformat='${db:Status-Status} ' "$package" 2>/dev/null) =~ (^| )installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    echo "Installing: ${missing[*]}" >&2
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
        as_root=(sudo)
    fi
    as_root=(flock "${BASH_SOURCE[0]}" "${as_root[@]}") # scripts that run side by side take turns
    "${as_root[@]}" apt-get update -qq >&2 || echo "Some package lists could not be updated; trying anyway." >&2
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Installs what the program needs to build and run, and any further packages named.
# GLFW loads libXi and libXrandr at run time, for raw mouse motion and for monitors.
install_for_building() {
    if [[ $(uname) == Linux ]] && ! has_debian_packages; then
        use_conda_environment "$root"
        install_packages "$@"
        return
    fi
    install_packages g++ cmake ninja-build ccache pkg-config libglm-dev libfmt-dev libspdlog-dev libhwy-dev \
        libtomlplusplus-dev libsqlite3-dev libzstd-dev zlib1g-dev libcli11-dev nlohmann-json3-dev \
        libasio-dev libutfcpp-dev libssl-dev libpng-dev libtiff-dev libmeshoptimizer-dev libminizip-dev \
        libepoxy-dev libglfw3-dev libimgui-dev libopenal-dev \
        libgl1 libglx-mesa0 libegl1 libegl-mesa0 libgl1-mesa-dri libxi6 libxrandr2 fonts-inter fonts-jetbrains-mono "$@"
}

install_for_testing() {
    if has_debian_packages; then
        set -- libgtest-dev libgmock-dev libbenchmark-dev libstb-dev xvfb xdotool "$@"
    else
        # conda-forge's Xvfb gets OpenGL from the system's Mesa, and has to be told where distributions keep it.
        export LIBGL_DRIVERS_PATH=${LIBGL_DRIVERS_PATH:-/usr/lib64/dri:/usr/lib/$(uname -m)-linux-gnu/dri:/usr/lib/dri}
    fi
    install_for_building "$@"
}

install_for_sanitizing() {
    install_for_testing clang libclang-rt-dev
}

# build PRESET TARGET [CMAKE_OPTION...]. Progress goes to standard error, which leaves standard output to the program.
build() {
    local preset=$1 target=$2
    shift 2
    if (($# > 0)) || [[ ! -f $root/build/$preset/build.ninja ]]; then
        cmake -S "$root" --preset "$preset" --log-level=WARNING "$@" >/dev/null
    fi
    cmake --build "$root/build/$preset" --target "$target" --parallel "$(nproc)" >&2
}

# Builds and runs a preset's tests. Further arguments go to ctest.
run_tests() {
    local preset=$1
    shift
    build "$preset" all -DFIELDSTONE_TESTS=ON -DFIELDSTONE_WERROR="${FIELDSTONE_WERROR:-OFF}"
    (cd "$root" && ctest --preset "$preset" --parallel $(($(nproc) + 1)) "$@") # some tests mostly wait
}
