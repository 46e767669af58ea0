//===- BlockStats.h - A function's counts, summed up ------------*- C++ -*-===//
//
// LLVM judges a function by its blocks, which are its sampled lines and those
// of its inlinees, and not by the total that the profile states. The list of
// hot functions and the overlap of two profiles both do the same.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_REPORTS_BLOCKSTATS_H
#define QUOIN_LIB_SAMPLECONTEXT_REPORTS_BLOCKSTATS_H

#include "SampleContext/Model/SampleKeys.h"
#include "quoin/SampleContext/SampleProfile.h"

namespace quoin::sampleprof {

/// Returns \p Part as a fraction of \p Whole, or 0 if that is 0.
inline double share(uint64_t Part, uint64_t Whole) {
  return Whole ? double(Part) / double(Whole) : 0;
}

/// What the blocks of a function add up to.
struct BlockStats {
  uint64_t Sum = 0;
  uint64_t Max = 0;
  uint64_t NumHot = 0;
};

/// Sums up \p Top and its inlinees. Counts from \p HotCount up are hot.
inline BlockStats computeBlockStats(const ContextTrie &Trie, NodeId Top,
                                    uint64_t HotCount) {
  BlockStats Stats;
  llvm::SmallVector<NodeId, 32> Waiting = {Top};
  while (!Waiting.empty()) {
    NodeId Id = Waiting.pop_back_val();
    for (const LineSample &Line : Trie.getSamples(Id)->getLines()) {
      addCount(Stats.Sum, Line.Count);
      Stats.Max = std::max(Stats.Max, Line.Count);
      Stats.NumHot += Line.Count >= HotCount;
    }
    for (NodeId Child : Trie.children(Id))
      if (Trie.isInlinee(Child))
        Waiting.push_back(Child);
  }
  return Stats;
}

/// Returns the smallest count that is hot in \p Profile.
inline uint64_t getHotCount(const SampleProfile &Profile) {
  ProfileSummary Summary =
      Profile.StoredSummary ? *Profile.StoredSummary : computeSummary(Profile);
  const ProfileSummaryEntry *Entry =
      Summary.getEntryForPercentile(ProfileSummary::HotCutoff);
  return Entry ? Entry->MinCount : 0;
}

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_REPORTS_BLOCKSTATS_H
