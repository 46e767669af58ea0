//===- TileScanner.h - Regular lines, read with vectors ---------*- C++ -*-===//
//
// Nearly every line of a real file has the same number of plain numbers. The
// scanner takes a few kilobytes of such lines at once, and declines a tile that
// has anything else, such as a comment or a fault, leaving it to the plain
// parser.
//
// Its one source file is compiled for each instruction set that pays. This
// header holds only plain data, so that no inline function is shared between
// those builds.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_TILESCANNER_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_TILESCANNER_H

#include <cstddef>
#include <cstdint>

namespace quoin::sparse {

/// The most bytes in a tile.
constexpr size_t MaxTileBytes = 8192;

/// What to scan, and where to put it.
struct TileRequest {
  /// Whole lines, with TextBlock::Padding readable bytes on both sides.
  const char *Text;
  size_t Size;

  /// Each line starts with this many coordinates, each in 1..`Limits[Dim]`.
  unsigned NumCoordinates;
  const uint64_t *Limits;
  /// Arrays of elements of `CoordinateSize` bytes, which get them less one.
  char *const *Coordinates;
  unsigned CoordinateSize;

  /// Each line ends with this many values: one integer, or up to two reals.
  unsigned NumValues;
  /// One of these is set.
  int64_t *Integers;
  double *Reals;
};

/// What a tile held.
struct TileCounts {
  size_t Entries, Lines;
};

/// Working space for a scanner. It needs no initialization.
struct TileScratch {
  /// Loops overrun a count by up to a vector or an unrolled step.
  static constexpr size_t MaxTokens = MaxTileBytes / 2 + 64;
  static constexpr size_t MaxMasks = MaxTileBytes / 64 + 1;

  /// One bit for each byte of the tile.
  uint64_t Blanks[MaxMasks], LineStarts[MaxMasks];
  /// The offset of the blank before each token, and of the one after it.
  int32_t Befores[MaxTokens], Ends[MaxTokens];
  /// These hold one column's tokens on their way to being numbers.
  uint64_t Words[MaxTokens];
  uint32_t Groups[8 * MaxTokens];
  int32_t Exponents[MaxTokens];
};

/// Reads a tile, or returns false having written only to the outputs.
using TileScanner = bool(const TileRequest &, TileScratch &, TileCounts &);

/// Runs on every processor.
TileScanner scanTilePortably;
/// Needs AVX2 and BMI2, and exists if QUOIN_HAS_AVX2_SCANNER is defined.
TileScanner scanTileWithAVX2;

/// \name What a scanner does with an unusual token. False declines the tile.
/// @{
bool parseUnusualToken(const char *Token, size_t Size, double &Value);
bool parseUnusualToken(const char *Token, size_t Size, int64_t &Value);
/// @}

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_TILESCANNER_H
