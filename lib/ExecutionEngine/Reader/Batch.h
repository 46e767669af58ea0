//===- Batch.h - From listed entries to wanted ones -------------*- C++ -*-===//
//
// These are the passes between a parsed block, whose values are I64, F64 or
// C64, and the batch that a caller gets. They run while the block is still in
// the cache.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_BATCH_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_BATCH_H

#include "quoin/ExecutionEngine/SparseTensorFile.h"

namespace quoin::sparse {

/// Returns whether \p Value is the one whole number that no integer type holds.
inline bool isNegativeZero(double Value) {
  return llvm::bit_cast<uint64_t>(Value) == uint64_t(1) << 63;
}

/// A parsed value that the wanted type cannot hold.
struct Misfit {
  uint64_t Index;
  /// 1 for an imaginary part.
  unsigned Part;
  /// Whether the value itself fits.
  bool OnlyNegated;
};

/// Returns the first value that does not fit \p Wanted, as it is or, if
/// \p Negated, with either sign.
std::optional<Misfit> findMisfit(const COO &Parsed, ValueType Wanted,
                                 bool Negated);

/// Returns the index of the first entry of a matrix's diagonal that is not
/// zero.
std::optional<uint64_t> findNonzeroOnDiagonal(const COO &Parsed);

/// Makes \p Out the entries of \p Parsed, each followed by its mirror image.
llvm::Error expandSymmetry(const COO &Parsed, Symmetry Mirror, COO &Out);

/// Makes \p Out the entries of \p Parsed with values of its own type.
llvm::Error convertValues(const COO &Parsed, COO &Out);

/// Keeps only every \p Step th entry, starting with \p First.
void keepEvery(COO &Entries, uint64_t First, uint64_t Step);

/// Gives the values of a Matrix Market array their coordinates, in file order.
class ArrayCursor {
public:
  explicit ArrayCursor(Symmetry Mirror) : Mirror(Mirror), Row(getFirstRow(0)) {}
  void place(COO &Parsed);

private:
  uint64_t getFirstRow(uint64_t InColumn) const {
    if (Mirror == Symmetry::General)
      return 0;
    return InColumn + (Mirror == Symmetry::SkewSymmetric);
  }

  Symmetry Mirror;
  uint64_t Row, Column = 0;
};

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_BATCH_H
