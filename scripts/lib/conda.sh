# shellcheck shell=bash
# Environments from conda-forge. setup.sh sources this file.

# make_conda_environment FILE PREFIX WHY: makes the environment of a file, if it is missing or out of date. WHY begins
# the message for a user who has no conda.
make_conda_environment() {
    local wanted=$1 prefix=$2 manager
    ! cmp -s "$wanted" "$prefix/environment.yml" || return 0
    # A shell that has been set up for one of them may have it only as a function, and in these variables.
    manager=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
    if [[ -z $manager ]]; then
        echo "$3 That needs micromamba, mamba or conda, and none was found." \
            "Install one, as docs/installing.md describes, and run this again." >&2
        return 1
    fi
    echo "Installing the packages of $wanted into $prefix, with $manager" >&2
    rm -rf "$prefix"
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env create --quiet --file "$wanted" --prefix "$prefix" >&2
    cp "$wanted" "$prefix/environment.yml"
}

# use_conda_environment CHECKOUT: builds with the tools and libraries of environment.yml from now on, for a Linux without
# Debian's packages.
use_conda_environment() {
    local prefix=$1/build/conda
    make_conda_environment "$1/environment.yml" "$prefix" \
        "This is not Debian 12 or later, so Fieldstone takes its compiler and libraries from conda-forge, with no root."
    export PATH=$prefix/bin:$PATH CXX=$prefix/bin/g++ CMAKE_PREFIX_PATH=$prefix
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
}
