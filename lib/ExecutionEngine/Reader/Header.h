//===- Header.h - What a file says before its entries -----------*- C++ -*-===//
//
// Both formats reduce to this one description, which is all that the parser of
// entries knows about a file.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_HEADER_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_HEADER_H

#include "quoin/ExecutionEngine/SparseTensorFile.h"

namespace quoin::sparse {

class LineSource;

struct Header {
  FileKind Kind = FileKind::Coordinate;
  Field Values = Field::Real;
  Symmetry Mirror = Symmetry::General;
  std::vector<uint64_t> DimSizes;
  /// The number of entries that the file lists.
  uint64_t Count = 0;
  /// False for a plain FROSTT file, until all of it has been read.
  bool HasShape = true;

  /// The lines that give the field, the sizes and the count, or 0.
  uint64_t FieldLine = 0, SizeLine = 0, CountLine = 0;
  /// Where the entries start.
  uint64_t BodyOffset = 0, BodyLine = 1;

  unsigned getNumCoordinates() const {
    return Kind == FileKind::Array ? 0 : DimSizes.size();
  }
  unsigned getNumValues() const {
    if (Values == Field::Pattern)
      return 0;
    return Values == Field::Complex ? 2 : 1;
  }
  /// Returns the number of tokens on the line of an entry.
  unsigned getNumTokens() const { return getNumCoordinates() + getNumValues(); }
};

/// Reads the header, and leaves \p Source at the first entry.
llvm::Expected<Header> readHeader(LineSource &Source);

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_HEADER_H
