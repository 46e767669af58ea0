//===- Hex.cpp - Bytes to and from hex digits, in bulk --------------------===//
//
// Sixteen bytes a step, in the vector instructions that every x86-64 has and
// SIMDe maps to other hosts. Wider vectors would gain little: memory is the
// limit.
//
//===----------------------------------------------------------------------===//

#include "Hex.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/raw_ostream.h"

#include <simde/x86/sse2.h>

using namespace llvm;

namespace quoin::ir {

using Vector = simde__m128i;
constexpr size_t VectorSize = sizeof(Vector);

static Vector splat(int Byte) {
  return simde_mm_set1_epi8(static_cast<int8_t>(Byte));
}

/// Returns the value of each pair of digits at \p Digits in a 16-bit lane, and
/// raises a byte of \p Worst above 15 if one of them is no digit.
static Vector decodePairs(const char *Digits, Vector &Worst) {
  Vector Text = simde_mm_loadu_si128(Digits);
  // Saturation sends every byte outside a range to 16 or more.
  Vector Decimal = simde_mm_sub_epi8(
      simde_mm_subs_epu8(simde_mm_add_epi8(Text, splat(0xFF - '9')), splat(6)),
      splat(0xF0));
  Vector Letter = simde_mm_adds_epu8(
      simde_mm_sub_epi8(simde_mm_or_si128(Text, splat('a' - 'A')), splat('a')),
      splat(10));
  Vector Nibbles = simde_mm_min_epu8(Decimal, Letter);
  Worst = simde_mm_max_epu8(Worst, Nibbles);

  Vector First = simde_mm_and_si128(Nibbles, simde_mm_set1_epi16(0xFF));
  Vector Second = simde_mm_srli_epi16(Nibbles, 8);
  if constexpr (endianness::native == endianness::big)
    std::swap(First, Second);
  return simde_mm_or_si128(simde_mm_slli_epi16(First, 4), Second);
}

bool decodeHex(StringRef Digits, char *Out) {
  if (Digits.size() % 2 != 0)
    return false;
  const char *In = Digits.data();
  size_t Size = Digits.size() / 2, I = 0;
  Vector Worst = splat(0);
  for (; I + VectorSize <= Size; I += VectorSize) {
    Vector Front = decodePairs(In + 2 * I, Worst);
    Vector Back = decodePairs(In + 2 * I + VectorSize, Worst);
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

static Vector encodeNibbles(Vector Bytes) {
  Vector Nibbles = simde_mm_and_si128(Bytes, splat(0x0F));
  Vector Gap = simde_mm_and_si128(simde_mm_cmpgt_epi8(Nibbles, splat(9)),
                                  splat('A' - '9' - 1));
  return simde_mm_add_epi8(simde_mm_add_epi8(Nibbles, splat('0')), Gap);
}

void encodeHex(ArrayRef<char> Bytes, char *Out) {
  size_t I = 0;
  for (; I + VectorSize <= Bytes.size(); I += VectorSize) {
    Vector In = simde_mm_loadu_si128(Bytes.data() + I);
    Vector High = encodeNibbles(simde_mm_srli_epi16(In, 4));
    Vector Low = encodeNibbles(In);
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

void printHex(ArrayRef<char> Bytes, raw_ostream &OS) {
  constexpr size_t PieceSize = 128 << 10;
  SmallVector<char, 1024> Digits;
  for (size_t Start = 0; Start < Bytes.size(); Start += PieceSize) {
    ArrayRef<char> Piece = Bytes.drop_front(Start).take_front(PieceSize);
    Digits.resize_for_overwrite(2 * Piece.size());
    encodeHex(Piece, Digits.data());
    OS.write(Digits.data(), Digits.size());
  }
}

} // namespace quoin::ir
