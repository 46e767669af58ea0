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

/// Loops overrun a count by up to a vector or an unrolled step. The excess also
/// keeps the arrays below from competing for the same sets of the cache.
constexpr size_t MaxTileTokens = MaxTileBytes / 2 + 80;

/// What is known about each token in a column of reals.
struct RealColumn {
  using Array = uint32_t[MaxTileTokens];
  /// Of the 32 bytes that end the token, bit N says that byte N is one of
  /// these.
  Array Digits, Points, Minuses, Pluses, Letters;
  /// The token's size, and its last four bytes with the last one highest.
  Array Lengths, Tails;
  /// Where among the 32 bytes the mantissa stops, how many digits it has, and
  /// how many follow its point, or 32 if it has none.
  Array Stops, NumDigits, AfterPoint;
  uint64_t Signs[MaxTileTokens];
  int32_t Exponents[MaxTileTokens];
};

/// Working space for a scanner. It needs no initialization.
struct TileScratch {
  /// One bit for each byte of the tile. One byte of each line is marked.
  uint64_t Blanks[MaxTileBytes / 64 + 1], Marks[MaxTileBytes / 64 + 1];
  /// The offset of the blank before each token, and of the one after it.
  int32_t Befores[MaxTileTokens], Ends[MaxTileTokens];
  /// These hold one column's tokens on their way to being numbers.
  uint64_t Words[2 * MaxTileTokens];
  uint32_t Groups[MaxTileTokens];
  RealColumn Reals;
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
