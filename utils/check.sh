#!/usr/bin/env bash
# Usage: utils/check.sh [MODE]
#
#   (none)          Build into build/ and run check-quoin.
#   install         Use Quoin from outside: installed, by FetchContent, as a .deb.
#   lint            Run clang-format and clang-tidy on all code.
#   sanitize        Run the tests under ASan and UBSan, and then under TSan.
#   big-endian      Run the unit tests and the tools on s390x, under qemu.
#   fuzz [SECONDS [TARGET...]]
#                   Run each fuzz target for 300 seconds; 0 replays the seeds.
#
# Each mode first installs the Debian packages that it needs.
set -euo pipefail
cd "$(dirname "$0")/.."
source utils/packages.sh

# build PRESET FOLDER [TARGET...]
build() {
  cmake --preset "$1" --log-level=WARNING >/dev/null
  ninja -C "$2" "${@:3}"
}

case ${1-test} in
test)
  need build test
  build develop build all check-quoin
  ;;
install)
  need build test install
  build develop build
  utils/check-install.sh
  ;;
lint)
  need build test bench sanitize lint
  utils/lint.sh
  ;;
sanitize)
  need build test sanitize
  build sanitize build-sanitize check-quoin
  build threads build-threads check-quoin
  ;;
big-endian)
  need build test big-endian
  utils/s390x-sysroot.sh
  build develop build
  build s390x build-s390x all unittests/all
  for suite in build-s390x/unittests/*/Quoin*Tests; do
    echo "$suite"
    timeout --foreground --verbose 600 qemu-s390x "$suite" --gtest_brief=1
  done
  python3 utils/compare-tools.py build/bin qemu-s390x build-s390x/bin
  ;;
fuzz)
  need build test sanitize
  build fuzz build-fuzz
  utils/fuzz.sh "${2-300}" "${@:3}"
  ;;
*)
  sed -n '2,12s/^# \?//p' utils/check.sh >&2
  exit 1
  ;;
esac
