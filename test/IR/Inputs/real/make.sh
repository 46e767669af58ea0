#!/bin/bash
# make.sh DIR: writes real compiler output in generic form to DIR, as NAME.mlir and, with locations, NAME.loc.mlir.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd) bin=$(dirname "$(command -v mlir-opt)")
cd "$(dirname "$0")"
emit() { # NAME INPUT [PASSES...]
  "$bin/mlir-opt" --mlir-print-op-generic "${@:2}" -o "$out/$1.mlir"
  "$bin/mlir-opt" --mlir-print-op-generic --mlir-print-debuginfo "${@:2}" -o "$out/$1.loc.mlir"
}
for level in O0 O2; do
  "$bin/clang" --target=x86_64-linux-gnu -$level -g -fdebug-compilation-dir=. -S -emit-llvm sample.c -o - |
    "$bin/mlir-translate" --import-llvm --mlir-print-debuginfo -o "$out/import.tmp"
  emit c-$level "$out/import.tmp"
done
passes='func.func(tosa-to-linalg-named,tosa-to-linalg,tosa-to-arith,tosa-to-tensor),canonicalize'
stage() { passes+=$2; emit "$1" model.mlir "--pass-pipeline=builtin.module($passes)"; }
emit model-tosa model.mlir
stage model-linalg ''
stage model-memref ',one-shot-bufferize{bufferize-function-boundaries}'
stage model-affine ',func.func(convert-linalg-to-affine-loops,affine-loop-tile{tile-size=3})'
stage model-cf ',expand-strided-metadata,lower-affine,convert-scf-to-cf'
stage model-llvm ',convert-to-llvm,reconcile-unrealized-casts'
emit dialect-types dialect-types.mlir
rm "$out/import.tmp"
