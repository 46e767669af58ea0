//===- Layout.cpp - Flat and nested profiles ------------------------------===//
//
// Contexts, inlinees and plain functions are all nodes of one trie, so changing
// between them is mostly re-hanging nodes. Samples are copied only where two
// nodes become one, and each node's at most once.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Model/EntryCount.h"
#include "SampleContext/Model/SampleKeys.h"
#include "quoin/SampleContext/ProfileTransforms.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

/// Makes \p Records, which have no contexts below them that matter, into plain
/// functions, and drops the rest of the trie.
static void makeFunctions(SampleProfile &Profile, SampleMerger &Merger,
                          ArrayRef<NodeId> Records) {
  ContextTrie &Trie = Profile.Trie;
  for (NodeId Child : make_early_inc_range(Trie.children(NodeId::Root)))
    Trie.detach(Child);

  // The hottest context of a function becomes its record, so that its checksum
  // is the one that stays if there are several.
  std::vector<NodeId> Hottest(Profile.Names.size(), NodeId::None);
  for (NodeId Id : Records) {
    NodeId &Best = Hottest[uint32_t(Trie.getName(Id))];
    if (Best == NodeId::None ||
        Trie.getSamples(Id)->TotalSamples > Trie.getSamples(Best)->TotalSamples)
      Best = Id;
  }
  MergeOptions Options;
  Options.JoinAttributes = true;
  for (NodeId Id : Records)
    if (NodeId Best = Hottest[uint32_t(Trie.getName(Id))]; Best != Id)
      Merger.merge(Best, Id, Options);

  for (NodeId Id : Hottest) {
    if (Id == NodeId::None)
      continue;
    for (NodeId Child : make_early_inc_range(Trie.children(Id)))
      if (!Trie.isInlinee(Child))
        Trie.detach(Child);
    if (Trie.getParent(Id) != NodeId::None)
      Trie.detach(Id);
    Trie.attach(Id, NodeId::Root, {}, EdgeKind::Call);
  }
  Profile.Flags.ContextSensitive = false;
}

namespace {
/// Turns the contexts below a node into its inlinees.
class Nester {
public:
  Nester(SampleProfile &Profile, SampleMerger &Merger)
      : Trie(Profile.Trie), Merger(Merger) {}

  /// Returns false if the total of \p Caller saturated.
  bool inlineCallees(NodeId Caller);

private:
  uint64_t removeCalls(FunctionSamples &Caller);

  ContextTrie &Trie;
  SampleMerger &Merger;
  /// The calls to be inlined; their counts are not used.
  std::vector<TargetSample> Calls;
  std::vector<LineSample> Lines;
  std::vector<TargetSample> Targets, VTables;
};
} // namespace

/// Takes Calls out of the body of \p Caller, and returns how many samples went.
uint64_t Nester::removeCalls(FunctionSamples &Caller) {
  sortTargets(Calls);
  SampleBody Body = Caller.getBody();
  Lines.clear();
  Targets.clear();
  VTables.assign(Body.VTables.begin(), Body.VTables.end());
  uint64_t Removed = 0;
  ArrayRef<TargetSample> Left = Calls;
  for (LineSample Line : Body.Lines) {
    Left = Left.drop_while([&](const TargetSample &Call) {
      return Call.Location < Line.Location;
    });
    ArrayRef<TargetSample> Inlined = takeAt(Left, Line.Location);
    size_t TargetsBefore = Targets.size();
    for (const TargetSample &Target : takeAt(Body.CallTargets, Line.Location)) {
      if (!std::binary_search(Inlined.begin(), Inlined.end(), Target,
                              ByKey())) {
        Targets.push_back(Target);
        continue;
      }
      uint64_t Count = std::min(Target.Count, Line.Count);
      Line.Count -= Count;
      addCount(Removed, Count);
    }
    // As in LLVM, a line that is left with nothing goes, with its other
    // targets.
    if (Line.Count == 0 && !Inlined.empty())
      Targets.resize(TargetsBefore);
    else
      Lines.push_back(Line);
  }
  Trie.setBody(Caller, {Lines, Targets, VTables});
  return Removed;
}

