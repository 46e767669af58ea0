//===- TileScanner.cpp - Regular lines, read with vectors -----------------===//
//
// A parser that goes along a line cannot start a token until it has ended the
// one before, and mispredicts wherever lengths vary. This one first finds every
// token of the tile from bit masks, and then converts one column at a time, in
// loops whose steps are independent and almost free of branches.
//
// Digits are loaded so that a token's last digit falls at a fixed place, the
// bytes before the token are cleared, and multiply-adds join neighbours: two
// digits, then four, then eight. No vector is ever viewed through lanes of
// another width, so byte order does not matter.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/TileScanner.h"
#include <cstring>
#include <fast_float/fast_float.h>
#include <simde/x86/avx2.h>

using namespace quoin::sparse;

using Vector = simde__m256i;

static Vector load(const void *Bytes) { return simde_mm256_loadu_si256(Bytes); }

static uint64_t loadWord(const void *Bytes) {
  uint64_t Word;
  std::memcpy(&Word, Bytes, sizeof(Word));
  return Word;
}

static uint64_t toMask(Vector Flags) {
  return uint32_t(simde_mm256_movemask_epi8(Flags));
}

namespace {
/// A load of N bytes that ends `K` bytes past the middle is a mask of its last
/// K.
struct MaskTable {
  constexpr MaskTable() {
    for (unsigned I = 32; I < 64; ++I)
      Bytes[I] = 0xFF;
  }
  unsigned char Bytes[64] = {};
};
constexpr MaskTable LastBytes;

/// Where a tile's tokens are.
struct Tokens {
  const char *Text;
  const int32_t *Befores, *Ends;
  size_t PerLine, NumEntries;
  bool HasLetters;

  /// Returns the same tokens, starting with the one in \p Column.
  Tokens from(unsigned Column) const {
    Tokens Later = *this;
    Later.Befores += Column;
    Later.Ends += Column;
    return Later;
  }
  const char *begin(size_t Entry) const {
    return Text + Befores[Entry * PerLine] + 1;
  }
  const char *end(size_t Entry) const { return Text + Ends[Entry * PerLine]; }

  template <typename T> bool parseUnusual(size_t Entry, T &Value) const {
    return parseUnusualToken(begin(Entry), end(Entry) - begin(Entry), Value);
  }
};
} // namespace

//===----------------------------------------------------------------------===//
// Finding the tokens
//===----------------------------------------------------------------------===//

/// Writes \p Base plus the index of each bit of \p Mask, and returns their end.
static int32_t *listBits(uint64_t Mask, int32_t Base, int32_t *Out) {
  // Writing too many and ignoring the excess is cheaper than mispredicting.
  int32_t *End = Out + __builtin_popcountll(Mask);
  do {
    for (unsigned I = 0; I < 4; ++I) {
      Out[I] = Base + __builtin_ctzll(Mask | uint64_t(1) << 63);
      Mask &= Mask - 1;
    }
    Out += 4;
  } while (Out < End);
  return End;
}

