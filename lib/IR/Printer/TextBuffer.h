//===- TextBuffer.h - The printer's output ----------------------*- C++ -*-===//
//
// IR is written a few bytes at a time. Unlike raw_ostream, this buffer lets a
// caller ask for room once and then write through a plain pointer.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_TEXTBUFFER_H
#define QUOIN_LIB_IR_PRINTER_TEXTBUFFER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <cstring>

namespace quoin::ir::detail {

class TextBuffer {
public:
  /// The most that reserve() can be asked for.
  static constexpr size_t Capacity = 65536;

  explicit TextBuffer(llvm::raw_ostream &OS) : OS(OS) {}
  TextBuffer(const TextBuffer &) = delete;
  ~TextBuffer() { flush(); }

  /// Returns room for \p Size bytes. Pass the end of what is used to commit().
  char *reserve(size_t Size) {
    assert(Size <= Capacity);
    if (Size > size_t(Bytes.get() + Capacity - Cursor))
      flush();
    return Cursor;
  }
  void commit(char *End) { Cursor = End; }

  TextBuffer &operator<<(char C) {
    *reserve(1) = C;
    ++Cursor;
    return *this;
  }
  TextBuffer &operator<<(llvm::StringRef Text) {
    if (Text.size() > Capacity) {
      flush();
      OS << Text;
    } else if (!Text.empty()) {
      std::memcpy(reserve(Text.size()), Text.data(), Text.size());
      Cursor += Text.size();
    }
    return *this;
  }
  TextBuffer &writeUnsigned(uint64_t Value);
  TextBuffer &writeSigned(int64_t Value);
  /// Writes \p Text in quotes, with MLIR's escapes.
  TextBuffer &writeQuoted(llvm::StringRef Text);
  /// Writes \p Name bare if it is an identifier, and otherwise quoted.
  TextBuffer &writeName(llvm::StringRef Name);

  void flush() {
    OS.write(Bytes.get(), Cursor - Bytes.get());
    Cursor = Bytes.get();
  }

private:
  llvm::raw_ostream &OS;
  std::unique_ptr<char[]> Bytes{new char[Capacity]};
  char *Cursor = Bytes.get();
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_TEXTBUFFER_H
