//===- Pruning.cpp - Removes and shortens records -------------------------===//
//
// Cold contexts are first added up apart from the profile, under a spare root:
// the short context that they become may be cold itself, and whether it stays
// depends on the sum.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileTransforms.h"
#include "quoin/Support/Parallel.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

/// Returns the node below \p Top for the last \p Depth frames of \p Context.
static NodeId getOrCreateSuffix(ContextTrie &Trie, NodeId Top, NodeId Context,
                                size_t Depth) {
  SmallVector<NodeId, 16> Frames;
  for (; Frames.size() < Depth && Trie.getParent(Context) != NodeId::None;
       Context = Trie.getParent(Context))
    Frames.push_back(Context);
  NodeId Id = Trie.getOrCreate({Top, {}, Trie.getName(Frames.pop_back_val())});
  for (NodeId Frame : reverse(Frames))
    Id = Trie.getOrCreate({Id, Trie.getCallSite(Frame), Trie.getName(Frame)});
  return Id;
}

/// Detaches the paths that lead to no samples.
static void removeDeadEnds(ContextTrie &Trie) {
  std::vector<NodeId> Nodes = Trie.collectSubtree();
  for (NodeId Id : reverse(ArrayRef(Nodes).drop_front()))
    if (!Trie.getSamples(Id) && Trie.getFirstChild(Id) == NodeId::None)
      Trie.detach(Id);
}

std::vector<MergeProblem>
sampleprof::trimAndMergeColdContexts(SampleProfile &Profile,
                                     const ColdContextOptions &Options) {
  // A plain function is as short as a context gets.
  bool Merge = Options.MergeDepth && Profile.Flags.ContextSensitive;
  if (!Options.Trim && !Merge)
    return {};
  ContextTrie &Trie = Profile.Trie;
  auto IsCold = [&](NodeId Id) {
    return Trie.getSamples(Id)->TotalSamples < Options.Threshold;
  };
  std::vector<NodeId> Cold = Profile.collectRecords();
  llvm::erase_if(Cold, std::not_fn(IsCold));

  NodeId SpareRoot = Trie.getOrCreate({NodeId::Root, {}, NameId::None});
  Trie.detach(SpareRoot);
  SampleMerger Merger(Profile);
  MergeOptions Joining;
  Joining.JoinAttributes = true;
  std::vector<NodeId> Sums;
  for (NodeId Id : Cold) {
    if (Merge) {
      NodeId Sum = getOrCreateSuffix(Trie, SpareRoot, Id, Options.MergeDepth);
      if (!Trie.getSamples(Sum))
        Sums.push_back(Sum);
      // Attributes describe a call, so they go with the longer context.
      Trie.getSamples(Id)->Attributes = ContextNone;
      Merger.merge(Sum, Id, Joining);
    }
    Trie.eraseSamples(Id);
  }
  std::vector<MergeProblem> Problems = Merger.finish();
  for (MergeProblem &Problem : Problems)
    Problem.Node =
        getOrCreateSuffix(Trie, NodeId::Root, Problem.Node, SIZE_MAX);

  for (NodeId Sum : Sums) {
    NodeId Id = getOrCreateSuffix(Trie, NodeId::Root, Sum, SIZE_MAX);
    if (!Options.Trim || !IsCold(Sum) || Trie.getSamples(Id))
      Merger.merge(Id, Sum);
  }
  append_range(Problems, Merger.finish());
  removeDeadEnds(Trie);
  Profile.StoredSummary.reset();
  return Problems;
}

size_t sampleprof::filterRecords(SampleProfile &Profile,
                                 function_ref<bool(StringRef)> Keep,
                                 unsigned Threads) {
  constexpr size_t RecordsPerChunk = 1024;
  std::vector<NodeId> Records = Profile.collectRecords();
  cantFail(forEachChunk(Threads, divideCeil(Records.size(), RecordsPerChunk),
                        [&](size_t Chunk, unsigned) {
                          for (NodeId &Id :
                               MutableArrayRef<NodeId>(Records)
                                   .drop_front(Chunk * RecordsPerChunk)
                                   .take_front(RecordsPerChunk))
                            if (Keep(Profile.getContextString(Id)))
                              Id = NodeId::None;
                          return Error::success();
                        }));
  llvm::erase(Records, NodeId::None);
  for (NodeId Id : Records)
    Profile.Trie.eraseSamples(Id);
  removeDeadEnds(Profile.Trie);
  Profile.StoredSummary.reset();
  return Records.size();
}
