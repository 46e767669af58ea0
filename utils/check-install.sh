#!/usr/bin/env bash
# Uses the Quoin in build/ as an outsider would. `utils/check.sh install` runs it.
set -euo pipefail
cd "$(dirname "$0")/.."
# A fixed folder lets ccache serve the next run.
work=$PWD/build/outside
rm -rf "$work"

fail() {
  echo "error: $*" >&2
  exit 1
}

# build SOURCE NAME [OPTION...]
build() {
  cmake -S "$1" -B "$work/$2" -G Ninja -DCMAKE_CXX_COMPILER_LAUNCHER=ccache \
    -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror' "${@:3}" >/dev/null
  cmake --build "$work/$2" >"$work/log" || fail "$(cat "$work/log")"
}

# As build, and then runs the program. No other library may be on its link line.
build_app() {
  build "$@"
  [[ $("$work/$2/app") == "{kernels: [blur, sum]}" ]] || fail "$2 gave the wrong result"
  ! grep -E 'libQuoin(IR|SampleContext|ExecutionEngine)|libLLVMCore' "$work/$2/build.ninja" ||
    fail "$2 pulls in another library"
}

echo "An install that was moved"
cmake --install build --prefix "$work/first" >/dev/null
prefix="$work/moved prefix"
mv "$work/first" "$prefix"
! grep -rF "$PWD/" "$prefix"/lib*/cmake || fail "the package is tied to a folder"
build_app test/Package/Find find -DCMAKE_PREFIX_PATH="$prefix"

echo "The examples"
build examples examples -DCMAKE_PREFIX_PATH="$prefix"
ctest --timeout 600 --test-dir "$work/examples" --output-on-failure --no-tests=error

echo "One copy of LLVM Support"
holds_support() { nm -C --defined-only "$1" | grep -c 'llvm::raw_fd_ostream::write_impl' >/dev/null; }
loads_llvm() { readelf -d "$1" | grep -c 'NEEDED.*libLLVM' >/dev/null; }
tool=$work/examples/LLVMTool/pack-module
holds_support "$tool" && ! loads_llvm "$tool" || fail "$tool is not static"
for file in "$tool-shared" "$tool-indirect" "$work/examples/SampleContext/HottestContexts.so"; do
  [[ -f $file ]] && ! holds_support "$file" || fail "$file has its own LLVM Support"
done

echo "Each header alone, and beside upstream's of that name"
llvm=$(sed -n 's/^LLVM_DIR:[A-Z]*=//p' build/CMakeCache.txt)
build test/Package/Headers headers -DCMAKE_PREFIX_PATH="$prefix" -DLLVM_DIR="$llvm"

echo "FetchContent, of the last commit"
build_app test/Package/Fetch fetch -DQUOIN_URL="file://$PWD" -DQUOIN_COMMIT="$(git rev-parse HEAD)"
! grep -E '^(GTest|benchmark)_DIR' "$work/fetch/CMakeCache.txt" ||
  fail "FetchContent looks for GoogleTest or Google Benchmark"

echo "The .deb"
cpack -G DEB --config build/CPackConfig.cmake -B "$work/deb" >/dev/null
deb=("$work"/deb/quoin_*.deb)
depends=$(dpkg-deb -f "${deb[0]}" Depends)
dpkg-deb -x "${deb[0]}" "$work/root"
build_app test/Package/Find from-deb -DCMAKE_PREFIX_PATH="$work/root/usr"
"$work/root/usr/bin/quoin-sparse" --version >/dev/null
# Whatever the package tells a linker to read must be installed with it.
for file in $(grep -oh '/usr/lib/[^;">]*\.so' "$work"/root/usr/lib*/cmake/Quoin/QuoinTargets.cmake) \
  "$(realpath "$llvm")/LLVMConfig.cmake"; do
  owner=$(dpkg -S "$file" | cut -d: -f1)
  [[ ", $depends," == *", $owner"[,\ ]* ]] || fail "the .deb does not depend on $owner"
done
echo "Depends: $depends"
