#!/usr/bin/env bash
# Usage: utils/lint.sh [--fix] [FILE...]
#
# Runs clang-format and clang-tidy on the files, or on all C++ code. With --fix
# it only rewrites their formatting. clang-tidy reads build/'s compile commands.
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
printf '%s\n' "${files[@]}" | sed -n '/\.cpp$/p' |
  xargs -r -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet --extra-arg=-Wno-error
