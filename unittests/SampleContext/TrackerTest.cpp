//===- TrackerTest.cpp - ContextTrieNode and SampleContextTracker ---------===//
//
// Each operation on a small profile whose right result can be read off, and the
// collisions and recursions that upstream gets wrong.
//
//===----------------------------------------------------------------------===//

#include "Support/ErrorChecks.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/SampleContext/SampleContextTracker.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "gtest/gtest.h"
#include <set>

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
/// Every test runs with the real hash, and with one under which all collide.
class TrieTest : public testing::TestWithParam<bool> {
protected:
  TrieTest() : Profile(getOptions().Hash), Root(Profile) {}

  static ReadOptions getOptions() {
    ReadOptions Options;
    if (GetParam())
      Options.Hash = [](const NodeKey &) -> uint64_t { return 42; };
    return Options;
  }
  SampleContextTracker track(StringRef Text) {
    Profile = valueOf(readProfile(MemoryBufferRef(Text, "text"), getOptions()));
    return SampleContextTracker(Profile);
  }
  SampleContextTracker trackFile(const std::string &Name) {
    Profile =
        valueOf(readProfile(QUOIN_TEST_DIR "/Inputs/" + Name, getOptions()));
    return SampleContextTracker(Profile);
  }
  ContextTrieNode node(StringRef Context) {
    return ContextTrieNode(Profile, Profile.findContext(Context));
  }
  /// Returns `context=total;` for each record, sorted.
  std::string records() const {
    std::vector<std::string> Lines;
    for (NodeId Id : Profile.collectRecords())
      Lines.push_back(
          Profile.getContextString(Id) + "=" +
          std::to_string(Profile.Trie.getSamples(Id)->TotalSamples));
    llvm::sort(Lines);
    return join(Lines, "; ");
  }

  SampleProfile Profile;
  ContextTrieNode Root;
};

using Node = TrieTest;
using Tracker = TrieTest;

int64_t total(const FunctionSamples *Samples) {
  return Samples ? Samples->TotalSamples : -1;
}

constexpr StringLiteral Program = R"([main]:1:1
 1: 1
[main:1 @ f]:10:2
 1: 10 g:3
[main:1 @ f:2.1 @ g]:100:3
 1: 100
[main:1 @ h]:20:4
 1: 20
[main:2 @ f]:1000:5
 1: 600 g:4
 2: 400
[main:2 @ f:2.1 @ g]:5:6
 1: 5
[main:3 @ k:1 @ g]:7:7
 1: 7
)";
} // namespace

INSTANTIATE_TEST_SUITE_P(Hashes, Node, testing::Bool());
INSTANTIATE_TEST_SUITE_P(Hashes, Tracker, testing::Bool());

TEST_P(Node, CreatesAChildOnlyWhenAllowed) {
  ContextTrieNode Main = Root.getOrCreateChildContext({}, "main");
  EXPECT_FALSE(Main.getOrCreateChildContext({3, 1}, "f", false));
  EXPECT_FALSE(Main.getChildContext({3, 1}, "f"));
  EXPECT_FALSE(Main.getOrCreateChildContext({3, 1}, ""));
  EXPECT_TRUE(Main.getAllChildContext().empty());

  ContextTrieNode F = Main.getOrCreateChildContext({3, 1}, "f");
  ASSERT_TRUE(F);
  EXPECT_EQ(Main.getOrCreateChildContext({3, 1}, "f"), F);
  EXPECT_EQ(Main.getOrCreateChildContext({3, 1}, "f", false), F);
  EXPECT_EQ(Main.getChildContext({3, 1}, "f"), F);
  EXPECT_FALSE(Main.getChildContext({3, 0}, "f"));
  EXPECT_EQ(F.getFuncName(), "f");
  EXPECT_EQ(F.getCallSiteLoc(), LineLocation(3, 1));
  EXPECT_EQ(F.getParentContext(), Main);
  EXPECT_EQ(Main.getParentContext(), Root);
  EXPECT_FALSE(Root.getParentContext());
  EXPECT_EQ(Root.getFuncName(), "");

  EXPECT_EQ(F.getFunctionSamples(), nullptr);
  F.getOrCreateFunctionSamples().TotalSamples = 9;
  EXPECT_EQ(records(), "main:3.1 @ f=9");
}

