//===- NumberList.cpp - The fast way through a list of numbers ------------===//
//
// Counting commas on the way to the end gives the index of the number after any
// of them, and with it that number's place in the output and its brackets. The
// closing `>` stops every loop here, so none needs to check for the end.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/NumberList.h"
#include "IR/Elements/Odometer.h"
#include "IR/Numbers/FloatFormat.h"
#include "Support/ByteVector.h"
#include "Support/Numbers.h"
#include "quoin/Support/Parallel.h"
#include "llvm/ADT/StringExtras.h"
#include <atomic>

using namespace llvm;
namespace endian = llvm::support::endian;

namespace quoin::ir::detail {

static constexpr char Stops[] = {'>', '<', '"', '/'};

/// Moves \p Text to the first stop or to \p End, and returns the commas passed.
static uint64_t countCommas(const char *&Text, const char *End) {
  auto Matches = [](ByteVector Bytes, char Wanted) {
    return simde_mm_cmpeq_epi8(Bytes, simde_mm_set1_epi8(int8_t(Wanted)));
  };
  const ByteVector Zero = simde_mm_setzero_si128();
  ByteVector Sums = Zero;
  const char *Cursor = Text;
  for (; End - Cursor >= 16; Cursor += 16) {
    ByteVector Bytes = loadBytes(Cursor), AnyStop = Zero;
    for (char Stop : Stops)
      AnyStop = simde_mm_or_si128(AnyStop, Matches(Bytes, Stop));
    if (simde_mm_movemask_epi8(AnyStop) != 0)
      break;
    Sums =
        simde_mm_add_epi64(Sums, simde_mm_sad_epu8(Matches(Bytes, ','), Zero));
  }
  auto Halves = bit_cast<std::array<uint64_t, 2>>(Sums);
  uint64_t Commas = (Halves[0] + Halves[1]) / 0xFF;
  for (; Cursor != End && !is_contained(Stops, *Cursor); ++Cursor)
    Commas += *Cursor == ',' ? 1 : 0;
  Text = Cursor;
  return Commas;
}

std::optional<NumberList> NumberList::find(StringRef Buffer,
                                           const char *Begin) {
  constexpr ptrdiff_t ChunkSize = 128 << 10;
  NumberList List;
  List.Chunks.push_back({Begin, 0});
  List.BufferEnd = Buffer.end();
  for (const char *Cursor = Begin;;) {
    const char *Start = Cursor;
    uint64_t Commas = countCommas(
        Cursor, Cursor + std::min(Buffer.end() - Cursor, ChunkSize));
    List.NumScalars += Commas;
    if (Cursor == Buffer.end())
      return std::nullopt;
    if (is_contained(Stops, *Cursor)) {
      List.End = Cursor;
      return *Cursor == '>' ? std::optional(std::move(List)) : std::nullopt;
    }
    if (Commas != 0)
      List.Chunks.push_back(
          {Start + StringRef(Start, Cursor - Start).rfind(',') + 1,
           List.NumScalars - 1});
  }
}

namespace {

// A reader converts the number at Text and returns its end, or null.

struct IntegerReader {
  explicit IntegerReader(const ElementLayout &Layout)
      : Mask(maskTrailingOnes<uint64_t>(Layout.Width)) {
    Type Scalar = Layout.Scalar;
    MostPositive =
        Scalar.isSignedInteger() || Scalar.isIndex() ? Mask / 2 : Mask;
    MostNegative = Scalar.isUnsignedInteger() ? 0 : Mask / 2 + 1;
  }

  const char *read(const char *Text, const char *End, uint64_t &Bits) const {
    // Signs are a coin toss in real data, so nothing branches on them.
    uint64_t Negative = *Text == '-' ? 1 : 0, Magnitude = 0;
    Text = parseUnsigned(Text + Negative, End, Magnitude);
    Bits = ((Magnitude ^ -Negative) + Negative) & Mask;
    uint64_t Limit = MostPositive ^ ((MostPositive ^ MostNegative) & -Negative);
    // MLIR refuses -0.
    bool Fits = (Magnitude <= Limit) & (Magnitude >= Negative);
    return Fits ? Text : nullptr;
  }

  uint64_t Mask, MostPositive, MostNegative;
};

struct BoolReader {
  const char *read(const char *Text, const char *End, uint64_t &Bits) const {
    if (End - Text < 5)
      return nullptr;
    uint64_t IsTrue = std::memcmp(Text, "true", 4) == 0 ? 1 : 0;
    uint64_t IsFalse = std::memcmp(Text, "false", 5) == 0 ? 1 : 0;
    Bits = IsTrue;
    return (IsTrue | IsFalse) != 0 ? Text + 5 - IsTrue : nullptr;
  }
};

struct FloatReader {
  const char *read(const char *Text, const char *End, uint64_t &Bits) const {
    uint64_t Negative = *Text == '-' ? 1 : 0;
    const char *Digits = Text + Negative, *Point = Digits;
    while (isDigit(*Point))
      ++Point;
    if (LLVM_UNLIKELY(*Point != '.' || Point == Digits))
      return readHex(Text, End, Bits);
    double Magnitude = 0;
    Text = parseDouble(Digits, End, Magnitude);
    Bits = Format.round(
        bit_cast<double>(bit_cast<uint64_t>(Magnitude) | Negative << 63));
    return Negative > Format.getSignBit() ? nullptr : Text;
  }

