//===- BinaryFormatTest.cpp - The binary formats --------------------------===//
//
// Round trips, reading by name, and files that are cut or damaged. That the
// bytes are LLVM's is for the lit tests, which have llvm-profdata.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/ProfileHelpers.h"
#include "quoin/SampleContext/ProfileTransforms.h"
#include "llvm/Support/Endian.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {

constexpr StringLiteral Probes =
    "f:30:1\n 1: 20 g:20\n 1: vtables V:3 \n 2: h:10\n  1: 10\n"
    "  !CFGChecksum: 7\n  !Attributes: 2\n !CFGChecksum: 5\n"
    "g:4:2\n 1.9: 4\n !CFGChecksum: 6\n";
constexpr StringLiteral Contexts =
    "[m]:9:1\n 1: 9\n[m:1 @ f]:8:1\n 1: 8\n !Attributes: 1\n"
    "[m:1 @ f:2 @ g]:7:1\n 1: 7\n[m:2 @ g]:6:1\n 1: 6\n";

WriteOptions with(bool WriteOptions::*Flag) {
  WriteOptions Options;
  Options.*Flag = true;
  return Options;
}

std::string convert(StringRef Bytes, const WriteOptions &Options = {}) {
  return valueOf(tryWrite(fromBytes(Bytes), Options));
}

TEST(BinaryFormats, GiveBackWhatWasWritten) {
  std::vector<std::string> Texts = {Probes.str(), Contexts.str(),
                                    loadCase("wide-numbers.txt")};
  for (unsigned Seed = 0; Seed < 20; ++Seed)
    Texts.push_back(asText(fromBytes(makeRandomText(Seed, Seed % 2))));
  for (const std::string &Text : Texts) {
    EXPECT_EQ(asText(fromBytes(convert(Text))), Text);
    EXPECT_EQ(asText(fromBytes(
                  convert(Text, with(&WriteOptions::CompressAllSections)))),
              Text);
    if (Text[0] != '[') {
      EXPECT_EQ(
          asText(fromBytes(convert(Text, with(&WriteOptions::SplitLayout)))),
          Text);
    }
  }
  std::string Named = loadCase("named.txt");
  EXPECT_EQ(asText(fromBytes(convert(Named, inFormat(ProfileFormat::Binary)))),
            Named);
}

TEST(BinaryFormats, KeepFlagsSymbolsAndSummary) {
  SampleProfile Profile = fromBytes(Probes);
  Profile.Flags.Partial = Profile.Flags.FSDiscriminator = true;
  Profile.SymbolList.intern("z");
  Profile.SymbolList.intern("a");
  SampleProfile Again = fromBytes(valueOf(tryWrite(Profile)));
  EXPECT_TRUE(Again.Flags.Partial && Again.Flags.FSDiscriminator);
  EXPECT_TRUE(Again.Flags.PreInlined && Again.Flags.ProbeBased);
  ASSERT_EQ(Again.SymbolList.size(), 2U);
  EXPECT_EQ(Again.SymbolList.getText(NameId(0)), "a");
  EXPECT_EQ(Again.StoredSummary.value_or(ProfileSummary()).TotalCount, 34U);
}

TEST(BinaryFormats, KeepMD5NamesThroughEveryFormat) {
  std::string Hashed =
      convert(loadCase("named.txt"), with(&WriteOptions::UseMD5));
  EXPECT_EQ(Hashed, loadCase("md5.afdo"));
  std::string Text = asText(fromBytes(Hashed));
  EXPECT_EQ(asText(fromBytes(Text)), Text);
  EXPECT_EQ(convert(Text), convert(Hashed));
  EXPECT_EQ(fromBytes(convert(Text)).getSamplesFor("f")->TotalSamples, 30U);
}

TEST(BinaryFormats, RefuseWhatTheyCannotHold) {
  WriteOptions Binary = inFormat(ProfileFormat::Binary);
  auto Refusal = [](StringRef Text, const WriteOptions &Options) {
    return messageOf(tryWrite(fromBytes(Text), Options));
  };
  for (const auto &[Text, Lost] :
       {std::pair<StringRef, std::string>(Contexts, "contexts"),
        {Probes, "probe checksums"},
        {"4294967296:1:0\n", "MD5 names"},
        {"f:1:0\n 1: vtables V:1\n", "vtable counts"}})
    EXPECT_EQ(Refusal(Text, Binary), "the older binary format cannot hold " +
                                         Lost + "; write extbinary instead");
  EXPECT_EQ(Refusal(Contexts, with(&WriteOptions::SplitLayout)),
            "the split layout cannot hold contexts; convert the profile "
            "to the nested layout as well");

  // Marc Stevens's two strings with one MD5.
  std::string Twins = "TEXTCOLLBYfGiJUETHQ4hAcKSMd5zYpgqf1YRDhkmxHkhPWptrkoyz28"
                      "wnI9V0aHeAuaKnak:2:0\n"
                      "TEXTCOLLBYfGiJUETHQ4hEcKSMd5zYpgqf1YRDhkmxHkhPWptrkoyz28"
                      "wnI9V0aHeAuaKnak:1:0\n";
  EXPECT_EQ(asText(fromBytes(convert(Twins))), Twins);
  EXPECT_NE(
      Refusal(Twins, with(&WriteOptions::UseMD5)).find("have the same MD5"),
      std::string::npos);

  SampleProfile Profile = fromBytes("f:1:0\n");
  Profile.SymbolList.intern(StringRef("a\0b", 3));
  EXPECT_NE(messageOf(tryWrite(Profile)).find("has a NUL byte"),
            std::string::npos);
}

