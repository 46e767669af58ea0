//===- SpyPlot.h - A picture of a tensor's structure ------------*- C++ -*-===//
//
// Entries are counted into a grid of bounded size, so neither the memory nor
// the picture grows with the tensor. A cell's shade is the logarithm of its
// count, which keeps a lone entry visible beside a full block.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_EXECUTIONENGINE_SPYPLOT_H
#define QUOIN_EXECUTIONENGINE_SPYPLOT_H

#include "quoin/ExecutionEngine/COO.h"

namespace quoin::sparse {

/// Counts entries by two of their coordinates, and draws the counts.
class SpyPlot {
public:
  /// Plots dimension \p Down against \p Across of a tensor of \p DimSizes. A
  /// dimension that the tensor lacks has size 1, so a vector is one column.
  explicit SpyPlot(llvm::ArrayRef<uint64_t> DimSizes, unsigned Down = 0,
                   unsigned Across = 1);

  /// Counts the entries of \p Batch, which has the sizes given at construction.
  void add(const COO &Batch);

  /// Writes a standalone SVG document with \p Title as its heading.
  void print(llvm::raw_ostream &OS, llvm::StringRef Title) const;

private:
  struct Axis {
    unsigned Dim;
    uint64_t Size;
    /// The coordinates in one cell.
    uint64_t Step;
    unsigned Cells;
    /// The length in pixels.
    unsigned Extent;
  };
  Axis makeAxis(unsigned Dim, unsigned Other) const;
  void printCells(llvm::raw_ostream &OS, uint64_t Fullest) const;
  std::string describe() const;

  std::vector<uint64_t> DimSizes;
  Axis Rows, Columns;
  std::vector<uint64_t> Counts;
  uint64_t NumEntries = 0;
};

} // namespace quoin::sparse

#endif // QUOIN_EXECUTIONENGINE_SPYPLOT_H
