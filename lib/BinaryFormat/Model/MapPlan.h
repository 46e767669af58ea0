//===- MapPlan.h - Entries found ahead of a merge ---------------*- C++ -*-===//
//
// Searching a large map for keys in no order misses the cache at each step.
// Sorted, they take one sweep, so a merge finds or adds all of its entries
// first. A callback must not see those early: whatever looks at the map
// withdraws the plan, and the merge goes on one search at a time.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MODEL_MAPPLAN_H
#define QUOIN_LIB_BINARYFORMAT_MODEL_MAPPLAN_H

#include "BinaryFormat/Model/NodeAccess.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/PointerIntPair.h"
#include <vector>

namespace quoin::msgpack::detail {

class MapPlan {
public:
  /// Finds or adds an entry of \p Target for each key. \p KeysAndTurns has the
  /// keys in sorted order, each followed by its place in the input.
  void make(Storage &Arena, MapData &Target,
            llvm::ArrayRef<DocNode> KeysAndTurns);

  bool empty() const { return Pending.empty(); }
  bool isFor(const MapData &Other) const { return Map == &Other && !empty(); }

  /// Returns the entry for the next key of the input.
  MapEntry *take() {
    MapEntry *Entry = Pending.back().getPointer();
    Pending.pop_back();
    // The entries are scattered, and each is about to be read.
    if (Pending.size() >= PrefetchDistance)
      __builtin_prefetch(
          Pending[Pending.size() - PrefetchDistance].getPointer());
    return Entry;
  }

  /// Erases the entries that were added and not yet taken, and ends the plan.
  void withdraw(Storage &Arena);

private:
  static constexpr size_t PrefetchDistance = 16;

  MapData *Map = nullptr;
  /// Each entry still to come, the next one last, and whether it was added.
  std::vector<llvm::PointerIntPair<MapEntry *, 1, bool>> Pending;
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MODEL_MAPPLAN_H
