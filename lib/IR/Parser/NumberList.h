//===- NumberList.h - The fast way through a list of numbers ----*- C++ -*-===//
//
// A literal comes before its type, so MLIR keeps a token for each element. We
// skip the literal with vectors, learn the type, and come back to convert each
// number straight into place, on several threads.
//
// This path takes only what is usual, and words no errors. When it gives up,
// the parser goes over the same text by tokens.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PARSER_NUMBERLIST_H
#define QUOIN_LIB_IR_PARSER_NUMBERLIST_H

#include "quoin/IR/ElementRange.h"

namespace quoin::ir::detail {

class NumberList {
public:
  /// Finds the text from \p Begin, in \p Buffer, to the next `>`. Fails if that
  /// may not be the end of the literal, as after a quote or a comment.
  static std::optional<NumberList> find(llvm::StringRef Buffer,
                                        const char *Begin);

  /// Returns the place of the `>`.
  const char *getEnd() const { return End; }
  /// Returns how many numbers there are, if the list is well formed.
  uint64_t getNumScalars() const { return NumScalars; }

  /// Whether convert() takes elements of this layout.
  static bool supports(const ElementLayout &Layout) {
    return Layout.Width >= 1 && Layout.Width <= 64;
  }

  /// Writes getNumScalars() numbers to \p Out, unpacked. They must be in lists
  /// nested as \p Shape, or in none if it is empty. Returns false if the text
  /// is wrong or unusual.
  bool convert(const ElementLayout &Layout, llvm::ArrayRef<int64_t> Shape,
               unsigned Threads, char *Out) const;

private:
  /// A run of numbers that starts at the beginning or after a comma.
  struct Chunk {
    const char *Text;
    uint64_t FirstScalar;
  };

  llvm::SmallVector<Chunk, 1> Chunks;
  uint64_t NumScalars = 1;
  const char *End = nullptr;
  const char *BufferEnd = nullptr;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PARSER_NUMBERLIST_H
