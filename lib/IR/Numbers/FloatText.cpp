//===- FloatText.cpp - APFloat's digits without big integers --------------===//
//
// APFloat writes M * 2^-T as the integer M * 5^T, divides off as many tens as
// the bit length of that integer allows, and rounds what is left half up. Only
// the bit length and the quotient matter, the quotient fits in a word, and the
// top 128 bits of a power of five are enough to get both. That turns thousands
// of instructions into four multiplications.
//
//===----------------------------------------------------------------------===//

#include "IR/Numbers/FloatText.h"
#include "IR/Numbers/Scalars.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include <array>
#include <charconv>
#include <cstring>
#include <fast_float/fast_float.h>

using namespace llvm;

namespace quoin::ir {
namespace {

__extension__ using UInt128 = unsigned __int128;

/// The leading bits of a number, rounded down.
struct Leading128 {
  uint64_t High, Low;
};

/// The magnitude Digits * 10^Exponent.
struct DecimalNumber {
  uint64_t Digits;
  int Exponent;
};

constexpr unsigned ShortDigits = 6;

/// The tables of fast_float and dragonbox end near 5^320, but the least double
/// needs 5^1074.
constexpr int LeastPower = -320, GreatestPower = 1074;
using PowerTable = std::array<Leading128, GreatestPower - LeastPower + 1>;

/// Steps through the powers with 64 guard bits, which absorb the error of each.
constexpr PowerTable tabulatePowersOfFive() {
  PowerTable Table{};
  for (int Step : {1, -1}) {
    UInt128 Top = UInt128(1) << 127;
    uint64_t Guard = 0;
    for (int Power = 0; Power >= LeastPower && Power <= GreatestPower;
         Power += Step) {
      Table[Power - LeastPower] = {uint64_t(Top >> 64), uint64_t(Top)};
      // Multiply by 5/8 or 4/5, either of which loses at most one leading bit.
      unsigned Times = Step > 0 ? 5 : 4, Over = Step > 0 ? 8 : 5;
      UInt128 Rest = (Top % Over << 64 | Guard) * Times / Over;
      Top = Top / Over * Times + (Rest >> 64);
      Guard = uint64_t(Rest);
      if (Top >> 127 == 0) {
        Top = Top << 1 | Guard >> 63;
        Guard <<= 1;
      }
    }
  }
  return Table;
}

constexpr PowerTable PowersOfFive = tabulatePowersOfFive();

constexpr std::array<uint64_t, 20> PowersOfTen = [] {
  std::array<uint64_t, 20> Table{1};
  for (size_t I = 1; I < Table.size(); ++I)
    Table[I] = Table[I - 1] * 10;
  return Table;
}();

/// M * 5^Power is Leading * 2^Shift, plus less than three times 2^Shift.
struct Product {
  UInt128 Leading;
  int Shift;

  Product(uint64_t M, int Power) {
    const Leading128 &Five = PowersOfFive[Power - LeastPower];
    int Zeros = countl_zero(M);
    UInt128 Wide = M << Zeros;
    Leading = Wide * Five.High + (Wide * Five.Low >> 64);
    // The fraction is log2(5).
    auto Log2 = static_cast<int>(Power * int64_t(9972605231) >> 32);
    Shift = Log2 - 63 - Zeros;
  }

  int getBitLength() const { return Shift + 127 + int(Leading >> 127); }
};

/// A finite, nonzero value, ready to be cut to any number of digits.
class DigitSource {
public:
  explicit DigitSource(BinaryNumber Number) {
    int Zeros = countr_zero(Number.Significand);
    Odd = Number.Significand >> Zeros;
    Twos = Number.Exponent + Zeros;
    BitLength =
        Twos >= 0 ? bit_width(Odd) + Twos : Product(Odd, -Twos).getBitLength();
  }

