//===- Subtrees.cpp - Moves contexts within a trie ------------------------===//
//
// Grafting walks the two subtrees only as far as they overlap. A branch that
// the destination lacks is relinked whole, in constant time.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Tracker/Subtrees.h"

using namespace llvm;

namespace quoin::sampleprof {

/// Detaches each child of the given kind, and then calls \p Take with it.
template <typename Callback>
static void takeChildren(ContextTrie &Trie, NodeId Parent, EdgeKind Kind,
                         Callback Take) {
  for (NodeId Child : make_early_inc_range(Trie.children(Parent))) {
    NodeKey Key = Trie.getKey(Child);
    if (Key.Kind != Kind)
      continue;
    Trie.detach(Child);
    Take(Child, Key.CallSite);
  }
}

void transferSamples(ContextTrie &Trie, NodeId To, NodeId From) {
  Trie.setSamples(To, Trie.getSamples(From));
  takeChildren(Trie, From, EdgeKind::Inlinee,
               [&](NodeId Inlinee, LineLocation CallSite) {
                 Trie.attach(Inlinee, To, CallSite, EdgeKind::Inlinee);
               });
}

/// Moves what \p From itself holds into \p To.
static void absorbNode(ContextTrie &Trie, SampleMerger &Merger, NodeId To,
                       NodeId From) {
  // Both sizes are of the same function's code, so they do not add up.
  if (std::optional<uint32_t> Size = Trie.getFunctionSize(From))
    if (!Trie.getFunctionSize(To))
      Trie.setFunctionSize(To, *Size);

  FunctionSamples *Added = Trie.getSamples(From);
  if (!Added)
    return;
  if (Trie.getSamples(To)) {
    Merger.merge(To, From, KeepEverything);
    Trie.getSamples(To)->State |= Added->State & InlinedContext;
    Added->State |= MergedContext;
    Trie.eraseSamples(From);
  } else {
    transferSamples(Trie, To, From);
  }
  Trie.getSamples(To)->State |= SyntheticContext;
}

NodeId graftSubtree(ContextTrie &Trie, SampleMerger &Merger, NodeId Top,
                    NodeId Parent, LineLocation CallSite) {
  SmallVector<std::pair<NodeId, NodeId>, 16> Overlapping;
  auto Place = [&](NodeId Node, NodeId Caller, LineLocation Site) {
    NodeId Existing = Trie.find({Caller, Site, Trie.getName(Node)});
    if (Existing != NodeId::None) {
      Trie.prefetchSamples(Existing);
      Trie.prefetchSamples(Node);
      Overlapping.emplace_back(Existing, Node);
      return Existing;
    }
    Trie.attach(Node, Caller, Site, EdgeKind::Call);
    if (FunctionSamples *Samples = Trie.getSamples(Node))
      Samples->State |= SyntheticContext;
    return Node;
  };

  NodeId Result = Place(Top, Parent, CallSite);
  while (!Overlapping.empty()) {
    NodeId To, From;
    std::tie(To, From) = Overlapping.pop_back_val();
    absorbNode(Trie, Merger, To, From);
    takeChildren(
        Trie, From, EdgeKind::Call,
        [&](NodeId Child, LineLocation Site) { Place(Child, To, Site); });
  }
  return Result;
}

SmallVector<NodeId, 4> findCallees(const ContextTrie &Trie, NodeId Caller,
                                   LineLocation CallSite) {
  SmallVector<NodeId, 4> Callees;
  for (NodeId Child : Trie.children(Caller))
    if (Trie.getCallSite(Child) == CallSite && !Trie.isInlinee(Child))
      Callees.push_back(Child);
  return Callees;
}

bool isHotter(const SampleProfile &Profile, NodeId A, NodeId B) {
  const ContextTrie &Trie = Profile.Trie;
  uint64_t TotalA = Trie.getSamples(A)->TotalSamples;
  uint64_t TotalB = Trie.getSamples(B)->TotalSamples;
  if (TotalA != TotalB)
    return TotalA > TotalB;
  return Profile.Names.isBefore(Trie.getName(A), Trie.getName(B));
}

} // namespace quoin::sampleprof
