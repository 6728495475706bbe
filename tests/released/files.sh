#!/usr/bin/env bash
# files.sh TENON FOLDER: what a release stored in that folder opens whole, and goes on.
# files.sh TENON: prints what a release keeps as its components.txt.
set -euo pipefail
tenon=$1

# A line for each field with its kind and default, and for each method, event and base.
components() {
    "$tenon" components | awk -F ' *[|] *' '
        /^## / { class = substr($0, 4) }
        /^\| `/ { split($3, kind, /[ ,]/); print class, $2, kind[1], $4 }
        /^- (Method|Event|Extends)/ { sub(/^- /, ""); sub(/: [A-Z`].*/, ""); print class, $0 }' |
        sed 's/ $//'
}

(($# > 1)) || {
    components
    exit
}
cd "$2"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
    echo "$@"
    exit 1
}

# Not even a warning, such as that something was not carried over.
play() {
    "$tenon" run . --headless --saves "$work" "$@" 2>"$work/said" || fail "$(<"$work/said")"
    [[ ! -s $work/said ]] || fail "$(<"$work/said")"
}

# The state is that of the stored dump, but for fields that have been added since.
is_as_stored() {
    "$tenon" diff fair.json "$1" >"$work/differences" 2>&1 && return
    ! grep -vE "^[^ ]*\.[^ ]*: only in $1\$|hash" "$work/differences" || fail "$1 is not fair.json"
}

! grep -vxFf <(components) components.txt || fail "The stock components have lost the above."

"$tenon" test . --out "$work/results"
is_as_stored fair.save
play --load fair.save --ticks 0 --dump "$work/loaded.json"
is_as_stored "$work/loaded.json"
play --load fair.save --play after-load.xml

# A later release may move a body a little differently, but the input must have its effect.
"$tenon" run . --headless --replay fair.replay --dump "$work/replayed.json" 2>"$work/said" ||
    grep -q diverges "$work/said" || fail "$(<"$work/said")"
for part in '"tick": 120,' '"current": 65' '"map", "rope", "key"'; do
    grep -qF "$part" "$work/replayed.json" || fail "The replay did not lead to $part"
done
