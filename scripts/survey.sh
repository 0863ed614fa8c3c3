#!/usr/bin/env bash
# Usage: scripts/survey.sh [FLAG...]
# Installs what is missing, builds, and runs 'launchmap survey FLAG...' in the current folder.
# Try --quick, --predict t4 or --out DIR; 'build/launchmap survey --help' lists all the flags.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

offer_help "$@"
"$root/scripts/setup.sh" survey
build "$root/build" launchmap
exec "$root/build/launchmap" survey "$@"
