//===- TextBuffer.h - The printer's output ----------------------*- C++ -*-===//
//
// An OutputBuffer and its cursor, which the parts of the printer share, with
// MLIR's ways to spell a number, a string and a name.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_TEXTBUFFER_H
#define QUOIN_LIB_IR_PRINTER_TEXTBUFFER_H

#include "Support/OutputBuffer.h"

namespace quoin::ir::detail {

class TextBuffer {
public:
  explicit TextBuffer(llvm::raw_ostream &OS) : Buffer(OS) {}
  ~TextBuffer() { Buffer.flush(Cursor); }

  /// Returns room for \p Size bytes, at most OutputBuffer::Capacity. Pass the
  /// end of what is used to commit().
  char *reserve(size_t Size) { return Buffer.reserve(Cursor, Size); }
  void commit(char *End) { Cursor = End; }

  TextBuffer &operator<<(char C) {
    char *Out = reserve(1);
    *Out = C;
    commit(Out + 1);
    return *this;
  }
  LLVM_ATTRIBUTE_ALWAYS_INLINE TextBuffer &operator<<(llvm::StringRef Text) {
    commit(Buffer.append(Cursor, Text));
    return *this;
  }

  void indent(size_t Count) { commit(Buffer.indent(Cursor, Count)); }
  TextBuffer &writeUnsigned(uint64_t Value);
  TextBuffer &writeSigned(int64_t Value);
  /// Writes \p Text in quotes, with MLIR's escapes.
  TextBuffer &writeQuoted(llvm::StringRef Text);
  /// Writes \p Name bare if it is an identifier, and otherwise quoted.
  TextBuffer &writeName(llvm::StringRef Name);

private:
  OutputBuffer Buffer;
  char *Cursor = Buffer.begin();
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_TEXTBUFFER_H
