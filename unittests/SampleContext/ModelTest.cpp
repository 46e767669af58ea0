//===- ModelTest.cpp - Names, the trie and summaries ----------------------===//
//
// Each clever structure is checked against the obvious one.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/ProfileHelpers.h"
#include "quoin/SampleContext/ProfileOrder.h"
#include "quoin/SampleContext/SampleMerger.h"
#include "llvm/ADT/APInt.h"
#include "llvm/Support/MD5.h"
#include "gtest/gtest.h"
#include <map>

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {

TEST(NameTable, KeepsNamesApartWhoseHashesAreEqual) {
  NameTable Names;
  NameId F = Names.intern("f", 7), G = Names.intern("g", 7);
  EXPECT_NE(F, G);
  EXPECT_EQ(Names.intern("g", 7), G);
  EXPECT_EQ(Names.getText(F), "f");
}

TEST(NameTable, JoinsANameAndItsMD5InEitherOrder) {
  NameTable Names;
  NameId F = Names.intern("f");
  EXPECT_FALSE(Names.hasMD5Names());
  EXPECT_EQ(Names.internMD5(MD5Hash("f")), F);

  NameId G = Names.intern("13146401226427987378");
  EXPECT_FALSE(Names.isSpelled(G));
  EXPECT_EQ(Names.find("g"), G);
  EXPECT_EQ(Names.str(G), "13146401226427987378");
  EXPECT_EQ(Names.intern("g"), G);
  EXPECT_EQ(Names.str(G), "g");
  EXPECT_EQ(Names.find("h"), NameId::None);
}

TEST(NameTable, TakesOnlyLargePlainNumbersAsMD5s) {
  EXPECT_EQ(NameTable::parseMD5("4294967296"), uint64_t(1) << 32);
  for (StringRef Name : {"4294967295", "7", "04294967296",
                         "18446744073709551616", "4294967296x", ""})
    EXPECT_EQ(NameTable::parseMD5(Name), std::nullopt) << Name.str();
}

TEST(NameTable, SortsAsAPlainSortDoes) {
  std::mt19937 Random(1);
  NameTable Names;
  for (unsigned I = 0; I < 2000; ++I) {
    std::string Name(Random() % 20, '_');
    for (unsigned Length = Random() % 12; Length; --Length)
      Name += "\0a\xff"[Random() % 3];
    if (I % 50)
      Names.intern(Name);
    else
      Names.internMD5(Random());
  }
  std::vector<NameId> Ids(Names.size());
  for (size_t I = 0; I < Ids.size(); ++I)
    Ids[I] = NameId(I);
  std::vector<NameId> Plain = Ids;
  llvm::sort(Plain, [&](NameId A, NameId B) { return Names.isBefore(A, B); });
  Names.sort(Ids);
  EXPECT_EQ(Ids, Plain);
}

TEST(ContextTrie, HashesEveryPartOfTheKey) {
  NodeKey Base = {NodeId(1), {1, 0}, NameId(1)};
  for (NodeKey Other : {NodeKey{NodeId(2), {1, 0}, NameId(1)},
                        {NodeId(1), {0, 65536}, NameId(1)},
                        {NodeId(1), {1 + (1U << 31), 0}, NameId(1)},
                        {NodeId(1), {1, 1U << 31}, NameId(1)},
                        {NodeId(1), {1, 0}, NameId(2)},
                        {NodeId(1), {1, 0}, NameId(1), EdgeKind::Inlinee}})
    EXPECT_NE(ContextTrie::hash(Base) >> 32, ContextTrie::hash(Other) >> 32);
}

TEST(ContextTrie, FindsWhatAMapFindsWhileNodesComeAndGo) {
  // The constant puts one long run of slots across the end of the table.
  for (ContextTrie::HashFunction Hash :
       std::initializer_list<ContextTrie::HashFunction>{
           nullptr, [](const NodeKey &) { return ~uint64_t(0); }}) {
    ContextTrie Trie(Hash);
    std::map<uint32_t, NodeId> Model;
    std::mt19937 Random(2);
    for (unsigned Step = 0; Step < 4000; ++Step) {
      uint32_t Name = Random() % 300;
      NodeKey Key = {NodeId::Root, {}, NameId(Name)};
      auto Found = Model.find(Name);
      ASSERT_EQ(Trie.find(Key),
                Found == Model.end() ? NodeId::None : Found->second);
      if (Found == Model.end()) {
        Model[Name] = Trie.getOrCreate(Key);
      } else {
        Trie.detach(Found->second);
        Model.erase(Found);
      }
    }
    EXPECT_EQ(Trie.collectSubtree().size(), Model.size() + 1);
  }
}

TEST(SampleProfile, AnswersQueries) {
  SampleProfile Profile =
      fromBytes("[main:3.1 @ ns::f]:30:0\n 2: 20 g:15 h:5\n"
                " 2: vtables V:9\n 1: a:4\n  7: 4\n 1: b:6\n");
  NodeId Id = Profile.findContext("main:3.1 @ ns::f");
  ASSERT_NE(Id, NodeId::None);
  EXPECT_EQ(Profile.findContext("[main:3.1 @ ns::f]"), Id);
  EXPECT_EQ(Profile.findContext(Profile.getContextFrames(Id)), Id);
  EXPECT_EQ(Profile.getContextString(Id), "main:3.1 @ ns::f");
  for (StringRef Other : {"main:3 @ ns::f", "main:3.1 @ g", "main @ ns::f", "",
                          "main:3.1 @ ns::f:1 @ a"})
    EXPECT_EQ(Profile.findContext(Other), NodeId::None) << Other.str();
  EXPECT_EQ(Profile.getSamplesFor("main"), nullptr);

  const FunctionSamples &Samples = *Profile.Trie.getSamples(Id);
  EXPECT_EQ(Samples.findSamplesAt({2, 0}), 20U);
  EXPECT_EQ(Samples.findSamplesAt({2, 1}), std::nullopt);
  EXPECT_EQ(Samples.findCallTargetsAt({2, 0}).size(), 2U);
  EXPECT_EQ(Samples.findVTablesAt({2, 0})[0].Count, 9U);
  // The first location has two inlinees: one counts 4, the other at least 1.
  EXPECT_EQ(Profile.getHeadSamplesEstimate(Id), 5U);
}

TEST(SampleMerger, AddsToShortAndLongBodiesAlike) {
  std::mt19937 Random(3);
  SampleProfile Profile;
  FunctionSamples &Samples = Profile.Trie.getOrCreateSamples(
      Profile.Trie.getOrCreate({NodeId::Root, {}, Profile.Names.intern("f")}));
  std::map<uint32_t, uint64_t> Model;
  SampleMerger Merger(Profile);
  for (unsigned Step = 0; Step < 500; ++Step) {
    std::vector<LineSample> Lines;
    for (uint32_t Line = Random() % 900; Line < 1000;
         Line += 1 + Random() % (Step % 9 ? 900 : 9)) {
      Lines.push_back({{Line, 0}, Step});
      Model[Line] += uint64_t(Step) * 3;
    }
    ASSERT_TRUE(Merger.addBody(Samples, {Lines, {}, {}}, 3));
    if (Step % 100 == 0)
      Merger.finish();
  }
  Merger.finish();
  ASSERT_EQ(Samples.getLines().size(), Model.size());
  for (auto [Line, Wanted] : zip_equal(Samples.getLines(), Model)) {
    EXPECT_EQ(Line.Location.LineOffset, Wanted.first);
    EXPECT_EQ(Line.Count, Wanted.second);
  }
}

TEST(ProfileSummary, EqualsASortOfAllCounts) {
  std::mt19937_64 Random(4);
  for (unsigned Bits : {0, 1, 8, 9, 12, 30, 52}) {
    std::vector<uint64_t> Counts;
    std::string Text = "f:1:9\n";
    uint64_t Total = 0;
    for (unsigned Line = 0; Line < 2000; ++Line) {
      Counts.push_back(Random() % (uint64_t(1) << Bits) >> Random() % 4);
      Total += Counts.back();
      Text += " " + std::to_string(Line) + ": " +
              std::to_string(Counts.back()) + "\n";
    }
    llvm::sort(Counts, std::greater<>());
    ProfileSummary Summary = computeSummary(fromBytes(Text));
    EXPECT_EQ(Summary.TotalCount, Total);
    EXPECT_EQ(Summary.MaxCount, Counts[0]);
    EXPECT_EQ(Summary.MaxFunctionCount, 9U);
    EXPECT_EQ(Summary.NumCounts, 2000U);
    ASSERT_EQ(Summary.DetailedSummary.size(), 16U);
    for (const ProfileSummaryEntry &Entry : Summary.DetailedSummary) {
      uint64_t Wanted =
          (APInt(128, Total) * Entry.Cutoff).udiv(1000000).getZExtValue();
      uint64_t Sum = 0, Taken = 0, Last = 0;
      while (Sum < Wanted ||
             (Taken && Taken < Counts.size() && Counts[Taken] == Last))
        Sum += Last = Counts[Taken++];
      EXPECT_EQ(Entry.MinCount, Last) << Bits << " bits at " << Entry.Cutoff;
      EXPECT_EQ(Entry.NumCounts, Taken) << Bits << " bits at " << Entry.Cutoff;
    }
  }
}

TEST(ProfileSummary, AddsUpContextsAndSaturates) {
  ProfileSummary Summary =
      computeSummary(fromBytes("[a:1 @ f]:9:2\n 1: 4\n[b:1 @ f]:9:3\n 1: "
                               "5\n[g]:1:0\n 1: 18446744073709551615\n"));
  EXPECT_EQ(Summary.NumFunctions, 2U);
  EXPECT_EQ(Summary.NumCounts, 2U);
  EXPECT_EQ(Summary.MaxFunctionCount, 5U);
  EXPECT_EQ(Summary.TotalCount, UINT64_MAX);
  EXPECT_EQ(Summary.getEntryForPercentile(985000)->Cutoff, 990000U);
  EXPECT_EQ(Summary.getEntryForPercentile(1000000), nullptr);
}

TEST(ProfileOrder, SortsContextsFrameByFrame) {
  SampleProfile Profile =
      fromBytes("[b]:1:0\n[a:2 @ a]:1:0\n[a:1.5 @ z]:7:0\n"
                "[a:0 @ c]:1:0\n[a]:1:0\n[a:1.5 @ b:9 @ b]:1:0\n");
  ProfileOrder Order(Profile);
  std::string Listed;
  for (NodeId Id : Order.getRecordsByName())
    Listed += "[" + Profile.getContextString(Id) + "]";
  EXPECT_EQ(Listed, "[a][a:0 @ c][a:1.5 @ b:9 @ b][a:1.5 @ z][a:2 @ a][b]");
  EXPECT_EQ(Order.getRecordsByTotal()[0], Order.getRecordsByName()[3]);
  EXPECT_EQ(Order.getRecordsByTotal()[1], Order.getRecordsByName()[0]);
}

} // namespace