  /// Sets \p Result to at most \p Precision digits. Returns false, about once
  /// in 2^62 values, if 128 bits were too few to be sure of them.
  LLVM_ATTRIBUTE_ALWAYS_INLINE bool round(unsigned Precision,
                                          DecimalNumber &Result) const {
    // 59/196 is APFloat's value of log10(2).
    int SpareBits = BitLength - int(Precision * 196 + 58) / 59;
    int Scale = std::max(-Twos, 0) - std::max(SpareBits, 0) * 59 / 196;
    Product Scaled(Odd, Scale);
    int FractionBits = -(Scaled.Shift + Twos + Scale);
    auto Digits = uint64_t(Scaled.Leading >> 64) >> (FractionBits - 64);
    if (uint64_t((Scaled.Leading + 3) >> 64) >> (FractionBits - 64) != Digits) {
      // While the divisor fits in a word, only a whole number comes this close.
      if (Scale >= 0 || Scale < -27)
        return false;
      ++Digits;
    }

    // Up to three digits are still in excess; the first of them decides.
    uint64_t Limit = PowersOfTen[Precision];
    for (; Digits >= Limit * 10; --Scale)
      Digits /= 10;
    bool Excess = Digits >= Limit;
    Result = {Excess ? (Digits + 5) / 10 : Digits, int(Excess) - Scale};
    return true;
  }

private:
  uint64_t Odd;
  int Twos;
  int BitLength;
};

/// The digits of a DecimalNumber, followed by zeros.
struct DigitText {
  char Digits[40];
  int Count;    ///< Up to the last digit that is not zero.
  int Exponent; ///< Of the first digit.

  explicit DigitText(DecimalNumber Number) {
    std::memset(Digits, '0', sizeof(Digits));
    Count = int(std::to_chars(Digits, Digits + 20, Number.Digits).ptr - Digits);
    Exponent = Number.Exponent + Count - 1;
    while (Count > 1 && Digits[Count - 1] == '0')
      --Count;
  }

  /// Writes \p Whole digits, a point and \p Fraction more. Copies of a fixed
  /// size are single instructions.
  char *writeWithPoint(int Whole, int Fraction, char *Out) const {
    std::memcpy(Out, Digits, 16);
    Out[Whole] = '.';
    std::memcpy(Out + Whole + 1, Digits + Whole, 16);
    return Out + Whole + 1 + Fraction;
  }

