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

/// What a group of eight digits is worth beside the next.
constexpr uint64_t Group = 100000000;

static Vector load(const void *Bytes) { return simde_mm256_loadu_si256(Bytes); }

static uint64_t loadWord(const void *Bytes) {
  uint64_t Word;
  std::memcpy(&Word, Bytes, sizeof(Word));
  return Word;
}

static uint64_t toMask(Vector Flags) {
  return uint32_t(simde_mm256_movemask_epi8(Flags));
}

/// Any result will do for zero.
static unsigned countTrailingZeros(uint64_t Mask) {
#ifdef __BMI__
  return _tzcnt_u64(Mask);
#else
  return __builtin_ctzll(Mask | uint64_t(1) << 63);
#endif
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
  // Writing too many and ignoring the excess is cheaper than mispredicting. The
  // stores are volatile because packing them into a vector is slower.
  int32_t *End = Out + __builtin_popcountll(Mask);
  auto ListFour = [&] {
    for (unsigned I = 0; I < 4; ++I, Mask &= Mask - 1)
      *static_cast<volatile int32_t *>(Out++) = Base + countTrailingZeros(Mask);
  };
  ListFour();
  do
    ListFour();
  while (Mask);
  return End;
}

/// For a tile with runs of blanks: lists the blank before each token, and turns
/// the marks on newlines into marks on each line's first token. Returns how
/// many lines have one.
static size_t findTokenStarts(size_t NumMasks, TileScratch &Scratch) {
  int32_t *Next = Scratch.Befores;
  uint64_t AfterBlank = 1, AfterNewline = 1;
  size_t Count = 0;
  for (size_t I = 0; I < NumMasks; ++I) {
    uint64_t Blanks = Scratch.Blanks[I];
    Next = listBits(~Blanks & (Blanks << 1 | AfterBlank), int32_t(64 * I) - 1,
                    Next);
    AfterBlank = Blanks >> 63;
    // The carry from a newline runs through blanks to the token after them.
    uint64_t Carried = Blanks + (Scratch.Marks[I] | (AfterNewline & Blanks));
    Scratch.Marks[I] = (Carried | AfterNewline) & ~Blanks;
    Count += __builtin_popcountll(Scratch.Marks[I]);
    AfterNewline = Carried < Blanks;
  }
  return Count;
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
  size_t NumMasks = Tile.Size / 64 + 1, Lines = 0;
  Vector AllBytes = simde_mm256_setzero_si256();
  uint64_t AfterBlank = 1, Doubled = 0;
  int32_t *Ends = Scratch.Ends + 1;
  auto Scan = [&](size_t I, uint64_t Inside) {
    uint64_t Blanks = 0, Newlines = 0;
    for (unsigned Half = 0; Half < 64; Half += 32) {
      Vector Bytes = load(Text + 64 * I + Half);
      Blanks |= toMask(simde_mm256_cmpeq_epi8(
                    simde_mm256_shuffle_epi8(BlankTable, Bytes), Bytes))
                << Half;
      Newlines |= toMask(simde_mm256_cmpeq_epi8(Bytes, Newline)) << Half;
      AllBytes = simde_mm256_or_si256(AllBytes, Bytes);
    }
    Scratch.Blanks[I] = Blanks | ~Inside;
    Scratch.Marks[I] = Newlines & Inside;
    Lines += __builtin_popcountll(Newlines & Inside);
    uint64_t Following = Blanks << 1 | AfterBlank;
    AfterBlank = Blanks >> 63;
    Doubled |= Blanks & Following & Inside;
    Ends = listBits(Blanks & ~Following & Inside, 64 * I, Ends);
  };
  for (size_t I = 0; I + 1 < NumMasks; ++I)
    Scan(I, ~uint64_t(0));
  Scan(NumMasks - 1, (uint64_t(1) << Tile.Size % 64) - 1);
  NumLines = Lines;

  // With single blanks, the one after a token is the one before the next.
  Scratch.Ends[0] = -1;
  size_t PerLine = Tile.NumCoordinates + Tile.NumValues;
  size_t Count = Doubled ? findTokenStarts(NumMasks, Scratch) : Lines;
  if (size_t(Ends - Scratch.Ends - 1) != Count * PerLine)
    return false;
  // Digits, signs, points and blanks are all below 0x40.
  bool HasLetters =
      toMask(simde_mm256_cmpgt_epi8(AllBytes, simde_mm256_set1_epi8(0x3F)));
  Found = {Text,
           Doubled ? Scratch.Befores : Scratch.Ends,
           Scratch.Ends + 1,
           PerLine,
           Count,
           HasLetters};

  // There are as many marks as lines, so it is enough that each line has its
  // own.
  const int32_t *Places = Doubled ? Scratch.Befores : Scratch.Ends + PerLine;
  uint64_t Aligned = 1;
#pragma GCC unroll 4
  for (size_t I = 0; I < Count; ++I) {
    uint32_t Place = Places[I * PerLine] + (Doubled != 0);
    Aligned &= Scratch.Marks[Place / 64] >> Place % 64;
  }
  return Aligned;
}

