//===- Encoding.h - How a tensor is stored in levels ------------*- C++ -*-===//
//
// This is MLIR's `#sparse_tensor.encoding` as plain data. Storage is a tree
// with one level for each entry of the map. A level takes its coordinate from a
// dimension, or from a block of one, and its format says how a node's children
// are found.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_EXECUTIONENGINE_ENCODING_H
#define QUOIN_EXECUTIONENGINE_ENCODING_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace quoin::sparse {

/// The most slots that a run of adjacent dense levels may have. Every slot
/// costs memory, however few entries a tensor has.
constexpr uint64_t MaxDenseSlots = uint64_t(1) << 32;

/// How a level stores the children of each node above it.
enum class LevelFormat : uint8_t {
  /// Every coordinate, implicitly.
  Dense,
  /// As Dense, and only before all other formats.
  Batch,
  /// Those of node `P` are at `Positions[P]` up to `Positions[P + 1]`.
  Compressed,
  /// Those of node `P` are at `Positions[2 * P]` up to `Positions[2 * P + 1]`.
  LooseCompressed,
  /// Exactly one, at the node's own position.
  Singleton,
  /// Exactly `N` of the level's coordinates; only as the last level. A group
  /// with fewer entries is padded with zeros at its lowest free coordinates.
  NOutOfM,
};

/// Which part of a dimension's coordinate a level takes.
enum class BlockPart : uint8_t { Whole, FloorDiv, Mod };

/// One level of an encoding.
struct Level {
  /// The dimension that gives the coordinate.
  unsigned Dim = 0;
  /// How children are stored.
  LevelFormat Format = LevelFormat::Compressed;
  /// If false, each entry has a node of its own from this level down, so that
  /// duplicates are kept rather than added.
  bool Unique = true;
  /// If false, insertions at this level may come in any order.
  bool Ordered = true;
  /// Whether the coordinate is that of `Dim`, or that `floordiv` or `mod`
  /// Block.
  BlockPart Part = BlockPart::Whole;
  /// The size of a block.
  uint64_t Block = 1;
  /// The entries in each group of an NOutOfM level.
  unsigned N = 0;
  /// Whether a singleton level is assembled from an array of its own. Once
  /// stored, every level has one.
  bool IsSoA = false;

  /// Returns whether the level stores no array.
  bool isDense() const { return Format <= LevelFormat::Batch; }
  /// Returns whether the level stores positions.
  bool hasPositions() const {
    return Format == LevelFormat::Compressed ||
           Format == LevelFormat::LooseCompressed;
  }
};

/// The levels of a tensor and the widths of their arrays.
struct Encoding {
  /// Outermost first. Each dimension appears once whole, or once as FloorDiv
  /// and once as Mod of the same block size.
  std::vector<Level> Levels;
  /// The bits in a position: 8, 16, 32 or 64.
  unsigned PosWidth = 64;
  /// The bits in a coordinate: 8, 16, 32 or 64.
  unsigned CrdWidth = 64;

  /// \name Common encodings, with \p Width bits in positions and coordinates
  /// @{
  static Encoding getCSR(unsigned Width = 64);
  static Encoding getCSC(unsigned Width = 64);
  static Encoding getCSF(unsigned Rank, unsigned Width = 64);
  static Encoding getCOO(unsigned Rank, unsigned Width = 64);
  static Encoding getBSR(uint64_t Rows, uint64_t Columns, unsigned Width = 64);
  /// @}

  /// Returns the size of each level for a tensor of \p DimSizes. Fails if this
  /// encoding is malformed or cannot hold that shape.
  llvm::Expected<std::vector<uint64_t>>
  getLvlSizes(llvm::ArrayRef<uint64_t> DimSizes) const;
};

} // namespace quoin::sparse

#endif // QUOIN_EXECUTIONENGINE_ENCODING_H
