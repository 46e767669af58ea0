#!/usr/bin/env bash
# Usage: utils/lint.sh [--fix] [FILE...]
#
# Runs clang-format and clang-tidy on the files, or on all C++ code. With --fix
# it only rewrites their formatting.
set -euo pipefail
cd "$(dirname "$0")/.."

fix=false
if [[ ${1-} == --fix ]]; then
  fix=true
  shift
fi
mapfile -t files < <(git ls-files -co --exclude-standard -- "${@:-.}" |
  grep -E '\.(h|cpp)$' | grep -v /Inputs/)
if $fix; then
  exec clang-format-22 -i "${files[@]}"
fi
clang-format-22 --dry-run --Werror "${files[@]}"

# Between them, these two configurations say how to compile every file.
cmake --preset develop -B build-lint -DQUOIN_BUILD_FUZZERS=ON >/dev/null
cmake -S examples -B build-lint/examples -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON \
  -DQuoin_DIR="$PWD/build-lint/lib/cmake/Quoin" >/dev/null
printf '%s\n' "${files[@]}" |
  sed -n '/\.cpp$/{s,^examples/,-p=build-lint/examples &,p;t;s,^,-p=build-lint ,p}' |
  xargs -r -L 1 -P "$(nproc)" clang-tidy-22 --quiet --extra-arg=-Wno-error
