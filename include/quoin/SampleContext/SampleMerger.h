//===- SampleMerger.h - Adds counts to counts -------------------*- C++ -*-===//
//
// Everything that joins samples goes through here: merging files, promoting a
// context, flattening. Bodies of like size are merged in one pass. A few
// entries bound for a long body would make that pass quadratic overall, so
// those that are new wait in a side table and go in together at the end.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_SAMPLEMERGER_H
#define QUOIN_SAMPLECONTEXT_SAMPLEMERGER_H

#include "quoin/SampleContext/SampleProfile.h"

namespace quoin::sampleprof {

/// Something that a merge could not do exactly.
struct MergeProblem {
  enum ProblemKind : uint8_t {
    CounterOverflow, ///< A count stopped at 2^64-1.
    HashMismatch     ///< Samples with another checksum were left out.
  };
  ProblemKind Kind;
  /// The node that was merged into.
  NodeId Node;
};

/// How one node's samples are added to another's.
struct MergeOptions {
  /// Multiplies every count that is added.
  uint64_t Weight = 1;
  /// Whether to leave out a function whose checksum differs from the one there.
  bool CheckHashes = true;
  /// Whether to join attributes by "or". Otherwise the first ones stay.
  bool JoinAttributes = false;
};

/// A batch of additions to one profile. Totals, attributes and the trie change
/// at once; bodies are complete after `finish`, which the destructor calls.
class SampleMerger {
public:
  /// Adds nodes of \p Profile to other nodes of it.
  explicit SampleMerger(SampleProfile &Profile);
  /// Adds nodes of \p Source to nodes of \p Dest.
  SampleMerger(SampleProfile &Dest, const SampleProfile &Source);
  ~SampleMerger();

  /// Adds the samples of \p From, which has some, and of its inlinees to
  /// \p Into. \p From is unchanged, and contexts below it play no part. Neither
  /// node may be an inlinee, at any depth, of the other.
  void merge(NodeId Into, NodeId From, const MergeOptions &Options = {});

  /// Adds \p Body, which is sorted and has the destination's name ids, to
  /// \p Into. Returns false if a count saturated.
  bool addBody(FunctionSamples &Into, const SampleBody &Body,
               uint64_t Weight = 1);
  /// Each adds one count, and returns false if it saturated. A call target's
  /// location needs a line as well.
  bool addLine(FunctionSamples &Into, const LineSample &Line);
  bool addCallTarget(FunctionSamples &Into, const TargetSample &Target);
  bool addVTable(FunctionSamples &Into, const TargetSample &VTable);

  /// Returns the destination's id for a name of the source.
  NameId translate(NameId Name);
  /// Returns what \p Key of the source would be below \p Parent of the
  /// destination.
  NodeKey translate(const NodeKey &Key, NodeId Parent) {
    return {Parent, Key.CallSite, translate(Key.Name), Key.Kind};
  }
  /// Makes \p Name of the source stand for \p NewName of the destination.
  void rename(NameId Name, NameId NewName);

  /// Completes all bodies, and returns what `merge` has met since last asked.
  std::vector<MergeProblem> finish();

private:
  struct State;
  std::unique_ptr<State> Impl;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_SAMPLEMERGER_H
