//===- ProfileTransforms.h - Reshapes a profile -----------------*- C++ -*-===//
//
// Each of these changes a profile in place, moving subtrees where it can
// instead of copying them, and drops its stored summary. Those that add samples
// together return what they could not add exactly.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILETRANSFORMS_H
#define QUOIN_SAMPLECONTEXT_PROFILETRANSFORMS_H

#include "quoin/SampleContext/SampleMerger.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace quoin::sampleprof {

/// Leaves one record for each function, without contexts. A context-sensitive
/// profile's contexts are added up. In any other, inlinees become records, and
/// calls in their callers.
std::vector<MergeProblem> flattenProfile(SampleProfile &Profile);

/// Makes each context an inlinee of its caller's context, in place of the call
/// there. A context whose caller has no samples is added to its function's
/// record. Does nothing to a profile without contexts.
std::vector<MergeProblem> nestProfile(SampleProfile &Profile);

/// What to do with cold contexts.
struct ColdContextOptions {
  /// A context with fewer total samples than this is cold.
  uint64_t Threshold = 0;
  /// If not 0, each cold context is added to the context of its last so many
  /// frames.
  size_t MergeDepth = 0;
  /// Whether to remove contexts that are cold, after any merging.
  bool Trim = false;
};

/// Merges and trims cold contexts. In a profile without contexts there is
/// nothing to merge, and cold functions are trimmed.
std::vector<MergeProblem>
trimAndMergeColdContexts(SampleProfile &Profile,
                         const ColdContextOptions &Options);

/// Removes the records whose name, or context without brackets, \p Keep
/// refuses. With several \p Threads it is called on them at once. Returns how
/// many were removed.
size_t filterRecords(SampleProfile &Profile,
                     llvm::function_ref<bool(llvm::StringRef)> Keep,
                     unsigned Threads = 1);

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILETRANSFORMS_H
