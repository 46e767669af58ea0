//===- TextFormatTest.cpp - Text profiles ---------------------------------===//
//
// What text means, however it was saved, and what each fault is called.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"
#include "SampleContext/ProfileHelpers.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;
using namespace std::string_literals;

namespace {

TEST(TextFormat, GivesBackWhatIsInOrder) {
  for (StringRef Name : {"collide-callers.txt", "collide-32-bit-names.txt",
                         "context-with-colons.txt", "recursion.txt",
                         "names-with-colons.txt", "wide-numbers.txt"})
    EXPECT_EQ(asText(fromBytes(loadCase(Name))), loadCase(Name)) << Name.str();
  for (StringRef Text :
       {"[m:1 @ f]:3:0\n[m:0.65536 @ f]:2:0\n",
        "[m:1 @ f]:3:0\n 1: g:2\n  1: 2\n[m:1 @ f:1 @ g]:2:0\n",
        "-[A b:c:]:9:1\n 1: 9 [unknown]:5 -[A b:]:4\n 2: 9lives:1\n 3: "
        "vtables:1\n",
        "[?f@@YAXXZ:1 @ ?g@@YAXXZ]:1:0\n",
        "gcda:1:0\n 1: 1\n 1: vtables A:1 \n 1: g:1\n",
        "f:1:0\n 1: vtables A:1 \n 2: 1\n 3: g:1\n 3: h:1\n 3: vtables B:1 \n "
        "4: g:1\n",
        "f:1:0\n 1: g:1\n  !CFGChecksum: 0\n  !Attributes: 6\n !CFGChecksum: "
        "5\n"})
    EXPECT_EQ(asText(fromBytes(Text)), Text);
}

TEST(TextFormat, ReadsFilesAsPeopleSaveThem) {
  StringRef Clean =
      "f:10:1\n 1: 7 g:4 i:3\n 3: 1\n 2: h:3\n  1: 3\n !Attributes: 1\n";
  for (StringRef Text :
       {"f:10:1\r\n 1: 7 g:4 i:3\r\n 3: 1\r\n 2: h:3\r\n  1: 3\r\n "
        "!Attributes: 1\r\n",
        "\xEF\xBB\xBF"
        "f:10:1\n 1: 7 g:4 i:3\n 3: 1\n 2: h:3\n  1: 3\n !Attributes: 1",
        "\n# a\nf:10:1 \n\n 1:  7\ti:3  g:4 \n\t\n 2: h:3\t\n  # b\n  1: 3 \n "
        "3: 1\n !Attributes: 1 \n !Flat\n",
        "f:10:1\n  1: 7 g:4 i:3\n  2: h:3\n    1: 3\n  3: 1\n  !Attributes: "
        "1\n",
        "f:4:1\n 3: 1\n 1: 2 g:1 g:2\n 2: h:1\n !Attributes: 1\nf:6:0\n 2: "
        "h:2\n  1: 3\n 1: 5 i:3 g:1\n"})
    EXPECT_EQ(asText(fromBytes(Text)), Clean) << Text.str();
  EXPECT_EQ(asText(fromBytes("[f]:1:0\n 1: [g]:1\n")), "[f]:1:0\n 1: g:1\n");
}

TEST(TextFormat, SaysWhereAndWhatIsWrong) {
  const std::string Max = "18446744073709551615";
  const std::pair<std::string, const char *> Cases[] = {
      {"", "in:1:1: error: expected a sample profile, found an empty file"},
      {"# only\n",
       "in:2:1: error: expected a sample profile, found an empty file"},
      {"f:1\n", "in:1:1: error: expected 'mangled_name:NUM:NUM', found 'f:1'"},
      {"f:1:\n", "in:1:5: error: expected a whole number, found nothing"},
      {"f:-1:0\n", "in:1:3: error: expected a whole number, found '-1'"},
      {"f:1:1\r 1: 1\r",
       "in:1:6: error: expected lines to end in LF or CRLF, found a lone CR"},
      {" 1: 1\n", "in:1:2: error: expected 'mangled_name:NUM:NUM' before any "
                  "indented line"},
      {"f:1:1\n\t1: 1\n",
       "in:2:1: error: expected spaces as indentation, found a tab"},
      {"f:1:1\n 1\n", "in:2:2: error: expected 'NUM[.NUM]: NUM[ "
                      "mangled_name:NUM]*', found '1'"},
      {"f:1:1\n 1,2: 1\n",
       "in:2:2: error: expected a location such as '3' or '3.1', found '1,2'"},
      {"f:1:1\n 65536: 1\n",
       "in:2:2: error: line offset '65536' is above the largest, 65535"},
      {"f:1:1\n 1.4294967296: 1\n",
       "in:2:2: error: discriminator '4294967296' does not fit in 32 bits"},
      {"f:1:1\n 1: 1,5\n",
       "in:2:5: error: expected a whole number, found '1,5'"},
      {"f:1:1\n 1:", "in:2:4: error: expected a count, or an inlinee's "
                     "'mangled_name:NUM', found nothing"},
      {"f:1:1\n 1: 1 g\n",
       "in:2:7: error: expected a target's 'mangled_name:NUM', found 'g'"},
      {"f:1:1\n 1: 1 g:" + Max + "0\n",
       "in:2:9: error: '184467440737095516150' does not fit in 64 bits"},
      {"f:1:1\n !Other: 1\n",
       "in:2:2: error: expected '!CFGChecksum: NUM', '!Attributes: NUM' or "
       "'!Flat', found '!Other: 1'"},
      {"f:1:1\n !Attributes: 4294967296\n",
       "in:2:15: error: attributes '4294967296' do not fit in 32 bits"},
      {"f:1:1\n !Flat\n 1: 1\n", "in:3:2: error: found non-metadata after "
                                 "metadata; a function's '!' lines come last"},
      {"f:1:1\n !CFGChecksum: 1\n !CFGChecksum: 2\n",
       "in:3:1: error: expected one checksum for a function, found 2 after 1"},
      {"f:" + Max + ":1\nf:1:1\n",
       "in:2:1: error: counts for the same place add up to more than 2^64-1"},
      {"f:1:1\n 1: 1 g:" + Max + " h:1 g:1\n",
       "in:2:34: error: counts for the same place add up to more than 2^64-1"},
      {"f:1:1\n 1: 1 g\0:1\n"s,
       "in:2:8: error: expected text, found a NUL byte"},
      {"f:1:1\n[g]:1:1\n 1\n\0"s, "in:2:1: error: expected a plain function"},
      {"[f:1:1\n", "in:1:3: error: expected ']' at the end of the context"},
      {"[f:1 @ ]:1:1\n",
       "in:1:8: error: expected a function name in the context, found ''"},
      {"[f @ g]:1:1\n", "in:1:2: error: expected a frame such as 'main:3' "
                        "before ' @ ', found 'f'"},
      {"[f:1@g]:1:1\n", "in:1:2: error: expected ' @ ' after a location, and "
                        "none in a context's last frame, found 'f:1@g'"},
      {"[f:1 @ g:2]:1:1\n", "in:1:8: error: expected ' @ ' after a location, "
                            "and none in a context's last frame, found 'g:2'"},
      {"[f:70000 @ g]:1:1\n",
       "in:1:2: error: line offset '70000' is above the largest, 65535"},
      {"f:1:1\n[g]:1:1\n", "in:2:1: error: expected a plain function like "
                           "those before it, found a context"},
      {"[g]:1:1\nf:1:1\n", "in:2:1: error: expected a context in brackets like "
                           "those before it, found a plain function"},
      {"\xFF\xFE"
       "f\0:\0"s,
       "in:1:1: error: expected UTF-8 text, found UTF-16"},
      {"\xfflprofi\x81\x0c\0\0\0"s,
       "in: error: expected a sample profile, found an instrumentation "
       "profile; use llvm-profdata for it"},
      {":ir\nmain\n", "in: error: expected a sample profile, found an "
                      "instrumentation profile"},
      {"\x81rforpm\xff", "in: error: expected a sample profile, found a "
                         "memprof profile; use llvm-profdata for it"},
      {"adcg*704", "in: error: expected a sample profile, found a GCC profile; "
                   "use llvm-profdata for it"},
      {"PERFILE2", "in: error: expected a sample profile, found perf data; "
                   "make a profile of it with llvm-profgen"},
      {"\x1f\x8b\x08", "in: error: expected a sample profile, found gzip data; "
                       "decompress it first"}};
  for (const auto &[Text, Message] : Cases)
    EXPECT_EQ(messageOf(tryRead(Text)).substr(0, strlen(Message)), Message);
}

TEST(TextFormat, WritesANameOnlyIfItReadsBack) {
  // Every short name over the characters of the syntax, in every role.
  std::vector<std::string> Names = {"",
                                    "vtables x",
                                    "f:1 g",
                                    "a @ b",
                                    "\xEF\xBB\xBFx",
                                    "f:1:1\ng",
                                    BinaryMagic.str(),
                                    ExtBinaryMagic.str()};
  StringRef Alphabet = "a1 :[]#@\t\r";
  for (char A : Alphabet)
    for (char B : Alphabet)
      for (StringRef Tail : {"", "1", "]", " "})
        Names.push_back(std::string{A, B} + Tail.str());
  unsigned Written = 0, Refused = 0;
  for (StringRef Template :
       {"X:1:0\n", "f:1:0\n 1: X:1\n", "f:1:0\n 1: 1 X:1 g:0\n",
        "[X:1 @ f]:1:0\n", "[f:1 @ X]:1:0\n", "[f]:1:0\n 1: X:1\n"})
    for (const std::string &Name : Names) {
      SampleProfile Profile, Plain = fromBytes(Template);
      for (size_t I = 0; I < Plain.Names.size(); ++I)
        Profile.Names.intern(Plain.Names.getText(NameId(I)) == "X"
                                 ? Name
                                 : Plain.Names.str(NameId(I)));
      Profile.Trie = std::move(Plain.Trie);
      Profile.Flags = Plain.Flags;
      Expected<std::string> Text =
          tryWrite(Profile, inFormat(ProfileFormat::Text));
      if (!Text) {
        EXPECT_NE(messageOf(std::move(Text))
                      .find("would be misread in a text profile"),
                  std::string::npos);
        ++Refused;
        continue;
      }
      ++Written;
      Expected<SampleProfile> Again = tryRead(*Text);
      ASSERT_TRUE(bool(Again)) << *Text << messageOf(std::move(Again));
      EXPECT_EQ(valueOf(tryWrite(*Again)), valueOf(tryWrite(Profile))) << *Text;
    }
  EXPECT_GT(Written, Refused);
  EXPECT_GT(Refused, 100U);
}

TEST(TextFormat, IsTheSameAtAnyThreadCount) {
  for (bool Contexts : {false, true}) {
    std::string Text = makeRandomText(5, Contexts, 8000);
    ASSERT_GT(Text.size(), 4 * TextPieceSize);
    ReadOptions Reading;
    Reading.Threads = 3;
    SampleProfile Serial = fromBytes(Text), Parallel = fromBytes(Text, Reading);
    for (ProfileFormat Format :
         {ProfileFormat::Text, ProfileFormat::ExtBinary}) {
      WriteOptions Writing = inFormat(Format);
      std::string Wanted = valueOf(tryWrite(Serial, Writing));
      Writing.Threads = 3;
      EXPECT_TRUE(valueOf(tryWrite(Parallel, Writing)) == Wanted);
    }
    for (size_t At : {Text.size() / 3, Text.size() / 2})
      Text[Text.find(':', At)] = '\n';
    EXPECT_NE(messageOf(tryRead(Text)), "");
    EXPECT_EQ(messageOf(tryRead(Text, Reading)), messageOf(tryRead(Text)));
  }
}

TEST(TextFormat, ReadsARecordThatSpansPieces) {
  std::string Text = "f:1:0\n 1: g:1\n";
  for (unsigned I = 1; Text.size() < 5 * TextPieceSize; ++I)
    Text += "  1." + std::to_string(I) +
            ": h:1\n   1: 1 i:1\n   2: j:1\n    1: 1\n   !Attributes: 1\n";
  Text += "  !Attributes: 4\n 2: g:1\n";
  ReadOptions Options;
  Options.Threads = 2;
  EXPECT_TRUE(asText(fromBytes(Text, Options)) == Text);
}

TEST(TextFormat, IsTheSameUnderAConstantHash) {
  ReadOptions Options;
  Options.Hash = [](const NodeKey &) { return uint64_t(0); };
  for (bool Contexts : {false, true}) {
    std::string Text = makeRandomText(6, Contexts);
    EXPECT_EQ(asText(fromBytes(Text, Options)), asText(fromBytes(Text)));
  }
}

} // namespace