TEST_P(Node, AnEmptyNameMeansTheHottestChild) {
  track("[m:1 @ c]:5:0\n[m:1 @ b]:9:0\n[m:1 @ d]:9:0\n[m:1 @ a:1 @ x]:99:0\n"
        "[m:2 @ e]:50:0\n[m:3 @ z]:0:0\n[m]:70:0\n 1: inlinee:70\n");
  ContextTrieNode M = node("m");
  EXPECT_EQ(M.getHottestChildContext({1, 0}), node("m:1 @ b"));
  EXPECT_EQ(M.getChildContext({1, 0}, ""), node("m:1 @ b"));
  EXPECT_EQ(M.getChildContext({2, 0}, ""), node("m:2 @ e"));
  EXPECT_FALSE(M.getHottestChildContext({3, 0}));
  EXPECT_FALSE(M.getHottestChildContext({1, 1}));
}

TEST_P(Node, ListsChildrenByCallSiteAndName) {
  track("[m:2 @ a]:1:0\n[m:1.1 @ a]:1:0\n[m:1 @ c]:1:0\n[m:1 @ b]:1:0\n"
        "[m]:1:0\n 1: inlinee:1\n");
  std::vector<ContextTrieNode> Expected = {node("m:1 @ b"), node("m:1 @ c"),
                                           node("m:1.1 @ a"), node("m:2 @ a")};
  EXPECT_EQ(node("m").getAllChildContext(), Expected);
}

TEST_P(Node, MovesASubtreeAndKeepsItsHandles) {
  track(Program);
  ContextTrieNode F = node("main:1 @ f"), G = node("main:1 @ f:2.1 @ g");
  EXPECT_EQ(node("main:1 @ h").moveToChildContext({8, 0}, F), F);
  EXPECT_EQ(node("main:1 @ h:8 @ f:2.1 @ g"), G);
  EXPECT_EQ(total(G.getFunctionSamples()), 100);
  EXPECT_FALSE(node("main:1 @ f"));
}

TEST_P(Node, MergesAMovedSubtreeWithTheOneThere) {
  track(Program);
  ContextTrieNode Moved = node("main:1 @ f"), Kept = node("main:2 @ f");
  Moved.addFunctionSize(30);
  EXPECT_EQ(node("main").moveToChildContext({2, 0}, Moved), Kept);
  EXPECT_EQ(records(), "main:1 @ h=20; main:2 @ f:2.1 @ g=105; "
                       "main:2 @ f=1010; main:3 @ k:1 @ g=7; main=1");
  EXPECT_EQ(Kept.getFunctionSize(), 30u);
  EXPECT_FALSE(Moved.getParentContext());
  EXPECT_EQ(Moved.getFunctionSamples(), nullptr);
}

TEST_P(Node, RefusesAMoveThatWouldMakeACycle) {
  track(Program);
  std::string Before = records();
  SampleProfile Other;
  ContextTrieNode F = node("main:1 @ f");
  for (ContextTrieNode Moved :
       {F, node("main"), Root, ContextTrieNode(),
        ContextTrieNode(Other).getOrCreateChildContext({}, "f")})
    EXPECT_FALSE(F.moveToChildContext({1, 0}, Moved));
  EXPECT_EQ(records(), Before);
}

TEST_P(Node, RemovesASubtree) {
  SampleContextTracker T = track(Program);
  FunctionSamples *G = T.getContextSamplesFor("main:1 @ f:2.1 @ g");
  EXPECT_EQ(T.getAllContextSamplesFor("g").size(), 3u);
  ContextTrieNode Removed = T.getContextNodeForProfile(G);
  node("main").removeChildContext({1, 0}, "f");
  EXPECT_FALSE(Removed.moveToChildContext({1, 0}, node("main")));
  EXPECT_FALSE(Root.moveToChildContext({}, Removed));
  EXPECT_FALSE(T.promoteMergeContextSamplesTree(Removed));
  node("main").removeChildContext({1, 0}, "absent");
  node("main").removeChildContext({1, 0}, "");
  EXPECT_EQ(records(), "main:1 @ h=20; main:2 @ f:2.1 @ g=5; main:2 @ f=1000; "
                       "main:3 @ k:1 @ g=7; main=1");
  EXPECT_EQ(total(G), 100);
  EXPECT_FALSE(T.getContextNodeForProfile(G));
  EXPECT_EQ(total(T.getBaseSamplesFor("g")), 12);
}

