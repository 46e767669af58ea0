//===- Digits.h - Decimal integers, written quickly -------------*- C++ -*-===//
//
// Numbers vary in length, so std::to_chars keeps mispredicting its loops. Here
// digits are spelled eight at a time in a word and stored whole, and the cursor
// moves on by as many as count.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_DIGITS_H
#define QUOIN_LIB_SUPPORT_DIGITS_H

#include "llvm/ADT/bit.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Endian.h"
#include <array>

namespace quoin {

/// The room that writeUnsigned needs, whatever the value.
constexpr size_t MaxDigits = 20;
/// The least number that does not fit in one word of digits.
constexpr uint64_t DigitGroup = 100000000;
/// Turns a word of digits into text, by `|`.
constexpr uint64_t ZeroCharacters = 0x3030303030303030;

/// The digits of each number below 10000, as bytes 0 to 9, the first lowest.
LLVM_LIBRARY_VISIBILITY extern const std::array<uint32_t, 10000> FourDigits;

/// Returns the eight digits of \p Value, which is below DigitGroup, likewise.
inline uint64_t spellDigits(uint32_t Value) {
  return FourDigits[Value / 10000] | uint64_t(FourDigits[Value % 10000]) << 32;
}

/// As writeUnsigned, for a value of at least DigitGroup.
char *writeLongUnsigned(char *Out, uint64_t Value);

/// Writes \p Value at \p Out, and returns the place after it.
LLVM_ATTRIBUTE_ALWAYS_INLINE char *writeUnsigned(char *Out, uint64_t Value) {
  if (LLVM_UNLIKELY(Value >= DigitGroup))
    return writeLongUnsigned(Out, Value);
  uint64_t Digits = spellDigits(Value);
  unsigned Leading = llvm::countr_zero(Digits | uint64_t(1) << 56) / 8;
  llvm::support::endian::write64le(Out,
                                   (Digits | ZeroCharacters) >> 8 * Leading);
  return Out + 8 - Leading;
}

/// As writeUnsigned, with room for one byte more.
inline char *writeSigned(char *Out, int64_t Value) {
  *Out = '-';
  return writeUnsigned(Out + (Value < 0),
                       Value < 0 ? 0 - uint64_t(Value) : uint64_t(Value));
}

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_DIGITS_H
