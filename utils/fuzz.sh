#!/usr/bin/env bash
# Usage: utils/fuzz.sh SECONDS [TARGET...]
#
# Runs the fuzz targets that `utils/check.sh fuzz` has built, one on each core.
# Inputs that they find, and any that fails, stay in build-fuzz/fuzz/TARGET.
set -euo pipefail
cd "$(dirname "$0")/../build-fuzz/fuzz"
export ASAN_OPTIONS=allow_user_poisoning=0:allocator_may_return_null=1

fuzz() {
  local seconds=$1 target=$2 seeds length=(-max_total_time="$1")
  mapfile -t seeds <"bin/$target.seeds"
  ((seconds)) || length=(-runs=0)
  mkdir -p "$target/corpus"
  if ! "bin/$target" "${length[@]}" -max_len=4096 -timeout=60 \
    -artifact_prefix="$target/" "$target/corpus" "${seeds[@]}" 2>"$target/log"; then
    tail -n 60 "$target/log"
    return 1
  fi
  awk -v target="$target" '
    /^INFO: Loaded .* 8-bit counters/ { edges = substr($5, 2) }
    $2 == "DONE" { print target ": " substr($1, 2) " runs, " $4 " of " edges " edges" }' "$target/log"
}
export -f fuzz

targets=("${@:2}")
((${#targets[@]})) || mapfile -t targets < <(basename -s .seeds bin/*.seeds)
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$@"' - "$1"
