//===- LevelBuilder.h - Sorted entries into levels --------------*- C++ -*-===//
//
// The builder carries a tile of entries down the levels together. At each level
// it knows every entry's position in the level above, and one loop without
// branches turns those into positions in this level. After the last level they
// say where each value goes.
//
// Loading a file and inserting from generated code both end here, so each
// format is implemented once.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_STORAGE_LEVELBUILDER_H
#define QUOIN_LIB_EXECUTIONENGINE_STORAGE_LEVELBUILDER_H

#include "ExecutionEngine/Core/Dispatch.h"
#include "quoin/ExecutionEngine/SparseTensorStorage.h"

namespace quoin::sparse {

/// Returns \p Entries with a dimension for each level of \p Format, which has
/// passed getLvlSizes with the result \p LvlSizes.
llvm::Expected<COO> mapToLevels(COO Entries, const Encoding &Format,
                                llvm::ArrayRef<uint64_t> LvlSizes);

/// Fills the arrays of one tensor, which is passed to each call because it may
/// move between them.
class LevelBuilder {
public:
  /// Empties the arrays, and makes room for \p Expected entries.
  LevelBuilder(SparseTensorStorage &Tensor, uint64_t Expected);

  /// Adds the nodes of 1 to TileSize entries from \p Begin on, which are in
  /// level coordinates.
  llvm::Error add(SparseTensorStorage &Tensor, const COO &Entries, size_t Begin,
                  size_t Count);

  /// Stores each value of the entries that `add` was last given.
  llvm::Error addValues(SparseTensorStorage &Tensor, const COO &Entries,
                        size_t Begin, size_t Count);

  /// Accounts for the nodes after the last entry.
  llvm::Error finish(SparseTensorStorage &Tensor);

  /// Returns whether no entry has been added.
  bool empty() const { return NumEntries == 0; }

  /// Makes a later entry replace an earlier one; only for all-dense tensors.
  void setAssigning() { IsAssigning = true; }

  /// Promises that the entries ascend strictly, which saves comparing them.
  void setDistinct() { AreDistinct = true; }

private:
  struct LevelState {
    /// The nodes in this level so far, and the parent and coordinate of the
    /// last.
    uint64_t NumNodes = 0, Parent = 0, Coordinate = 0;
    /// Whether every entry gets a node of its own.
    bool KeepsDuplicates = false;
  };

  llvm::Error findNodes(LevelState &State, unsigned Lvl, bool IsOrdered,
                        size_t Count);
  llvm::Error addCompressed(SparseTensorStorage &Tensor, unsigned Lvl,
                            const char *Column, unsigned Size, size_t Count);
  llvm::Error addSingleton(SparseTensorStorage &Tensor, unsigned Lvl,
                           const char *Column, unsigned Size, size_t Count);
  llvm::Error padGroups(SparseTensorStorage &Tensor, uint64_t NumGroups);

  std::vector<LevelState> States;
  uint64_t NumEntries = 0;
  /// One more than the position of the last value.
  uint64_t NumValues = 0;
  bool IsAssigning = false, AreDistinct = false;

  /// For each entry of the tile: its position so far, and its coordinate here.
  uint64_t Positions[TileSize], Coordinates[TileSize];
  uint64_t Parents[TileSize];
};

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_STORAGE_LEVELBUILDER_H
