#!/usr/bin/env bash
# Usage: scripts/test.sh [CTEST_FLAG...]
# Installs what is missing, builds and runs the tests, then again under ASan and UBSan.
# The system tests (packages, sshd, Slurm) run only the first time. '-R NAME' picks tests.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

run_tests() {
    local folder=$1
    shift
    ctest --test-dir "$folder" --output-on-failure --parallel "$(nproc)" "$@"
    # ctest names the skipped tests, but keeps their reasons in its log.
    awk '$2 == "Test:" { name = $3 } sub(/^SKIPPED:/, "") { print "Skipped in " name ":" $0 }' \
        "$folder/Testing/Temporary/LastTest.log"
}

offer_help "$@"
"$root/scripts/setup.sh" test
PATH=$PATH:$deps/cuda13/bin
build "$root/build" all
run_tests "$root/build" "$@"

build "$root/build-sanitize" all -DLAUNCHMAP_SANITIZE=ON
# The CUDA driver maps memory in the range that ASan would otherwise protect.
export ASAN_OPTIONS=protect_shadow_gap=0${ASAN_OPTIONS:+:$ASAN_OPTIONS}
run_tests "$root/build-sanitize" --label-exclude system "$@"
