//===- TransformsTest.cpp - Merging and reshaping -------------------------===//
//
// Worked examples, and the laws that let a fleet's profiles be merged as a
// tree.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/ProfileHelpers.h"
#include "Support/ScratchFolder.h"
#include "quoin/SampleContext/ProfileMerge.h"
#include "quoin/SampleContext/ProfileTransforms.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {

std::string addUp(StringRef A, StringRef B, uint64_t Weight = 1) {
  SampleProfile Sum = fromBytes(A);
  EXPECT_TRUE(valueOf(mergeProfile(Sum, fromBytes(B), Weight)).empty());
  return asText(Sum);
}

TEST(Merge, IsAssociativeAndCommutativeAndWeighs) {
  for (unsigned Seed = 0; Seed < 60; Seed += 3) {
    auto Make = [&](unsigned I) { return makeRandomText(Seed + I, Seed % 2); };
    std::string A = Make(0), B = Make(1), C = Make(2);
    EXPECT_EQ(addUp(addUp(A, B), C), addUp(A, addUp(C, B)));
    // Reading adds up repeats an entry at a time, which is another way to
    // merge.
    EXPECT_EQ(addUp(A, B, 3), asText(fromBytes((Twine(A) + B + B + B).str())));
  }
}

TEST(Merge, ReportsWhatItCannotAdd) {
  SampleProfile Sum =
      fromBytes("f:9:1\n 1: g:2\n  !CFGChecksum: 3\n !CFGChecksum: 1\n");
  std::vector<MergeProblem> Problems = valueOf(mergeProfile(
      Sum,
      fromBytes("f:2:0\n 1: 2\n 1: g:5\n  !CFGChecksum: 4\n !CFGChecksum: 1\n"),
      uint64_t(1) << 63));
  EXPECT_EQ(asText(Sum), "f:18446744073709551615:1\n 1: 18446744073709551615\n"
                         " 1: g:2\n  !CFGChecksum: 3\n !CFGChecksum: 1\n");
  ASSERT_EQ(Problems.size(), 2U);
  EXPECT_EQ(Problems[0].Kind, MergeProblem::HashMismatch);
  EXPECT_EQ(Problems[1].Kind, MergeProblem::CounterOverflow);
  EXPECT_EQ(Problems[1].Node, Sum.findContext("f"));
}

TEST(Merge, RefusesAnotherKindButNotAnEmptyProfile) {
  SampleProfile Sum = fromBytes("[f]:1:0\n");
  EXPECT_EQ(messageOf(mergeProfile(Sum, fromBytes("g:1:0\n"))),
            "cannot merge CS profile with non-CS profile");
  EXPECT_EQ(asText(Sum), "[f]:1:0\n");
  EXPECT_EQ(addUp("[f]:1:0\n", loadCase("no-functions.afdo")), "[f]:1:0\n");
  EXPECT_EQ(addUp(loadCase("no-functions.afdo"), "[f]:1:0\n"), "[f]:1:0\n");
}

TEST(Merge, ReadsFilesInOrderAtAnyThreadCount) {
  ScratchFolder Folder;
  std::vector<WeightedFile> Inputs;
  std::string All;
  for (unsigned I = 0; I < 9; ++I) {
    std::string Text = I % 4 == 3 ? "junk" : makeRandomText(I, true);
    Inputs.push_back({Folder.write(std::to_string(I), Text), 2});
    All += I % 4 == 3 ? "" : Text + Text;
  }
  for (unsigned Threads : {1, 4}) {
    MergeFilesOptions Options;
    Options.Threads = Threads;
    EXPECT_EQ(messageOf(mergeFiles(Inputs, Options)).find(Inputs[3].Path), 0U);
    std::vector<std::string> Warnings;
    Options.Mode = FailureMode::FailIfAllAreInvalid;
    Options.Warn = [&](Error E) {
      Warnings.push_back(messageOf(std::move(E)));
    };
    EXPECT_EQ(asText(valueOf(mergeFiles(Inputs, Options))),
              asText(fromBytes(All)));
    ASSERT_EQ(Warnings.size(), 2U);
    EXPECT_EQ(Warnings[1].find(Inputs[7].Path), 0U);
  }
}

std::string remap(StringRef Bytes, StringRef Rules) {
  Expected<SymbolRemapping> Remapping = SymbolRemapping::parse({Rules, "map"});
  if (!Remapping)
    return messageOf(std::move(Remapping));
  SampleProfile Sum;
  EXPECT_TRUE(
      valueOf(mergeProfile(Sum, fromBytes(Bytes), 1, &*Remapping)).empty());
  return asText(Sum);
}

TEST(Remapping, RenamesEverywhereOnceAndJoinsWhatMeets) {
  EXPECT_EQ(remap("a:9:1\n 1: 6 a:1 b:2 c:3\n 1: vtables a:1\n 2: a:1\n  1: "
                  "1\n 2: c:2\n  1: 2\n"
                  " !CFGChecksum: 4\n",
                  "# swap\r\na b\r\n\r\n b\ta \nc b\na b"),
            "b:9:1\n 1: 6 b:4 a:2\n 1: vtables b:1 \n 2: b:3\n  1: 3\n  "
            "!CFGChecksum: 0\n"
            " !CFGChecksum: 4\n");
  EXPECT_EQ(remap("14740650423002898831:1:0\n", "f g\n"),
            "13146401226427987378:1:0\n");
  EXPECT_EQ(
      remap("f:1:0\n", "a b\nc\n")
          .find("map:2:1: error: expected 'old_symbol new_symbol', found 'c'"),
      0U);
  EXPECT_EQ(remap("f:1:0\n", "a b\na c\n")
                .find("map:2:3: error: expected one new name for 'a', found a "
                      "second, 'c'"),
            0U);
}

