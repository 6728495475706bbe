#!/usr/bin/env bash
# holds.sh INCLUDE: each released header, included alone, still gives all that it gave.
set -euo pipefail
here=$(dirname "$0")

holds() {
    local header=${2/#components_/components/}
    cc -std=c17 -Wall -Wextra -Werror -fsyntax-only -I"$1" -include "tenon/${header%_h}.h" -D"$2" \
        "$here/holds.c"
}

for section in $(sed -n 's/^#ifdef //p' "$here/api.def"); do
    holds "$1" "$section"
done

# Each sort of break is noticed.
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
while read -r section edit; do
    cp -r "$1/tenon" "$work"
    sed -i "$edit" "$work/tenon/${section%_h}.h"
    cc -std=c17 -fsyntax-only -I"$work" -x c "$work/tenon/${section%_h}.h" 2>/dev/null
    if holds "$work" "$section" 2>/dev/null; then
        echo "not noticed in ${section%_h}.h: $edit"
        exit 1
    fi
done <<'EDITS'
jobs_h s/tn_jobs_create(int/tn_jobs_create(long/
jobs_h s/tn_jobs_threads/tn_jobs_count/
memory_h s/void \*context;/int flags; void *context;/
math_h s/float r, g, b, a;/float b, g, r, a;/
math_h s/float x, y;/double x, y;/
diagnostics_h s/TN_ERROR, TN_WARNING/TN_WARNING, TN_ERROR/
diagnostics_h s/define TN_NOWHERE/define TN_NO_PLACE/
query_h s/TN_MAX_TERMS 6/TN_MAX_TERMS 5/
component_h s/define tn_get(world, /define tn_get(/
audio_h s/"effects music/"music effects/
core_h /tenon.pool.h/d
EDITS
