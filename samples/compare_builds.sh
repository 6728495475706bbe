#!/bin/sh
# usage: compare_builds.sh OTHER_PROGRAM PROGRAM REPLAY [GAME]
#
# One build records random input, and the other must replay it with the same hash at every tick.
set -eu
other=$1 program=$2 replay=$3
shift 3
[ -x "$other" ] || exit 77
"$other" run "$@" --headless --random-input --ticks 10000 --threads 1 --record "$replay"
# A warning would mean that less than the whole state was compared.
report=$("$program" run "$@" --headless --replay "$replay" 2>&1) || report="$report (it failed)"
[ -z "$report" ] || { echo "$report" && exit 1; }
