//===- TextTest.cpp - Errors, escaping and numbers ------------------------===//
//
// The word-at-a-time kernels are compared with the standard library.
//
//===----------------------------------------------------------------------===//

#include "Support/ByteVector.h"
#include "Support/Digits.h"
#include "Support/ErrorChecks.h"
#include "Support/Numbers.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/Markup.h"
#include "gtest/gtest.h"
#include <random>

using namespace llvm;
using namespace quoin;

TEST(InputError, ShowsThePartsThatAreKnown) {
  StringRef Text = "\xEF\xBB\xBFone\r\ntwo";
  EXPECT_EQ(messageOf(makeTextError({Text, "f"}, Text.begin() + 4, "x")),
            "f:1:2: error: x");
  EXPECT_EQ(messageOf(makeTextError({Text, "f"}, Text.end(), "x")),
            "f:2:4: error: x");
  EXPECT_EQ(messageOf(makeTextError("f", {7, 0}, "x")), "f:7: error: x");
  EXPECT_EQ(messageOf(makeBinaryError("f", 0, "x")), "f: error: x at byte 0");
  EXPECT_EQ(messageOf(makeError("x")), "x");
  EXPECT_EQ(messageOf(placeInFile("f", makeError("x"))), "f: error: x");
  EXPECT_EQ(messageOf(placeInFile("f", makeFileError("g", "x"))),
            "g: error: x");
}

static std::string getExcerpt(StringRef Text, size_t Offset) {
  std::string Excerpt;
  handleAllErrors(makeTextError({Text, "f"}, Text.begin() + Offset, "x"),
                  [&](const InputError &Info) { Excerpt = Info.Excerpt; });
  return Excerpt;
}

TEST(InputError, PutsACaretUnderTheFault) {
  EXPECT_EQ(getExcerpt("a\n\xC3\xA9\tb\r\nc", 5), "\xC3\xA9 b\n  ^\n");
  EXPECT_EQ(getExcerpt(std::string(9000, 'a'), 4000),
            "..." + std::string(200, 'a') + "...\n" + std::string(103, ' ') +
                "^\n");
}

TEST(InputError, QuotesAnyBytes) {
  EXPECT_EQ(quote("caf\xC3\xA9\x1B\xFF"), "'caf\xC3\xA9\\1B\\FF'");
  EXPECT_EQ(quote(std::string(201, 'a')), "'" + std::string(200, 'a') + "...'");
}

TEST(Markup, NamesStayText) {
  EXPECT_EQ(escapeXML("operator<\"&\x01\xEF\xBF\xBF"),
            "operator&lt;&quot;&amp;\\01\\EF\\BF\\BF");
}

TEST(Numbers, UnsignedAgreesWithTheStandardLibrary) {
  std::mt19937 Random(1);
  for (int Round = 0; Round < 20'000; ++Round) {
    std::vector<char> Text(Random() % 24);
    for (char &C : Text)
      C = char(Random() % 12 ? '0' + Random() % 10 : Random());
    const char *Begin = Text.data(), *End = Begin + Text.size();
    uint64_t Want = 0, Got = 0;
    std::from_chars_result Plain = std::from_chars(Begin, End, Want);
    ASSERT_EQ(parseUnsigned(Begin, End, Got),
              Plain.ec == std::errc() ? Plain.ptr : nullptr);
    ASSERT_EQ(Got, Want);
  }
}

TEST(Numbers, DigitsAgreeWithTheStandardLibrary) {
  std::vector<uint64_t> Values = {UINT64_MAX, uint64_t(INT64_MIN)};
  std::mt19937_64 Random(2);
  for (uint64_t Power = 1, Digits = 0; Digits < 20; Power *= 10, ++Digits)
    Values.insert(Values.end(), {Power - 1, Power, Random() % Power});
  for (uint64_t Value : Values) {
    char Unsigned[MaxDigits], Signed[MaxDigits + 1];
    EXPECT_EQ(std::string(Unsigned, writeUnsigned(Unsigned, Value)),
              std::to_string(Value));
    EXPECT_EQ(std::string(Signed, writeSigned(Signed, int64_t(0 - Value))),
              std::to_string(int64_t(0 - Value)));
  }
}

TEST(Numbers, DoublesRoundAtTheEndsOfTheRange) {
  for (auto [Text, Want] : {std::pair<StringRef, double>("0.1", 0.1),
                            {"1e-400", 0.0},
                            {"-1e400", -HUGE_VAL}}) {
    double Got = 1;
    EXPECT_EQ(parseDouble(Text.begin(), Text.end(), Got), Text.end());
    EXPECT_EQ(Got, Want);
  }
}

TEST(ByteVector, TheFirstByteIsTheLowestBit) {
  for (unsigned I = 0; I < 64; ++I) {
    std::string Text(64, 'a');
    Text[I] = '\xF0';
    EXPECT_EQ(maskEqual64(Text.data(), '\xF0'), uint64_t(1) << I);
  }
}
