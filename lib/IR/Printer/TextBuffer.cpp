//===- TextBuffer.cpp - The printer's output ------------------------------===//
//
// Numbers and names are written straight into the buffer.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/TextBuffer.h"
#include "IR/Core/Spelling.h"
#include "Support/Digits.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace quoin::ir::detail {

TextBuffer &TextBuffer::writeUnsigned(uint64_t Value) {
  commit(quoin::writeUnsigned(reserve(MaxDigits), Value));
  return *this;
}

TextBuffer &TextBuffer::writeSigned(int64_t Value) {
  commit(quoin::writeSigned(reserve(MaxDigits + 1), Value));
  return *this;
}

TextBuffer &TextBuffer::writeQuoted(StringRef Text) {
  *this << '"';
  while (!Text.empty()) {
    StringRef Piece = Text.take_front(OutputBuffer::Capacity / 4);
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
