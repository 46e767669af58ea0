//===- ProfileOverlap.cpp - How alike two profiles are --------------------===//
//
// Names are matched once, and then one walk of the test trie finds each node's
// twin in the base by a single lookup. Within a function, the *distance* is the
// sum over blocks of the difference between their shares, from 0 to 2.
//
// Percentages are printed to a few places, so a value halfway between two shows
// the last bit of a double. To print what LLVM prints, distances are added up
// in its order, lines and then inlinees by location, and with its roundings.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileOverlap.h"
#include "SampleContext/Reports/BlockStats.h"
#include "quoin/Support/InputError.h"
#include <cmath>

using namespace llvm;

namespace quoin::sampleprof {

/// A similarity this near to 0 or to 1 is that, but for rounding errors.
constexpr double Tolerance = 0.000005;

static double roundTo(double Value, double Exact) {
  return std::fabs(Value - Exact) < Tolerance ? Exact : Value;
}

namespace {
/// The same function in both tries. Either may be None.
struct Twins {
  NodeId Base;
  NodeId Test;
};

class Comparison {
public:
  Comparison(const SampleProfile &Base, const SampleProfile &Test);
  ProfileOverlap run();

private:
  NodeKey getTwinKey(NodeId BaseParent, NodeId TestNode) const;
  void compareRecord(Twins Record);
  double measureDistance(Twins Record, SampleOverlap &Sums);
  double compareLines(Twins Function, SampleOverlap &Sums);
  void queueInlinees(Twins Function);
  /// Gets ready for the inlinee that is \p Distance from the end of the queue.
  void prefetchQueued(size_t Distance,
                      void (ContextTrie::*Prefetch)(NodeId) const) const {
    if (Queue.size() <= Distance)
      return;
    Twins Later = Queue[Queue.size() - Distance].second;
    if (Later.Base != NodeId::None)
      (Base.Trie.*Prefetch)(Later.Base);
    if (Later.Test != NodeId::None)
      (Test.Trie.*Prefetch)(Later.Test);
  }
  double addUnmatched(Twins Function, SampleOverlap &Sums);
  double addBlocks(uint64_t BaseCount, uint64_t TestCount, uint64_t NumHot,
                   SampleOverlap &Sums);
  void addToTotal(const SampleOverlap &Sums);
  void weighFunctions();

