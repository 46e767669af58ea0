//===- ProfileMerge.h - Many profiles into one ------------------*- C++ -*-===//
//
// Each input is read, added to the result and freed, so memory follows the
// result and not the number of inputs. Counts are only added, so merging is
// associative: a tree of merges gives the counts that one large merge would.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILEMERGE_H
#define QUOIN_SAMPLECONTEXT_PROFILEMERGE_H

#include "quoin/SampleContext/SampleMerger.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <functional>

namespace quoin::sampleprof {

/// New names for some functions. Each name is replaced at most once.
class SymbolRemapping {
public:
  /// Reads lines of `OLD NEW`, among blank lines and `#` comments.
  static llvm::Expected<SymbolRemapping> parse(llvm::MemoryBufferRef Buffer);

  /// Gives \p Old the name \p New. Returns false if it has another already.
  bool add(llvm::StringRef Old, llvm::StringRef New);
  /// Tells \p Merger, which adds \p Source to \p Dest, of the new names.
  void apply(SampleMerger &Merger, NameTable &Dest,
             const NameTable &Source) const;

private:
  NameTable OldNames;
  std::vector<std::string> NewNames;
};

/// Adds \p Source, times \p Weight, to another profile \p Dest. Flags are
/// joined by "or". Fails, changing nothing, if both have records and just one
/// is context-sensitive or probe-based.
llvm::Expected<std::vector<MergeProblem>>
mergeProfile(SampleProfile &Dest, const SampleProfile &Source,
             uint64_t Weight = 1, const SymbolRemapping *Remapping = nullptr);

/// Returns \p Problem, met in \p Profile while adding \p File, as a message.
llvm::Error describeProblem(const SampleProfile &Profile, MergeProblem Problem,
                            llvm::StringRef File = "");

/// An input, and what its counts are multiplied by.
struct WeightedFile {
  std::string Path;
  uint64_t Weight = 1;
};

/// What to do about an input that cannot be read.
enum class FailureMode : uint8_t {
  FailIfAnyAreInvalid,
  FailIfAllAreInvalid, ///< Otherwise warn, and leave it out.
  WarnOnly
};

/// How to merge files.
struct MergeFilesOptions {
  FailureMode Mode = FailureMode::FailIfAnyAreInvalid;
  const SymbolRemapping *Remapping = nullptr;
  /// As in ReadOptions.
  bool AssumeFSDiscriminator = false;
  /// Called, in the order of the inputs and never twice at once, for each input
  /// that is left out and each MergeProblem. If unset, the first of those is an
  /// error instead.
  std::function<void(llvm::Error)> Warn;
  /// How many threads may work; 0 means one for each core. At most four inputs
  /// are in memory at once.
  unsigned Threads = 1;
};

/// Reads \p Inputs and adds them up in order.
llvm::Expected<SampleProfile> mergeFiles(llvm::ArrayRef<WeightedFile> Inputs,
                                         const MergeFilesOptions &Options = {});

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILEMERGE_H
