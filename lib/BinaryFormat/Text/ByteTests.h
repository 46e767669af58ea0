//===- ByteTests.h - Whether a string needs any care ------------*- C++ -*-===//
//
// Nearly every string can be written as it is, and the text writers spend most
// of their time finding that out. These tests take sixteen bytes at a time.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_TEXT_BYTETESTS_H
#define QUOIN_LIB_BINARYFORMAT_TEXT_BYTETESTS_H

#include "Support/ByteVector.h"
#include "llvm/ADT/StringRef.h"
#include <cstring>

namespace quoin::msgpack::detail {

/// Returns which of \p Bytes are from \p Low to \p High, both ASCII.
inline ByteVector isInRange(ByteVector Bytes, char Low, char High) {
  // The addition takes the range to the bottom of the signed bytes.
  return simde_mm_cmplt_epi8(
      simde_mm_add_epi8(Bytes, simde_mm_set1_epi8(int8_t(INT8_MIN - Low))),
      simde_mm_set1_epi8(int8_t(INT8_MIN + (High - Low) + 1)));
}

/// Returns whether \p Test, which gives a mask as `maskEqual` does, holds for
/// each byte of \p Text. Loads overlap, so that none passes the end.
template <typename TestT>
LLVM_ATTRIBUTE_ALWAYS_INLINE bool holdsForAllBytes(llvm::StringRef Text,
                                                   TestT Test) {
  auto Holds = [&](ByteVector Bytes) {
    return uint16_t(Test(Bytes)) == UINT16_MAX;
  };
  auto Load = [&](auto Word, size_t Offset) {
    std::memcpy(&Word, Text.data() + Offset, sizeof(Word));
    return Word;
  };
  size_t Size = Text.size();
  if (Size > 16) {
    for (size_t At = 0; At + 16 < Size; At += 16)
      if (!Holds(loadBytes(Text.data() + At)))
        return false;
    return Holds(loadBytes(Text.end() - 16));
  }
  if (Size >= 8)
    return Holds(
        simde_mm_set_epi64x(Load(int64_t(), 0), Load(int64_t(), Size - 8)));
  if (Size >= 4) {
    int32_t Head = Load(int32_t(), 0), Tail = Load(int32_t(), Size - 4);
    return Holds(simde_mm_set_epi32(Head, Tail, Head, Tail));
  }
  if (Size == 0)
    return true;
  const unsigned char *Bytes = Text.bytes_begin();
  return Holds(simde_mm_set1_epi32(Bytes[0] * 0x101 | Bytes[Size / 2] << 16 |
                                   Bytes[Size - 1] << 24));
}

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
