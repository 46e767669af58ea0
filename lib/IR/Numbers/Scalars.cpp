//===- Scalars.cpp - One integer or float, to and from text ---------------===//
//
// APInt converts to and from decimal one digit at a time, with a full-width
// operation for each. Wide integers here go nineteen digits at a time over just
// the words in use. That is still quadratic, so past MaxDecimalBits an integer
// is written in hex, which is linear.
//
//===----------------------------------------------------------------------===//

#include "IR/Numbers/Scalars.h"
#include "IR/Numbers/FloatText.h"
#include "Support/Numbers.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Error.h"
#include <charconv>

using namespace llvm;

namespace quoin::ir {

__extension__ using UInt128 = unsigned __int128;

constexpr unsigned MaxDecimalBits = 1 << 20;
/// The length of 2^MaxDecimalBits.
constexpr size_t MaxDecimalDigits = 315653;
/// APFloat has a fixed buffer for powers of five, which a literal of some
/// 11,400 digits overruns.
constexpr size_t MaxWideFloatLength = 10000;

constexpr size_t DigitsPerWord = 19;
constexpr uint64_t WordRadix = 10'000'000'000'000'000'000U;

std::string describe(NumberFault Fault, StringRef Subject) {
  switch (Fault) {
  case NumberFault::None:
    break;
  case NumberFault::IntegerOutOfRange:
    return ("integer constant out of range for " + Subject).str();
  case NumberFault::IntegerTooLong:
    return "decimal integer has more than " + utostr(MaxDecimalDigits) +
           " digits; write it in hex";
  case NumberFault::DecimalIntegerForFloat:
    return "unexpected decimal integer literal for a floating point value";
  case NumberFault::NegativeHexFloat:
    return "hexadecimal float literal should not have a leading minus";
  case NumberFault::HexFloatOutOfRange:
    return "hexadecimal float constant out of range for type";
  case NumberFault::NegativeUnsignedFloat:
    return "negative value for f8E8M0FNU, which has no sign";
  case NumberFault::FloatTooLong:
    return "f80 or f128 literal has more than " + utostr(MaxWideFloatLength) +
           " characters; write its bits in hex";
  }
  llvm_unreachable("there is no fault to describe");
}

/// Sets \p Value to the integer token \p Spelling, if that fits \p Width bits.
static NumberFault parseMagnitude(StringRef Spelling, unsigned Width,
                                  APInt &Value) {
  bool IsHex = Spelling.consume_front("0x");
  auto ParseWord = [IsHex](StringRef Digits) {
    uint64_t Word = 0;
    std::from_chars(Digits.begin(), Digits.end(), Word, IsHex ? 16 : 10);
    return Word;
  };
  Spelling = Spelling.drop_while([](char C) { return C == '0'; });
  // Every digit but the first adds at least three bits.
  if (Spelling.size() > Width / 3 + 1)
    return NumberFault::IntegerOutOfRange;

  SmallVector<uint64_t, 2> Words;
  if (IsHex) {
    for (; Spelling.size() > 16; Spelling = Spelling.drop_back(16))
      Words.push_back(ParseWord(Spelling.take_back(16)));
    Words.push_back(ParseWord(Spelling));
  } else {
    if (Spelling.size() > MaxDecimalDigits)
      return NumberFault::IntegerTooLong;
    size_t Start =
        Spelling.empty() ? 0 : (Spelling.size() - 1) % DigitsPerWord + 1;
    Words.push_back(ParseWord(Spelling.take_front(Start)));
    for (; Start < Spelling.size(); Start += DigitsPerWord) {
      uint64_t Carry = ParseWord(Spelling.substr(Start, DigitsPerWord));
      for (uint64_t &Word : Words) {
        UInt128 Sum = UInt128(Word) * WordRadix + Carry;
        Word = uint64_t(Sum);
        Carry = uint64_t(Sum >> 64);
      }
      if (Carry != 0)
        Words.push_back(Carry);
    }
  }
  if ((Words.size() - 1) * 64 + bit_width(Words.back()) > Width)
    return NumberFault::IntegerOutOfRange;
  Value = Width <= 64 ? APInt(Width, Words[0]) : APInt(Width, Words);
  return NumberFault::None;
}

NumberFault parseInteger(StringRef Spelling, bool Negative, unsigned Width,
                         bool Signed, APInt &Value) {
  NumberFault Fault = parseMagnitude(Spelling, Width, Value);
  if (Fault != NumberFault::None)
    return Fault;
  if (Negative)
    Value.negate();
  bool TopBit = Width != 0 && Value.isSignBitSet();
  bool Fits = Negative ? TopBit : !(Signed && TopBit);
  return Fits ? NumberFault::None : NumberFault::IntegerOutOfRange;
}

NumberFault parseFloat(StringRef Spelling, bool Negative, FloatKind Kind,
                       APInt &Bits) {
  const FloatFormat &Format = getFloatFormat(Kind);
  if (Spelling.starts_with("0x")) {
    if (Negative)
      return NumberFault::NegativeHexFloat;
    return parseMagnitude(Spelling, Format.Width, Bits) == NumberFault::None
               ? NumberFault::None
               : NumberFault::HexFloatOutOfRange;
  }
  if (!Spelling.contains('.'))
    return NumberFault::DecimalIntegerForFloat;

  if (Format.Width > 64) {
    if (Spelling.size() > MaxWideFloatLength)
      return NumberFault::FloatTooLong;
    APFloat Value(getFloatSemantics(Kind));
    cantFail(Value.convertFromString(Spelling, APFloat::rmNearestTiesToEven));
    Bits = (Negative ? -Value : Value).bitcastToAPInt();
    return NumberFault::None;
  }

  // Like MLIR, round to double first. Out of range is infinity or zero.
  double Value = 0;
  parseDouble(Spelling.begin(), Spelling.end(), Value);
  if (Negative && Value != 0 && Format.isExponentOnly())
    return NumberFault::NegativeUnsignedFloat;
  Bits = APInt(Format.Width, Format.round(Negative ? -Value : Value));
  return NumberFault::None;
}

static void printWord(uint64_t Word, int Base, size_t MinDigits,
                      SmallVectorImpl<char> &Out) {
  char Text[MaxNumberLength];
  char *End = std::to_chars(Text, std::end(Text), Word, Base).ptr;
  Out.append(MinDigits - std::min<size_t>(MinDigits, End - Text), '0');
  if (Base == 16)
    std::transform(Text, End, Text, toUpper);
  Out.append(Text, End);
}

/// Returns \p Words in the radix WordRadix, least significant first.
static SmallVector<uint64_t> toDecimalWords(SmallVector<uint64_t> Words) {
  SmallVector<uint64_t> Result;
  while (!Words.empty()) {
    uint64_t Remainder = 0;
    for (uint64_t &Word : reverse(Words)) {
      UInt128 Dividend = UInt128(Remainder) << 64 | Word;
      Word = uint64_t(Dividend / WordRadix);
      Remainder = uint64_t(Dividend) - Word * WordRadix;
    }
    Result.push_back(Remainder);
    if (Words.back() == 0)
      Words.pop_back();
  }
  return Result;
}

void printInteger(const APInt &Value, bool Signed, SmallVectorImpl<char> &Out) {
  if (Signed && Value.getBitWidth() != 0 && Value.isNegative()) {
    Out.push_back('-');
    return printInteger(-Value, /*Signed=*/false, Out);
  }
  unsigned Length = Value.getActiveBits();
  if (Length <= 64)
    return printWord(Value.getZExtValue(), 10, 0, Out);

  SmallVector<uint64_t> Words(
      ArrayRef(Value.getRawData(), Value.getActiveWords()));
  bool IsHex = Length > MaxDecimalBits;
  if (IsHex)
    Out.append({'0', 'x'});
  else
    Words = toDecimalWords(std::move(Words));
  int Base = IsHex ? 16 : 10;
  printWord(Words.pop_back_val(), Base, 0, Out);
  for (uint64_t Word : reverse(Words))
    printWord(Word, Base, IsHex ? 16 : DigitsPerWord, Out);
}

bool printFloat(FloatKind Kind, const APInt &Bits, SmallVectorImpl<char> &Out) {
  const FloatFormat &Format = getFloatFormat(Kind);
  char Text[MaxNumberLength];
  Out.append(Text, Format.Width > 64
                       ? writeFloatPlainly(Kind, Bits, Text)
                       : writeFloat(Format, Bits.getZExtValue(), Text));
  return Text[1] == 'x';
}

} // namespace quoin::ir
