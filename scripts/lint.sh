#!/usr/bin/env bash
# Usage: scripts/lint.sh [CHECK...]
# Runs these checks, or all of them, on every file that git does not ignore:
#   layers   a folder of bench/ includes only what it may
#   format   clang-format on C and CUDA
#   shell    ShellCheck
#   python   ruff and mypy --strict
#   tidy     clang-tidy on C
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# What each folder may include besides itself. Drawing knows nothing of measuring.
declare -A may_include=(
    [base]=""
    [model]="base"
    [sweep]="base model"
    [record]="base model sweep"
    [compile]="base model sweep record"
    [gpu]="base model sweep record compile"
    [run]="base model sweep record compile gpu"
    [analyze]="base model sweep record"
    [draw]="base model sweep record analyze"
    [cli]="base model sweep record compile gpu run analyze draw"
)
declare -A only_user_of=([csv.h]=record [hwloc.h]=gpu)

files() { git ls-files -z --cached --others --exclude-standard -- "$@"; }

check_layers() {
    local file line header folder status=0
    while IFS=: read -r file line header; do
        folder=$(basename "$(dirname "$file")")
        case $header in
        \"*) [[ " $folder ${may_include[$folder]-} " == *" $(dirname "${header:1}") "* ]] ;;
        *) [[ ${only_user_of[${header:1}]-$folder} == "$folder" ]] ;;
        esac && continue
        echo "$file:$line: $folder/ may not include ${header:1}"
        status=1
    done < <(grep -rnoP '^\s*#\s*include\s*\K["<][^">]+' bench)
    return "$status"
}

# The files in kernels/repro are templates, whose @CODE@ marks clang-format would break.
check_format() {
    files '*.[ch]' '*.cu' '*.cuh' ':!kernels/repro' | xargs -0 clang-format-14 --dry-run --Werror
}

check_shell() { files '*.sh' '*.bash' '*.sbatch' .ci/run | xargs -0 shellcheck -x; }

# The benchmark scripts import GPU packages that are not installed here.
check_python() {
    files '*.py' | xargs -0r ruff check --no-cache --line-length 100 &&
        files '*.py' | xargs -0r mypy --strict --ignore-missing-imports --cache-dir /dev/null
}

check_tidy() {
    cmake -S . -B build >/dev/null &&
        files '*.c' | xargs -0 -n 4 -P "$(nproc)" clang-tidy-14 -p build --quiet 2>&1 |
        sed '/^[0-9]* warnings\? generated\.$/d'
}

offer_help "$@"
(($#)) || set -- layers format shell python tidy
for check; do
    have "check_$check" || die 2 "unknown check '$check'; --help lists them"
done
"$root/scripts/setup.sh" lint
PATH=$deps/linters/bin:$PATH
cd "$root"
failed=()
for check; do
    say "checking $check"
    "check_$check" || failed+=("$check")
done
((${#failed[@]} == 0)) || die 1 "failed: ${failed[*]}"