bool Nester::inlineCallees(NodeId Caller) {
  FunctionSamples &Samples = *Trie.getSamples(Caller);
  bool Exact = true;
  Calls.clear();
  for (NodeId Child : make_early_inc_range(Trie.children(Caller))) {
    NodeKey Key = Trie.getKey(Child);
    if (Key.Kind == EdgeKind::Inlinee)
      continue;
    Trie.detach(Child);
    FunctionSamples *Callee = Trie.getSamples(Child);
    if (!Callee)
      continue;
    Calls.push_back({Key.CallSite, Key.Name, 0});
    Exact &= addCount(Samples.TotalSamples, Callee->TotalSamples);
    Callee->HeadSamples = 0;
    Key.Kind = EdgeKind::Inlinee;
    NodeId Inlined = Trie.find(Key);
    if (Inlined == NodeId::None) {
      Trie.attach(Child, Caller, Key.CallSite, Key.Kind);
    } else {
      MergeOptions Options;
      Options.CheckHashes = false;
      Options.JoinAttributes = true;
      Merger.merge(Inlined, Child, Options);
    }
  }
  if (!Calls.empty())
    Samples.TotalSamples -=
        std::min(Samples.TotalSamples, removeCalls(Samples));
  return Exact;
}

/// Completes a conversion, and returns its problems.
static std::vector<MergeProblem> finish(SampleProfile &Profile,
                                        SampleMerger &Merger,
                                        ArrayRef<NodeId> Saturated) {
  std::vector<MergeProblem> Problems = Merger.finish();
  for (NodeId Id : Saturated)
    Problems.push_back({MergeProblem::CounterOverflow, Id});
  Profile.StoredSummary.reset();
  return Problems;
}

std::vector<MergeProblem> sampleprof::nestProfile(SampleProfile &Profile) {
  if (!Profile.Flags.ContextSensitive)
    return {};
  ContextTrie &Trie = Profile.Trie;
  std::vector<NodeId> Records = Profile.collectRecords(), Outermost, Saturated;
  for (NodeId Id : Records)
    if (NodeId Caller = Trie.getParent(Id);
        Caller == NodeId::Root || !Trie.getSamples(Caller))
      Outermost.push_back(Id);
  SampleMerger Merger(Profile);
  Nester Inliner(Profile, Merger);
  for (NodeId Id : reverse(Records))
    if (!Inliner.inlineCallees(Id))
      Saturated.push_back(Id);
  makeFunctions(Profile, Merger, Outermost);
  return finish(Profile, Merger, Saturated);
}

namespace {
/// Turns inlinees into records, and into calls in their callers.
class Flattener {
public:
  explicit Flattener(SampleProfile &Profile)
      : Profile(Profile), Trie(Profile.Trie), Merger(Profile),
        EntryCounts(Trie.size()) {}

  std::vector<MergeProblem> run();

private:
  uint64_t countEntries(NodeId Id) const;
  uint64_t gatherCalls(NodeId Id);
  bool addToRecord(NodeId Id, NodeId Record);

  SampleProfile &Profile;
  ContextTrie &Trie;
  SampleMerger Merger;
  /// By node: its getHeadSamplesEstimate before anything changed.
  std::vector<uint64_t> EntryCounts;
  SmallVector<NodeId, 16> Inlinees;
  std::vector<LineSample> Lines;
  std::vector<TargetSample> Calls;
};
} // namespace

/// As getHeadSamplesEstimate, but from the known counts of the inlinees: asking
/// that of every node would take time in the square of the depth.
uint64_t Flattener::countEntries(NodeId Id) const {
  const FunctionSamples &Samples = *Trie.getSamples(Id);
  uint64_t Count = 0;
  if (std::optional<LineLocation> Entry = findEntryCallSite(Trie, Id)) {
    for (NodeId Child : Trie.children(Id))
      if (Trie.getCallSite(Child) == *Entry)
        addCount(Count, EntryCounts[uint32_t(Child)]);
  } else if (!Samples.getLines().empty()) {
    Count = Samples.getLines()[0].Count;
  }
  return Count ? Count : Samples.TotalSamples > 0;
}

