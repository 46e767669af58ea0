//===- SampleProfile.h - A whole profile ------------------------*- C++ -*-===//
//
// A profile is its names, its trie and a few facts about how it was made.
// Upstream keeps those facts in global variables, so that one process can hold
// only one kind of profile; here each profile has its own.
//
// A *record* is what a file lists at the top level: a function, or a context in
// a context-sensitive profile. It is a node that has samples and is no inlinee.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_SAMPLEPROFILE_H
#define QUOIN_SAMPLECONTEXT_SAMPLEPROFILE_H

#include "quoin/SampleContext/ContextTrie.h"
#include "quoin/SampleContext/ProfileSummary.h"

namespace quoin::sampleprof {

/// What kind of profile this is.
struct ProfileFlags {
  /// Records are calling contexts, and not plain functions.
  bool ContextSensitive = false;
  /// Locations are pseudo-probes, and functions have checksums.
  bool ProbeBased = false;
  /// The attributes hold a pre-inliner's decisions.
  bool PreInlined = false;
  /// Discriminators are flow-sensitive.
  bool FSDiscriminator = false;
  /// A function that is absent is unknown, and not cold.
  bool Partial = false;
  /// Some name that is known only by its MD5 contains `.__uniq.`.
  bool HiddenUniqSuffix = false;
};

/// One frame of a context: a function, and where in it the next is called.
struct SampleContextFrame {
  NameId Func;
  LineLocation Location;
};

/// Owns all its data, so it outlives the file that it was read from. Const
/// members may be called from several threads at once.
class SampleProfile {
public:
  /// Makes an empty profile, whose trie uses \p Hash if one is given.
  explicit SampleProfile(ContextTrie::HashFunction Hash = nullptr)
      : Trie(Hash) {}

  NameTable Names;
  ContextTrie Trie;
  ProfileFlags Flags;
  /// Every function of the profiled binary, sampled or not.
  NameTable SymbolList;
  /// The summary that a binary file came with. Writers compute their own.
  std::optional<ProfileSummary> StoredSummary;

  /// Returns the records, each caller's context before its callees'.
  /// ProfileOrder gives them in the order of a file.
  std::vector<NodeId> collectRecords() const;

  /// Returns the samples of the function \p Name, or of the context with just
  /// that frame, or null.
  const FunctionSamples *getSamplesFor(llvm::StringRef Name) const;
  /// Returns the node at the end of \p Frames, or None. The last frame's
  /// location is ignored.
  NodeId findContext(llvm::ArrayRef<SampleContextFrame> Frames) const;
  /// The same for a context as text has it, `main:3 @ f:2.1 @ g`, with or
  /// without brackets. Returns None if it is malformed.
  NodeId findContext(llvm::StringRef Context) const;

  /// Returns the frames from the root down to \p Id, the last with location 0.
  std::vector<SampleContextFrame> getContextFrames(NodeId Id) const;
  /// Returns those frames as `main:3 @ f`, which for a function is its name.
  std::string getContextString(NodeId Id) const;

  /// Returns how often \p Id, which has samples, was entered: a context's head
  /// samples if it has any, or else the count at its first location.
  uint64_t getHeadSamplesEstimate(NodeId Id) const;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_SAMPLEPROFILE_H
