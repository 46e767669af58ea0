//===- ProfileOrder.cpp - The order of a file -----------------------------===//
//
// LLVM compares contexts frame by frame, each by name and then by the location
// of its call, with a shorter context first. That is the order in which a walk
// meets the nodes of the trie if it takes children by call site and then name.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileOrder.h"
#include "Support/RadixSort.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace quoin::sampleprof;

ProfileOrder::ProfileOrder(const SampleProfile &Profile)
    : ProfileOrder(Profile, Profile.collectRecords()) {}

ProfileOrder::ProfileOrder(const SampleProfile &Profile,
                           ArrayRef<NodeId> Records, bool WithVTables)
    : Profile(Profile), Spans(Profile.Trie.size()),
      Ranks(Profile.Names.size()) {
  std::vector<NodeId> Unsorted = gatherRecords(Records, WithVTables);
  rankNames();
  for (NodeId Id : Unsorted) {
    const Span &S = Spans[uint32_t(Id)];
    sortSiblings({Inlinees.data() + S.Begin, S.NumInlinees});
  }
  sortRecords(Records);
}

/// Lists the inlinees of each node, and marks in Ranks every name that is used.
/// Returns the nodes whose inlinees are not in order yet.
std::vector<NodeId> ProfileOrder::gatherRecords(ArrayRef<NodeId> Records,
                                                bool WithVTables) {
  const ContextTrie &Trie = Profile.Trie;
  auto Use = [&](NameId Name) { Ranks[uint32_t(Name)] = 1; };
  std::vector<bool> IsFrameUsed(Trie.size());
  std::vector<NodeId> Unsorted;
  SmallVector<std::pair<NodeId, uint32_t>, 64> Waiting;
  for (NodeId Record : Records) {
    for (NodeId Id = Record; Id != NodeId::Root && !IsFrameUsed[uint32_t(Id)];
         Id = Trie.getParent(Id)) {
      IsFrameUsed[uint32_t(Id)] = true;
      Use(Trie.getName(Id));
    }
    size_t NumEntries = 0;
    Waiting.emplace_back(Record, 0);
    while (!Waiting.empty()) {
      auto [Id, Depth] = Waiting.pop_back_val();
      MaxInlineDepth = std::max<size_t>(MaxInlineDepth, Depth);
      const FunctionSamples &Samples = *Trie.getSamples(Id);
      NumEntries += 1 + Samples.getBody().size();
      for (const TargetSample &Target : Samples.getCallTargets())
        Use(Target.Name);
      if (WithVTables)
        for (const TargetSample &VTable : Samples.getVTables()) {
          Use(VTable.Name);
          HasVTables = true;
        }

      // Children come newest first, so those of a sorted file come reversed.
      size_t Begin = Inlinees.size();
      uint64_t Previous = UINT64_MAX;
      bool IsSorted = true;
      for (NodeId Child : Trie.children(Id)) {
        const NodeKey &Key = Trie.getKey(Child);
        if (Key.Kind != EdgeKind::Inlinee)
          continue;
        Use(Key.Name);
        IsSorted &= Key.CallSite.getKey() < Previous;
        Previous = Key.CallSite.getKey();
        Inlinees.push_back(Child);
        Waiting.emplace_back(Child, Depth + 1);
      }
      std::reverse(Inlinees.begin() + Begin, Inlinees.end());
      Spans[uint32_t(Id)] = {uint32_t(Begin),
                             uint32_t(Inlinees.size() - Begin)};
      if (!IsSorted)
        Unsorted.push_back(Id);
    }
    Spans[uint32_t(Record)].NumEntries =
        std::min<size_t>(NumEntries, UINT32_MAX);
  }
  return Unsorted;
}

void ProfileOrder::rankNames() {
  for (size_t Index = 0; Index < Ranks.size(); ++Index)
    if (Ranks[Index])
      SortedNames.push_back(NameId(Index));
  Profile.Names.sort(SortedNames);
  for (size_t Rank = 0; Rank < SortedNames.size(); ++Rank)
    Ranks[uint32_t(SortedNames[Rank])] = Rank;
}

void ProfileOrder::sortSiblings(MutableArrayRef<NodeId> Siblings) const {
  if (Siblings.size() < 2)
    return;
  radixSortByPair(Siblings, [&](NodeId Id) {
    const NodeKey &Key = Profile.Trie.getKey(Id);
    return std::pair(Key.CallSite.getKey(),
                     uint64_t(getRank(Key.Name)) << 32 | uint32_t(Id));
  });
}

void ProfileOrder::sortRecords(ArrayRef<NodeId> Records) {
  const ContextTrie &Trie = Profile.Trie;
  std::vector<bool> IsChosen(Trie.size());
  for (NodeId Id : Records)
    IsChosen[uint32_t(Id)] = true;

  std::vector<uint64_t> Totals;
  Totals.reserve(Records.size());
  ByName.reserve(Records.size());
  std::vector<NodeId> Waiting = {NodeId::Root};
  while (!Waiting.empty()) {
    // Sorting has scattered a long list of siblings.
    if (Waiting.size() > 2 * PrefetchDistance) {
      Trie.prefetchNode(Waiting[Waiting.size() - 2 * PrefetchDistance]);
      prefetchAddress(
          Trie.getSamples(Waiting[Waiting.size() - PrefetchDistance]));
    }
    NodeId Id = Waiting.back();
    Waiting.pop_back();
    if (IsChosen[uint32_t(Id)]) {
      Totals.push_back(Trie.getSamples(Id)->TotalSamples);
      ByName.push_back(Id);
    }
    if (Id != NodeId::Root && !Profile.Flags.ContextSensitive)
      continue;
    // A child whose name has no rank leads to no record, so may go anywhere.
    size_t Begin = Waiting.size();
    for (NodeId Child : Trie.children(Id))
      if (!Trie.isInlinee(Child))
        Waiting.push_back(Child);
    sortSiblings(MutableArrayRef<NodeId>(Waiting).drop_front(Begin));
    std::reverse(Waiting.begin() + Begin, Waiting.end());
  }

  auto Places = to_vector(seq<uint32_t>(Totals.size()));
  radixSortByPair<uint32_t>(Places, [&](uint32_t Place) {
    return std::pair(~Totals[Place], uint64_t(Place));
  });
  ByTotal.reserve(Totals.size());
  for (uint32_t Place : Places)
    ByTotal.push_back(ByName[Place]);
}

template <typename Compare>
static ArrayRef<TargetSample> sortCopy(ArrayRef<TargetSample> Targets,
                                       SmallVectorImpl<TargetSample> &Storage,
                                       Compare IsBefore) {
  if (Targets.size() < 2)
    return Targets;
  Storage.assign(Targets.begin(), Targets.end());
  std::sort(Storage.begin(), Storage.end(), IsBefore);
  return Storage;
}

ArrayRef<TargetSample>
ProfileOrder::sortByCount(ArrayRef<TargetSample> Targets,
                          SmallVectorImpl<TargetSample> &Storage) const {
  return sortCopy(
      Targets, Storage, [&](const TargetSample &A, const TargetSample &B) {
        return A.Count != B.Count ? A.Count > B.Count
                                  : getRank(A.Name) < getRank(B.Name);
      });
}

ArrayRef<TargetSample>
ProfileOrder::sortByName(ArrayRef<TargetSample> Targets,
                         SmallVectorImpl<TargetSample> &Storage) const {
  return sortCopy(Targets, Storage,
                  [&](const TargetSample &A, const TargetSample &B) {
                    return getRank(A.Name) < getRank(B.Name);
                  });
}
