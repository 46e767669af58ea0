//===- ReportsTest.cpp - Overlap and flame graphs -------------------------===//
//
// Values that can be worked out by hand, and the shapes that the lit tests
// cannot give to llvm-profdata.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/TextPrinter.h"
#include "SampleContext/Reports/Demangle.h"
#include "Support/ErrorChecks.h"
#include "quoin/SampleContext/FlameGraph.h"
#include "quoin/SampleContext/ProfileOverlap.h"
#include "quoin/SampleContext/ProfilePrinter.h"
#include "gtest/gtest.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static SampleProfile parse(StringRef Text) {
  return valueOf(readProfile(MemoryBufferRef(Text, "text")));
}

static std::string fold(const SampleProfile &Profile) {
  std::string Text;
  raw_string_ostream OS(Text);
  cantFail(writeFoldedStacks(Profile, OS));
  return Text;
}

TEST(TextPrinter, WritesNumbersAndSpacesOfEveryLength) {
  SampleProfile Profile;
  TextPrinter Out(Profile, nullptr);
  std::string Expected;
  auto Print = [&](uint64_t Value) {
    Out.printLine(Spaces{Value % 70}, Value);
    Expected += std::string(Value % 70, ' ') + std::to_string(Value) + '\n';
  };
  // Each half of an eight-digit number takes every value.
  for (uint64_t Half = 0; Half < 10000; ++Half)
    Print(Half * 10001);
  for (uint64_t Power = 1; Power < UINT64_MAX / 10; Power *= 10)
    for (uint64_t Value : {Power - 1, Power, UINT64_MAX / Power})
      Print(Value);
  EXPECT_TRUE(Out.str() == Expected);
}

TEST(Overlap, ALongerRunIsSimilarButOverlapsLess) {
  ProfileOverlap Result =
      valueOf(computeOverlap(parse("f:0:0\n 1: 10\n 2: g:0\n  1: 30\n"),
                             parse("f:0:0\n 1: 40\n 2: g:0\n  1: 120\n")));
  EXPECT_EQ(Result.Samples.Similarity, 1);
  EXPECT_EQ(Result.Samples.Common, 40u);
  EXPECT_EQ(Result.Samples.Union, 160u);
}

TEST(Overlap, CountsWhatOnlyOneSideHas) {
  ProfileOverlap Result = valueOf(computeOverlap(
      parse("f:0:0\n 1: 50\n 2: g:0\n  1: 50\nold:0:0\n 1: 100\n"),
      parse("f:0:0\n 1: 75\n 2: 25\n")));
  EXPECT_EQ(Result.Samples.BaseUnique, 150u);
  EXPECT_EQ(Result.Samples.TestUnique, 25u);
  EXPECT_EQ(Result.Functions.Base, 2u);
  EXPECT_EQ(Result.Functions.Common, 1u);
  // Half of f is alike, and its share went from a half to the whole.
  ASSERT_EQ(Result.Details.size(), 1u);
  EXPECT_EQ(Result.Details[0].Samples.Similarity, 0.25);
  EXPECT_EQ(Result.Samples.Similarity, 0.25 * 0.75);
}

TEST(Reports, TakeTwoHundredThousandInlinees) {
  SampleProfile Profile = parse("f:7:0\n 1: 7\n");
  NodeId Top = Profile.findContext("f"), Id = Top;
  for (int Depth = 0; Depth < 200000; ++Depth) {
    Id = Profile.Trie.getOrCreate(
        {Id, {}, Profile.Trie.getName(Top), EdgeKind::Inlinee});
    Profile.Trie.getOrCreateSamples(Id).TotalSamples = 7;
  }
  EXPECT_EQ(valueOf(computeOverlap(Profile, Profile)).Samples.Similarity, 1);
  EXPECT_EQ(fold(Profile).size(), 2 * 200001u + 2);
  ProfileOrder Order(Profile);
  for (auto Print : {printProfile, printProfileAsJSON})
    EXPECT_NE(messageOf(Print(nulls(), Order, 1)).find("nest 200000 deep"),
              std::string::npos);
}

TEST(FlameGraph, JoinsCallSitesAndSubtractsOnlyInlinees) {
  EXPECT_EQ(fold(parse("[m:2 @ f]:10:0\n[m:1 @ f]:5:0\n[m:1 @ f:1 @ a;b]:3:0\n"
                       "[m]:9:0\n 1: e:2\n 4: f:1\n[idle]:0:0\n")),
            "m 6\nm;e 2\nm;f 16\nm;f;a,b 3\n");
  EXPECT_EQ(fold(parse("f:5:0\n 1: g:8\n")), "f;g 8\n");
}

