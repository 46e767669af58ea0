//===- ByteTests.h - Whether a string needs any care ------------*- C++ -*-===//
//
// Nearly every string can be written as it is, and the text writers spend most
// of their time finding that out. These tests take sixteen bytes at a time.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_TEXT_BYTETESTS_H
#define QUOIN_LIB_BINARYFORMAT_TEXT_BYTETESTS_H

#include "Support/ByteVector.h"

namespace quoin::msgpack::detail {

/// Returns whether \p Text has only letters, digits, spaces and `_`, `-`, `.`.
inline bool hasOnlyWordBytes(llvm::StringRef Text) {
  return holdsForAllBytes(Text, [](ByteVector Bytes) {
    ByteVector Lower = simde_mm_or_si128(Bytes, simde_mm_set1_epi8(0x20));
    ByteVector InRanges =
        simde_mm_or_si128(simde_mm_or_si128(isInRange(Lower, 'a', 'z'),
                                            isInRange(Bytes, '0', '9')),
                          isInRange(Bytes, '-', '.'));
    return simde_mm_movemask_epi8(InRanges) | maskEqual(Bytes, '_') |
           maskEqual(Bytes, ' ');
  });
}

/// Returns whether \p Text needs no escape in JSON.
inline bool needsNoEscape(llvm::StringRef Text) {
  return holdsForAllBytes(Text, [](ByteVector Bytes) {
    return ~(simde_mm_movemask_epi8(isInRange(Bytes, 0, ' ' - 1)) |
             maskEqual(Bytes, '"') | maskEqual(Bytes, '\\'));
  });
}

inline bool hasOnlyASCII(llvm::StringRef Text) {
  return holdsForAllBytes(
      Text, [](ByteVector Bytes) { return ~simde_mm_movemask_epi8(Bytes); });
}

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_TEXT_BYTETESTS_H
