# shellcheck shell=bash
# Fetching from Debian's archive without changing this system's own sources or architectures. Source this file.

# own_apt FOLDER ARCHITECTURE APT_GET_ARGUMENT...: apt-get on a system that has nothing installed.
# It has this system's sources, or with `only_release` set, that release of the same mirror.
own_apt() {
    local state=$1/apt architecture=$2
    shift 2
    local options=(-qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
        -o "Dir::Etc::SourceList=$state/sources.list" -o "Dir::Etc::SourceParts=$state/none" -o "Dir::State=$state"
        -o "Dir::State::status=$state/status" -o "Dir::Cache=$state" -o "APT::Sandbox::User=$(id -un)")
    if [[ ! -f $state/ready ]]; then
        mkdir -p "$state"/{lists,archives}/partial "$state/none"
        touch "$state/status"
        # shellcheck disable=SC2016  # apt fills these in
        apt-get indextargets --format '$(REPO_URI) '"${only_release:-\$(RELEASE)}"' main' 'Origin: Debian' \
            ${only_release:+'Label: Debian'} | sort -u |
            sed 's/.*/deb &\ndeb-src &/' >"$state/sources.list"
        if [[ ! -s $state/sources.list ]]; then
            echo "This needs Debian's package lists: run it on Debian, after apt-get update." >&2
            return 1
        fi
        apt-get "${options[@]}" update
        touch "$state/ready"
    fi
    apt-get "${options[@]}" "$@"
}
