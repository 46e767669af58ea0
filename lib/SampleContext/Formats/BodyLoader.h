//===- BodyLoader.h - A file's body, put in the trie ------------*- C++ -*-===//
//
// A well-made file gives each function once, with its lines in order, and such
// a body is stored with one copy. Any other goes entry by entry through the
// merger, which adds up repeats and tells which entry overflowed.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_BODYLOADER_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_BODYLOADER_H

#include "SampleContext/Model/SampleKeys.h"
#include "quoin/SampleContext/SampleMerger.h"
#include "llvm/ADT/Twine.h"

namespace quoin::sampleprof {

/// What both readers say when repeats within one file add up past 2^64-1.
constexpr llvm::StringLiteral OverflowMessage =
    "counts for the same place add up to more than 2^64-1";

/// What they say of a function that has the checksums \p Old and \p New.
inline std::string describeTwoChecksums(uint64_t Old, uint64_t New) {
  return ("expected one checksum for a function, found " + llvm::Twine(New) +
          " after " + llvm::Twine(Old))
      .str();
}

/// Loads bodies into one profile. They are complete once this is destroyed.
class BodyLoader {
public:
  explicit BodyLoader(SampleProfile &Profile)
      : Trie(Profile.Trie), Merger(Profile) {}

  /// Adds \p Body, which is in the file's order, to \p Into. Returns null, or
  /// the entry of \p Body at which a count overflowed.
  const void *add(FunctionSamples &Into, const SampleBody &Body) {
    SampleBody Sorted = Body;
    if (Into.getBody().size() == 0 && isStrictlySorted(Body.Lines) &&
        sort(Sorted.CallTargets, CallTargets) &&
        sort(Sorted.VTables, VTables)) {
      Trie.setBody(Into, Sorted);
      return nullptr;
    }
    for (const LineSample &Line : Body.Lines)
      if (!Merger.addLine(Into, Line))
        return &Line;
    for (const TargetSample &Target : Body.CallTargets)
      if (!Merger.addCallTarget(Into, Target))
        return &Target;
    for (const TargetSample &VTable : Body.VTables)
      if (!Merger.addVTable(Into, VTable))
        return &VTable;
    return nullptr;
  }

private:
  /// Points \p Targets at a sorted copy if need be. Returns false on a repeat.
  static bool sort(llvm::ArrayRef<TargetSample> &Targets,
                   std::vector<TargetSample> &Copy) {
    if (isStrictlySorted(Targets))
      return true;
    Copy.assign(Targets.begin(), Targets.end());
    Targets = Copy;
    return sortTargets(Copy);
  }

  ContextTrie &Trie;
  SampleMerger Merger;
  std::vector<TargetSample> CallTargets;
  std::vector<TargetSample> VTables;
};

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_BODYLOADER_H
