//===- TrackerModelTest.cpp - The tracker against a naive model -----------===//
//
// The model is a map from whole paths to counts, in which moving a subtree is
// renaming keys. Random operations run on both, with so few names and call
// sites that recursion and overlap are the rule, and after each the two must
// agree.
//
//===----------------------------------------------------------------------===//

#include "Support/ErrorChecks.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/SampleContext/SampleContextTracker.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"
#include <map>
#include <random>

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
/// Two characters a frame: the line that calls it, and its name. `0f2g` is
/// [f:2 @ g].
using Path = std::string;

/// Every count of a context by a label, and the label "inlined" if it is so.
/// Empty if the context is only part of a path.
using Counts = std::map<std::string, uint64_t>;
using Model = std::map<Path, Counts>;

std::string spell(const Path &P) {
  std::string Text(1, P[1]);
  for (size_t I = 2; I < P.size(); I += 2)
    Text += formatv(":{0} @ {1}", P[I], P[I + 1]);
  return Text;
}

bool isWithin(const Path &P, const Path &Top) {
  return StringRef(P).starts_with(Top);
}

bool isInlined(const Counts &C) { return C.count("inlined"); }

/// Moves each of \p Tops below \p Parent, to the line \p Site. A path that lies
/// within several goes with the innermost.
void move(Model &M, const std::vector<Path> &Tops, const Path &Parent,
          char Site) {
  Model Moved;
  for (const auto &[Old, Added] : M) {
    size_t Length = 0;
    for (const Path &Top : Tops)
      if (isWithin(Old, Top))
        Length = std::max(Length, Top.size());
    Counts &Sum = Moved[Length ? Parent + Site + Old.substr(Length - 1) : Old];
    for (const auto &[Label, Count] : Added)
      Sum[Label] = Label == "inlined" ? 1 : Sum[Label] + Count;
  }
  M = std::move(Moved);
}

/// Adds what \p Id holds to \p Into, with labels that start with \p Prefix.
void describe(const SampleProfile &Profile, NodeId Id,
              const std::string &Prefix, Counts &Into) {
  const FunctionSamples &Samples = *Profile.Trie.getSamples(Id);
  Into[Prefix + "total"] += Samples.TotalSamples;
  for (const LineSample &Line : Samples.getLines())
    Into[Prefix + std::to_string(Line.Location.LineOffset)] += Line.Count;
  for (const TargetSample &Target : Samples.getCallTargets())
    Into[Prefix + "call " + Profile.Names.str(Target.Name)] += Target.Count;
  for (NodeId Child : Profile.Trie.children(Id))
    if (Profile.Trie.isInlinee(Child))
      describe(Profile, Child, Prefix + "inlinee ", Into);
}

class Trial {
public:
  explicit Trial(unsigned Seed)
      : Random(Seed), Profile(makeProfile(Seed % 4 == 0)), Tracker(Profile) {}

  void run() {
    for (int Step = 0; Step < 20 && !Expected.empty(); ++Step) {
      takeRandomStep();
      Model Actual;
      read(Tracker.getRootContext(), "", Actual);
      ASSERT_EQ(Actual, Expected);
      checkEverySampleIsThereOnce();
    }
  }

private:
  unsigned pick(size_t Count) { return Random() % Count; }
  char pickName() { return "fgh"[pick(3)]; }
  char pickSite() { return "12"[pick(2)]; }
  Path pickPath() {
    return std::next(Expected.begin(), pick(Expected.size()))->first;
  }

  SampleProfile makeProfile(bool ConstantHash) {
    std::string Text;
    for (int Record = 0; Record < 25; ++Record) {
      Path P = {'0', pickName()};
      for (unsigned Depth = pick(5); Depth > 0; --Depth) {
        Expected[P];
        P += {pickSite(), pickName()};
      }
      if (!Expected[P].empty())
        continue;
      unsigned Line = pick(4), Own = pick(1000), Inner = pick(2) * pick(100);
      char Target = pickName();
      Text += formatv("[{0}]:{1}:{2}\n {3}: {2} {4}:7\n", spell(P), Own + Inner,
                      Own, Line, Target);
      Expected[P] = {{"total", Own + Inner},
                     {"head", Own},
                     {std::to_string(Line), Own},
                     {std::string("call ") + Target, 7}};
      if (Inner) {
        Text += formatv(" 1: f:{0}\n  5: {0}\n", Inner);
        Expected[P].insert({{"inlinee total", Inner}, {"inlinee 5", Inner}});
      }
      Total += Own + Inner;
    }
    ReadOptions Options;
    if (ConstantHash)
      Options.Hash = [](const NodeKey &) -> uint64_t { return 0; };
    return valueOf(readProfile(MemoryBufferRef(Text, "random"), Options));
  }

  ContextTrieNode find(const Path &P) {
    return ContextTrieNode(Profile, Profile.findContext(spell(P)));
  }