TEST_P(Node, SamplesChangeHandsWithTheirInlinees) {
  track("[a]:5:0\n 1: x:5\n[b]:7:0\n 1: x:3\n 2: y:4\n");
  FunctionSamples *Samples = node("a").getFunctionSamples();
  node("b").setFunctionSamples(Samples);
  node("b").setFunctionSamples(Samples);
  EXPECT_EQ(records(), "b=5");
  std::vector<NodeId> Held = Profile.Trie.collectSubtree(node("b").getId());
  ASSERT_EQ(Held.size(), 2u);
  EXPECT_EQ(total(Profile.Trie.getSamples(Held[1])), 5);
  node("b").setFunctionSamples(nullptr);
  EXPECT_EQ(records(), "");
}

TEST_P(Node, FunctionSizesAddUp) {
  ContextTrieNode F = Root.getOrCreateChildContext({}, "f");
  EXPECT_EQ(F.getFunctionSize(), std::nullopt);
  F.addFunctionSize(0);
  EXPECT_EQ(F.getFunctionSize(), 0u);
  F.addFunctionSize(10);
  F.addFunctionSize(5);
  EXPECT_EQ(F.getFunctionSize(), 15u);
  F.addFunctionSize(UINT32_MAX);
  EXPECT_EQ(F.getFunctionSize(), UINT32_MAX);
}

TEST_P(Node, Dumps) {
  SampleContextTracker T = track("[m:2 @ b]:1:0\n[m:1.5 @ a]:1:0\n");
  node("m").addFunctionSize(8);
  std::string M = "Node: m\n  Callsite: 0\n  Size: 8\n  Children:\n"
                  "    Node: a\n    Node: b\n";
  std::string Text;
  raw_string_ostream OS(Text);
  node("m").dumpNode(OS);
  EXPECT_EQ(Text, M);
  Text.clear();
  T.dump(OS);
  EXPECT_EQ(Text, "Context Profile Tree:\n"
                  "Node: \n  Callsite: 0\n  Size: None\n  Children:\n"
                  "    Node: m\n" +
                      M +
                      "Node: a\n  Callsite: 1.5\n  Size: None\n  Children:\n"
                      "Node: b\n  Callsite: 2\n  Size: None\n  Children:\n");
}

TEST_P(Node, EveryBitOfALocationCounts) {
  ContextTrieNode Main = Root.getOrCreateChildContext({}, "main");
  EXPECT_NE(Main.getOrCreateChildContext({1, 0}, "f"),
            Main.getOrCreateChildContext({0, 65536}, "f"));
  std::set<uint64_t> Hashes = {
      ContextTrie::hash({Main.getId(), {}, NameId(1)})};
  for (unsigned Bit = 0; Bit < 32; ++Bit)
    for (LineLocation Site : {LineLocation(1u << Bit, 0), {0, 1u << Bit}}) {
      EXPECT_EQ(Main.getOrCreateChildContext(Site, "f").getCallSiteLoc(), Site);
      Hashes.insert(ContextTrie::hash({Main.getId(), Site, NameId(1)}));
    }
  EXPECT_EQ(Main.getAllChildContext().size(), 64u);
  EXPECT_EQ(Hashes.size(), 65u);
}

TEST_P(Node, NamesThatCollideIn32BitsStayApart) {
  trackFile("collide-32-bit-names.txt");
  ContextTrieNode Main = node("main");
  std::vector<int64_t> Totals;
  for (ContextTrieNode Child : Main.getAllChildContext()) {
    EXPECT_EQ(Main.getChildContext({1, 0}, Child.getFuncName()), Child);
    Totals.push_back(total(Child.getFunctionSamples()));
  }
  EXPECT_EQ(Totals, (std::vector<int64_t>{10, 1000, 100, 1}));
}

TEST_P(Tracker, FramesThatCollideInLLVMStayApart) {
  LineLocation Far(7, 1267454131);
  SampleContextTracker Siblings = trackFile("collide-siblings.txt");
  EXPECT_EQ(
      total(Siblings.getCalleeContextSamplesFor({{"main", Far}}, "f14404")), 7);
  EXPECT_EQ(total(Siblings.getBaseSamplesFor("f19650")), 100);
  EXPECT_EQ(total(Siblings.getBaseSamplesFor("f14404")), 7);

  SampleContextTracker Callers = trackFile("collide-callers.txt");
  EXPECT_EQ(total(Callers.getContextSamplesFor("f19650:1 @ leaf")), 100);
  EXPECT_EQ(
      total(Callers.getCalleeContextSamplesFor({{"f14404", Far}}, "leaf")), 7);
}

