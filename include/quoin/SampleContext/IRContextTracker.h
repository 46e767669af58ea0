//===- IRContextTracker.h - Context queries on LLVM IR ----------*- C++ -*-===//
//
// An instruction's debug location names its function and every call through
// which it was inlined, and so is a context. Reading one takes LLVM Core, which
// is why this header has a library of its own, Quoin::SampleContextIR.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_IRCONTEXTTRACKER_H
#define QUOIN_SAMPLECONTEXT_IRCONTEXTTRACKER_H

#include "quoin/SampleContext/SampleContextTracker.h"

namespace llvm {
class CallBase;
class DILocation;
class Function;
class Instruction;
} // namespace llvm

namespace quoin::sampleprof {

/// A SampleContextTracker that also takes upstream's arguments. A null location
/// and an instruction without one match no context.
class IRContextTracker : public SampleContextTracker {
public:
  explicit IRContextTracker(SampleProfile &Profile);

  using SampleContextTracker::getAllContextSamplesFor;
  using SampleContextTracker::getBaseSamplesFor;
  using SampleContextTracker::getCalleeContextSamplesFor;
  using SampleContextTracker::getContextSamplesFor;
  using SampleContextTracker::getHottestCalleeContextSamplesFor;
  using SampleContextTracker::getIndirectCalleeContextSamplesFor;
  using SampleContextTracker::promoteMergeContextSamplesTree;

  /// Returns the samples for the code at \p Location, or null. If that code was
  /// inlined, marks them so.
  FunctionSamples *getContextSamplesFor(const llvm::DILocation *Location);
  /// Returns the samples of \p CalleeName when called by \p Call, or null. An
  /// empty name means the hottest callee.
  FunctionSamples *getCalleeContextSamplesFor(const llvm::CallBase &Call,
                                              llvm::StringRef CalleeName) const;
  /// Returns the samples of every callee at \p Location, the hottest first.
  std::vector<FunctionSamples *>
  getIndirectCalleeContextSamplesFor(const llvm::DILocation *Location) const;
  /// Returns the hottest context that \p Call leads to, from any caller of its
  /// function and, if it is indirect, to any callee; or null.
  FunctionSamples *
  getHottestCalleeContextSamplesFor(const llvm::CallBase &Call);
  /// Returns the samples of every context that ends in \p F.
  std::vector<FunctionSamples *>
  getAllContextSamplesFor(const llvm::Function &F);
  /// Returns the base profile of \p F, or null.
  FunctionSamples *getBaseSamplesFor(const llvm::Function &F,
                                     bool MergeContext = true);
  /// Promotes \p CalleeName as called by \p Call. An empty name means every
  /// callee that is not inlined.
  void promoteMergeContextSamplesTree(const llvm::Instruction &Call,
                                      llvm::StringRef CalleeName);

  /// Returns the frames of \p Location, outermost first, with probe ids or line
  /// offsets as the profile has them.
  llvm::SmallVector<NamedFrame, 8>
  getCallStack(const llvm::DILocation *Location) const;

  /// Returns what the profile calls \p Name: itself if the profile has it, or
  /// else the name without `.llvm.N` and `.part.N`, and without `.__uniq.N` if
  /// no name in the profile has that.
  llvm::StringRef getCanonicalFnName(llvm::StringRef Name) const;
  /// The same, but by the "sample-profile-suffix-elision-policy" of \p F, whose
  /// default drops everything from the first dot.
  llvm::StringRef getCanonicalFnName(const llvm::Function &F) const;

private:
  bool HasUniqSuffix;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_IRCONTEXTTRACKER_H
