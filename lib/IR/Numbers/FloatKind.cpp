//===- FloatKind.cpp - The table of float formats, and APFloat ------------===//
//
// Rounding never goes through APFloat for a kind narrower than double, so it
// is the same under every LLVM.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/FloatKind.h"
#include "IR/Numbers/FloatFormat.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include <cmath>

using namespace llvm;

namespace quoin::ir {

using Specials = FloatFormat::Specials;

/// In the order of FloatKind.
static constexpr FloatFormat Formats[NumFloatKinds] = {
    {FloatKind::F4E2M1FN, 4, 1, Specials::None, 1, "f4E2M1FN"},
    {FloatKind::F6E2M3FN, 6, 3, Specials::None, 1, "f6E2M3FN"},
    {FloatKind::F6E3M2FN, 6, 2, Specials::None, 3, "f6E3M2FN"},
    {FloatKind::F8E3M4, 8, 4, Specials::IEEE, 3, "f8E3M4"},
    {FloatKind::F8E4M3, 8, 3, Specials::IEEE, 7, "f8E4M3"},
    {FloatKind::F8E4M3B11FNUZ, 8, 3, Specials::NanNegativeZero, 11,
     "f8E4M3B11FNUZ"},
    {FloatKind::F8E4M3FN, 8, 3, Specials::NanAllOnes, 7, "f8E4M3FN"},
    {FloatKind::F8E4M3FNUZ, 8, 3, Specials::NanNegativeZero, 8, "f8E4M3FNUZ"},
    {FloatKind::F8E5M2, 8, 2, Specials::IEEE, 15, "f8E5M2"},
    {FloatKind::F8E5M2FNUZ, 8, 2, Specials::NanNegativeZero, 16, "f8E5M2FNUZ"},
    {FloatKind::F8E8M0FNU, 8, 0, Specials::NanAllOnes, 127, "f8E8M0FNU"},
    {FloatKind::BF16, 16, 7, Specials::IEEE, 127, "bf16"},
    {FloatKind::F16, 16, 10, Specials::IEEE, 15, "f16"},
    {FloatKind::TF32, 19, 10, Specials::IEEE, 127, "tf32"},
    {FloatKind::F32, 32, 23, Specials::IEEE, 127, "f32"},
    {FloatKind::F64, 64, 52, Specials::IEEE, 1023, "f64"},
    {FloatKind::F80, 80, 63, Specials::IEEE, 16383, "f80"},
    {FloatKind::F128, 128, 112, Specials::IEEE, 16383, "f128"},
};

const FloatFormat &getFloatFormat(FloatKind Kind) {
  return Formats[static_cast<unsigned>(Kind)];
}

/// Handles overflow and NaN, and all of f8E8M0FNU.
uint64_t FloatFormat::roundUnusual(double Value) const {
  uint64_t Largest = getLargestFinite();
  if (isExponentOnly()) {
    if (Value < 0 || std::isnan(Value))
      return Largest + 1;
    // The one significant bit is always odd, so ties round up.
    auto Double = bit_cast<uint64_t>(std::fabs(Value));
    int Biased = static_cast<int>(((Double >> 51) + 1) >> 1) - 1023 + Bias;
    return std::clamp<int>(Biased, 0, static_cast<int>(Largest) + 1);
  }
  if (Style == Specials::NanNegativeZero)
    return getSignBit();
  uint64_t Sign = std::signbit(Value) ? getSignBit() : 0;
  if (Style == Specials::None)
    return Sign | Largest;
  uint64_t Quiet = std::isnan(Value) ? uint64_t(1) << (FractionBits - 1) : 0;
  return Sign | (Largest + 1) | Quiet;
}

StringRef getFloatName(FloatKind Kind) { return getFloatFormat(Kind).Name; }

std::optional<FloatKind> lookupFloatKind(StringRef Name) {
  // The common kinds are at the end.
  for (const FloatFormat &Format : reverse(Formats))
    if (Name.size() < sizeof(Format.Name) && Format.Name[Name.size()] == 0 &&
        Name == Format.Name)
      return Format.Kind;
  return std::nullopt;
}

unsigned getFloatWidth(FloatKind Kind) { return getFloatFormat(Kind).Width; }

const fltSemantics &getFloatSemantics(FloatKind Kind) {
  switch (Kind) {
  case FloatKind::F4E2M1FN:
    return APFloat::Float4E2M1FN();
  case FloatKind::F6E2M3FN:
    return APFloat::Float6E2M3FN();
  case FloatKind::F6E3M2FN:
    return APFloat::Float6E3M2FN();
#if LLVM_VERSION_MAJOR >= 20
  case FloatKind::F8E3M4:
    return APFloat::Float8E3M4();
  case FloatKind::F8E8M0FNU:
    return APFloat::Float8E8M0FNU();
#else
  case FloatKind::F8E3M4:
  case FloatKind::F8E8M0FNU:
#endif
  case FloatKind::F32:
    return APFloat::IEEEsingle();
  case FloatKind::F8E4M3:
    return APFloat::Float8E4M3();
  case FloatKind::F8E4M3B11FNUZ:
    return APFloat::Float8E4M3B11FNUZ();
  case FloatKind::F8E4M3FN:
    return APFloat::Float8E4M3FN();
  case FloatKind::F8E4M3FNUZ:
    return APFloat::Float8E4M3FNUZ();
  case FloatKind::F8E5M2:
    return APFloat::Float8E5M2();
  case FloatKind::F8E5M2FNUZ:
    return APFloat::Float8E5M2FNUZ();
  case FloatKind::BF16:
    return APFloat::BFloat();
  case FloatKind::F16:
    return APFloat::IEEEhalf();
  case FloatKind::TF32:
    return APFloat::FloatTF32();
  case FloatKind::F64:
    return APFloat::IEEEdouble();
  case FloatKind::F80:
    return APFloat::x87DoubleExtended();
  case FloatKind::F128:
    return APFloat::IEEEquad();
  }
  llvm_unreachable("unknown float kind");
}

/// Whether the linked LLVM has \p Kind's own semantics.
static bool hasOwnSemantics(FloatKind Kind) {
  return LLVM_VERSION_MAJOR >= 20 ||
         (Kind != FloatKind::F8E3M4 && Kind != FloatKind::F8E8M0FNU);
}

APFloat decodeFloat(FloatKind Kind, const APInt &Bits) {
  assert(Bits.getBitWidth() == getFloatWidth(Kind) && "wrong width");
  const fltSemantics &Semantics = getFloatSemantics(Kind);
  if (hasOwnSemantics(Kind))
    return {Semantics, Bits};

  const FloatFormat &Format = getFloatFormat(Kind);
  uint64_t Word = Bits.getZExtValue();
  bool Negative = (Word & Format.getSignBit()) != 0;
  if (!Format.isFinite(Word)) {
    bool Infinite = Format.Style == Specials::IEEE &&
                    Bits.countr_zero() >= Format.FractionBits;
    return Infinite ? APFloat::getInf(Semantics, Negative)
                    : APFloat::getNaN(Semantics, Negative);
  }
  BinaryNumber Number = Format.unpack(Word);
  float Magnitude =
      std::ldexp(static_cast<float>(Number.Significand), Number.Exponent);
  return APFloat(Negative ? -Magnitude : Magnitude);
}

APInt encodeFloat(FloatKind Kind, const APFloat &Value) {
  const fltSemantics &Semantics = getFloatSemantics(Kind);
  if (&Value.getSemantics() == &Semantics && hasOwnSemantics(Kind))
    return Value.bitcastToAPInt();

  const FloatFormat &Format = getFloatFormat(Kind);
  APFloat Converted = Value;
  bool Inexact = false;
  if (Format.Width >= 64) {
    Converted.convert(Semantics, APFloat::rmNearestTiesToEven, &Inexact);
    return Converted.bitcastToAPInt();
  }
  // Rounding to odd on the way keeps the second rounding from seeing a tie
  // that the value did not have.
  Converted.convert(APFloat::IEEEdouble(), APFloat::rmTowardZero, &Inexact);
  uint64_t Double = Converted.bitcastToAPInt().getZExtValue();
  if (Inexact && Converted.isFinite())
    Double |= 1;
  return {Format.Width, Format.round(bit_cast<double>(Double))};
}

} // namespace quoin::ir
