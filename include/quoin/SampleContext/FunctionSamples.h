//===- FunctionSamples.h - One function's counts ----------------*- C++ -*-===//
//
// Upstream keeps a map of lines, a hash table for each line and a map of maps
// of inlinees. Here a body is three sorted arrays in one block, so that reading
// it is a scan and merging two is one pass. Inlinees are not part of it: they
// are children in the ContextTrie.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_FUNCTIONSAMPLES_H
#define QUOIN_SAMPLECONTEXT_FUNCTIONSAMPLES_H

#include "quoin/SampleContext/NameTable.h"
#include "llvm/ADT/ArrayRef.h"

namespace quoin::sampleprof {

/// A node of the ContextTrie that issued it. It names the same node for as long
/// as the trie lives, wherever the node is moved.
enum class NodeId : uint32_t { Root = 0, None = UINT32_MAX };

/// The largest line offset that a profile file may hold.
constexpr uint32_t MaxLineOffset = 65535;

/// A place in a function: lines below its header (or a probe's id), and which
/// of that line's blocks.
struct LineLocation {
  uint32_t LineOffset = 0;
  uint32_t Discriminator = 0;

  constexpr LineLocation() = default;
  constexpr LineLocation(uint32_t LineOffset, uint32_t Discriminator)
      : LineOffset(LineOffset), Discriminator(Discriminator) {}

  /// All 64 bits, in an integer that sorts as locations do.
  uint64_t getKey() const { return uint64_t(LineOffset) << 32 | Discriminator; }
  bool operator==(const LineLocation &O) const {
    return getKey() == O.getKey();
  }
  bool operator!=(const LineLocation &O) const {
    return getKey() != O.getKey();
  }
  bool operator<(const LineLocation &O) const { return getKey() < O.getKey(); }
};

/// Prints `3`, or `3.1` if there is a discriminator.
llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, LineLocation Location);

/// How often a location was sampled.
struct LineSample {
  LineLocation Location;
  uint64_t Count;
};

/// How often a location called a function, or dispatched through a vtable.
struct TargetSample {
  LineLocation Location;
  NameId Name;
  uint64_t Count;
};

/// Sorts \p Targets by location and then by name id. Returns false if two have
/// both the same.
bool sortTargets(llvm::MutableArrayRef<TargetSample> Targets);

/// A view of a function's own counts. In a FunctionSamples each array is sorted
/// by location and then by name id, holds no key twice, and every call target's
/// location has a line.
struct SampleBody {
  llvm::ArrayRef<LineSample> Lines;
  llvm::ArrayRef<TargetSample> CallTargets;
  llvm::ArrayRef<TargetSample> VTables;

  size_t size() const {
    return Lines.size() + CallTargets.size() + VTables.size();
  }
};

/// The bits of FunctionSamples::Attributes, which files store.
enum ContextAttributeMask : uint32_t {
  ContextNone = 0,
  ContextWasInlined = 1,      ///< Inlined in the build that was profiled.
  ContextShouldBeInlined = 2, ///< Chosen by the pre-inliner.
  ContextDuplicatedIntoBase =
      4 ///< Also counted in the function's base profile.
};

/// The bits of FunctionSamples::State, which files do not store.
enum ContextStateMask : uint8_t {
  UnknownContext = 0,
  RawContext = 1,       ///< As the profile has it.
  SyntheticContext = 2, ///< Made by promoting or merging contexts.
  InlinedContext = 4,   ///< Inlined into its caller by this compilation.
  MergedContext = 8     ///< Its counts now belong to another context.
};

/// The counts of one function in one context. A ContextTrie creates and owns
/// these, and their addresses never change. A view of the body lasts until the
/// body is next changed.
class FunctionSamples {
public:
  FunctionSamples(const FunctionSamples &) = delete;
  FunctionSamples &operator=(const FunctionSamples &) = delete;

  /// Samples in the function, those of its inlinees included.
  uint64_t TotalSamples = 0;
  /// Samples at its entry. Files store none for an inlinee.
  uint64_t HeadSamples = 0;
  /// The checksum of its control-flow graph, or 0 if there is none.
  uint64_t FunctionHash = 0;
  /// Bits of ContextAttributeMask.
  uint32_t Attributes = ContextNone;
  /// Bits of ContextStateMask.
  uint8_t State = RawContext;

  /// Returns the node that holds these samples, or None if none does.
  NodeId getNode() const { return Node; }

  llvm::ArrayRef<LineSample> getLines() const { return {Lines, NumLines}; }
  llvm::ArrayRef<TargetSample> getCallTargets() const {
    return {targets(), NumCallTargets};
  }
  llvm::ArrayRef<TargetSample> getVTables() const {
    return {targets() + NumCallTargets, NumVTables};
  }
  SampleBody getBody() const {
    return {getLines(), getCallTargets(), getVTables()};
  }

  /// Returns the count at \p Location, if it was sampled.
  std::optional<uint64_t> findSamplesAt(LineLocation Location) const;
  /// Returns the functions called at \p Location, in order of name id.
  llvm::ArrayRef<TargetSample> findCallTargetsAt(LineLocation Location) const;
  /// Returns the vtables seen at \p Location, in order of name id.
  llvm::ArrayRef<TargetSample> findVTablesAt(LineLocation Location) const;

private:
  friend class ContextTrie;
  friend class SampleMerger;
  FunctionSamples() = default;

  TargetSample *targets() const {
    return reinterpret_cast<TargetSample *>(Lines + NumLines);
  }

  // The body's block has 2^CapacityLog2 bytes, or fits exactly if that is 0.
  uint8_t CapacityLog2 = 0;
  // Whether a SampleMerger holds entries that are not in the body yet.
  bool IsIncomplete = false;
  LineSample *Lines = nullptr;
  uint32_t NumLines = 0;
  uint32_t NumCallTargets = 0;
  uint32_t NumVTables = 0;
  NodeId Node = NodeId::None;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_FUNCTIONSAMPLES_H