  char *writeExponent(char Letter, bool TwoDigits, char *Out) const {
    *Out++ = Letter;
    *Out++ = Exponent < 0 ? '-' : '+';
    auto Size = static_cast<unsigned>(std::abs(Exponent));
    if (Size >= 100)
      *Out++ = char('0' + Size / 100);
    if (TwoDigits || Size >= 10)
      *Out++ = char('0' + Size / 10 % 10);
    *Out++ = char('0' + Size % 10);
    return Out;
  }
};

} // namespace

/// Writes the form 1.234560e+02.
static char *writeShort(DecimalNumber Number, char *Out) {
  DigitText Text(Number);
  return Text.writeExponent('e', true,
                            Text.writeWithPoint(1, ShortDigits, Out));
}

/// Writes the form 123.456789, 0.00123456789 or 1.23456789E-4. Returns null
/// for a whole number that would get no point, and so would not be a float.
static char *writeFull(DecimalNumber Number, int Precision, char *Out) {
  constexpr int MaxPadding = 3;
  DigitText Text(Number);
  int Whole = Text.Exponent + 1;
  if (Text.Exponent < -MaxPadding || Whole > Text.Count + MaxPadding ||
      Whole > Precision)
    return Text.writeExponent(
        'E', false, Text.writeWithPoint(1, std::max(Text.Count - 1, 1), Out));
  if (Whole >= Text.Count)
    return nullptr;
  if (Whole > 0)
    return Text.writeWithPoint(Whole, Text.Count - Whole, Out);
  std::copy_n("0.00", 4, Out);
  Out += 2 - Whole;
  std::memcpy(Out, Text.Digits, 24);
  return Out + Text.Count;
}

static char *writeHex(const APInt &Bits, char *Out) {
  SmallString<MaxNumberLength> Text;
  Bits.toString(Text, 16, /*Signed=*/false, /*formatAsCLiteral=*/true);
  return std::copy(Text.begin(), Text.end(), Out);
}

/// Whether \p Number, read as a \p T, has the bits \p Magnitude.
template <typename T>
static bool readsBackAs(DecimalNumber Number, uint64_t Magnitude) {
  using Format = fast_float::binary_format<T>;
  auto Read = fast_float::compute_float<Format>(Number.Exponent, Number.Digits);
  return (uint64_t(Read.power2) << Format::mantissa_explicit_bits() |
          Read.mantissa) == Magnitude;
}

char *writeFloat(const FloatFormat &Format, uint64_t Bits, char *Out) {
  if (!Format.isFinite(Bits))
    return writeHex(APInt(Format.Width, Bits), Out);

  // Signs are a coin toss in real data, so this must not be a branch.
  uint64_t Magnitude = Bits & ~Format.getSignBit();
  *Out = '-';
  char *Digits = Out + (Magnitude != Bits ? 1 : 0);
  BinaryNumber Number = Format.unpack(Bits);
  if (Number.Significand == 0)
    return writeShort({0, 0}, Digits);

  DigitSource Source(Number);
  DecimalNumber Decimal{};
  if (Source.round(ShortDigits, Decimal)) {
    // Six digits tell apart all the values of a kind narrower than f32.
    bool IsDouble = Format.Kind == FloatKind::F64;
    if (Format.Width < 32 ||
        (IsDouble ? readsBackAs<double>(Decimal, Magnitude)
                  : readsBackAs<float>(Decimal, Magnitude)))
      return writeShort(Decimal, Digits);
    int Precision = IsDouble ? 17 : 9;
    if (Source.round(Precision, Decimal)) {
      char *End = writeFull(Decimal, Precision, Digits);
      return End ? End : writeHex(APInt(Format.Width, Bits), Out);
    }
  }
  return writeFloatPlainly(Format.Kind, APInt(Format.Width, Bits), Out);
}

/// Whether \p Value is an f80 or f128 that six digits clearly cannot spell, as
/// twelve digits of the nearest double show. Trying them would take far longer.
static bool isWideAndLong(APFloat Value) {
  if (APFloat::getSizeInBits(Value.getSemantics()) <= 64)
    return false;
  bool LosesInfo = false;
  Value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven,
                &LosesInfo);
  if (!Value.isNormal())
    return false;
  char Text[MaxNumberLength];
  char *End = std::to_chars(Text, std::end(Text), Value.convertToDouble(),
                            std::chars_format::scientific, 11)
                  .ptr;
  return !StringRef(Text, End - Text).contains("000000e");
}

char *writeFloatPlainly(FloatKind Kind, const APInt &Bits, char *Out) {
  APFloat Value = decodeFloat(Kind, Bits);
  // f80 has redundant encodings, which only hex keeps apart.
  if (!Value.isFinite() || encodeFloat(Kind, Value) != Bits)
    return writeHex(Bits, Out);

  SmallString<MaxNumberLength> Text;
  if (!isWideAndLong(Value)) {
    Value.toString(Text, ShortDigits, /*FormatMaxPadding=*/0,
                   /*TruncateZero=*/false);
    APFloat Read(Value.getSemantics());
    cantFail(Read.convertFromString(Text, APFloat::rmNearestTiesToEven));
    if (encodeFloat(Kind, Read) == Bits)
      return std::copy(Text.begin(), Text.end(), Out);
    Text.clear();
  }
  Value.toString(Text);
  if (!Text.str().contains('.'))
    return writeHex(Bits, Out);
  return std::copy(Text.begin(), Text.end(), Out);
}

} // namespace quoin::ir
