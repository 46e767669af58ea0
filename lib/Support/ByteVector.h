//===- ByteVector.h - Many bytes compared at once ---------------*- C++ -*-===//
//
// Kernels are written once, in SSE2's terms. Every x86-64 processor has those
// instructions, so nothing is chosen at run time, and SIMDe turns them into
// NEON or plain code elsewhere.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_BYTEVECTOR_H
#define QUOIN_LIB_SUPPORT_BYTEVECTOR_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <cstring>
#include <simde/x86/sse2.h>

namespace quoin {

/// Sixteen bytes. Lanes wider than a byte have the host's byte order.
using ByteVector = simde__m128i;

/// Returns the sixteen bytes at \p Bytes, which need no alignment.
inline ByteVector loadBytes(const void *Bytes) {
  return simde_mm_loadu_si128(static_cast<const ByteVector *>(Bytes));
}

/// Returns a mask whose bit N says that byte N of \p Bytes is \p Wanted.
inline uint32_t maskEqual(ByteVector Bytes, char Wanted) {
  return simde_mm_movemask_epi8(
      simde_mm_cmpeq_epi8(Bytes, simde_mm_set1_epi8(int8_t(Wanted))));
}

/// Returns a mask whose bit N says that byte N of the 64 at \p Text is
/// \p Wanted.
inline uint64_t maskEqual64(const char *Text, char Wanted) {
  uint64_t Mask = 0;
  for (unsigned I = 0; I < 64; I += 16)
    Mask |= uint64_t(maskEqual(loadBytes(Text + I), Wanted)) << I;
  return Mask;
}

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

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_BYTEVECTOR_H
