#!/usr/bin/env bash
# Usage: scripts/package.sh [tarball] [deb]
# Makes those packages, or both, in build-package, and prints the path of each.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

folder=$root/build-package
ubuntu_2204_glibc=2.35

warn_of_new_glibc() {
    local needed
    needed=$(objdump -p "$folder/launchmap" | grep -oP 'GLIBC_\K[0-9.]+' | sort -V | tail -n 1)
    printf '%s\n' "$needed" "$ubuntu_2204_glibc" | sort -VC ||
        say "this binary needs glibc $needed; for Ubuntu 22.04, build there or on Debian 12"
}

offer_help "$@"
(($#)) || set -- tarball deb
declare -A static=([tarball]=ON [deb]=OFF)
for kind; do
    [[ $kind == tarball || $kind == deb ]] || die 2 "the packages are tarball and deb, not '$kind'"
done
"$root/scripts/setup.sh" package
for kind; do
    build "$folder" manual -DLAUNCHMAP_PACKAGE=ON -DLAUNCHMAP_STATIC="${static[$kind]}"
    warn_of_new_glibc
    log=$(cd "$folder" && cpack) || die 3 "cpack failed:"$'\n'"$log"
    sed -n 's/^CPack: - package: \(.*\) generated\.$/\1/p' <<<"$log"
done
