//===- ByteVector.h - Many bytes compared at once ---------------*- C++ -*-===//
//
// Kernels are written once, in SSE2's terms. Every x86-64 processor has those
// instructions, so nothing is chosen at run time, and SIMDe turns them into
// NEON or plain code elsewhere.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_BYTEVECTOR_H
#define QUOIN_LIB_SUPPORT_BYTEVECTOR_H

#include <cstdint>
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

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_BYTEVECTOR_H
