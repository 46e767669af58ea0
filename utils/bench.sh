#!/usr/bin/env bash
# Usage: utils/bench.sh [AREA [REGEX]]
#        utils/bench.sh scaling [AREA [REGEX]]
#
# Measures Quoin beside its peers, or at two input sizes. AREA is a library or
# its tool (ir, msgpack, profdata, sparse), and REGEX selects rows by name.
set -euo pipefail
cd "$(dirname "$0")/.."
source utils/packages.sh

script=bench.py
if [[ ${1-} == scaling ]]; then
  script=scaling.py
  shift
fi
area=${1-all}
case ${area,,} in
all) areas=(BinaryFormat IR SampleContext ExecutionEngine) ;;
binaryformat | msgpack) areas=(BinaryFormat) ;;
ir) areas=(IR) ;;
samplecontext | profdata | profile) areas=(SampleContext) ;;
executionengine | sparse) areas=(ExecutionEngine) ;;
*)
  sed -n '2,6s/^# \?//p' utils/bench.sh >&2
  exit 1
  ;;
esac

need build test bench
cmake --preset develop >/dev/null
for area in "${areas[@]}"; do
  PYTHONPATH=benchmarks/Common python3 "benchmarks/$area/$script" "${@:2}"
done