/// Finds the tokens, and returns false unless each line has all or none.
static bool findTokens(const TileRequest &Tile, TileScratch &Scratch,
                       Tokens &Found, size_t &NumLines) {
  // The four blanks differ in their low four bits, so one lookup finds them
  // all.
  const Vector BlankTable = simde_mm256_broadcastsi128_si256(simde_mm_setr_epi8(
      ' ', -1, -1, -1, -1, -1, -1, -1, -1, '\t', '\n', -1, -1, '\r', -1, -1));
  const Vector Newline = simde_mm256_set1_epi8('\n');
  const char *Text = Tile.Text;
  size_t Size = Tile.Size, NumMasks = (Size + 63) / 64, NumStarts = 0,
         Lines = 0;
  Vector AllBytes = simde_mm256_setzero_si256();
  uint64_t AfterBlank = 1, AfterNewline = 1, Doubled = 0;
  int32_t *Ends = Scratch.Ends + 1;
  for (size_t I = 0; I < NumMasks; ++I) {
    uint64_t Blanks = 0, Newlines = 0;
    for (unsigned Half = 0; Half < 64; Half += 32) {
      Vector Bytes = load(Text + 64 * I + Half);
      Blanks |= toMask(simde_mm256_cmpeq_epi8(
                    simde_mm256_shuffle_epi8(BlankTable, Bytes), Bytes))
                << Half;
      Newlines |= toMask(simde_mm256_cmpeq_epi8(Bytes, Newline)) << Half;
      AllBytes = simde_mm256_or_si256(AllBytes, Bytes);
    }
    uint64_t Inside =
        Size - 64 * I < 64 ? (uint64_t(1) << Size % 64) - 1 : ~uint64_t(0);
    Newlines &= Inside;
    Lines += __builtin_popcountll(Newlines);
    uint64_t Following = Blanks << 1 | AfterBlank;
    Doubled |= Blanks & Following & Inside;
    Ends = listBits(Blanks & ~Following & Inside, 64 * I, Ends);
    Scratch.Blanks[I] = Blanks |= ~Inside;
    AfterBlank = Blanks >> 63;
    // The carry from a newline runs through blanks to the next line's first
    // token.
    uint64_t Carried = Blanks + (Newlines | (AfterNewline & Blanks));
    Scratch.LineStarts[I] = (Carried | AfterNewline) & ~Blanks;
    NumStarts += __builtin_popcountll(Scratch.LineStarts[I]);
    AfterNewline = Carried < Blanks;
  }

  // With single blanks, the one after a token is the one before the next.
  Scratch.Ends[0] = -1;
  const int32_t *Befores = Doubled ? Scratch.Befores : Scratch.Ends;
  int32_t *Next = Scratch.Befores;
  AfterBlank = 1;
  for (size_t I = 0; Doubled && I < NumMasks; ++I) {
    uint64_t Blanks = Scratch.Blanks[I];
    Next = listBits(~Blanks & (Blanks << 1 | AfterBlank), int32_t(64 * I) - 1,
                    Next);
    AfterBlank = Blanks >> 63;
  }

  size_t PerLine = Tile.NumCoordinates + Tile.NumValues;
  if (size_t(Ends - Scratch.Ends - 1) != NumStarts * PerLine)
    return false;
  uint64_t Aligned = 1;
  for (size_t I = 0; I < NumStarts; ++I) {
    uint32_t Start = Befores[I * PerLine] + 1;
    Aligned &= Scratch.LineStarts[Start / 64] >> Start % 64;
  }
  // Digits, signs, points and blanks are all below 0x40.
  bool HasLetters =
      toMask(simde_mm256_cmpgt_epi8(AllBytes, simde_mm256_set1_epi8(0x3F)));
  Found = {Text, Befores, Scratch.Ends + 1, PerLine, NumStarts, HasLetters};
  NumLines = Lines;
  return Aligned;
}

//===----------------------------------------------------------------------===//
// Integers
//===----------------------------------------------------------------------===//

/// Turns 32 digits into eight numbers of four digits.
static Vector joinFours(Vector Digits) {
  static constexpr int8_t Tens[] = {10, 1,  10, 1,  10, 1,  10, 1,  10, 1,  10,
                                    1,  10, 1,  10, 1,  10, 1,  10, 1,  10, 1,
                                    10, 1,  10, 1,  10, 1,  10, 1,  10, 1};
  static constexpr int16_t Hundreds[] = {100, 1, 100, 1, 100, 1, 100, 1,
                                         100, 1, 100, 1, 100, 1, 100, 1};
  return simde_mm256_madd_epi16(simde_mm256_maddubs_epi16(Digits, load(Tens)),
                                load(Hundreds));
}

/// Turns numbers of four digits into ones of eight: two from \p A, two from
/// \p B, two more from \p A and two more from \p B.
static Vector joinEights(Vector A, Vector B) {
  static constexpr int16_t Myriads[] = {10000, 1, 10000, 1, 10000, 1, 10000, 1,
                                        10000, 1, 10000, 1, 10000, 1, 10000, 1};
  return simde_mm256_madd_epi16(simde_mm256_packs_epi32(A, B), load(Myriads));
}

/// Puts in `Scratch.Groups` the eight digits of each token that precede its
/// last \p Skip. Returns the most digits in a token, or 0 if there is a
/// non-digit.
template <bool Signed>
static size_t readDigitGroups(Tokens Column, ptrdiff_t Skip,
                              TileScratch &Scratch) {
  size_t Count = Column.NumEntries, Longest = 0;
  for (size_t I = 0; I < Count; ++I) {
    ptrdiff_t Length = Column.end(I) - Column.begin(I);
    if (Signed)
      Length -= *Column.begin(I) == '-' && Length > 1;
    Longest = size_t(Length) > Longest ? Length : Longest;
    ptrdiff_t Kept = Length - Skip < 8 ? Length - Skip : 8;
    Scratch.Words[I] =
        (loadWord(Column.end(I) - Skip - 8) ^ 0x3030303030303030) &
        loadWord(LastBytes.Bytes + 24 + Kept);
  }
  std::memset(Scratch.Words + Count, 0, 8 * sizeof(uint64_t));

  Vector Largest = simde_mm256_setzero_si256();
  for (size_t I = 0; I < Count; I += 8) {
    Vector A = load(Scratch.Words + I), B = load(Scratch.Words + I + 4);
    Largest = simde_mm256_max_epu8(Largest, simde_mm256_max_epu8(A, B));
    Vector Groups = joinEights(joinFours(A), joinFours(B));
    simde_mm256_storeu_si256(Scratch.Groups + I,
                             simde_mm256_permute4x64_epi64(Groups, 0xD8));
  }
  Vector Excess = simde_mm256_subs_epu8(Largest, simde_mm256_set1_epi8(9));
  return uint32_t(~toMask(
             simde_mm256_cmpeq_epi8(Excess, simde_mm256_setzero_si256())))
             ? 0
             : Longest;
}

