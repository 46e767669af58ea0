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
    StringLiteral Kind;
    std::string_view First;
    /// More bytes that must be there, and where.
    std::string_view Later = {};
    size_t Offset = 0;
  };
  using namespace std::string_view_literals;
  constexpr StringLiteral BZip2 = "bzip2 data; decompress it first";
  constexpr StringLiteral Tar = "a tar archive; unpack it first";
  static constexpr Signature Signatures[] = {
      {"gzip data; decompress it first", "\x1F\x8B\x08"},
      {BZip2, "BZh", "1AY&SY", 4},
      {BZip2, "BZh", "\x17rE8P\x90", 4},
      {"xz data; decompress it first", "\3757zXZ\0"sv},
      {"zstd data; decompress it first", "\x28\xB5\x2F\xFD"},
      {"a zip or .npz archive; unpack it first", "PK\3\4"},
      {"an archive; extract its members first", "!<arch>\n"},
      {Tar, "", "ustar\00000"sv, 257},
      {Tar, "", "ustar  \0"sv, 257},
      {"an offload bundle; unbundle it first", "__CLANG_OFFLOAD_BUNDLE__"},
      {"LLVM bitcode", "BC\xC0\xDE"},
      {"an ELF file", "\177ELF"},
      {"a NumPy array", "\x93NUMPY"},
      {"an HDF5 file", "\x89HDF\r\n"},
      {"a MATLAB file", "MATLAB ", " MAT-file, Platform", 10}};
  for (const Signature &Each : Signatures)
    if (Start.starts_with(Each.First) &&
        Start.substr(Each.Offset).starts_with(Each.Later))
      return Each.Kind;
  return {};
}