/// Sets Lines and Calls to the calls that replace the inlinees of \p Id, and
/// returns its total with them in place of those.
uint64_t Flattener::gatherCalls(NodeId Id) {
  Inlinees.assign(Trie.children(Id).begin(), Trie.children(Id).end());
  // The total stops at zero on the way, so LLVM's order matters.
  std::sort(Inlinees.begin(), Inlinees.end(), [&](NodeId A, NodeId B) {
    const NodeKey &X = Trie.getKey(A), &Y = Trie.getKey(B);
    return X.CallSite != Y.CallSite ? X.CallSite < Y.CallSite
                                    : Profile.Names.isBefore(X.Name, Y.Name);
  });
  Lines.clear();
  Calls.clear();
  uint64_t Total = Trie.getSamples(Id)->TotalSamples;
  for (NodeId Child : Inlinees) {
    const NodeKey &Key = Trie.getKey(Child);
    uint64_t Count = EntryCounts[uint32_t(Child)];
    if (Lines.empty() || Lines.back().Location != Key.CallSite)
      Lines.push_back({Key.CallSite, 0});
    addCount(Lines.back().Count, Count);
    Calls.push_back({Key.CallSite, Key.Name, Count});
    Total -= std::min(Total, Trie.getSamples(Child)->TotalSamples);
    addCount(Total, Count);
  }
  sortTargets(Calls);
  return Total;
}

/// Adds \p Id to \p Record, which may be the same node. Returns false if a
/// count saturated.
bool Flattener::addToRecord(NodeId Id, NodeId Record) {
  const FunctionSamples &From = *Trie.getSamples(Id);
  FunctionSamples &Into = Trie.getOrCreateSamples(Record);
  uint64_t Total = gatherCalls(Id);
  bool Exact = Lines.empty() || Merger.addBody(Into, {Lines, Calls, {}});
  if (Id == Record) {
    Into.TotalSamples = Total;
    return Exact;
  }
  Into.Attributes |= From.Attributes;
  if (Into.FunctionHash == 0)
    Into.FunctionHash = From.FunctionHash;
  Exact &= Merger.addBody(Into, From.getBody());
  return addCount(Into.TotalSamples, Total) && Exact;
}

std::vector<MergeProblem> Flattener::run() {
  std::vector<NodeId> Nodes = Trie.collectSubtree();
  llvm::erase_if(Nodes, [&](NodeId Id) {
    return Id == NodeId::Root || !Trie.getSamples(Id);
  });
  for (NodeId Id : reverse(Nodes))
    EntryCounts[uint32_t(Id)] = countEntries(Id);

  // Records go first, while their totals are still just their own.
  std::vector<NodeId> Saturated;
  std::vector<NodeId> RecordOf(Profile.Names.size(), NodeId::None);
  for (NodeId Id : Profile.collectRecords())
    if (!addToRecord(Id, Id))
      Saturated.push_back(Id);
  for (NodeId Id : Nodes) {
    if (!Trie.isInlinee(Id))
      continue;
    NodeId &Record = RecordOf[uint32_t(Trie.getName(Id))];
    if (Record == NodeId::None)
      Record = Trie.getOrCreate({NodeId::Root, {}, Trie.getName(Id)});
    if (!addToRecord(Id, Record))
      Saturated.push_back(Record);
  }

  std::vector<MergeProblem> Problems = finish(Profile, Merger, Saturated);
  for (NodeId Id : Profile.collectRecords()) {
    for (NodeId Child : make_early_inc_range(Trie.children(Id)))
      Trie.detach(Child);
    Trie.getSamples(Id)->HeadSamples = countEntries(Id);
  }
  return Problems;
}

std::vector<MergeProblem> sampleprof::flattenProfile(SampleProfile &Profile) {
  if (!Profile.Flags.ContextSensitive)
    return Flattener(Profile).run();
  std::vector<NodeId> Records = Profile.collectRecords();
  // Attributes describe a call, so they go with the context.
  for (NodeId Id : Records)
    Profile.Trie.getSamples(Id)->Attributes = ContextNone;
  SampleMerger Merger(Profile);
  makeFunctions(Profile, Merger, Records);
  return finish(Profile, Merger, {});
}
