#!/usr/bin/env bash
# Usage: manual.sh LAUNCHMAP PAGE
# Writes the man page from the binary's own --help.
set -euo pipefail
binary=$1

# With so wide a margin, argp gives each option and paragraph one line.
export ARGP_HELP_FMT=rmargin=2000,opt-doc-col=60,no-dup-args-note LC_ALL=C

to_roff() {
    sed -E 's/\\/\\e/g; s/-/\\-/g' | awk '
        function text(line) { sub(/^ +/, "", line); print "\\&" line }
        sub(/^(Usage|  or): +/, "") { print ".PP\n.B " $0 "\n.PP"; next }
        /^  +[^ ].*  +[^ ]/ {
            sub(/^ +/, "")
            match($0, /  +/)
            print ".TP\n.B " substr($0, 1, RSTART - 1)
            text(substr($0, RSTART))
            next
        }
        /^$/ { print ".PP"; next }
        { text($0) }'
}

{
    echo ".TH LAUNCHMAP 1 \"\" \"$("$binary" --version)\""
    printf '%s\n' .nh '.ad l' '.SH NAME' \
        'launchmap \- map where CUDA kernels launch, are refused and slow down' '.SH SYNOPSIS'
    "$binary" --help | to_roff
    echo '.SH COMMANDS'
    for command in $("$binary" --help | awk '/^  [a-z]/ { print $1 }'); do
        echo ".SS $command"
        "$binary" "$command" --help | to_roff
    done
    printf '%s\n' '.SH FILES' 'Under the prefix that holds bin/launchmap:' \
        .TP '.I share/doc/launchmap' 'The manual.' \
        .TP '.I share/launchmap' 'Examples, reference results, and scripts for many machines.'
} | uniq >"$2"
