//===- Values.cpp - The types of a tensor's values ------------------------===//
//
// The 16-bit floats are converted with integer steps, which take a nanosecond
// where APFloat takes a hundred. The tests hold them to APFloat's results.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/Values.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

constexpr uint32_t FloatInfinity = 0x7F800000;

/// Drops the low \p Count bits of \p Bits, rounding to nearest, ties to even. A
/// carry out of a float's fraction raises its exponent, as it should.
static uint32_t roundOff(uint32_t Bits, unsigned Count) {
  return (Bits + (1U << (Count - 1)) - 1 + (Bits >> Count & 1)) >> Count;
}

Float16::Float16(float Value) {
  uint32_t Magnitude = bit_cast<uint32_t>(std::fabs(Value));
  if (Magnitude > FloatInfinity)
    Bits = 0x7E00;
  else if (std::fabs(Value) < 0x1p-14F)
    // The last bit of 0.5 is worth a subnormal's, so the addition rounds.
    Bits =
        bit_cast<uint32_t>(std::fabs(Value) + 0.5F) - bit_cast<uint32_t>(0.5F);
  else
    Bits = std::min(roundOff(Magnitude - ((127 - 15) << 23), 13), 0x7C00U);
  Bits |= std::signbit(Value) << 15;
}

Float16::operator float() const {
  uint32_t Shifted = uint32_t(Bits & 0x7FFF) << 13;
  float Magnitude = (Bits & 0x7C00) == 0x7C00
                        ? bit_cast<float>(Shifted | FloatInfinity)
                        : bit_cast<float>(Shifted) * 0x1p112F;
  return Bits >> 15 ? -Magnitude : Magnitude;
}

BFloat16::BFloat16(float Value)
    : Bits(std::isnan(Value) ? std::signbit(Value) << 15 | 0x7FC0
                             : roundOff(bit_cast<uint32_t>(Value), 16)) {}

BFloat16::operator float() const {
  return bit_cast<float>(uint32_t(Bits) << 16);
}

unsigned sparse::getValueSize(ValueType Type) {
  return withValueType(Type,
                       [](auto Zero) -> unsigned { return sizeof(Zero); });
}

constexpr StringLiteral TypeNames[] = {"f64", "f32", "f16", "bf16", "i64",
                                       "i32", "i16", "i8",  "c64",  "c32"};

StringRef sparse::getValueTypeName(ValueType Type) {
  return TypeNames[unsigned(Type) - 1];
}

std::optional<ValueType> sparse::parseValueType(StringRef Name) {
  const StringLiteral *Found = find(TypeNames, Name);
  if (Found == std::end(TypeNames))
    return std::nullopt;
  return ValueType(Found - TypeNames + 1);
}
