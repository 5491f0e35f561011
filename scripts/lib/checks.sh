# shellcheck shell=bash
# For scripts that try out real programs. Source this file after setup.sh.

# A folder that goes at the end, as do the processes that the script has started and that still run.
scratch=$(mktemp -d)
clean_up() {
    jobs -p | xargs -r kill 2>/dev/null || true
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

fail() {
    echo "Failed: $*" >&2
    exit 1
}

# soon WHAT COMMAND...: waits up to two minutes for a command to succeed.
soon() {
    local what=$1 deadline=$((SECONDS + 120))
    shift
    until "$@" >/dev/null 2>&1; do
        ((SECONDS < deadline)) || fail "$what"
        sleep 0.2
    done
}

# Its screen is of `display_size`, if that is set.
start_display() {
    Xvfb -displayfd 3 -screen 0 "${display_size:-1280x720}x24" -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
    soon "Xvfb starts" test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
    unset WAYLAND_DISPLAY
    export XDG_SESSION_TYPE=x11
    export ALSOFT_DRIVERS=null # sound goes nowhere
}

# start_server PROGRAM... SAVE: serves on loopback, and sets `url`.
start_server() {
    rm -f "$scratch/serving"
    "${@:1:$#-1}" serve "${@: -1}" --listen 127.0.0.1:0 >"$scratch/serving" &
    soon "the server listens" grep -q listening "$scratch/serving"
    # shellcheck disable=SC2034  # for the caller
    url=$(sed -n 's/^listening on //p' "$scratch/serving")
}

# Whether a picture has more colours than a bare sky and a few lines of text.
is_drawn() {
    (($(identify -format %k "$1") > 2000))
}

# is_on_screen FILE: the same for the display, whose picture it keeps.
is_on_screen() {
    import -window root "$1" && is_drawn "$1"
}