  const char *readHex(const char *Text, const char *End, uint64_t &Bits) const {
    if (Text[0] != '0' || Text[1] != 'x')
      return nullptr;
    std::from_chars_result Result = std::from_chars(Text + 2, End, Bits, 16);
    return Result.ec == std::errc() && isUIntN(Format.Width, Bits) ? Result.ptr
                                                                   : nullptr;
  }

  FloatFormat Format;
};

/// What all the chunks of one list have in common.
struct Conversion {
  /// The shape, and a last size of two for the parts of complex numbers.
  SmallVector<int64_t> Shape;
  bool IsComplex;
  unsigned ScalarBytes;
  uint64_t NumScalars;
  const char *BufferEnd;
  char *Out;

  /// Converts the scalars from \p Index, which is at \p Text, up to \p Last.
  template <typename Reader>
  bool run(Reader Number, const char *Text, uint64_t Index,
           uint64_t Last) const;
};

} // namespace

static const char *skipSpace(const char *Text) {
  while (*Text == ' ' || *Text == '\n' || *Text == '\r' || *Text == '\t')
    ++Text;
  return Text;
}

static bool consume(const char *&Text, char Wanted) {
  if (*Text != Wanted && *(Text = skipSpace(Text)) != Wanted)
    return false;
  ++Text;
  return true;
}

static void store(char *Out, unsigned Size, uint64_t Bits) {
  if (Size == 4)
    return endian::write32le(Out, static_cast<uint32_t>(Bits));
  if (Size == 8)
    return endian::write64le(Out, Bits);
  for (unsigned I = 0; I < Size; ++I)
    Out[I] = static_cast<char>(Bits >> 8 * I);
}

template <typename Reader>
bool Conversion::run(Reader Number, const char *Text, uint64_t Index,
                     uint64_t Last) const {
  const unsigned Size = ScalarBytes;
  const char *const End = BufferEnd;
  char *Cursor = Out + Index * Size;
  Odometer Position(Shape, Index);
  for (size_t Lists = Position.countOpening(); Index != Last;) {
    for (; Lists != 0; --Lists)
      if (!consume(Text, IsComplex && Lists == 1 ? '(' : '['))
        return false;
    uint64_t Count = std::min(Position.countLeftInRow(), Last - Index);
    for (uint64_t Left = Count;;) {
      uint64_t Bits = 0;
      Text = Number.read(skipSpace(Text), End, Bits);
      if (!Text)
        return false;
      store(Cursor, Size, Bits);
      Cursor += Size;
      if (--Left == 0)
        break;
      if (!consume(Text, ','))
        return false;
    }
    Index += Count;
    Lists = Position.advance(Count);
    for (size_t Level = 0; Level != Lists; ++Level)
      if (!consume(Text, IsComplex && Level == 0 ? ')' : ']'))
        return false;
    if (!consume(Text, Index == NumScalars ? '>' : ','))
      return false;
  }
  return true;
}

bool NumberList::convert(const ElementLayout &Layout, ArrayRef<int64_t> Shape,
                         unsigned Threads, char *Out) const {
  Conversion Job{SmallVector<int64_t>(Shape),
                 Layout.IsComplex,
                 Layout.ScalarBytes,
                 NumScalars,
                 BufferEnd,
                 Out};
  if (Layout.IsComplex)
    Job.Shape.push_back(2);

  std::atomic<bool> Succeeded = true;
  auto Convert = [&](size_t I, unsigned) {
    auto [Text, First] = Chunks[I];
    uint64_t Last =
        I + 1 == Chunks.size() ? NumScalars : Chunks[I + 1].FirstScalar;
    bool Done = false;
    if (auto Float = dyn_cast<FloatType>(Layout.Scalar))
      Done = Job.run(FloatReader{getFloatFormat(Float.getKind())}, Text, First,
                     Last);
    else if (Layout.Width == 1)
      Done = Job.run(BoolReader(), Text, First, Last);
    else
      Done = Job.run(IntegerReader(Layout), Text, First, Last);
    if (!Done)
      Succeeded = false;
    return Error::success();
  };
  cantFail(forEachChunk(Threads, Chunks.size(), Convert));
  return Succeeded;
}

} // namespace quoin::ir::detail
