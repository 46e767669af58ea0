#!/usr/bin/env bash
# Unpacks Debian's s390x libraries into build-s390x/sysroot, and builds
# GoogleTest there. The system's own package lists are left alone.
set -euo pipefail
cd "$(dirname "$0")/.."

# Debian 12 has no LLVM 22 for s390x, and ISA-L is not used there.
mapfile -t packages < <(sed -n 's/llvm-22/llvm-19/; /isal/d; /^[^#]*-dev$/p' utils/packages/build)
root=$PWD/build-s390x/sysroot
[[ $(cat "$root/packages" 2>/dev/null) != "${packages[*]}" ]] || exit 0

echo "Unpacking for s390x: ${packages[*]}"
rm -rf "$root"
work=$root/work
mkdir -p "$work/lists/partial"
apt=(apt-get -qq -oAPT::Architecture=s390x -oAPT::Architectures=s390x
  -oDir::State::Lists="$work/lists" -oDir::State::Status=/dev/null
  -oDir::Cache="$work" -oAPT::Sandbox::User="$(id -un)")
"${apt[@]}" update
(cd "$work" && "${apt[@]}" download "${packages[@]}")
for deb in "$work"/*.deb; do
  dpkg -x "$deb" "$root"
done

# The programs are static, so nothing may find or name a shared library. LLVM's
# package also insists on its tools, which are in packages that we do not need.
find "$root" -name '*.so' -delete
rm -rf "$root"/usr/lib/s390x-linux-gnu/cmake/zstd
sed -i -e 's,/usr/lib/s390x-linux-gnu/libz3.so;,,' -e 's/libzstd_shared/libzstd_static/' \
  -e '/^foreach(_cmake_target IN LISTS/,/^endforeach()/d' \
  "$root/usr/lib/llvm-19/lib/cmake/llvm/LLVMExports.cmake"

cmake -S /usr/src/googletest -B "$work/googletest" -G Ninja \
  --toolchain "$PWD/cmake/s390x.cmake" --install-prefix "$root/usr" >/dev/null
ninja -C "$work/googletest" install >/dev/null

rm -rf "$work"
echo "${packages[*]}" >"$root/packages"
