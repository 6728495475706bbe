#!/usr/bin/env bash
# Builds the fuzz targets with libFuzzer and the sanitizers, and runs them one after another.
# ./dev runs this inside the environment, from the checkout's root.
set -euo pipefail
# shellcheck source=tools/environment.sh
source tools/environment.sh

all_targets=(values addresses resolver save play tilemap replays diff)
folder=build/fuzzing

usage() {
    cat <<END
usage: ./dev fuzz [--seconds N] [TARGET...] [-- LIBFUZZER_FLAG...]

Fuzzes each TARGET, by default all, for N seconds, by default 60.
The targets: ${all_targets[*]}
END
}

seconds=60
targets=()
while (($#)); do
    case $1 in
    -h | --help) usage && exit 0 ;;
    --) shift && break ;;
    --seconds)
        [[ ${2-} =~ ^[1-9][0-9]*$ ]] || { usage >&2 && exit 2; }
        seconds=$2
        shift
        ;;
    *)
        [[ " ${all_targets[*]} " == *" $1 "* ]] || { usage >&2 && exit 2; }
        targets+=("$1")
        ;;
    esac
    shift
done
((${#targets[@]})) || targets=("${all_targets[@]}")

# Clang has an environment of its own, so that only those who fuzz download it.
clang=$CONDA_PREFIX-fuzz
install_environment fuzz/environment.yml "$clang"
export ASAN_SYMBOLIZER_PATH=$clang/bin/llvm-symbolizer UBSAN_OPTIONS=print_stacktrace=1

if [[ ! $folder/configured -nt $clang/.tenon-installed ||
    ! $folder/configured -nt $CONDA_PREFIX/.tenon-installed ]]; then
    cmake --preset sanitize -B "$folder" --fresh --log-level=WARNING \
        -DCMAKE_C_COMPILER="$clang/bin/clang" -DCMAKE_CXX_COMPILER="$clang/bin/clang++" \
        -DTENON_SANITIZE=fuzzer-no-link,address,undefined,float-cast-overflow >&2
    touch "$folder/configured"
fi
cmake --build "$folder" --target "${targets[@]/#/fuzz_}" >&2

status=0
for target in "${targets[@]}"; do
    work=$folder/runs/$target
    mkdir -p "$work/corpus"
    known=("fuzz/seeds/$target")
    [[ ! -d fuzz/findings/$target ]] || known+=("fuzz/findings/$target")
    longest=4096
    [[ $target != save ]] || longest=16384
    echo "$target: fuzzing for $seconds s, with its log in $work/log" >&2
    if "$folder/tests/bin/fuzz_$target" "$work/corpus" "${known[@]}" \
        -dict="fuzz/dictionaries/$target.dict" -artifact_prefix="$work/" \
        -max_total_time="$seconds" -max_len="$longest" -timeout=10 "$@" 2>"$work/log"; then
        echo "$target: no finding in $(sed -n 's/^Done \([0-9]*\) runs.*/\1/p' "$work/log") runs"
    else
        grep -v '^#[0-9]' "$work/log" | tail -n 80 >&2
        echo "$target: a finding. Once it is mended, keep its input in fuzz/findings/$target."
        status=1
    fi
done
exit "$status"
