# shellcheck shell=bash
# What the scripts for the page share. Source this file after setup.sh.

# The compiler, its system libraries and our libraries. The number goes up when their recipes change.
web_work=$(cache_for web-1)

# Installs Emscripten and the packages of web/package.json if they are missing, and puts their programs on the path.
use_web_tools() {
    if ! has_debian_packages; then
        echo "The page is built from Debian's source packages, so this needs Debian 12 or later." >&2
        return 1
    fi
    make_conda_environment "${root:?}/web/environment.yml" "$web_work/tools" "The page's compiler comes from conda-forge."
    export PATH=$root/web/node_modules/.bin:$web_work/tools/bin:$PATH
    export EM_CONFIG=$web_work/emscripten.config EM_CACHE=$web_work/system EMCC_SKIP_SANITY_CHECK=1
    export FIELDSTONE_PREFIX=$web_work/prefix
    # conda-forge pairs this Emscripten with an older Binaryen than it would like.
    export EMCC_CFLAGS=-Wno-version-check
    cat >"$EM_CONFIG" <<END
LLVM_ROOT = "$web_work/tools/bin"
BINARYEN_ROOT = "$web_work/tools"
NODE_JS = "$web_work/tools/bin/node"
END
    install_node_packages "$root/web"
}

# install_node_packages FOLDER [NPM_OPTION...]: installs what the folder's package-lock.json lists, unless that is done.
install_node_packages() {
    if ! cmp -s "$1/package-lock.json" "$1/node_modules/installed-lock.json"; then
        (cd "$1" && npm ci --no-audit --no-fund --loglevel=error "${@:2}" >&2 && cp package-lock.json node_modules/installed-lock.json)
    fi
}
