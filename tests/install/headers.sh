#!/usr/bin/env bash
# headers.sh INCLUDE LIBRARY: each public header compiles alone as C and as C++, which can then link.
set -euo pipefail
include=$1 library=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

while read -r header; do
    printf '#include <%s>\nint main(void) { return 0; }\n' "$header" >"$work/main.c"
    cc -std=c17 -Wall -Wextra -Wpedantic -Werror -fsyntax-only -I"$include" "$work/main.c"
    c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -I"$include" -x c++ "$work/main.c"
done < <(find "$include" -name '*.h' -printf '%P\n')

echo '#include <tenon/tenon.h>
int main(int argc, char **argv) { return tn_main(argc, argv, nullptr); }' >"$work/main.cpp"
c++ -I"$include" "$work/main.cpp" "$library" -Wl,-rpath,"${library%/*}" -o "$work/main"
"$work/main" --version
