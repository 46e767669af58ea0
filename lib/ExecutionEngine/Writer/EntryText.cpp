//===- EntryText.cpp - Entries as lines of text ---------------------------===//
//
// Dragonbox finds a float's shortest digits. Digits are then spelled eight at a
// time in a word and stored whole, and the cursor moves on by as many as count,
// so that the varying lengths of numbers cost no branches.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Writer/EntryText.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "Support/Digits.h"
#include "llvm/Support/Endian.h"
#include <dragonbox/dragonbox.h>

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;
using support::endian::write64le;

/// The most bytes in a number and the blank after it, and the most that writing
/// one touches.
constexpr size_t MaxNumberSize = 25, MaxOverrun = 64;

/// Writes \p Significand, which has 1 to 17 digits, times ten to the \p
/// Exponent.
static LLVM_ATTRIBUTE_ALWAYS_INLINE char *
writeDecimal(char *Out, uint64_t Significand, int Exponent) {
  static constexpr auto Powers = [] {
    std::array<uint64_t, 19> Table = {1};
    for (size_t I = 1; I < Table.size(); ++I)
      Table[I] = 10 * Table[I - 1];
    return Table;
  }();
  // 1233 / 4096 is just under the logarithm of 2.
  int Length = bit_width(Significand) * 1233 >> 12;
  Length += Significand >= Powers[Length];
  int Point = Length + Exponent;

  // With exactly 17 digits, each has a fixed place: one, then two words.
  Significand *= Powers[17 - Length];
  uint32_t Upper = Significand / DigitGroup;
  char First = char('0' + Upper / DigitGroup);
  uint64_t Middle = spellDigits(Upper % DigitGroup),
           Last = spellDigits(Significand % DigitGroup);
  Length = Last ? 17 - countl_zero(Last) / 8 : 9 - countl_zero(Middle) / 8;
  auto WriteDigits = [&](char *To) {
    *To = First;
    write64le(To + 1, Middle | ZeroCharacters);
    write64le(To + 9, Last | ZeroCharacters);
  };

  if (LLVM_UNLIKELY(Point < -3 || Point > 16)) {
    WriteDigits(Out + 1);
    Out[0] = First;
    Out[1] = '.';
    Out += Length + (Length > 1);
    *Out++ = 'e';
    *Out = '-';
    return writeUnsigned(Out + (Point < 0), std::abs(Point - 1));
  }
  if (Point <= 0) {
    write64le(Out, ZeroCharacters);
    Out[1] = '.';
    WriteDigits(Out + 2 - Point);
    return Out + 2 - Point + Length;
  }
  // The digits after the point are written again, one place further on.
  WriteDigits(Out);
  Out[Point] = '.';
  unsigned Shift = 8 * ((Point - 1) % 8);
  write64le(Out + Point + 1,
            ((Point > 8 ? Last : Middle) | ZeroCharacters) >> Shift);
  if (Point <= 8)
    write64le(Out + 10, Last | ZeroCharacters);
  return Out + (Length > Point ? Length + 1 : Point);
}

template <typename Float>
static LLVM_ATTRIBUTE_ALWAYS_INLINE char *writeFloat(char *Out, Float Value) {
  *Out = '-';
  Out += std::signbit(Value);
  if (LLVM_UNLIKELY(!std::isfinite(Value)))
    return llvm::copy(StringRef(std::isinf(Value) ? "inf" : "nan"), Out);
  // Counts and patterns are often stored as floats, and need no search for
  // digits.
  if (Float Magnitude = std::fabs(Value);
      Magnitude < 1e7F && Float(int32_t(Magnitude)) == Magnitude)
    return writeUnsigned(Out, uint32_t(int32_t(Magnitude)));
  // A float is read through a double, and the shortest digits of this one float
  // round the wrong way when they are rounded twice.
  if (std::is_same_v<Float, float> && std::fabs(Value) == 0x1.5c87fap-84F)
    return writeDecimal(Out, 70385307, -33);
  namespace policy = jkj::dragonbox::policy;
  auto Decimal = jkj::dragonbox::to_decimal(Value, policy::sign::ignore,
                                            policy::trailing_zero::ignore);
  return writeDecimal(Out, Decimal.significand, Decimal.exponent);
}

template <typename V> static char *writeValue(char *Out, const char *Bytes) {
  V Value = *reinterpret_cast<const V *>(Bytes);
  if constexpr (std::is_integral_v<V>) {
    return writeSigned(Out, Value);
  } else if constexpr (IsComplex<V>) {
    using Part = typename V::value_type;
    Out = writeValue<Part>(Out, Bytes);
    *Out = ' ';
    return writeValue<Part>(Out + 1, Bytes + sizeof(Part));
  } else if constexpr (IsHalf<V>) {
    auto Wide = float(Value);
    return writeValue<float>(Out, reinterpret_cast<const char *>(&Wide));
  } else {
    return writeFloat(Out, Value);
  }
}

Error sparse::formatEntries(const COO &Entries, size_t Begin, size_t Count,
                            bool WithValues, LargeArray<char> &Text) {
  if (Error E = Text.resizeForOverwrite(
          Count * (Entries.getRank() + 2) * MaxNumberSize + MaxOverrun))
    return E;
  auto *WriteValue = withValueType(
      Entries.getType(), [](auto Zero) { return writeValue<decltype(Zero)>; });
  size_t ValueSize = getValueSize(Entries.getType());
  const char *Values = Entries.getValueData();
  char *End =
      withCoordinateType(Entries, [=, &Entries, Out = Text.data()](auto Zero) {
        SmallVector<const decltype(Zero) *, 8> Starts;
        for (unsigned Dim = 0; Dim < Entries.getRank(); ++Dim)
          Starts.push_back(Entries.getCoordinates<decltype(Zero)>(Dim).data());
        ArrayRef Columns(Starts);
        char *Next = Out;
        for (size_t I = Begin; I < Begin + Count; ++I) {
          for (const auto *Column : Columns) {
            Next = writeUnsigned(Next, uint64_t(Column[I]) + 1);
            *Next++ = ' ';
          }
          Next =
              WithValues ? WriteValue(Next, Values + I * ValueSize) : Next - 1;
          *Next++ = '\n';
        }
        return Next;
      });
  Text.truncate(End - Text.data());
  return Error::success();
}