/// Reads a column's digits, less any sign. Fails if they might not fit.
template <bool Signed, typename T>
static bool readMagnitudes(Tokens Column, T *__restrict Out,
                           TileScratch &Scratch) {
  constexpr size_t MaxDigits = sizeof(T) == 4 ? 10 : 18;
  size_t Longest = readDigitGroups<Signed>(Column, 0, Scratch);
  if (Longest == 0 || Longest > MaxDigits)
    return false;
  for (size_t I = 0; I < Column.NumEntries; ++I)
    Out[I] = Scratch.Groups[I];
  uint64_t Scale = 1, AllBits = 0;
  for (size_t Skip = 8; Skip < Longest; Skip += 8) {
    if (!readDigitGroups<Signed>(Column, Skip, Scratch))
      return false;
    Scale *= 100000000;
    for (size_t I = 0; I < Column.NumEntries; ++I) {
      uint64_t Sum = Out[I] + Scratch.Groups[I] * Scale;
      AllBits |= Sum;
      Out[I] = Sum;
    }
  }
  return AllBits == T(AllBits);
}

template <typename C>
static bool readCoordinates(Tokens Column, uint64_t Limit, char *Array,
                            TileScratch &Scratch) {
  C *Out = reinterpret_cast<C *>(Array), Largest = 0;
  if (!readMagnitudes<false>(Column, Out, Scratch))
    return false;
  // A zero wraps to the largest value, which no coordinate read here can be.
  for (size_t I = 0; I < Column.NumEntries; ++I)
    Largest = --Out[I] > Largest ? Out[I] : Largest;
  return Largest < Limit && Largest != C(-1);
}

static bool readIntegers(Tokens Column, int64_t *Out, TileScratch &Scratch) {
  if (readMagnitudes<true>(Column, reinterpret_cast<uint64_t *>(Out),
                           Scratch)) {
    for (size_t I = 0; I < Column.NumEntries; ++I) {
      int64_t Sign = -int64_t(*Column.begin(I) == '-');
      Out[I] = (Out[I] ^ Sign) - Sign;
    }
    return true;
  }
  for (size_t I = 0; I < Column.NumEntries; ++I)
    if (!Column.parseUnusual(I, Out[I]))
      return false;
  return true;
}

//===----------------------------------------------------------------------===//
// Reals
//===----------------------------------------------------------------------===//

/// The exponent given to a token that needs the plain parser.
constexpr int32_t Unusual = 1 << 20;

/// Reads the exponent that runs from \p Letter to \p End, which may be empty.
/// \p NonDigits has a bit for each such byte of it, and one for \p End.
static int32_t readExponent(const char *Letter, const char *End,
                            uint64_t NonDigits) {
  bool IsPresent = Letter != End, IsNegative = Letter[1] == '-';
  bool HasSign = IsNegative | (Letter[1] == '+');
  size_t NumDigits = End - Letter - 1 - HasSign;
  bool IsValid = ((*Letter | 0x21) == 'e') & (NumDigits - 1 < 3) &
                 (__builtin_popcountll(NonDigits) == 2 + HasSign);
  const unsigned char *Kept =
      LastBytes.Bytes + 32 + (NumDigits & 3 & -size_t(IsPresent));
  int32_t Power = (End[-1] & Kept[-1] & 15) + (End[-2] & Kept[-2] & 15) * 10 +
                  (End[-3] & Kept[-3] & 15) * 100;
  return ((Power ^ -IsNegative) + IsNegative) +
         (IsPresent & !IsValid) * Unusual;
}

