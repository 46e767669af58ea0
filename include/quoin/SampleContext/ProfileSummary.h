//===- ProfileSummary.h - What counts as hot --------------------*- C++ -*-===//
//
// A compiler calls a count hot or cold by its place among all the counts of a
// profile. The summary records, for a few shares of the total, the smallest
// count that is needed to reach that share. Binary files store it.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILESUMMARY_H
#define QUOIN_SAMPLECONTEXT_PROFILESUMMARY_H

#include "quoin/SampleContext/FunctionSamples.h"
#include <vector>

namespace quoin::sampleprof {

class SampleProfile;

/// The \c NumCounts largest counts, of which \c MinCount is the smallest, make
/// up \c Cutoff millionths of the total.
struct ProfileSummaryEntry {
  uint32_t Cutoff;
  uint64_t MinCount;
  uint64_t NumCounts;
};

/// Statistics over the line counts of a profile. Sums saturate.
struct ProfileSummary {
  /// The cutoff that stands for the whole total.
  static constexpr uint32_t Scale = 1000000;
  /// The cutoffs at which LLVM draws the line for hot and for cold.
  static constexpr uint32_t HotCutoff = 990000;
  static constexpr uint32_t ColdCutoff = 999999;

  uint64_t TotalCount = 0;
  uint64_t MaxCount = 0;
  /// The most head samples of any function.
  uint64_t MaxFunctionCount = 0;
  uint64_t NumCounts = 0;
  uint64_t NumFunctions = 0;
  /// In order of cutoff.
  std::vector<ProfileSummaryEntry> DetailedSummary;

  /// Returns the first entry whose cutoff is \p Cutoff or more, or null.
  const ProfileSummaryEntry *getEntryForPercentile(uint32_t Cutoff) const;
};

/// Summarizes \p Profile at LLVM's sixteen cutoffs. As in LLVM, the contexts of
/// one function are added up first.
ProfileSummary computeSummary(const SampleProfile &Profile);
/// The same, as if \p Records were all that \p Profile held.
ProfileSummary computeSummary(const SampleProfile &Profile,
                              llvm::ArrayRef<NodeId> Records);

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILESUMMARY_H
