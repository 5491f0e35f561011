# shellcheck shell=bash
# The tools and libraries of environment.yml, for a Linux without Debian's packages. setup.sh sources this file.

# use_conda_environment CHECKOUT: makes the environment if it is missing or out of date, and builds with it from now on.
use_conda_environment() {
    local wanted=$1/environment.yml prefix=$1/build/conda manager
    if ! cmp -s "$wanted" "$prefix/environment.yml"; then
        # A shell that has been set up for one of them may have it only as a function, and in these variables.
        manager=$(type -P micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | head -n 1) || true
        if [[ -z $manager ]]; then
            echo "This is not Debian 12 or later, so Fieldstone takes its compiler and libraries from conda-forge," \
                "with no root. That needs micromamba, mamba or conda, and none was found." \
                "Install one, as docs/installing.md describes, and run this again." >&2
            return 1
        fi
        echo "Installing the packages of environment.yml into build/conda, with $manager" >&2
        rm -rf "$prefix"
        CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env create --quiet --file "$wanted" --prefix "$prefix" >&2
        cp "$wanted" "$prefix"
    fi
    export PATH=$prefix/bin:$PATH CXX=$prefix/bin/g++ CMAKE_PREFIX_PATH=$prefix
    export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig
}
