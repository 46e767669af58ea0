//===- Deflate.h - One gzip member, made in pieces --------------*- C++ -*-===//
//
// Pieces are compressed apart, so threads can share the work, and then joined.
// zlib does it on every host: ISA-L's bytes depend on the processor.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_GZIP_DEFLATE_H
#define QUOIN_LIB_EXECUTIONENGINE_GZIP_DEFLATE_H

#include "quoin/Support/LargeArray.h"

namespace quoin::sparse {

/// Some text, compressed so that it can stand anywhere in a member.
struct GzipPiece {
  /// Replaces the contents with \p Text, which is less than 2 GB.
  llvm::Error compress(llvm::ArrayRef<char> Text);

  LargeArray<char> Bytes;
  uint32_t Checksum = 0;
  uint32_t TextSize = 0;
};

/// Joins pieces into one member.
class GzipJoiner {
public:
  /// Writes the member's header to \p OS.
  explicit GzipJoiner(llvm::raw_ostream &OS);
  void append(const GzipPiece &Piece);
  /// Ends the member.
  void finish();

private:
  llvm::raw_ostream &OS;
  uint32_t Checksum = 0;
  /// The format keeps only these bits of the size.
  uint32_t TextSize = 0;
};

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_GZIP_DEFLATE_H