/// Splits each token into four groups of eight digits and a power of ten.
template <bool WithExponents>
static void splitReals(Tokens Column, TileScratch &Scratch) {
  const Vector Zero = simde_mm256_set1_epi8('0'),
               Nine = simde_mm256_set1_epi8(9);
  for (size_t I = 0; I < Column.NumEntries; ++I) {
    const char *Begin = Column.begin(I), *End = Column.end(I);
    Begin += *Begin == '-';
    bool IsUnusual = End - Begin > 32;
    Begin = IsUnusual ? End : Begin;

    Vector Bytes = simde_mm256_xor_si256(load(Begin), Zero);
    uint64_t NonDigits = ~toMask(
        simde_mm256_cmpeq_epi8(simde_mm256_min_epu8(Bytes, Nine), Bytes));
    size_t Point = __builtin_ctzll(NonDigits);
    size_t HasPoint = Begin[Point] == '.';
    NonDigits &= NonDigits - HasPoint;
    size_t Stop = __builtin_ctzll(NonDigits), NumDigits = Stop - HasPoint;
    size_t Decimals = NumDigits - Point;

    // Digits before the point move up one place to close the gap.
    Vector Stays = load(LastBytes.Bytes + (HasPoint ? Decimals : 32));
    Vector Digits = simde_mm256_blendv_epi8(load(Begin + Stop - 33),
                                            load(Begin + Stop - 32), Stays);
    Digits = simde_mm256_and_si256(simde_mm256_xor_si256(Digits, Zero),
                                   load(LastBytes.Bytes + NumDigits));
    Vector Fours = joinFours(Digits);
    simde_mm256_storeu_si256(Scratch.Groups + 8 * I, joinEights(Fours, Fours));

    int32_t Exponent = -int32_t(Decimals);
    if (WithExponents)
      Exponent += readExponent(
          Begin + Stop, End, NonDigits & ((uint64_t(2) << (End - Begin)) - 1));
    else
      IsUnusual |= Begin + Stop != End;
    Scratch.Exponents[I] = Exponent + (IsUnusual | (NumDigits == 0)) * Unusual;
  }
}

static bool readReals(Tokens Column, double *Out, size_t Stride,
                      TileScratch &Scratch) {
  if (Column.HasLetters)
    splitReals<true>(Column, Scratch);
  else
    splitReals<false>(Column, Scratch);

  constexpr uint64_t Group = 100000000;
  uint64_t AllBits = 0;
  uint32_t Farthest = 0;
  for (size_t I = 0; I < Column.NumEntries; ++I) {
    const uint32_t *Groups = Scratch.Groups + 8 * I;
    AllBits |= Scratch.Words[I] =
        (Groups[1] * Group + Groups[4]) * Group + Groups[5];
    if (__builtin_expect(Groups[0] != 0 || Groups[1] >= 1000, false))
      Scratch.Exponents[I] = Unusual;
    uint32_t Distance = -Scratch.Exponents[I];
    Farthest = Distance > Farthest ? Distance : Farthest;
  }

  // When both operands are exact, one division rounds correctly. The choice is
  // made for the whole column, since 16 and 17 digits come mixed at random.
  if (AllBits >> 53 == 0 && Farthest <= 22) {
    using Format = fast_float::binary_format<double>;
    for (size_t I = 0; I < Column.NumEntries; ++I) {
      double Value = double(int64_t(Scratch.Words[I])) /
                     Format::exact_power_of_ten(-Scratch.Exponents[I]);
      uint64_t Bits = loadWord(&Value) | uint64_t(*Column.begin(I) == '-')
                                             << 63;
      std::memcpy(Out + I * Stride, &Bits, sizeof(Bits));
    }
    return true;
  }

  for (size_t I = 0; I < Column.NumEntries; ++I) {
    using Format = fast_float::binary_format<double>;
    auto Rounded = fast_float::compute_float<Format>(Scratch.Exponents[I],
                                                     Scratch.Words[I]);
    uint64_t Bits = Rounded.mantissa | uint64_t(Rounded.power2) << 52 |
                    uint64_t(*Column.begin(I) == '-') << 63;
    std::memcpy(Out + I * Stride, &Bits, sizeof(Bits));
    // Zero, infinity and failure are the results that an unusual token can
    // give.
    if (__builtin_expect(uint32_t(Rounded.power2 - 1) >= 0x7FE, false) &&
        (Scratch.Words[I] != 0 || Scratch.Exponents[I] > Unusual / 2) &&
        !Column.parseUnusual(I, Out[I * Stride]))
      return false;
  }
  return true;
}

bool quoin::sparse::QUOIN_SCAN_TILE(const TileRequest &Tile,
                                    TileScratch &Scratch, TileCounts &Counts) {
  Tokens Found;
  if (!findTokens(Tile, Scratch, Found, Counts.Lines))
    return false;
  Counts.Entries = Found.NumEntries;
  auto *Read = Tile.CoordinateSize == 4 ? readCoordinates<uint32_t>
                                        : readCoordinates<uint64_t>;
  for (unsigned Dim = 0; Dim < Tile.NumCoordinates; ++Dim)
    if (!Read(Found.from(Dim), Tile.Limits[Dim], Tile.Coordinates[Dim],
              Scratch))
      return false;
  for (unsigned Part = 0; Part < Tile.NumValues; ++Part) {
    Tokens Column = Found.from(Tile.NumCoordinates + Part);
    if (!(Tile.Integers
              ? readIntegers(Column, Tile.Integers, Scratch)
              : readReals(Column, Tile.Reals + Part, Tile.NumValues, Scratch)))
      return false;
  }
  return true;
}
