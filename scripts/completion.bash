# shellcheck shell=bash
# Bash completion for launchmap. It asks the binary's --help, and falls back on file names.

_launchmap() {
    local binary=${1/#\~/$HOME} typed=$2 words=
    if ((COMP_CWORD == 1)); then
        words="$("$binary" --help 2>/dev/null | awk '/^  [a-z]/ { print $1 }') --help --version"
    elif [[ $typed == -* ]]; then
        words=$("$binary" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-., |    )(--[a-z0-9-]+).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _launchmap launchmap
