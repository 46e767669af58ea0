//===- NumbersTest.cpp - Numbers to and from text -------------------------===//
//
// The plain parser is held to the C library, each scanner to the plain parser,
// and the 16-bit floats to APFloat.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/BlockParser.h"
#include "ExecutionEngine/Reader/LineSource.h"
#include "ExecutionEngine/Reader/Tokens.h"
#include "ExecutionEngine/Tensors.h"
#include "ExecutionEngine/Writer/EntryText.h"
#include "llvm/ADT/APFloat.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

namespace {

template <typename... Ts> std::string print(const char *Format, Ts... Values) {
  std::string Text;
  raw_string_ostream(Text) << format(Format, Values...);
  return Text;
}

/// Returns a real as style \p Style of many programs would print it.
std::string makeReal(std::mt19937_64 &Random, unsigned Style) {
  double Unit = double(Random() >> 11) * 0x1p-52 - 1;
  auto Any =
      bit_cast<double>(Random() & ~(uint64_t(1) << (52 + Random() % 11)));
  int Digits = Random() % 22;
  switch (Style) {
  case 0:
    return print("%.17g", Unit * 1000);
  case 1:
    return print("%.*f", Digits % 7, Unit * 100);
  case 2:
    return print("%.*E", Digits, Any);
  case 3:
    return print("%.*g", Digits, Unit * std::pow(10, int(Random() % 50) - 25));
  case 4:
    // Odd integers above 2^53, and their halves, lie midway between two
    // doubles.
    return print(Digits % 2 ? "%llu" : "%llu.5",
                 (Random() >> (Digits % 2 ? 10 : 11)) | 1ULL);
  case 5:
    return print("%.*f", Digits + 10, Unit / std::pow(10, Random() % 8));
  default:
    const char *Odd[] = {"0",
                         "-0",
                         "-0.0e5",
                         ".5",
                         "5.",
                         "-.5e-1",
                         "+1",
                         "inf",
                         "-Infinity",
                         "1e-400",
                         "4.9e-324",
                         "1e0005",
                         "1.7976931348623157e308",
                         "0e999",
                         "000000000000000000000001",
                         "2.2250738585072011e-308",
                         "9999999999999999999",
                         "18446744073709551616",
                         "1e23",
                         "18446744073709551615",
                         "18440000000000000000",
                         "0.25"};
    return Random() % 2 ? Odd[Random() % std::size(Odd)]
                        : makeReal(Random, Random() % 6);
  }
}

Header makeHeader(Field Values, std::vector<uint64_t> Sizes) {
  Header Head;
  Head.Values = Values;
  Head.DimSizes = std::move(Sizes);
  return Head;
}

/// Checks that every scanner gives what the plain parser does, and returns
/// that.
COO parseEveryWay(const Header &Head, ValueType Type,
                  const std::string &Lines) {
  std::string Padded = std::string(TextBlock::Padding, '7') + Lines +
                       std::string(TextBlock::Padding, '7');
  StringRef Text = StringRef(Padded).substr(TextBlock::Padding, Lines.size());
  BlockParser Plain(Head, Type, nullptr);
  cantFail(Plain.parse(Text));
  for (TileScanner *Scanner : getTileScanners()) {
    BlockParser Fast(Head, Type, Scanner);
    cantFail(Fast.parse(Text));
    EXPECT_TRUE(isSame(Fast.getEntries(), Plain.getEntries()))
        << Lines.substr(0, 200);
    EXPECT_EQ(Fast.getFault().Where, Plain.getFault().Where)
        << Lines.substr(0, 200);
    if (!Plain.getFault()) {
      EXPECT_EQ(Fast.getNumLines(), Plain.getNumLines());
    }
  }
  return std::move(Plain.getEntries());
}

TEST(Numbers, RealsAreCorrectlyRounded) {
  std::mt19937_64 Random(1);
  for (unsigned Style = 0; Style < 7; ++Style) {
    std::string Lines;
    std::vector<uint64_t> Expected;
    while (Expected.size() < 6000) {
      std::string Token = makeReal(Random, Style);
      double Value = std::strtod(Token.c_str(), nullptr);
      if (std::isinf(Value) && isdigit(Token.back()))
        continue;
      Expected.push_back(bit_cast<uint64_t>(Value));
      Lines += "1 " + Token + "\n";
    }
    COO Read =
        parseEveryWay(makeHeader(Field::Real, {1}), ValueType::F64, Lines);
    ASSERT_EQ(Read.size(), Expected.size());
    for (auto [Value, Bits] : zip(Read.getValues<double>(), Expected))
      ASSERT_EQ(bit_cast<uint64_t>(Value), Bits) << Value;
  }
}

TEST(Numbers, IntegersAreExact) {
  const std::pair<const char *, int64_t> Good[] = {
      {"+7", 7},
      {"-0", 0},
      {"3.000", 3},
      {"1e+05", 100000},
      {"1200e-2", 12},
      {"1.5D1", 15},
      {"0e99999999999999999999", 0},
      {"9.007199254740993e15", 9007199254740993},
      {"9223372036854775807", INT64_MAX},
      {"-9223372036854775808", INT64_MIN}};
  int64_t Value = 0;
  for (auto [Token, Expected] : Good) {
    EXPECT_EQ(parseInteger(Token, Value), NumberFault::None) << Token;
    EXPECT_EQ(Value, Expected);
  }
  for (const char *Token : {"0.5", "1e-1", "9007199254740993.5", "nan", "inf",
                            "1e-99999999999999999999"})
    EXPECT_EQ(parseInteger(Token, Value), NumberFault::Fraction) << Token;
  for (const char *Token : {"9223372036854775808", "-9223372036854775809",
                            "1e19", "1e300", "1e999"})
    EXPECT_EQ(parseInteger(Token, Value), NumberFault::TooLarge) << Token;
  for (const char *Token : {"-", "+-1", "1e", "1e+", ".", "0x10", "1..2", "1d"})
    EXPECT_EQ(parseInteger(Token, Value), NumberFault::Malformed) << Token;
}

TEST(Numbers, ScannersAgreeWithThePlainParser) {
  std::mt19937_64 Random(2);
  for (unsigned Round = 0; Round < 1500; ++Round) {
    uint64_t Size = 1 + (Random() >> (1 + Random() % 63));
    Header Head = makeHeader(Field(Round % 4),
                             std::vector<uint64_t>(1 + Random() % 4, Size));
    const char *Gap = Round % 5 ? " " : " \t ",
               *End = Round % 7 ? "\n" : " \r\n\n ";
    unsigned Style = Random() % 7, Shift = Random() % 64;
    std::string Lines;
    for (unsigned Count = Random() % (Round % 50 ? 20 : 2000); Count > 0;
         --Count) {
      for (size_t Dim = 0; Dim < Head.DimSizes.size(); ++Dim)
        Lines += (Dim ? Gap : "") +
                 std::to_string(1 + (Random() % Size >> Random() % 8));
      for (unsigned Part = 0; Part < Head.getNumValues(); ++Part)
        Lines += Gap + (Head.Values == Field::Integer
                            ? std::to_string(int64_t(Random()) >> Shift) +
                                  (Style == 0 ? ".00" : "")
                            : makeReal(Random, Style));
      Lines += End;
    }
    Lines += '\n';
    ValueType Type =
        Head.Values == Field::Complex ? ValueType::C64 : ValueType::F64;
    parseEveryWay(Head, Type, Lines);
    for (unsigned Damage = 0; Damage < 4 && Lines.size() > 1; ++Damage) {
      std::string Damaged = Lines;
      Damaged[Random() % (Lines.size() - 1)] =
          "0 \n.-+eD%x,/:\x80"[Random() % 15];
      parseEveryWay(Head, Type, Damaged);
    }
  }
}

TEST(Numbers, ScannersTakeOrdinaryLines) {
  std::string Padded = std::string(TextBlock::Padding, '\n') +
                       "1 20 -1.5e3\r\n\n  3\t4  .25 \n" +
                       std::string(TextBlock::Padding, '\n');
  for (TileScanner *Scanner : getTileScanners()) {
    uint32_t Rows[2], Columns[2];
    char *Arrays[] = {reinterpret_cast<char *>(Rows),
                      reinterpret_cast<char *>(Columns)};
    uint64_t Limits[] = {3, 20};
    double Values[2];
    TileCounts Counts;
    ASSERT_TRUE(Scanner({&Padded[TextBlock::Padding],
                         Padded.size() - 2 * TextBlock::Padding, 2, Limits,
                         Arrays, 4, 1, nullptr, Values},
                        *std::make_unique<TileScratch>(), Counts));
    EXPECT_EQ(print("%zu %zu: %u %u %g, %u %u %g", Counts.Entries, Counts.Lines,
                    Rows[0], Columns[0], Values[0], Rows[1], Columns[1],
                    Values[1]),
              "2 3: 0 19 -1500, 2 3 0.25");
  }
}

template <typename Half> void checkHalf(const fltSemantics &Semantics) {
  auto Convert = [](APFloat Value, const fltSemantics &To) {
    bool Inexact;
    Value.convert(To, APFloat::rmNearestTiesToEven, &Inexact);
    return Value.bitcastToAPInt().getZExtValue();
  };
  for (uint32_t Bits = 0; Bits <= 0xFFFF; ++Bits) {
    Half Value;
    Value.Bits = Bits;
    APFloat Exact(Semantics, APInt(16, Bits));
    if (Exact.isNaN()) {
      ASSERT_TRUE(std::isnan(float(Half(float(Value)))));
      continue;
    }
    ASSERT_EQ(bit_cast<uint32_t>(float(Value)),
              Convert(Exact, APFloat::IEEEsingle()));
    if (Exact.isInfinity())
      continue;
    // Rounding can go wrong only around the point midway to the next value.
    Half Next = Value;
    ++Next.Bits;
    float Midway = float(Value) / 2 + float(Next) / 2;
    for (float Near : {std::nextafter(Midway, 0.F), Midway,
                       std::nextafter(Midway, 2 * Midway), 65520.F})
      ASSERT_EQ(Half(Near).Bits, Convert(APFloat(Near), Semantics)) << Near;
  }
}

TEST(Numbers, HalvesMatchAPFloat) {
  checkHalf<Float16>(APFloat::IEEEhalf());
  checkHalf<BFloat16>(APFloat::BFloat());
}

template <typename V> std::string spell(V Value) {
  COO One({1}, getValueType<V>());
  LargeArray<char> Text;
  cantFail(One.add({0}, Value));
  cantFail(formatEntries(One, 0, 1, true, Text));
  return std::string(Text.begin() + 2, Text.end() - 1);
}

TEST(Numbers, Spelling) {
  for (const char *Text : {"0",
                           "-0",
                           "1",
                           "-1.5",
                           "100",
                           "0.1",
                           "0.0001",
                           "1e-5",
                           "1.25e-7",
                           "123456.789",
                           "12345678.9",
                           "123456789.01234567",
                           "1234567890123456.8",
                           "1000000000000000",
                           "1e16",
                           "5e-324",
                           "1.7976931348623157e308",
                           "0.30000000000000004",
                           "inf",
                           "-inf",
                           "nan"})
    EXPECT_EQ(spell(std::strtod(Text, nullptr)), Text);
  EXPECT_EQ(spell(0.1F), "0.1");
  EXPECT_EQ(spell(int8_t(-128)), "-128");
  EXPECT_EQ(spell(int64_t(100000000)), "100000000");
  EXPECT_EQ(spell(int64_t(INT64_MIN)), "-9223372036854775808");
  EXPECT_EQ(spell(std::complex<float>(1.5, -2)), "1.5 -2");
  // The one float whose shortest digits do not survive a trip through double.
  auto Awkward = bit_cast<float>(0x15AE43FD);
  EXPECT_EQ(float(std::strtod(spell(Awkward).c_str(), nullptr)), Awkward);
}

} // namespace
