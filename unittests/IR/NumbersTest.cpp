//===- NumbersTest.cpp - Floats, wide integers and hex --------------------===//
//
// Each fast routine is compared with LLVM's plain one, and with literal values
// where LLVM 19 has none.
//
//===----------------------------------------------------------------------===//

#include "IR/Numbers/FloatText.h"
#include "IR/Numbers/Hex.h"
#include "IR/Numbers/Scalars.h"
#include "TextFixture.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include <cmath>
#include <random>

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

namespace {

using Numbers = TextFixture;

/// Returns every pattern of a kind of one byte, and seeded ones of another.
std::vector<APInt> getPatterns(FloatKind Kind, size_t Count) {
  unsigned Width = getFloatWidth(Kind);
  std::mt19937_64 Random(Width);
  std::vector<APInt> Patterns;
  for (uint64_t I = 0; I < (Width <= 8 ? 1U << Width : Count); ++I) {
    uint64_t Words[] = {Width <= 8 ? I : Random(), Random()};
    Patterns.emplace_back(Width, Words);
  }
  return Patterns;
}

TEST_F(Numbers, EveryFloatReadsBackFromItsText) {
  for (unsigned K = 0; K < NumFloatKinds; ++K) {
    auto Kind = static_cast<FloatKind>(K);
    SCOPED_TRACE(getFloatName(Kind).str());
    EXPECT_EQ(lookupFloatKind(getFloatName(Kind)), Kind);
    for (const APInt &Bits :
         getPatterns(Kind, getFloatWidth(Kind) > 64 ? 20 : 2000)) {
      SmallString<MaxNumberLength> Text;
      printFloat(Kind, Bits, Text);
      char Plain[MaxNumberLength];
      ASSERT_EQ(std::string(Text),
                std::string(Plain, writeFloatPlainly(Kind, Bits, Plain)));
      StringRef Digits = Text;
      bool Negative = Digits.consume_front("-");
      APInt Read;
      ASSERT_EQ(parseFloat(Digits, Negative, Kind, Read), NumberFault::None);
      ASSERT_EQ(Read, Bits) << Text.c_str();
    }
  }
  EXPECT_FALSE(lookupFloatKind("f8"));
}

TEST_F(Numbers, RoundsAsAPFloatDoes) {
  std::mt19937_64 Random(1);
  for (unsigned K = 0; K <= unsigned(FloatKind::F32); ++K) {
    auto Kind = static_cast<FloatKind>(K);
    // LLVM 19 lacks these two; the table below has them.
    if (Kind == FloatKind::F8E3M4 || Kind == FloatKind::F8E8M0FNU)
      continue;
    int Reach = getFloatWidth(Kind) <= 8 ? 20 : 155;
    for (int I = 0; I < 2000; ++I) {
      // Few bits make ties likely.
      auto Significand = int64_t(Random()) >> (35 + Random() % 28);
      double Value =
          std::ldexp(Significand, int(Random() % Reach) * 2 - Reach - 8);
      APFloat Plain(Value);
      bool Inexact = false;
      Plain.convert(getFloatSemantics(Kind), APFloat::rmNearestTiesToEven,
                    &Inexact);
      ASSERT_EQ(encodeFloat(Kind, APFloat(Value)), Plain.bitcastToAPInt())
          << getFloatName(Kind).str() << " " << Value;
    }
  }
}

TEST_F(Numbers, Literals) {
  static constexpr std::pair<const char *, const char *> Cases[] = {
      {"15.7 : f8E3M4", "1.550000e+01 : f8E3M4"},
      {"15.75 : f8E3M4", "0x70 : f8E3M4"},
      {"-0.02 : f8E3M4", "-1.562500e-02 : f8E3M4"},
      {"0.0 : f8E8M0FNU", "5.877470e-39 : f8E8M0FNU"},
      {"3.0 : f8E8M0FNU", "4.000000e+00 : f8E8M0FNU"},
      {"2.6e38 : f8E8M0FNU", "0xFF : f8E8M0FNU"},
      {"-1.0e999 : f4E2M1FN", "-6.000000e+00 : f4E2M1FN"},
      {"1.0e99999999999999999999 : f32", "0x7F800000 : f32"},
      {"1.0e-99999999999999999999 : f128", "0.000000e+00 : f128"},
      {"1.0e22", "1.000000e+22 : f64"},
      {"0x3FFB999999999999999999999999999A : f128", "1.000000e-01 : f128"},
      {"-1.23456e5 : f128", "-1.234560e+05 : f128"},
      {"1234567.5 : f128", "1234567.5 : f128"},
      {"-1234567.5 : f80", "-1234567.5 : f80"},
      {"0x3FFF0000000000000001 : f80", "0x3FFF0000000000000001 : f80"},
      {"18446744073709551615 : ui64", "18446744073709551615 : ui64"},
      {"0x00000000000000000000FF : i8", "-1 : i8"},
      {"-0x10000000000000000 : si65", "-18446744073709551616 : si65"},
      {"0 : i0", "0 : i0"},
      {"-1 : si1", "-1 : si1"},
  };
  for (auto [Text, Printed] : Cases)
    EXPECT_EQ(attr(Text).str(), Printed);
}

TEST_F(Numbers, FloatAttrConverts) {
  auto Half = valueOf(FloatAttr::get(type("f16"), 0.3));
  EXPECT_EQ(Half.getBits(), 0x34CDU);
  EXPECT_EQ(Half.getValueAsDouble(), 0.300048828125);
  EXPECT_EQ(valueOf(FloatAttr::get(type("f16"), Half.getValue())), Half);
  for (const char *Name : {"f8E3M4", "f8E8M0FNU", "f80", "f128"}) {
    auto Attr = valueOf(FloatAttr::get(type(Name), 0.125));
    EXPECT_EQ(Attr.getValueAsDouble(), 0.125);
    EXPECT_EQ(valueOf(FloatAttr::get(type(Name), Attr.getValue())), Attr);
  }
  // Just above a tie of f32, and exactly on it once rounded to a double.
  APFloat Quad(APFloat::IEEEquad(), "1.00000005960464477539062500001");
  EXPECT_EQ(encodeFloat(FloatKind::F32, Quad), 0x3F800001U);

  EXPECT_EQ(messageOf(FloatAttr::get(type("f32"), APFloat(1.0))),
            "the value is not of type 'f32'");
  EXPECT_EQ(messageOf(FloatAttr::get(type("i32"), 1.0)),
            "'i32' is not a float type");
  EXPECT_EQ(messageOf(FloatAttr::get(type("f8E8M0FNU"), -1.0)),
            "'f8E8M0FNU' has no negative values");
  EXPECT_EQ(messageOf(FloatAttr::get(type("f4E2M1FN"), std::nan(""))),
            "'f4E2M1FN' has no NaN");
}

TEST_F(Numbers, WideIntegersHaveAPIntsDigits) {
  std::mt19937_64 Random(1);
  for (unsigned Width = 1; Width < 400; ++Width) {
    uint64_t Words[7];
    std::generate(std::begin(Words), std::end(Words), std::ref(Random));
    APInt Value = APInt(Width, Words).ashr(Random() % Width);
    std::string Text =
        toString(Value, 10, /*Signed=*/true) + " : si" + utostr(Width);
    ASSERT_EQ(cast<IntegerAttr>(attr(Text)).getValue(), Value);
    ASSERT_EQ(attr(Text).str(), Text);
  }
}

TEST_F(Numbers, VeryLongLiterals) {
  std::string Decimal = "1" + std::string(39998, '0') + "7 : i140000";
  EXPECT_EQ(attr(Decimal).str(), Decimal);
  std::string Hex = "0xA" + std::string(1 << 18, '0') + " : i2000000";
  EXPECT_EQ(attr(Hex).str(), Hex);
  EXPECT_EQ(attr("0." + std::string(9990, '0') + "1e+5050 : f128").str(),
            "1.000000e-4941 : f128");

  EXPECT_EQ(
      messageOf(parseAttribute(Ctx, std::string(315654, '9') + " : i2000000")),
      "<string>:1:1: error: decimal integer has more than 315653 digits; "
      "write it in hex");
  EXPECT_EQ(
      messageOf(parseAttribute(Ctx, "1." + std::string(9999, '1') + " : f80")),
      "<string>:1:1: error: f80 or f128 literal has more than 10000 "
      "characters; write its bits in hex");
}

TEST_F(Numbers, HexAtEveryLength) {
  std::mt19937 Random(1);
  for (std::string Bytes; Bytes.size() < 100; Bytes += char(Random())) {
    std::string Digits(2 * Bytes.size(), '?'), Read(Bytes.size(), '?');
    encodeHex({Bytes.data(), Bytes.size()}, Digits.data());
    ASSERT_EQ(Digits, toHex(Bytes));
    for (const std::string &Text : {Digits, StringRef(Digits).lower()}) {
      ASSERT_TRUE(decodeHex(Text, Read.data()));
      ASSERT_EQ(Read, Bytes);
    }
  }
}

TEST_F(Numbers, HexTakesOnlyDigits) {
  char Out[17];
  EXPECT_FALSE(decodeHex("123", Out));
  for (size_t Place = 0; Place < 34; ++Place)
    for (int Byte = 0; Byte < 256; ++Byte) {
      std::string Digits(34, '0');
      Digits[Place] = char(Byte);
      ASSERT_EQ(decodeHex(Digits, Out), isHexDigit(char(Byte)));
    }
}

} // namespace
