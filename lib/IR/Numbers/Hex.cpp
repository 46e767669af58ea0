//===- Hex.cpp - Bytes to and from hex digits, in bulk --------------------===//
//
// Sixteen bytes a step, in the vector instructions that every x86-64 has and
// SIMDe maps to other hosts. Wider vectors would gain little: memory is the
// limit.
//
//===----------------------------------------------------------------------===//

#include "IR/Numbers/Hex.h"
#include "Support/ByteVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;

namespace quoin::ir {

constexpr size_t VectorSize = sizeof(ByteVector);

static ByteVector splat(int Byte) {
  return simde_mm_set1_epi8(static_cast<int8_t>(Byte));
}

/// Returns the value of each pair of digits at \p Digits in a 16-bit lane, and
/// raises a byte of \p Worst above 15 if one of them is no digit.
static ByteVector decodePairs(const char *Digits, ByteVector &Worst) {
  ByteVector Text = loadBytes(Digits);
  // Saturation sends every byte outside a range to 16 or more.
  ByteVector Decimal = simde_mm_sub_epi8(
      simde_mm_subs_epu8(simde_mm_add_epi8(Text, splat(0xFF - '9')), splat(6)),
      splat(0xF0));
  ByteVector Letter = simde_mm_adds_epu8(
      simde_mm_sub_epi8(simde_mm_or_si128(Text, splat('a' - 'A')), splat('a')),
      splat(10));
  ByteVector Nibbles = simde_mm_min_epu8(Decimal, Letter);
  Worst = simde_mm_max_epu8(Worst, Nibbles);

  ByteVector First = simde_mm_and_si128(Nibbles, simde_mm_set1_epi16(0xFF));
  ByteVector Second = simde_mm_srli_epi16(Nibbles, 8);
  if constexpr (endianness::native == endianness::big)
    std::swap(First, Second);
  return simde_mm_or_si128(simde_mm_slli_epi16(First, 4), Second);
}

bool decodeHex(StringRef Digits, char *Out) {
  if (Digits.size() % 2 != 0)
    return false;
  const char *In = Digits.data();
  size_t Size = Digits.size() / 2, I = 0;
  ByteVector Worst = splat(0);
  for (; I + VectorSize <= Size; I += VectorSize) {
    ByteVector Front = decodePairs(In + 2 * I, Worst);
    ByteVector Back = decodePairs(In + 2 * I + VectorSize, Worst);
    simde_mm_storeu_si128(Out + I, simde_mm_packus_epi16(Front, Back));
  }
  for (; I < Size; ++I) {
    uint8_t Byte = 0;
    if (!tryGetHexFromNibbles(In[2 * I], In[2 * I + 1], Byte))
      return false;
    Out[I] = static_cast<char>(Byte);
  }
  return simde_mm_movemask_epi8(simde_mm_adds_epu8(Worst, splat(0x70))) == 0;
}

static ByteVector encodeNibbles(ByteVector Bytes) {
  ByteVector Nibbles = simde_mm_and_si128(Bytes, splat(0x0F));
  ByteVector Gap = simde_mm_and_si128(simde_mm_cmpgt_epi8(Nibbles, splat(9)),
                                      splat('A' - '9' - 1));
  return simde_mm_add_epi8(simde_mm_add_epi8(Nibbles, splat('0')), Gap);
}

void encodeHex(ArrayRef<char> Bytes, char *Out) {
  size_t I = 0;
  for (; I + VectorSize <= Bytes.size(); I += VectorSize) {
    ByteVector In = loadBytes(Bytes.data() + I);
    ByteVector High = encodeNibbles(simde_mm_srli_epi16(In, 4));
    ByteVector Low = encodeNibbles(In);
    simde_mm_storeu_si128(Out + 2 * I, simde_mm_unpacklo_epi8(High, Low));
    simde_mm_storeu_si128(Out + 2 * I + VectorSize,
                          simde_mm_unpackhi_epi8(High, Low));
  }
  for (; I < Bytes.size(); ++I) {
    auto Byte = static_cast<uint8_t>(Bytes[I]);
    Out[2 * I] = hexdigit(Byte >> 4);
    Out[2 * I + 1] = hexdigit(Byte & 0x0F);
  }
}

} // namespace quoin::ir
