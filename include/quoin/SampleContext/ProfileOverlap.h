//===- ProfileOverlap.h - How alike two profiles are ------------*- C++ -*-===//
//
// The measures are llvm-profdata's. A *block* is a sampled line of a function
// or of its inlinees. *Overlap* compares raw counts, so it falls when one run
// is merely longer. *Similarity* compares each block's share of its function
// and each function's share of its profile, so it does not.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILEOVERLAP_H
#define QUOIN_SAMPLECONTEXT_PROFILEOVERLAP_H

#include "quoin/SampleContext/SampleProfile.h"
#include "llvm/Support/Error.h"

namespace quoin::sampleprof {

/// How many things of some kind each profile has, and how many both have.
struct SetOverlap {
  uint64_t Base = 0;
  uint64_t Test = 0;
  uint64_t Common = 0;
};

/// Sums over the blocks of a function or of a profile. They saturate.
struct SampleOverlap {
  uint64_t Base = 0;       ///< All samples in the base profile.
  uint64_t Test = 0;       ///< All samples in the test profile.
  uint64_t BaseUnique = 0; ///< Samples in blocks that only the base has.
  uint64_t TestUnique = 0; ///< Samples in blocks that only the test has.
  uint64_t Common = 0;     ///< The smaller of each block's two counts.
  uint64_t Union = 0;      ///< The larger of each block's two counts.
  /// From 0, for nothing in common, to 1, for counts in the same proportions.
  double Similarity = 0;
};

/// A record of the test profile, compared with the same one of the base.
struct FunctionOverlap {
  /// None if the base has no such record.
  NodeId BaseRecord;
  NodeId TestRecord;
  /// The largest count among its blocks in the test profile.
  uint64_t MaxTestCount;
  SampleOverlap Samples;
};

/// The comparison of two whole profiles.
struct ProfileOverlap {
  SampleOverlap Samples;
  SetOverlap Functions;
  /// A block is hot by its own profile's summary, and a function if any of its
  /// blocks is.
  SetOverlap HotFunctions;
  SetOverlap HotBlocks;
  /// One for each record of the test profile, in no particular order.
  std::vector<FunctionOverlap> Details;
};

/// Compares \p Test with \p Base. A name matches its MD5. Fails if only one of
/// them has contexts, or only one has probes.
llvm::Expected<ProfileOverlap> computeOverlap(const SampleProfile &Base,
                                              const SampleProfile &Test);

/// What a report on an overlap says. It lists each function that meets any of
/// the three conditions.
struct OverlapReportOptions {
  /// What to call the two profiles.
  llvm::StringRef BaseName = "base";
  llvm::StringRef TestName = "test";
  /// Both have it, and its name or context contains this, unless this is empty.
  llvm::StringRef Function;
  /// Both have it, and its similarity is below this.
  double SimilarityCutoff = 0;
  /// One of its counts in the test profile is at least this.
  uint64_t ValueCutoff = UINT64_MAX;
};

/// Prints \p Overlap, which is that of \p Base and \p Test, as llvm-profdata
/// does. Functions of equal weight are in order of name.
void printOverlap(llvm::raw_ostream &OS, const ProfileOverlap &Overlap,
                  const SampleProfile &Base, const SampleProfile &Test,
                  const OverlapReportOptions &Options = {});

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILEOVERLAP_H