TEST_P(Tracker, FindsAContextInEachForm) {
  SampleContextTracker T = track(Program);
  FunctionSamples *G =
      T.getContextSamplesFor({{"main", {1, 0}}, {"f", {2, 1}}, {"g", {}}});
  ASSERT_EQ(total(G), 100);
  EXPECT_EQ(T.getContextSamplesFor("[main:1 @ f:2.1 @ g]"), G);
  EXPECT_EQ(T.getContextSamplesFor(Profile.getContextFrames(G->getNode())), G);
  EXPECT_EQ(T.getContextString(*G), "main:1 @ f:2.1 @ g");
  EXPECT_EQ(T.getContextNodeForProfile(G), node("main:1 @ f:2.1 @ g"));

  EXPECT_EQ(T.getContextSamplesFor("main:3 @ k"), nullptr);
  EXPECT_TRUE(T.getContextFor({{"main", {3, 0}}, {"k", {}}}));
  EXPECT_FALSE(T.getContextFor({{"absent", {1, 0}}, {"f", {}}, {"g", {}}}));
  EXPECT_FALSE(T.getContextFor({}));
}

TEST_P(Tracker, GoesByANamesTextAndNotItsAddress) {
  SampleContextTracker T = track(Program);
  char Name = 'f';
  NamedFrame Context[] = {{"main", {1, 0}}, {{&Name, 1}, {}}};
  EXPECT_EQ(total(T.getContextSamplesFor(Context)), 10);
  Name = 'h';
  EXPECT_EQ(total(T.getContextSamplesFor(Context)), 20);
  Name = '?';
  EXPECT_EQ(T.getContextSamplesFor(Context), nullptr);
}

TEST_P(Tracker, CreatesAPath) {
  SampleContextTracker T = track(Program);
  EXPECT_EQ(T.getAllContextSamplesFor("f").size(), 2u);
  NamedFrame Path[] = {{"main", {9, 0}}, {"new", {1, 0}}, {"f", {}}};
  EXPECT_FALSE(T.getOrCreateContextPath(Path, false));
  T.getOrCreateContextPath(Path).getOrCreateFunctionSamples().TotalSamples = 3;
  EXPECT_EQ(total(T.getContextSamplesFor("main:9 @ new:1 @ f")), 3);
  EXPECT_EQ(total(T.getBaseSamplesFor("f")), 1013);
}

TEST_P(Tracker, FindsCallees) {
  SampleContextTracker T = track(Program);
  NamedFrame Call = {"main", {1, 0}};
  EXPECT_EQ(total(T.getCalleeContextSamplesFor(Call, "f")), 10);
  EXPECT_EQ(total(T.getCalleeContextSamplesFor(Call, "")), 20);
  EXPECT_EQ(T.getCalleeContextSamplesFor(Call, "g"), nullptr);
  std::vector<FunctionSamples *> Both = {T.getContextSamplesFor("main:1 @ h"),
                                         T.getContextSamplesFor("main:1 @ f")};
  EXPECT_EQ(T.getIndirectCalleeContextSamplesFor(Call), Both);

  NamedFrame Inner = {"f", {2, 1}};
  EXPECT_EQ(T.getCalleeContextSamplesFor(Inner, "g"), nullptr);
  EXPECT_TRUE(T.getIndirectCalleeContextSamplesFor(Inner).empty());
  EXPECT_EQ(total(T.getHottestCalleeContextSamplesFor(Inner, "g")), 100);
  EXPECT_EQ(T.getHottestCalleeContextSamplesFor(Inner, "h"), nullptr);
}

TEST_P(Tracker, BaseSamplesAreTheContextsNotInlined) {
  SampleContextTracker T = track(Program);
  EXPECT_EQ(T.getBaseSamplesFor("f", /*MergeContext=*/false), nullptr);
  EXPECT_EQ(T.getBaseSamplesFor("absent"), nullptr);
  std::vector<FunctionSamples *> Parts = T.getAllContextSamplesFor("f");
  FunctionSamples *F = T.getBaseSamplesFor("f");
  ASSERT_EQ(total(F), 1010);
  EXPECT_EQ(F->HeadSamples, 7u);
  EXPECT_EQ(F->findSamplesAt({1, 0}), 610u);
  EXPECT_EQ(F->findCallTargetsAt({1, 0})[0].Count, 7u);
  EXPECT_TRUE(F->State & SyntheticContext);
  EXPECT_TRUE(Parts[Parts[0] == F]->State & MergedContext);
  EXPECT_EQ(T.getContextString(*Parts[Parts[0] == F]), "");

  T.markContextSamplesInlined(T.getContextSamplesFor("f:2.1 @ g"));
  EXPECT_EQ(total(T.getBaseSamplesFor("g")), 7);
  EXPECT_EQ(T.getBaseSamplesFor("f"), F);
  EXPECT_EQ(records(), "f:2.1 @ g=105; f=1010; g=7; main:1 @ h=20; main=1");
}

