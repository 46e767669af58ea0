//===- Numbers.h - Decimal numbers, read in hot loops -----------*- C++ -*-===//
//
// These are inline and report failure with a plain value, because a call or an
// Error for each number would cost as much as reading it. The caller words the
// message. None reads past the end that it is given.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_NUMBERS_H
#define QUOIN_LIB_SUPPORT_NUMBERS_H

#include "llvm/ADT/bit.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Endian.h"
#include <charconv>
#include <fast_float/fast_float.h>

namespace quoin {

/// Returns the eight bytes at \p Text, the first one lowest, with each digit
/// turned into its value.
inline uint64_t loadDigits(const char *Text) {
  return llvm::support::endian::read64le(Text) ^ 0x3030303030303030;
}

/// Returns a word with the top bit set in the first byte of \p Digits that is
/// above 9, and in none before it.
inline uint64_t findNonDigits(uint64_t Digits) {
  // Adding 118 lifts anything above 9 to 128. A carry spoils only later bytes.
  return (Digits | (Digits + 0x7676767676767676)) & 0x8080808080808080;
}

/// Returns the number that the first \p Count of \p Digits spell, for 1 to 8.
inline uint32_t combineDigits(uint64_t Digits, unsigned Count = 8) {
  // The shift supplies leading zeros; each product then joins neighbours.
  Digits <<= 64 - 8 * Count;
  Digits = (Digits * (10 << 8 | 1)) >> 8 & 0x00FF00FF00FF00FF;
  Digits = (Digits * (100 << 16 | 1)) >> 16 & 0x0000FFFF0000FFFF;
  return (Digits * (uint64_t(10000) << 32 | 1)) >> 32;
}

/// Reads the digits at \p Text into \p Value and returns the place after them,
/// or null if there are none or they exceed 64 bits.
inline const char *parseUnsigned(const char *Text, const char *End,
                                 uint64_t &Value) {
  // Numbers vary in length, so a byte loop keeps mispredicting its exit. One
  // word settles those of up to seven digits without such a branch.
  if (LLVM_LIKELY(End - Text >= 8)) {
    uint64_t Digits = loadDigits(Text);
    if (uint64_t Stops = findNonDigits(Digits)) {
      unsigned Count = llvm::countr_zero(Stops) / 8;
      if (Count == 0)
        return nullptr;
      Value = combineDigits(Digits, Count);
      return Text + Count;
    }
  }
  std::from_chars_result Result = std::from_chars(Text, End, Value);
  return Result.ec == std::errc() ? Result.ptr : nullptr;
}

/// Reads a correctly rounded double and returns the place after it, or null.
/// It takes `inf` and `nan` but no `+`, and rounds a huge value to infinity.
inline const char *parseDouble(const char *Text, const char *End,
                               double &Value) {
  auto Result = fast_float::from_chars(Text, End, Value);
  return Result.ec == std::errc::invalid_argument ? nullptr : Result.ptr;
}

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_NUMBERS_H
