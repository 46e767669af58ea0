//===- FloatFormat.h - The bit layout of each float kind --------*- C++ -*-===//
//
// Every kind of 64 bits or fewer is a sign, a biased exponent and a fraction,
// and differs from the others only in their sizes and in what it does with
// infinity and NaN. One description therefore rounds and takes apart all of
// them in a few integer instructions, where APFloat needs hundreds.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_NUMBERS_FLOATFORMAT_H
#define QUOIN_LIB_IR_NUMBERS_FLOATFORMAT_H

#include "quoin/IR/FloatKind.h"
#include "llvm/ADT/bit.h"
#include <algorithm>

namespace quoin::ir {

/// The magnitude Significand * 2^Exponent.
struct BinaryNumber {
  uint64_t Significand;
  int Exponent;
};

/// The member functions are for kinds of 64 bits or fewer.
struct FloatFormat {
  enum class Specials : uint8_t {
    IEEE,            ///< The top exponent is for infinity and NaN.
    NanAllOnes,      ///< No infinity; the largest magnitude is NaN.
    NanNegativeZero, ///< No infinity; the sign bit alone is NaN.
    None,
  };

  FloatKind Kind;
  uint8_t Width;
  uint8_t FractionBits;
  Specials Style;
  int16_t Bias;
  char Name[14];

  /// f8E8M0FNU is a bare exponent, with no sign, zero or subnormals.
  bool isExponentOnly() const { return FractionBits == 0; }

  uint64_t getSignBit() const {
    return isExponentOnly() ? 0 : uint64_t(1) << (Width - 1);
  }

  uint64_t getLargestFinite() const {
    uint64_t AllOnes = isExponentOnly() ? 0xFF : getSignBit() - 1;
    if (Style == Specials::IEEE)
      return AllOnes - (uint64_t(1) << FractionBits);
    return Style == Specials::NanAllOnes ? AllOnes - 1 : AllOnes;
  }

  bool isFinite(uint64_t Bits) const {
    if (Style == Specials::NanNegativeZero)
      return Bits != getSignBit();
    return (Bits & ~getSignBit()) <= getLargestFinite();
  }

  /// Returns the magnitude of the finite value \p Bits.
  BinaryNumber unpack(uint64_t Bits) const {
    uint64_t One = uint64_t(1) << FractionBits;
    int Biased = static_cast<int>((Bits & ~getSignBit()) >> FractionBits);
    uint64_t Fraction = Bits & (One - 1);
    if (Biased == 0 && !isExponentOnly())
      return {Fraction, 1 - Bias - FractionBits};
    return {Fraction | One, Biased - Bias - FractionBits};
  }

  /// Returns the bits nearest to \p Value, as encodeFloat describes.
  uint64_t round(double Value) const;

private:
  uint64_t roundUnusual(double Value) const;
};

const FloatFormat &getFloatFormat(FloatKind Kind);

inline uint64_t FloatFormat::round(double Value) const {
  auto Double = llvm::bit_cast<uint64_t>(Value);
  if (Kind == FloatKind::F64)
    return Double;
  if (isExponentOnly())
    return roundUnusual(Value);

  constexpr uint64_t One = uint64_t(1) << 52;
  uint64_t Significand = (Double & (One - 1)) | One;
  int Biased = static_cast<int>((Double >> 52) & 0x7FF) - 1023 + Bias;
  // A subnormal result keeps fewer bits. Zero needs no case of its own: like
  // anything tiny, it is shifted out altogether.
  int Shift = std::min(52 - FractionBits + std::max(1 - Biased, 0), 63);
  uint64_t Odd = (Significand >> Shift) & 1;
  Significand = (Significand + (uint64_t(1) << (Shift - 1)) - 1 + Odd) >> Shift;
  // The leading one, and any carry from rounding, add to the exponent.
  uint64_t Magnitude =
      (uint64_t(std::max(Biased - 1, 0)) << FractionBits) + Significand;
  if (Magnitude > getLargestFinite())
    return roundUnusual(Value);
  if (Style == Specials::NanNegativeZero && Magnitude == 0)
    return 0;
  return Magnitude | (Double >> 63) << (Width - 1);
}

} // namespace quoin::ir

#endif // QUOIN_LIB_IR_NUMBERS_FLOATFORMAT_H