TEST(BinaryFormats, ReadOnlyTheNamedFunctions) {
  ReadOptions Options;
  Options.Functions = {"f", "absent"};
  for (auto [Text, Wanted] :
       {std::pair<StringRef, StringRef>(Probes,
                                        Probes.take_front(Probes.find("g:4"))),
        {Contexts,
         Contexts.slice(Contexts.find("[m:1"), Contexts.find("[m:2"))}}) {
    EXPECT_EQ(asText(fromBytes(Text, Options)), Wanted);
    EXPECT_EQ(asText(fromBytes(convert(Text), Options)), Wanted);
    EXPECT_EQ(
        asText(fromBytes(
            convert(Text, with(&WriteOptions::CompressAllSections)), Options)),
        Wanted);
    WriteOptions MD5 = with(&WriteOptions::UseMD5);
    EXPECT_EQ(asText(fromBytes(convert(Text, MD5), Options)),
              asText(fromBytes(convert(Wanted, MD5))));
  }
  Options.Functions = {"g"};
  EXPECT_EQ(asText(fromBytes(convert(Probes, with(&WriteOptions::SplitLayout)),
                             Options)),
            Probes.substr(Probes.find("g:4")));
}

/// Returns where a field of an entry of the table of sections is.
size_t locateField(size_t Section, size_t Field) {
  return 18 + 32 * Section + 8 * Field;
}
enum { SummaryEntry, NamesEntry, ContextsEntry, OffsetsEntry, RecordsEntry };
enum { TypeField, FlagsField, OffsetField, SizeField };

size_t locateSection(StringRef Bytes, size_t Section) {
  return support::endian::read64le(Bytes.data() +
                                   locateField(Section, OffsetField));
}

TEST(BinaryFormats, SkipTheRecordsThatAreNotNamed) {
  std::string Bytes = convert(Probes);
  Bytes[locateSection(Bytes, RecordsEntry) + 1] = 99; // The name of f.
  ReadOptions Options;
  Options.Functions = {"g"};
  SampleProfile Profile = fromBytes(Bytes, Options);
  EXPECT_EQ(Profile.getSamplesFor("g")->TotalSamples, 4U);
  EXPECT_EQ(Profile.Names.size(), 1U);
  Options.Functions = {"f"};
  EXPECT_NE(messageOf(tryRead(Bytes, Options)), "");
}

TEST(BinaryFormats, SayWhereAndWhatIsWrong) {
  const std::string Plain = convert("f:30:1\n 1: 20 g:20\n");
  const std::string Context = convert("[f]:1:1\n");
  const std::string Packed =
      convert(Probes, with(&WriteOptions::CompressAllSections));
  size_t Record = locateSection(Plain, RecordsEntry);
  auto Patch = [](std::string Bytes, size_t At, StringRef New) {
    return Bytes.replace(At, New.size(), New.str());
  };
  const std::pair<std::string, std::string> Cases[] = {
      {Plain.substr(0, 4),
       "truncated profile: the file ends within its magic number at byte 4"},
      {Patch(Plain, 9, "h"), "unsupported sample profile format version: "
                             "expected 103, found 104 at byte 9"},
      {Plain.substr(0, 12), "truncated profile: expected more bytes, found the "
                            "end of the file at byte 10"},
      {Plain.substr(0, 100), "truncated profile: 7 sections cannot fit in the "
                             "82 bytes left of the file at byte 10"},
      {Plain.substr(0, 250), "truncated profile: the file has 250 bytes, but "
                             "ProfileSummarySection is said to be"},
      {Plain + Plain, "expected the end of the file, found"},
      {Patch(Plain, locateField(SummaryEntry, SizeField), "\1"),
       "expected NameTableSection to start where the bytes before it end"},
      {Patch(Plain, locateField(RecordsEntry, TypeField), "!"),
       "expected a summary, names, offsets and records, in that order, in the "
       "table of sections at byte 10"},
      {Patch(Plain, locateSection(Plain, ContextsEntry) - 1, "x"),
       "truncated profile: expected a name and a NUL byte, found the end of "
       "NameTableSection"},
      {Patch(Plain, Record + 1, "\2"),
       "expected a name index below 2, found 2 at byte " +
           std::to_string(Record + 1)},
      {Patch(Plain, Record + 4, "\xff\xff\x04"),
       "expected a line offset below 65536, found 81919"},
      {Patch(Plain, Record, std::string(10, '\xff')),
       "expected a number of at most 64 bits, found a longer one"},
      {Patch(Plain, Plain.size() - 1, "\1"),
       "the table of offsets does not agree with the records"},
      {Patch(Context, locateSection(Context, ContextsEntry) + 1,
             StringRef("", 1)),
       "expected a context of at least one frame, found none"},
      {Patch(Packed, Packed.size() - 1, "?"),
       "expected zlib data that unpacks to"},
      {loadCase("bad/huge-unpacked-size.afdo"),
       "a file of this size may unpack to 16864416 bytes in all"}};
  for (const auto &[Bytes, Message] : Cases)
    EXPECT_EQ(messageOf(tryRead(Bytes)).substr(0, Message.size() + 11),
              "in: error: " + Message);
}

