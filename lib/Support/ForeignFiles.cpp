//===- ForeignFiles.cpp - Files that are given by mistake -----------------===//
//
// A parser would call these a syntax error at the first byte. Each signature is
// long enough that no file of our own formats starts with it by chance.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/InputFile.h"

using namespace llvm;

StringRef quoin::describeForeignFile(StringRef Start) {
  struct Signature {
    size_t Offset;
    std::string_view Bytes;
    StringLiteral Kind;
  };
  using namespace std::string_view_literals;
  static constexpr Signature Signatures[] = {
      {0, "\x1F\x8B\x08", "gzip data; decompress it first"},
      {4, "1AY&SY", "bzip2 data; decompress it first"},
      {0, "\3757zXZ\0"sv, "xz data; decompress it first"},
      {0, "\x28\xB5\x2F\xFD", "zstd data; decompress it first"},
      {0, "PK\3\4", "a zip or .npz archive; unpack it first"},
      {0, "!<arch>\n", "an archive; extract its members first"},
      {257, "ustar\00000"sv, "a tar archive; unpack it first"},
      {257, "ustar  \0"sv, "a tar archive; unpack it first"},
      {0, "__CLANG_OFFLOAD_BUNDLE__", "an offload bundle; unbundle it first"},
      {0, "BC\xC0\xDE", "LLVM bitcode"},
      {0, "\177ELF", "an ELF file"},
      {0, "\x93NUMPY", "a NumPy array"},
      {0, "\x89HDF\r\n", "an HDF5 file"},
      {10, " MAT-file, Platform", "a MATLAB file"}};
  for (const Signature &Each : Signatures)
    if (Start.substr(Each.Offset).starts_with(Each.Bytes))
      return Each.Kind;
  return {};
}
