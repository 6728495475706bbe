#!/usr/bin/env bash
# lint.sh check|format [FILE...]: clang-format and clang-tidy, on all code unless files are named.
# ./dev runs this inside the environment, after the lint preset has built with warnings as errors.
set -euo pipefail

mode=$1
shift
if (($#)); then
    files=("$@")
else
    mapfile -t files < <(find include src tests bench examples samples templates tools fuzz -type f \
        \( -name '*.[ch]' -o -name '*.[ch]pp' \) | sort)
fi

if [[ $mode == format ]]; then
    exec clang-format -i "${files[@]}"
fi

status=0
clang-format --dry-run --Werror "${files[@]}" || status=1

# clang-tidy borrows GCC's view of the system's headers, but for those that are part of a compiler.
tidy() {
    local compiler=cc language=c folder flags=()
    [[ $1 == *.cpp ]] && compiler=c++ language=c++
    while read -r folder; do
        [[ -e $folder/stdatomic.h && -e $folder/stdarg.h ]] || flags+=("--extra-arg=-idirafter$folder")
    done < <("$compiler" -x "$language" -E -v /dev/null 2>&1 | sed -n 's|^ \(/[^ ]*\)$|\1|p')
    clang-tidy -p build/lint --quiet --extra-arg=-Wno-unknown-warning-option \
        --extra-arg=-Wno-ignored-optimization-argument --extra-arg=-nostdlibinc \
        "--extra-arg=-isystem$CONDA_PREFIX/include" "${flags[@]}" "$1" 2>&1 |
        sed '/ warnings\? generated\.$/d'
    return "${PIPESTATUS[0]}"
}
export -f tidy
printf '%s\n' "${files[@]}" | sed -nE '/\.c(pp)?$/p' |
    xargs -r -d '\n' -n 1 -P "$(nproc)" bash -c 'tidy "$1"' _ || status=1
((status == 0)) || exit "$status"
echo "lint: ${#files[@]} files are clean"
