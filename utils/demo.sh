#!/usr/bin/env bash
# Builds Quoin into build/, and runs each tool on a sample. What the tools write
# stays in build/demo.
set -euo pipefail
cd "$(dirname "$0")/.."
source utils/packages.sh

need build
cmake --preset release --log-level=WARNING >/dev/null
ninja -C build

PATH=$PWD/build/bin:$PATH
samples=$PWD/test
rm -rf build/demo
mkdir build/demo
cd build/demo
cp "$samples"/BinaryFormat/Inputs/amdgpu/two-notes.hsaco "$samples"/IR/Inputs/real/model.mlir \
  "$samples"/SampleContext/Inputs/calc/run1.cs.afdo \
  "$samples"/ExecutionEngine/Inputs/good/symmetric.mtx .

say() { printf '\n== %s\n' "$1"; }
show() {
  echo "\$ $*"
  "$@"
}

say "BinaryFormat: merge the kernel metadata of a linked AMDGPU object"
show quoin-msgpack merge two-notes.hsaco --policy=amdhsa -o kernels.yaml
show grep '^    \.symbol:' kernels.yaml
show quoin-msgpack get kernels.yaml /amdhsa.kernels/0/.vgpr_count

say "IR: list a model's constants, and take one out as a NumPy file"
show quoin-ir constants model.mlir
show quoin-ir extract model.mlir 0 -o weights.npy

say "SampleContext: add up two context profiles, and find the hot code"
show quoin-profdata merge --extbinary run1.cs.afdo run1.cs.afdo -o sum.afdo
show quoin-profdata merge --convert-sample-profile-layout=flat sum.afdo -o flat.afdo
show quoin-profdata show --topn=3 --function=_ZNK2Op4evalEv flat.afdo
show quoin-profdata flamegraph sum.afdo -o flame.svg

say "ExecutionEngine: load a symmetric matrix whole, and write it as FROSTT"
show quoin-sparse info symmetric.mtx
show quoin-sparse convert symmetric.mtx -o full.tns
show cat full.tns
show quoin-sparse spy symmetric.mtx -o spy.svg

say "The tools are in build/bin, and these files in build/demo"
ls