//===----------------------------------------------------------------------===//
// Plain digits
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
/// last \p Skip. Returns a length that no token exceeds, which is above 8 or 16
/// only if a token's is; or SIZE_MAX if there is a non-digit.
static size_t readDigitGroups(Tokens Column, size_t Skip,
                              TileScratch &Scratch) {
  size_t Count = Column.NumEntries;
  uint32_t AllLengths = 0;
  const char *Text = Column.Text - Skip - 8;
  const unsigned char *Masks = LastBytes.Bytes + 25 - Skip;
#pragma GCC unroll 4
  for (size_t I = 0, Token = 0; I < Count; ++I, Token += Column.PerLine) {
    int32_t End = Column.Ends[Token];
    // This is one less than the length.
    uint32_t Length = End - Column.Befores[Token] - 2;

    AllLengths |= Length;
    Scratch.Words[I] = (loadWord(Text + End) ^ 0x3030303030303030) &
                       loadWord(Masks + Length % 16);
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
             ? SIZE_MAX
             : size_t(AllLengths) + 1;
}

/// Reads a column of plain digits. Fails if there is more, or they might not
/// fit.
template <typename T>
static bool readUnsigned(Tokens Column, T *__restrict Out,
                         TileScratch &Scratch) {
  size_t Longest = readDigitGroups(Column, 0, Scratch);
  for (size_t I = 0; I < Column.NumEntries; ++I)
    Out[I] = Scratch.Groups[I];
  if (Longest <= 8)
    return true;
  if (Longest > 16 || readDigitGroups(Column, 8, Scratch) > 16)
    return false;
  uint64_t AllBits = 0;
  for (size_t I = 0; I < Column.NumEntries; ++I) {
    uint64_t Sum = Out[I] + Scratch.Groups[I] * Group;
    AllBits |= Sum;
    Out[I] = Sum;
  }
  return AllBits == T(AllBits);
}

template <typename C>
static bool readCoordinates(Tokens Column, uint64_t Limit, char *Array,
                            TileScratch &Scratch) {
  C *Out = reinterpret_cast<C *>(Array), Largest = 0;
  if (!readUnsigned(Column, Out, Scratch))
    return false;
  // A zero wraps to the largest value, which no coordinate read here can be.
  for (size_t I = 0; I < Column.NumEntries; ++I)
    Largest = --Out[I] > Largest ? Out[I] : Largest;
  return Largest < Limit && Largest != C(-1);
}

//===----------------------------------------------------------------------===//
// Signs, points and exponents
//===----------------------------------------------------------------------===//

/// The exponent given to a token that needs the plain parser.
constexpr int32_t Unusual = 1 << 20;

/// Notes which of the 32 bytes that end each token are of each class.
template <bool WithLetters>
static void classifyBytes(Tokens Column, RealColumn &Reals) {
#pragma GCC unroll 2
  for (size_t I = 0; I < Column.NumEntries; ++I) {
    const char *End = Column.end(I);
    Reals.Lengths[I] = End - Column.begin(I);
    Vector Bytes = load(End - 32);
    auto Find = [](Vector In, char Wanted) {
      return toMask(simde_mm256_cmpeq_epi8(In, simde_mm256_set1_epi8(Wanted)));
    };
    // The addition moves the digits to the ten highest signed values.
    Reals.Digits[I] = toMask(simde_mm256_cmpgt_epi8(
        simde_mm256_add_epi8(Bytes, simde_mm256_set1_epi8(127 - '9')),
        simde_mm256_set1_epi8(127 - 10)));
    Reals.Points[I] = Find(Bytes, '.');
    Reals.Minuses[I] = Find(Bytes, '-');
    if (WithLetters) {
      Reals.Pluses[I] = Find(Bytes, '+');
      // This takes D, d and E as well.
      Reals.Letters[I] =
          Find(simde_mm256_or_si256(Bytes, simde_mm256_set1_epi8(0x21)), 'e');
      const auto *Last = reinterpret_cast<const unsigned char *>(End) - 4;
      Reals.Tails[I] =
          Last[0] | Last[1] << 8 | Last[2] << 16 | uint32_t(Last[3]) << 24;
    }
  }
}

/// Returns the index of the one bit in \p Bit. AVX2 cannot count zeros in its
/// lanes, but it can convert them to floats.
static int32_t getBitIndex(uint32_t Bit) {
  return (__builtin_bit_cast(int32_t, float(int32_t(Bit))) >> 23 & 0xFF) - 127;
}

/// Works out each token's layout from its masks alone, in a loop that the
/// compiler vectorizes. Returns whether one exact division serves for them all.
template <bool WithLetters>
static bool findLayouts(size_t Count, RealColumn &Reals) {
  int32_t AnyLong = 0;
  for (size_t I = 0; I < Count; ++I) {
    uint32_t Length = Reals.Lengths[I], Minuses = Reals.Minuses[I];
    uint32_t Token = ~uint32_t(0) << (32 - Length) % 32,
             Sign = Token & -Token & Minuses;
    Token ^= Sign;
    uint32_t Digits = Reals.Digits[I] & Token;
    uint32_t Letters = WithLetters ? Reals.Letters[I] & Token : 0,
             Letter = Letters & -Letters;
    uint32_t Mantissa = Token & (Letter - 1);
    uint32_t Points = Reals.Points[I] & Mantissa, Point = Points & -Points;
    uint32_t PowerSign =
        WithLetters ? (Minuses | Reals.Pluses[I]) & Letter << 1 : 0;
    uint32_t PowerDigits = Digits & ~Mantissa;
    int32_t IsUnusual =
        (Length > 32) | ((Digits | Point | Letter | PowerSign) != Token) |
        ((Digits & Mantissa) == 0) |
        ((Letter != 0) & (PowerDigits >> 31 == 0)) | (PowerDigits << 3 != 0);

    int32_t Power = 0, Stop = 32;
    if (WithLetters) {
      auto GetDigit = [&](unsigned Back) {
        return int32_t(Reals.Tails[I] >> (24 - 8 * Back) & 15) &
               int32_t(PowerDigits << Back) >> 31;
      };
      int32_t Negate = -int32_t((PowerSign & Minuses) != 0);
      Power = ((GetDigit(0) + 10 * GetDigit(1) + 100 * GetDigit(2)) ^ Negate) -
              Negate;
      Stop = getBitIndex(Letter) + (159 & -int32_t(Letter == 0));
    }
    int32_t HasPoint = -int32_t(Point != 0),
            Decimals = (Stop - 1 - getBitIndex(Point)) & HasPoint;
    int32_t NumDigits = Stop - getBitIndex(Token & -Token) + HasPoint;
    int32_t Exponent = Power - Decimals + (Unusual & -IsUnusual);
    Reals.Exponents[I] = Exponent;
    Reals.Signs[I] = uint64_t(Sign != 0) << 63;
    Reals.Stops[I] = Stop;
    Reals.NumDigits[I] = NumDigits & (IsUnusual - 1);
    Reals.AfterPoint[I] = Decimals | (32 & ~HasPoint);
    AnyLong |= (NumDigits > 15) | (uint32_t(-Exponent) > 22);
  }
  return !AnyLong;
}

/// Turns each token's mantissa into two numbers of 16 digits, the upper one
/// first.
static void readMantissas(Tokens Column, const RealColumn &Reals,
                          uint64_t *Halves) {
  auto ReadFours = [&](size_t I) {
    // Digits before the point move up one place to close the gap.
    const char *Window = Column.end(I) + Reals.Stops[I] - 64;
    Vector Bytes =
        simde_mm256_blendv_epi8(load(Window - 1), load(Window),
                                load(LastBytes.Bytes + Reals.AfterPoint[I]));
    return joinFours(simde_mm256_and_si256(
        simde_mm256_xor_si256(Bytes, simde_mm256_set1_epi8('0')),
        load(LastBytes.Bytes + Reals.NumDigits[I])));
  };
  auto ReadPair = [&](size_t First, size_t Second) {
    Vector Eights = joinEights(ReadFours(First), ReadFours(Second));
    Vector Even = simde_mm256_mul_epu32(Eights, simde_mm256_set1_epi32(Group));
    Vector Odd = simde_mm256_mul_epu32(simde_mm256_shuffle_epi32(Eights, 0xF5),
                                       simde_mm256_set1_epi32(1));
    simde_mm256_storeu_si256(
        Halves + 2 * First,
        simde_mm256_permute4x64_epi64(simde_mm256_add_epi64(Even, Odd), 0xD8));
  };
  size_t Count = Column.NumEntries;
  for (size_t I = 0; I + 1 < Count; I += 2)
    ReadPair(I, I + 1);
  if (Count % 2)
    ReadPair(Count - 1, Count - 1);
}

/// Fills `Scratch.Reals`, and `Scratch.Words` with the halves of the mantissas.
/// Returns what findLayouts does.
static bool splitNumbers(Tokens Column, TileScratch &Scratch) {
  (Column.HasLetters ? classifyBytes<true>
                     : classifyBytes<false>)(Column, Scratch.Reals);
  bool AreShort = (Column.HasLetters
                       ? findLayouts<true>
                       : findLayouts<false>)(Column.NumEntries, Scratch.Reals);
  readMantissas(Column, Scratch.Reals, Scratch.Words);
  return AreShort;
}

static bool readIntegers(Tokens Column, int64_t *Out, TileScratch &Scratch) {
  // Most integers are counts, and it is cheaper to try that than to look first.
  if (readUnsigned(Column, reinterpret_cast<uint64_t *>(Out), Scratch))
    return true;
  splitNumbers(Column, Scratch);
  for (size_t I = 0; I < Column.NumEntries; ++I) {
    uint64_t Upper = Scratch.Words[2 * I],
             Magnitude = Upper * Group * Group + Scratch.Words[2 * I + 1];
    uint32_t Decimals = -Scratch.Reals.Exponents[I];
    bool IsWhole = Decimals == 0;
    if (Decimals - 1 < 18) {
      auto Unit = uint64_t(fast_float::powers_of_ten_double[Decimals]);
      IsWhole = Magnitude % Unit == 0;
      Magnitude /= Unit;
    }
    int64_t Sign = int64_t(Scratch.Reals.Signs[I]) >> 63;
    if (IsWhole && Upper < 922)
      Out[I] = (int64_t(Magnitude) ^ Sign) - Sign;
    else if (!Column.parseUnusual(I, Out[I]))
      return false;
  }
  return true;
}

/// Sets \p Bits to those of the double nearest to a mantissa in two halves
/// times ten to the \p Exponent. This is the first product of Eisel and
/// Lemire's method, on fast_float's table. It fails when that is too near a tie
/// to settle the rounding, or the result is extreme.
static bool scaleQuickly(uint64_t Upper, uint64_t Lower, int64_t Exponent,
                         uint64_t &Bits) {
  if (uint64_t(Exponent + 300) > 570)
    return false;
  uint64_t Mantissa = Upper * Group * Group + Lower;
  int64_t Dropped;
  if (__builtin_expect(Upper >= 1844, false)) {
    __uint128_t Wide = __uint128_t(Upper) * (Group * Group) + Lower;
    Dropped = 64 - __builtin_clzll(Wide >> 63) - 1;
    Mantissa = Wide >> Dropped;
  } else if (__builtin_expect(Mantissa == 0, false)) {
    Bits = 0;
    return true;
  } else {
    Dropped = -__builtin_clzll(Mantissa);
    Mantissa <<= -Dropped;
  }

  using Powers = fast_float::powers;
  uint64_t Power =
      Powers::power_of_five_128[2 *
                                (Exponent - Powers::smallest_power_of_five)];
  uint64_t Product = __uint128_t(Mantissa) * Power >> 64;
  // Three truncations leave the product short by less than three. Its top bit
  // is bit 62 or 63; the former is moved up, which doubles that error.
  uint64_t IsLow = ~Product >> 63;
  Product <<= IsLow;
  // 217706 / 2^16 is the base-2 logarithm of ten.
  uint64_t Scale = (Exponent * 217706 >> 16) + 1086 + Dropped - IsLow;
  Bits = (Scale << 52) + (((Product >> 10) + 1) >> 1);
  return (Product - (0x400 - 6)) % 0x800 > 6;
}

[[gnu::noinline]] static bool readReals(Tokens Column, double *Out,
                                        size_t Stride, TileScratch &Scratch) {
  bool AreShort = splitNumbers(Column, Scratch);
  const RealColumn &Reals = Scratch.Reals;
  const uint64_t *Halves = Scratch.Words;
  size_t Count = Column.NumEntries;
  auto Store = [&](size_t I, uint64_t Bits) {
    Out[I * Stride] = __builtin_bit_cast(double, Bits | Reals.Signs[I]);
  };
  // When both operands are exact, one division rounds correctly.
  if (AreShort) {
    for (size_t I = 0; I < Count; ++I) {
      double Divisor = fast_float::powers_of_ten_double[-Reals.Exponents[I]];
      Store(I, __builtin_bit_cast(uint64_t, double(int64_t(Halves[2 * I + 1])) /
                                                Divisor));
    }
    return true;
  }

  for (size_t I = 0; I < Count; ++I) {
    uint64_t Bits = 0;
    if (__builtin_expect(scaleQuickly(Halves[2 * I], Halves[2 * I + 1],
                                      Reals.Exponents[I], Bits),
                         true))
      Store(I, Bits);
    else if (!Column.parseUnusual(I, Out[I * Stride]))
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