  const SampleProfile &Base;
  const SampleProfile &Test;
  const uint64_t BaseHotCount;
  const uint64_t TestHotCount;
  /// By the test's name id.
  std::vector<NameId> BaseNames;
  /// By the base's node id.
  std::vector<bool> HasTwin;
  /// Inlinees that are yet to be compared, the next one last.
  std::vector<std::pair<LineLocation, Twins>> Queue;
  ProfileOverlap Result;
};
} // namespace

Comparison::Comparison(const SampleProfile &Base, const SampleProfile &Test)
    : Base(Base), Test(Test), BaseHotCount(getHotCount(Base)),
      TestHotCount(getHotCount(Test)), HasTwin(Base.Trie.size()) {
  BaseNames.resize(Test.Names.size(), NameId::None);
  // Only a table that has MD5s can find a name by one, so search that one.
  if (!Test.Names.hasMD5Names()) {
    for (size_t Id = 0; Id < Test.Names.size(); ++Id)
      BaseNames[Id] = Base.Names.find(Test.Names, NameId(Id));
    return;
  }
  for (size_t Id = 0; Id < Base.Names.size(); ++Id)
    if (NameId Twin = Test.Names.find(Base.Names, NameId(Id));
        Twin != NameId::None)
      BaseNames[uint32_t(Twin)] = NameId(Id);
}

/// Returns the key that the twin of \p TestNode has, if there is one.
NodeKey Comparison::getTwinKey(NodeId BaseParent, NodeId TestNode) const {
  const NodeKey &Key = Test.Trie.getKey(TestNode);
  return {BaseParent, Key.CallSite, BaseNames[uint32_t(Key.Name)], Key.Kind};
}

/// Counts one block, or a whole unmatched function that has \p NumHot hot ones,
/// and returns its part of the distance.
double Comparison::addBlocks(uint64_t BaseCount, uint64_t TestCount,
                             uint64_t NumHot, SampleOverlap &Sums) {
  addCount(Sums.Common, std::min(BaseCount, TestCount));
  addCount(Sums.Union, std::max(BaseCount, TestCount));
  bool IsBaseHot = BaseCount >= BaseHotCount;
  bool IsTestHot = TestCount >= TestHotCount;
  Result.HotBlocks.Base += IsBaseHot * NumHot;
  Result.HotBlocks.Test += IsTestHot * NumHot;
  Result.HotBlocks.Common += (IsBaseHot && IsTestHot) * NumHot;
  double Similarity =
      1 - std::fabs(share(BaseCount, Sums.Base) - share(TestCount, Sums.Test));
  return 1 - Similarity;
}

double Comparison::addUnmatched(Twins Function, SampleOverlap &Sums) {
  if (Function.Test == NodeId::None) {
    BlockStats Stats =
        computeBlockStats(Base.Trie, Function.Base, BaseHotCount);
    addCount(Sums.BaseUnique, Stats.Sum);
    return addBlocks(Stats.Sum, 0, Stats.NumHot, Sums);
  }
  BlockStats Stats = computeBlockStats(Test.Trie, Function.Test, TestHotCount);
  addCount(Sums.TestUnique, Stats.Sum);
  return addBlocks(0, Stats.Sum, Stats.NumHot, Sums);
}

double Comparison::compareLines(Twins Function, SampleOverlap &Sums) {
  ArrayRef<LineSample> Old = Base.Trie.getSamples(Function.Base)->getLines();
  ArrayRef<LineSample> New = Test.Trie.getSamples(Function.Test)->getLines();
  const LineSample *B = Old.begin(), *T = New.begin();
  double Distance = 0;
  while (B != Old.end() || T != New.end()) {
    bool InBase =
        T == New.end() || (B != Old.end() && !(T->Location < B->Location));
    bool InTest = !InBase || (T != New.end() && T->Location == B->Location);
    uint64_t BaseCount = InBase ? B++->Count : 0;
    uint64_t TestCount = InTest ? T++->Count : 0;
    if (!InTest)
      addCount(Sums.BaseUnique, BaseCount);
    if (!InBase)
      addCount(Sums.TestUnique, TestCount);
    Distance += addBlocks(BaseCount, TestCount, 1, Sums);
  }
  return Distance;
}

void Comparison::queueInlinees(Twins Function) {
  size_t Begin = Queue.size();
  for (NodeId Child : Test.Trie.children(Function.Test))
    if (Test.Trie.isInlinee(Child))
      Queue.push_back({Test.Trie.getCallSite(Child), {NodeId::None, Child}});
  for (size_t I = Begin; I < Queue.size(); ++I) {
    if (I + PrefetchDistance < Queue.size())
      Base.Trie.prefetch(
          getTwinKey(Function.Base, Queue[I + PrefetchDistance].second.Test));
    Twins &Inlinee = Queue[I].second;
    Inlinee.Base = Base.Trie.find(getTwinKey(Function.Base, Inlinee.Test));
    if (Inlinee.Base != NodeId::None)
      HasTwin[uint32_t(Inlinee.Base)] = true;
  }
  for (NodeId Child : Base.Trie.children(Function.Base))
    if (Base.Trie.isInlinee(Child) && !HasTwin[uint32_t(Child)])
      Queue.push_back({Base.Trie.getCallSite(Child), {Child, NodeId::None}});
  std::sort(Queue.begin() + Begin, Queue.end(),
            [](const auto &A, const auto &B) { return B.first < A.first; });
}

double Comparison::measureDistance(Twins Record, SampleOverlap &Sums) {
  struct OpenFunction {
    size_t QueueBegin;
    double Distance;
  };
  SmallVector<OpenFunction, 16> Open;
  auto Enter = [&](Twins Function) {
    Open.push_back({Queue.size(), compareLines(Function, Sums)});
    queueInlinees(Function);
  };
  Enter(Record);
  while (true) {
    if (Queue.size() > Open.back().QueueBegin) {
      prefetchQueued(2 * PrefetchDistance, &ContextTrie::prefetchNode);
      prefetchQueued(PrefetchDistance, &ContextTrie::prefetchSamples);
      Twins Inlinee = Queue.back().second;
      Queue.pop_back();
      if (Inlinee.Base == NodeId::None || Inlinee.Test == NodeId::None)
        Open.back().Distance += addUnmatched(Inlinee, Sums);
      else
        Enter(Inlinee);
      continue;
    }
    double Distance = Open.pop_back_val().Distance;
    if (Open.empty())
      return Distance;
    Open.back().Distance += 2 - (2 - Distance);
  }
}

void Comparison::addToTotal(const SampleOverlap &Sums) {
  for (auto Field : {&SampleOverlap::Base, &SampleOverlap::Test,
                     &SampleOverlap::BaseUnique, &SampleOverlap::TestUnique,
                     &SampleOverlap::Common, &SampleOverlap::Union})
    addCount(Result.Samples.*Field, Sums.*Field);
}

void Comparison::compareRecord(Twins Record) {
  bool InBase = Record.Base != NodeId::None;
  bool InTest = Record.Test != NodeId::None;
  BlockStats Old, New;
  if (InBase)
    Old = computeBlockStats(Base.Trie, Record.Base, BaseHotCount);
  if (InTest)
    New = computeBlockStats(Test.Trie, Record.Test, TestHotCount);
  auto Count = [](SetOverlap &Set, bool BaseHasIt, bool TestHasIt) {
    Set.Base += BaseHasIt;
    Set.Test += TestHasIt;
    Set.Common += BaseHasIt && TestHasIt;
  };
  Count(Result.Functions, InBase, InTest);
  Count(Result.HotFunctions, InBase && Old.Max >= BaseHotCount,
        InTest && New.Max >= TestHotCount);

  SampleOverlap Sums;
  Sums.Base = Old.Sum;
  Sums.Test = New.Sum;
  if (InBase && InTest) {
    HasTwin[uint32_t(Record.Base)] = true;
    // Only sums that saturated can take the distance past 2.
    double Distance = std::min(measureDistance(Record, Sums), 2.0);
    Sums.Similarity = roundTo((2 - Distance) / 2, 0);
  } else {
    addUnmatched(Record, Sums);
  }
  addToTotal(Sums);
  if (InTest)
    Result.Details.push_back({Record.Base, Record.Test, New.Max, Sums});
}

/// Lowers each function's similarity by the change in its share of the profile,
/// and makes the profile's their mean, weighted by those shares.
void Comparison::weighFunctions() {
  SampleOverlap &Total = Result.Samples;
  for (FunctionOverlap &Function : Result.Details) {
    SampleOverlap &Sums = Function.Samples;
    double BaseShare = share(Sums.Base, Total.Base);
    double TestShare = share(Sums.Test, Total.Test);
    Sums.Similarity *= 1 - std::fabs(BaseShare - TestShare);
    Total.Similarity += Sums.Similarity * ((BaseShare + TestShare) / 2);
  }
  Total.Similarity = roundTo(Total.Similarity, 1);
}

ProfileOverlap Comparison::run() {
  // Each is a context of the test, and the key of its twin.
  std::vector<std::pair<NodeId, NodeKey>> Waiting;
  auto AddCallees = [&](Twins Caller) {
    for (NodeId Child : Test.Trie.children(Caller.Test))
      if (!Test.Trie.isInlinee(Child))
        Waiting.emplace_back(Child, getTwinKey(Caller.Base, Child));
  };
  AddCallees({NodeId::Root, NodeId::Root});
  while (!Waiting.empty()) {
    if (Waiting.size() > PrefetchDistance)
      Base.Trie.prefetch(Waiting[Waiting.size() - PrefetchDistance].second);
    Twins Context = {Base.Trie.find(Waiting.back().second),
                     Waiting.back().first};
    Waiting.pop_back();
    AddCallees(Context);
    if (Context.Base != NodeId::None && !Base.Trie.getSamples(Context.Base))
      Context.Base = NodeId::None;
    if (Test.Trie.getSamples(Context.Test))
      compareRecord(Context);
  }
  for (NodeId Record : Base.collectRecords())
    if (!HasTwin[uint32_t(Record)])
      compareRecord({Record, NodeId::None});
  weighFunctions();
  return std::move(Result);
}

Expected<ProfileOverlap> computeOverlap(const SampleProfile &Base,
                                        const SampleProfile &Test) {
  // A profile without records is of every kind.
  if (Base.Trie.getFirstChild(NodeId::Root) != NodeId::None &&
      Test.Trie.getFirstChild(NodeId::Root) != NodeId::None) {
    if (Base.Flags.ProbeBased != Test.Flags.ProbeBased)
      return makeError(
          "cannot compare probe-based profile with non-probe-based profile");
    if (Base.Flags.ContextSensitive != Test.Flags.ContextSensitive)
      return makeError("cannot compare CS profile with non-CS profile");
  }
  return Comparison(Base, Test).run();
}

} // namespace quoin::sampleprof
