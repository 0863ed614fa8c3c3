# shellcheck shell=bash
# Sourced by the scripts that work on the checkout.
set -euo pipefail

root=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")
export deps=$root/.deps

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

# die STATUS MESSAGE: 2 for bad usage, 3 where the machine failed.
die() {
    say "$2"
    exit "$1"
}

have() { command -v "$1" >/dev/null; }

# Answers --help with the comment at the top of the script.
offer_help() {
    [[ ${1-} == --help || ${1-} == -h ]] || return 0
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
    exit 0
}

# build FOLDER TARGET [CMAKE_FLAG...]: shows the tools' output only if they fail.
build() {
    local folder=$1 target=$2 log
    shift 2
    say "building ${folder#"$root"/}"
    log=$({ cmake -S "$root" -B "$folder" "$@" &&
        cmake --build "$folder" --target "$target" --parallel "$(nproc)"; } 2>&1) ||
        die 3 "the build failed:"$'\n'"$(tail -n 60 <<<"$log")"
}