TEST(FlameGraph, BoxesAreAsWideAsTheirSamples) {
  std::string SVG;
  raw_string_ostream OS(SVG);
  writeFlameGraph(parse("a:250000:0\nb:749999:0\n 1: c:500000\ndust:1:0\n"),
                  OS);
  for (
      StringRef Box :
      {R"(a (250000 samples, 25.00%)</title><rect x="10.00" width="300.00" y="73")",
       R"(b (749999 samples, 75.00%)</title><rect x="310.00" width="900.00" y="73")",
       R"(c (500000 samples, 50.00%)</title><rect x="310.00" width="600.00" y="56")"})
    EXPECT_TRUE(StringRef(SVG).contains(Box)) << Box.str() << '\n' << SVG;
  EXPECT_FALSE(StringRef(SVG).contains("dust"));
}

TEST(FlameGraph, ANarrowBoxKeepsTheEndOfItsName) {
  std::string SVG;
  raw_string_ostream OS(SVG);
  writeFlameGraph(parse("_ZN9long_name5Class3runEv:80:0\n"
                        "_ZN1n17much_longer_stillEv:80:0\n_ZN1n1fEv:1040:0\n"),
                  OS);
  for (StringRef Label : {">Class::run<", ">much_long..<", ">n::f<"})
    EXPECT_TRUE(StringRef(SVG).contains(Label)) << Label.str() << '\n' << SVG;
}

TEST(FlameGraph, RefusesFoldedStacksThatWouldNeverEnd) {
  SampleProfile Profile;
  Profile.Flags.ContextSensitive = true;
  NameId Name = Profile.Names.intern("f");
  NodeId Id = NodeId::Root;
  for (int Depth = 0; Depth < 50000; ++Depth) {
    Id = Profile.Trie.getOrCreate({Id, {}, Name});
    Profile.Trie.getOrCreateSamples(Id).TotalSamples = 1;
  }
  EXPECT_EQ(toString(writeFoldedStacks(Profile, nulls())),
            "the stacks have 1250025000 frames in all, and folded text "
            "holds at most 1000000000");

  // Depth alone is no reason.
  for (NodeId Caller : Profile.collectRecords())
    if (Caller != Id)
      Profile.Trie.eraseSamples(Caller);
  EXPECT_EQ(fold(Profile).size(), 2 * 50000U + 2);
}

TEST(Demangle, GivesFullAndShortNames) {
  const char *Cases[][3] = {
      {"main", "main", "main"},
      {"_Zbroken", "_Zbroken", "_Zbroken"},
      {"_ZSt4moveIRiEOT_S1_", "int& std::move<int&>(int&)", "std::move"},
      {"_ZN1AIiElsEi", "A<int>::operator<<(int)", "A::operator<<"},
      {"_ZltIiEbT_S0_", "bool operator<<int>(int, int)", "operator<"},
      {"_ZL1fv.__uniq.12", "f() (.__uniq.12)", "f"},
      {"_RINvCs1_4rand6randomxE", "rand::random::<i64>", "rand::random"},
      {"?f@@YAXH@Z", "void __cdecl f(int)", "void __cdecl f(int)"}};
  for (auto [Name, Full, Short] : Cases) {
    EXPECT_EQ(demangleName(Name), Full);
    EXPECT_EQ(abbreviateName(Name), Short);
  }
}

TEST(Demangle, TakesTheDeepestNameWithinItsLimit) {
  EXPECT_EQ(demangleName("_Z1f" + std::string(2995, 'P') + "i"),
            "f(int" + std::string(2995, '*') + ")");
  std::string Unfinished = "_" + std::string(2999, 'Z');
  EXPECT_EQ(demangleName(Unfinished), Unfinished);
}

TEST(Demangle, LeavesANameThatWouldNeverEnd) {
  // Each parameter is a function type that takes the one before, twice.
  std::string Doubling = "_Z1f1AFvS_S_E";
  for (char Last : StringRef("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"))
    Doubling += {'F', 'v', 'S', Last, '_', 'S', Last, '_', 'E'};
  EXPECT_NE(demangleName(Doubling.substr(0, 13 + 9 * 5)).substr(0, 2), "_Z");
  std::string Rust = "_RINvC1a1fTxxE";
  for (int I = 0; I < 60; ++I)
    Rust += "B7_";
  for (const std::string &Name :
       {Doubling, Rust + "E", "_Z1f" + std::string(2996, 'P') + "i"})
    EXPECT_EQ(demangleName(Name), Name);
}
