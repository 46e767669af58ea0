//===- BinaryLayout.h - The two binary formats ------------------*- C++ -*-===//
//
// Numbers are ULEB128 unless called fixed, which is 64-bit little-endian. Both
// formats open with a magic number and the version, and share three parts:
//
//     summary   total, max, max head, counts, functions, N x (cutoff, min,
//     counts) names     N x NUL-terminated text; in extbinary perhaps N x MD5
//     record    head samples, then a function:
//       function  name index, total,
//                 N x (line, discriminator, count, N x (name index, count)),
//                 N x (line, discriminator, function),
//                 if flagged, N x (line, discriminator, N x (vtable index,
//                 count))
//
// The older format is those in a row. Extbinary has a fixed count of sections
// and for each a fixed type, flags, offset and size. Its other sections are:
//
//     contexts  N x N x (name index, line, discriminator); a context-sensitive
//               record then starts with an index into this
//     offsets   N x (name or context index, offset in the next records section)
//     symbols   NUL-terminated names
//     metadata  for each record its index, its checksum and attributes if
//     flagged,
//               and unless context-sensitive N x (line, discriminator,
//               metadata)
//
// A compressed section is its two sizes, unpacked first, and then zlib data.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_BINARYLAYOUT_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_BINARYLAYOUT_H

#include "llvm/ADT/StringRef.h"

namespace quoin::sampleprof {

/// "SPROF42" and the format's number, as ULEB128.
constexpr llvm::StringLiteral BinaryMagic =
    "\xff\xe5\xd0\xb1\xf4\xc9\x94\xa8\x53";
constexpr llvm::StringLiteral ExtBinaryMagic =
    "\x84\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53";
constexpr uint64_t BinaryVersion = 103;

enum SectionType : uint64_t {
  SecProfSummary = 1,
  SecNameTable = 2,
  SecProfileSymbolList = 3,
  SecFuncOffsetTable = 4,
  SecFuncMetadata = 5,
  SecCSNameTable = 6,
  SecLBRProfile = 32
};

/// The low half is for any section; the high half depends on its type.
enum SectionFlag : uint64_t {
  SecFlagCompress = 1,
  SecFlagFlat = 2,
  // The summary.
  SecFlagPartial = uint64_t(1) << 32,
  SecFlagFullContext = uint64_t(2) << 32,
  SecFlagFSDiscriminator = uint64_t(4) << 32,
  SecFlagIsPreInlined = uint64_t(16) << 32,
  SecFlagHasVTableTypeProf = uint64_t(32) << 32,
  // Names.
  SecFlagMD5Name = uint64_t(1) << 32,
  SecFlagFixedLengthMD5 = uint64_t(2) << 32,
  SecFlagUniqSuffix = uint64_t(4) << 32,
  // Offsets.
  SecFlagOrdered = uint64_t(1) << 32,
  // Metadata.
  SecFlagIsProbeBased = uint64_t(1) << 32,
  SecFlagHasAttribute = uint64_t(2) << 32
};

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_BINARYLAYOUT_H
