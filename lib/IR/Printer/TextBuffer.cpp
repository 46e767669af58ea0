//===- TextBuffer.cpp - The printer's output ------------------------------===//
//
// Numbers and names are written straight into the buffer.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/TextBuffer.h"
#include "IR/Core/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>

using namespace llvm;

namespace quoin::ir::detail {

constexpr size_t MaxDigits = 20;

TextBuffer &TextBuffer::writeUnsigned(uint64_t Value) {
  char *Start = reserve(MaxDigits);
  commit(std::to_chars(Start, Start + MaxDigits, Value).ptr);
  return *this;
}

TextBuffer &TextBuffer::writeSigned(int64_t Value) {
  if (Value < 0)
    *this << '-';
  return writeUnsigned(Value < 0 ? 0 - uint64_t(Value) : uint64_t(Value));
}

TextBuffer &TextBuffer::writeQuoted(StringRef Text) {
  *this << '"';
  while (!Text.empty()) {
    StringRef Piece = Text.take_front(Capacity / 4);
    Text = Text.drop_front(Piece.size());
    char *Out = reserve(3 * Piece.size());
    for (char C : Piece) {
      if (LLVM_LIKELY(isIn(PlainInString, C))) {
        *Out++ = C;
        continue;
      }
      *Out++ = '\\';
      if (C != '\\')
        *Out++ = hexdigit(uint8_t(C) >> 4);
      *Out++ = C == '\\' ? C : hexdigit(C & 15);
    }
    commit(Out);
  }
  return *this << '"';
}

TextBuffer &TextBuffer::writeName(StringRef Name) {
  return isBareIdentifier(Name) ? *this << Name : writeQuoted(Name);
}

} // namespace quoin::ir::detail