TEST_P(Tracker, PromotesOneCalleeOrAll) {
  SampleContextTracker T = track(Program);
  T.promoteMergeContextSamplesTree({{"main", {2, 0}}}, "f");
  T.markContextSamplesInlined(T.getContextSamplesFor("main:1 @ h"));
  T.promoteMergeContextSamplesTree({{"main", {1, 0}}}, "");
  T.promoteMergeContextSamplesTree({{"main", {1, 0}}}, "absent");
  EXPECT_EQ(T.promoteMergeContextSamplesTree(node("main:3 @ k")).getFuncName(),
            "k");
  EXPECT_FALSE(T.promoteMergeContextSamplesTree(Root));
  EXPECT_EQ(records(),
            "f:2.1 @ g=105; f=1010; k:1 @ g=7; main:1 @ h=20; main=1");
}

TEST_P(Tracker, MakesAContextLessProfile) {
  SampleContextTracker T = track(Program);
  T.markContextSamplesInlined(T.getContextSamplesFor("main:1 @ f"));
  Profile = T.createContextLessProfileMap();
  EXPECT_FALSE(Profile.Flags.ContextSensitive);
  EXPECT_EQ(records(), "f=1010; g=112; h=20; main=1");
}

TEST_P(Tracker, RecursionLosesNothing) {
  EXPECT_EQ(total(trackFile("recursion.txt").getBaseSamplesFor("g")), 1110);
  EXPECT_EQ(records(), "g=1110");
  EXPECT_EQ(total(trackFile("recursion-freed.txt").getBaseSamplesFor("f")), 2);
  EXPECT_EQ(records(), "f=2");
}

TEST_P(Tracker, FindsMD5NamesByTheirSpelling) {
  std::string F = std::to_string(MD5Hash("f"));
  SampleContextTracker T = track("[main:1 @ " + F + "]:4:0\n");
  EXPECT_EQ(total(T.getCalleeContextSamplesFor({{"main", {1, 0}}}, "f")), 4);
  EXPECT_EQ(total(T.getBaseSamplesFor("f")), 4);
}

TEST(TrackerManual, InlinesOneCallAndNotAnother) {
  StringRef Text = "[main:1 @ f]:900:9\n[main:2 @ f]:30:3\n[main:3 @ f]:4:1\n";
  SampleProfile Profile = valueOf(readProfile(MemoryBufferRef(Text, "text")));

  SampleContextTracker Tracker(Profile);
  // The call to f at line 1 of main is hot, so it gets inlined.
  NamedFrame Call = {"main", {1, 0}};
  FunctionSamples *Hot = Tracker.getCalleeContextSamplesFor(Call, "f");
  Tracker.markContextSamplesInlined(Hot);
  // Every other context of f describes f's own copy.
  FunctionSamples *Base = Tracker.getBaseSamplesFor("f");

  EXPECT_EQ(total(Hot), 900);
  EXPECT_EQ(total(Base), 34);
}

TEST(TrackerDepth, PromotesTwoHundredThousandFrames) {
  constexpr int Depth = 200000;
  SampleProfile Profile;
  ContextTrieNode Frame(Profile);
  for (int I = 0; I < Depth; ++I) {
    Frame = Frame.getOrCreateChildContext({I != 0, 0}, I % 2 ? "g" : "f");
    Frame.getOrCreateFunctionSamples().TotalSamples = 1;
  }
  SampleContextTracker T(Profile);
  // This lays the chain over itself, so the merge goes all the way down.
  T.promoteMergeContextSamplesTree(
      T.getContextFor({{"f", {1, 0}}, {"g", {1, 0}}, {"f", {}}}));
  EXPECT_EQ(total(T.getBaseSamplesFor("f")), Depth / 2);
  EXPECT_EQ(total(T.getBaseSamplesFor("g")), Depth / 2);
}