std::string reshape(StringRef Text,
                    std::vector<MergeProblem> (*Transform)(SampleProfile &)) {
  SampleProfile Profile = fromBytes(Text);
  EXPECT_TRUE(Transform(Profile).empty());
  return asText(Profile);
}

TEST(Layout, NestsContextsInPlaceOfTheirCalls) {
  EXPECT_EQ(
      reshape("[m]:50:1\n 1: 30 f:20 g:10\n 2: 5 f:5\n[m:1 @ f]:40:20\n 1: 40\n"
              "[m:2 @ f]:6:5\n[m:3 @ x:1 @ f]:7:1\n 1: 7\n[f]:2:1\n 1: 2\n",
              nestProfile),
      "m:71:1\n 1: 10 g:10\n 1: f:40\n  1: 40\n 2: f:6\nf:9:2\n 1: 9\n");
  EXPECT_EQ(
      reshape("[m]:3:0\n 1: f:3\n  1: 3\n[m:1 @ f]:4:0\n 1: 4\n", nestProfile),
      "m:7:0\n 1: f:7\n  1: 7\n");
  EXPECT_EQ(reshape("f:1:0\n", nestProfile), "f:1:0\n");
}

TEST(Layout, FlattensContextsAndInlinees) {
  EXPECT_EQ(reshape(loadCase("recursion.txt"), flattenProfile),
            "g:1110:3\n 1: 1110\n");
  EXPECT_EQ(reshape("f:30:1\n 1: 20\n 2: g:10\n  1: 4\n  1: vtables V:1\n  2: "
                    "f:6\n   1: 6\n"
                    "g:5:9\n 1: 5\n 1: vtables V:2\n",
                    flattenProfile),
            "f:30:26\n 1: 26\n 2: 4 g:4\ng:15:9\n 1: 9\n 1: vtables V:3 \n 2: "
            "6 f:6\n");
}

TEST(Layout, KeepsTheHottestOfTwoChecksumsAndSaysSo) {
  SampleProfile Profile = fromBytes(
      "[a:1 @ f]:1:0\n !CFGChecksum: 1\n[b:1 @ f]:2:0\n !CFGChecksum: 2\n");
  std::vector<MergeProblem> Problems = flattenProfile(Profile);
  EXPECT_EQ(asText(Profile), "f:2:0\n !CFGChecksum: 2\n");
  ASSERT_EQ(Problems.size(), 1U);
  EXPECT_EQ(messageOf(describeProblem(Profile, Problems[0])),
            "f: Function hash mismatch; samples with another checksum "
            "are left out");
}

TEST(ColdContexts, AreMergedAndThenTrimmed) {
  StringRef Text = "[h]:50:0\n[a:1 @ b:2 @ f]:9:0\n[c:1 @ b:2 @ "
                   "f]:8:0\n[f]:3:0\n[a:1 @ g]:2:0\n[a:1 @ h]:1:0\n";
  const std::pair<ColdContextOptions, const char *> Cases[] = {
      {{10, 0, true}, "[h]:50:0\n"},
      {{10, 1, false}, "[h]:51:0\n[f]:20:0\n[g]:2:0\n"},
      {{10, 1, true}, "[h]:51:0\n[f]:20:0\n"},
      {{10, 2, true}, "[h]:50:0\n[b:2 @ f]:17:0\n"},
      {{10, 9, false}, Text.data()},
      {{0, 1, true}, Text.data()}};
  for (auto [Options, Wanted] : Cases) {
    SampleProfile Profile = fromBytes(Text);
    EXPECT_TRUE(trimAndMergeColdContexts(Profile, Options).empty());
    EXPECT_EQ(asText(Profile), Wanted);
  }
}

TEST(ColdContexts, AreFunctionsInAPlainProfile) {
  StringRef Text = "h:10:0\n 1: f:2\nf:9:0\n 1: g:9\n !Attributes: 2\n";
  const std::pair<ColdContextOptions, const char *> Cases[] = {
      {{10, 0, true}, "h:10:0\n 1: f:2\n"},
      {{10, 1, true}, "h:10:0\n 1: f:2\n"},
      {{10, 1, false}, Text.data()}};
  for (auto [Options, Wanted] : Cases) {
    SampleProfile Profile = fromBytes(Text);
    EXPECT_TRUE(trimAndMergeColdContexts(Profile, Options).empty());
    EXPECT_EQ(asText(Profile), Wanted);
  }
}

TEST(ColdContexts, LoseNoSampleWhenMerged) {
  for (unsigned Seed = 0; Seed < 20; ++Seed) {
    std::string Text = makeRandomText(Seed, true);
    SampleProfile Profile = fromBytes(Text);
    trimAndMergeColdContexts(Profile, {700, 1 + Seed % 3, false});
    EXPECT_EQ(reshape(asText(Profile), flattenProfile),
              reshape(Text, flattenProfile));
  }
}

TEST(Filter, KeepsContextsBelowThoseThatItRemoves) {
  SampleProfile Profile = fromBytes(loadCase("recursion.txt"));
  EXPECT_EQ(filterRecords(Profile,
                          [](StringRef Name) { return Name.count('@') == 2; }),
            2U);
  EXPECT_EQ(asText(Profile), "[g:2 @ g:2 @ g]:10:1\n 1: 10\n");
}

} // namespace