  void read(ContextTrieNode Node, const Path &P, Model &Into) {
    for (ContextTrieNode Child : Node.getAllChildContext()) {
      Path Next = P + std::to_string(Child.getCallSiteLoc().LineOffset) +
                  Child.getFuncName().str();
      EXPECT_EQ(Child.getParentContext(), Node);
      EXPECT_EQ(find(Next), Child);
      Counts &Held = Into[Next];
      if (FunctionSamples *Samples = Child.getFunctionSamples()) {
        describe(Profile, Child.getId(), "", Held);
        Held["head"] = Samples->HeadSamples;
        if (Samples->State & InlinedContext)
          Held["inlined"] = 1;
      }
      read(Child, Next, Into);
    }
  }

  void checkEverySampleIsThereOnce() {
    SampleProfile Flat = Tracker.createContextLessProfileMap();
    uint64_t Sum = 0;
    for (StringRef Name : {"f", "g", "h"}) {
      uint64_t ForName = 0;
      for (FunctionSamples *Samples : Tracker.getAllContextSamplesFor(Name))
        ForName += Samples->TotalSamples;
      const FunctionSamples *Function = Flat.getSamplesFor(Name);
      EXPECT_EQ(Function ? Function->TotalSamples : 0, ForName);
      Sum += ForName;
    }
    EXPECT_EQ(Sum, Total);
  }

  void getBase(char Name) {
    std::vector<Path> Tops;
    for (const auto &[P, Held] : Expected)
      if (P.back() == Name && !Held.empty() && !isInlined(Held))
        Tops.push_back(P);
    move(Expected, Tops, "", '0');
    FunctionSamples *Base = Tracker.getBaseSamplesFor(StringRef(&Name, 1));
    EXPECT_EQ(Base, Tracker.getContextSamplesFor(StringRef(&Name, 1)));
  }

  void promoteCallees(const Path &Caller, char Site) {
    std::vector<Path> Tops;
    for (char Name : {'f', 'g', 'h'}) {
      auto Callee = Expected.find(Caller + Site + Name);
      if (Callee != Expected.end() && !isInlined(Callee->second))
        Tops.push_back(Callee->first);
    }
    move(Expected, Tops, "", '0');
    Path Call = Caller + Site;
    std::vector<NamedFrame> Stack;
    for (size_t I = 1; I < Call.size(); I += 2)
      Stack.push_back({{&Call[I], 1}, {uint32_t(Call[I + 1] - '0'), 0}});
    Tracker.promoteMergeContextSamplesTree(Stack, "");
  }

  void moveBelow(const Path &Parent, char Site, const Path &P) {
    ContextTrieNode Result =
        find(Parent).moveToChildContext({uint32_t(Site - '0'), 0}, find(P));
    EXPECT_EQ(!Result, isWithin(Parent, P));
    if (Result)
      move(Expected, {P}, Parent, Site);
  }

  void remove(const Path &P) {
    ContextTrieNode Node = find(P);
    Node.getParentContext().removeChildContext(Node.getCallSiteLoc(),
                                               Node.getFuncName());
    for (auto It = Expected.find(P);
         It != Expected.end() && isWithin(It->first, P);
         It = Expected.erase(It))
      Total -= It->second["total"];
  }

  void addSample(const Path &Parent, char Site, char Name) {
    ++find(Parent)
          .getOrCreateChildContext({uint32_t(Site - '0'), 0}, {&Name, 1})
          .getOrCreateFunctionSamples()
          .TotalSamples;
    Counts &Held = Expected[Parent + Site + Name];
    ++Held["total"];
    Held["head"];
    ++Total;
  }

  void takeRandomStep() {
    Path P = pickPath();
    char Site = pickSite();
    switch (pick(12)) {
    case 0:
      return getBase(pickName());
    case 1:
    case 2:
      Expected[P].erase("inlined");
      move(Expected, {P}, "", '0');
      Tracker.promoteMergeContextSamplesTree(find(P));
      return;
    case 3:
    case 4:
      return promoteCallees(P, Site);
    case 5:
    case 6:
      return moveBelow(pickPath(), Site, P);
    case 7:
      return remove(P);
    case 8:
      return addSample(P, Site, pickName());
    default:
      if (FunctionSamples *Samples = find(P).getFunctionSamples()) {
        Tracker.markContextSamplesInlined(Samples);
        Expected[P]["inlined"] = 1;
      }
    }
  }

  std::mt19937 Random;
  Model Expected;
  /// All samples, less those that were removed on purpose.
  uint64_t Total = 0;
  SampleProfile Profile;
  SampleContextTracker Tracker;
};
} // namespace

TEST(TrackerModel, NoSequenceLosesOrInventsASample) {
  for (unsigned Seed = 0; Seed < 120 && !HasFailure(); ++Seed) {
    SCOPED_TRACE(Seed);
    Trial(Seed).run();
  }
}