TEST(BinaryFormats, RefuseEveryCutAndSurviveEveryChangedByte) {
  for (const std::string &Bytes :
       {convert(Probes), convert(Contexts),
        convert(Probes, with(&WriteOptions::UseMD5)),
        convert(Contexts, with(&WriteOptions::CompressAllSections)),
        convert("f:3:1\n 1: g:2\n  1: 2 h:1\nh:1:1\n",
                inFormat(ProfileFormat::Binary))}) {
    for (size_t Size = 1; Size < Bytes.size(); ++Size)
      EXPECT_NE(messageOf(tryRead(Bytes.substr(0, Size))).find(" at byte "),
                std::string::npos)
          << Size;
    for (size_t At = 0; At < Bytes.size(); ++At)
      for (char Flip : {'\x01', '\x80'}) {
        std::string Damaged = Bytes;
        Damaged[At] ^= Flip;
        // Nothing guards a count, so the change may be a profile in its own
        // right.
        if (std::optional<SampleProfile> Profile =
                expectedToOptional(tryRead(Damaged))) {
          EXPECT_EQ(messageOf(tryRead(valueOf(tryWrite(*Profile)))), "") << At;
        }
      }
  }
}

TEST(BinaryFormats, HoldAnyDepth) {
  constexpr size_t Depth = 200000;
  SampleProfile Profile;
  Profile.Flags.ContextSensitive = Profile.Flags.ProbeBased = true;
  NodeId Id = NodeId::Root;
  for (size_t I = 0; I < Depth; ++I) {
    Id = Profile.Trie.getOrCreate({Id, {I > 0, 0}, Profile.Names.intern("f")});
    Profile.Trie.getOrCreateSamples(Id).TotalSamples = 1;
  }
  EXPECT_TRUE(nestProfile(Profile).empty());
  Profile = fromBytes(valueOf(tryWrite(Profile)));
  EXPECT_EQ(Profile.getSamplesFor("f")->TotalSamples, Depth);
  EXPECT_EQ(Profile.getHeadSamplesEstimate(Profile.findContext("f")), 1U);
  EXPECT_EQ(messageOf(tryWrite(Profile, inFormat(ProfileFormat::Text))),
            "inlinees nest 199999 deep, and text holds at most 50000; "
            "write extbinary instead");
  EXPECT_TRUE(flattenProfile(Profile).empty());
  EXPECT_EQ(asText(Profile),
            "f:399999:199999\n 1: 199999 f:199999\n !CFGChecksum: 0\n");
}

TEST(SizeLimit, KeepsTheHottestRecordsThatFit) {
  SampleProfile Profile =
      fromBytes("a:1:0\n 1: 1\nb:3:0\n 1: 3\nc:2:0\n 1: 2\n");
  WriteOptions Options = inFormat(ProfileFormat::Text);
  for (auto [Limit, Wanted] :
       {std::pair(36, "b:3:0\n 1: 3\nc:2:0\n 1: 2\na:1:0\n 1: 1\n"),
        {35, "b:3:0\n 1: 3\nc:2:0\n 1: 2\n"},
        {12, "b:3:0\n 1: 3\n"}}) {
    Options.SizeLimit = Limit;
    EXPECT_EQ(valueOf(tryWrite(Profile, Options)), Wanted);
  }
  Options.SizeLimit = 11;
  EXPECT_EQ(messageOf(tryWrite(Profile, Options)),
            "too much profile data: not even one function fits in 11 bytes");
}

} // namespace
