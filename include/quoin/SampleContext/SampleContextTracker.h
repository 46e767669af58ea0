//===- SampleContextTracker.h - Contexts during inlining --------*- C++ -*-===//
//
// A compiler reads a context profile from the top down. Where it inlines a
// call, the callee's context describes the new code. Where it does not, that
// context is *promoted*: it loses its callers and joins the callee's *base*
// profile, which describes the function's own copy.
//
//     [main:3 @ f:2 @ g]   promoting [main:3 @ f] gives   [f:2 @ g]
//
// The tracker edits the profile's own trie, so there is nothing to build but a
// list of each function's contexts. No operation loses or repeats a sample.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_SAMPLECONTEXTTRACKER_H
#define QUOIN_SAMPLECONTEXT_SAMPLECONTEXTTRACKER_H

#include "quoin/SampleContext/ContextTrieNode.h"
#include "quoin/SampleContext/SampleMerger.h"
#include "llvm/ADT/SmallVector.h"

namespace quoin::sampleprof {

/// A SampleContextFrame that has its function's name in place of an id.
struct NamedFrame {
  llvm::StringRef Func;
  LineLocation Location;
};

/// Answers queries on a profile, and follows inlining decisions by changing it.
/// Every FunctionSamples that it returns lives as long as the profile. Names
/// are real ones even if the profile has only their MD5s. Even its const
/// members are for one thread at a time.
///
/// A *context* is a list of frames, outermost first, whose last location is
/// ignored. A *call stack* is the same, with the last location at a call.
/// IRContextTracker takes both from LLVM IR.
class SampleContextTracker {
public:
  /// Tracks \p Profile, which must outlive this and stay where it is. From now
  /// on, only this tracker and ContextTrieNodes may move or remove contexts.
  explicit SampleContextTracker(SampleProfile &Profile);

  SampleProfile &getProfile() const { return Profile; }
  /// Returns the node above all top-level functions.
  ContextTrieNode getRootContext() const { return ContextTrieNode(Profile); }

  /// Returns the node of \p Context, or null.
  ContextTrieNode getContextFor(llvm::ArrayRef<NamedFrame> Context) const;
  /// As above, but adds what is missing of the path if \p AllowCreate is true.
  ContextTrieNode getOrCreateContextPath(llvm::ArrayRef<NamedFrame> Context,
                                         bool AllowCreate = true);
  /// Returns the node that has \p Samples, or null if none has them any more.
  ContextTrieNode
  getContextNodeForProfile(const FunctionSamples *Samples) const;
  /// Returns the present context of \p Samples as `main:3 @ f`, or "" if no
  /// node has them.
  std::string getContextString(const FunctionSamples &Samples) const;

  /// Returns the samples of \p Context, or null.
  FunctionSamples *
  getContextSamplesFor(llvm::ArrayRef<NamedFrame> Context) const;
  /// The same for frames whose names were looked up before, which is faster.
  FunctionSamples *
  getContextSamplesFor(llvm::ArrayRef<SampleContextFrame> Context) const;
  /// The same for a context as text has it: `main:3 @ f:2.1 @ g`.
  FunctionSamples *getContextSamplesFor(llvm::StringRef Context) const;

  /// Returns the samples of \p CalleeName when called from \p CallStack, or
  /// null. An empty name means the hottest callee.
  FunctionSamples *
  getCalleeContextSamplesFor(llvm::ArrayRef<NamedFrame> CallStack,
                             llvm::StringRef CalleeName) const;
  /// Returns the samples of every callee of \p CallStack, the hottest first.
  std::vector<FunctionSamples *> getIndirectCalleeContextSamplesFor(
      llvm::ArrayRef<NamedFrame> CallStack) const;
  /// As getCalleeContextSamplesFor, but \p CallStack may have any callers above
  /// it. Returns the match with the most samples, the first by context string
  /// among equals.
  FunctionSamples *
  getHottestCalleeContextSamplesFor(llvm::ArrayRef<NamedFrame> CallStack,
                                    llvm::StringRef CalleeName);
  /// Returns the samples of every context that ends in \p Name, the base
  /// profile included, in no particular order.
  std::vector<FunctionSamples *> getAllContextSamplesFor(llvm::StringRef Name);

  /// Returns the base profile of \p Name, or null. If \p MergeContext is true,
  /// first promotes each of its contexts that has samples and is not inlined.
  FunctionSamples *getBaseSamplesFor(llvm::StringRef Name,
                                     bool MergeContext = true);
  /// The same for a name of the profile.
  FunctionSamples *getBaseSamplesFor(NameId Name, bool MergeContext = true);

  /// Keeps \p Samples out of their function's base profile. If they are merged
  /// with others when a caller is promoted, the result has the mark too.
  void markContextSamplesInlined(FunctionSamples *Samples) {
    Samples->State |= InlinedContext;
  }

  /// Moves \p Node and all below it to the top level, merging them with what is
  /// there, and returns the top-level node. \p Node ceases to count as inlined.
  /// Returns null for a null node, the root, and a node that was removed.
  ContextTrieNode promoteMergeContextSamplesTree(ContextTrieNode Node);
  /// Promotes \p CalleeName as called from \p CallStack, if there is such a
  /// context. An empty name means every callee there that is not inlined.
  void promoteMergeContextSamplesTree(llvm::ArrayRef<NamedFrame> CallStack,
                                      llvm::StringRef CalleeName);

  /// Returns a profile without contexts, in which each function has the sum of
  /// all of its own, inlined or not.
  SampleProfile createContextLessProfileMap() const;

  /// Prints the whole trie.
  void dump(llvm::raw_ostream &OS) const { getRootContext().dumpTree(OS); }
  /// The same on standard error, for use in a debugger.
  void dump() const { getRootContext().dumpTree(); }

private:
  NameId findName(llvm::StringRef Name) const;
  NodeId follow(NodeId From, llvm::ArrayRef<NamedFrame> Frames) const;
  FunctionSamples *samplesOf(NodeId Id) const;
  void addToIndex(NodeId Id);
  llvm::ArrayRef<NodeId> getNodesNamed(NameId Name);
  NodeId promote(llvm::ArrayRef<NodeId> Nodes);

  SampleProfile &Profile;
  SampleMerger Merger;
  // A node keeps its name wherever it moves, so only new nodes change this.
  std::vector<llvm::SmallVector<NodeId, 4>> NodesByName;
  size_t NumIndexed = 0;
  mutable std::vector<NameId> NamesByAddress;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_SAMPLECONTEXTTRACKER_H
