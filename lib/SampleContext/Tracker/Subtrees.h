//===- Subtrees.h - Moves contexts within a trie ----------------*- C++ -*-===//
//
// A recursive context can be promoted into one of its own callers. Upstream
// then merges a subtree with itself, and loses samples or reads freed memory.
// Here a subtree is first cut off, so that source and destination never share a
// node, and then grafted.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_TRACKER_SUBTREES_H
#define QUOIN_LIB_SAMPLECONTEXT_TRACKER_SUBTREES_H

#include "quoin/SampleContext/SampleMerger.h"
#include "llvm/ADT/SmallVector.h"

namespace quoin::sampleprof {

/// How contexts are merged: no sample or attribute is left out.
constexpr MergeOptions KeepEverything = {/*Weight=*/1, /*CheckHashes=*/false,
                                         /*JoinAttributes=*/true};

/// Hangs the detached subtree \p Top below \p Parent, merging it with whatever
/// is there, and returns the node that takes its place. A node that is merged
/// away ends up detached and empty. The caller finishes \p Merger, and until
/// then must not cut off anything that was grafted.
NodeId graftSubtree(ContextTrie &Trie, SampleMerger &Merger, NodeId Top,
                    NodeId Parent, LineLocation CallSite);

/// Gives \p To, which has none, the samples and inlinees of \p From.
void transferSamples(ContextTrie &Trie, NodeId To, NodeId From);

/// Returns the contexts that \p Caller calls at \p CallSite.
llvm::SmallVector<NodeId, 4> findCallees(const ContextTrie &Trie, NodeId Caller,
                                         LineLocation CallSite);

/// Whether \p A has more samples than \p B, or as many and an earlier name.
/// Both have samples.
bool isHotter(const SampleProfile &Profile, NodeId A, NodeId B);

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_TRACKER_SUBTREES_H
