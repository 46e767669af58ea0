//===- TextBuffer.cpp - The printer's output ------------------------------===//
//
// Numbers and names are written straight into the buffer.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/TextBuffer.h"
#include "IR/Core/Spelling.h"
#include "Support/ByteVector.h"
#include "Support/Digits.h"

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

namespace {
struct Spelling {
  char Text[3];
  uint8_t Length;
};
} // namespace

/// Each byte as it stands between quotes. In the string of an embedded binary,
/// a branch on whether to escape would be a coin toss.
static constexpr auto Spellings = [] {
  constexpr char Digits[] = "0123456789ABCDEF";
  std::array<Spelling, 256> Table = {};
  for (unsigned Byte = 0; Byte != Table.size(); ++Byte)
    Table[Byte] =
        CharacterClasses[Byte] & PlainInString
            ? Spelling{{char(Byte)}, 1}
            : Spelling{{'\\', Digits[Byte / 16], Digits[Byte % 16]}, 3};
  Table['\\'] = {{'\\', '\\'}, 2};
  return Table;
}();

TextBuffer &TextBuffer::writeQuoted(StringRef Text) {
  *this << '"';
  if (holdsForAllBytes(Text, [](ByteVector Bytes) {
        return simde_mm_movemask_epi8(isInRange(Bytes, ' ', '~')) &
               ~(maskEqual(Bytes, '"') | maskEqual(Bytes, '\\'));
      }))
    return *this << Text << '"';
  while (!Text.empty()) {
    StringRef Piece = Text.take_front(OutputBuffer::Capacity / 4);
    Text = Text.drop_front(Piece.size());
    char *Out = reserve(3 * Piece.size() + 1);
    for (uint8_t Byte : Piece.bytes()) {
      std::memcpy(Out, &Spellings[Byte], sizeof(Spelling));
      Out += Spellings[Byte].Length;
    }
    commit(Out);
  }
  return *this << '"';
}

TextBuffer &TextBuffer::writeName(StringRef Name) {
  return isBareIdentifier(Name) ? *this << Name : writeQuoted(Name);
}

} // namespace quoin::ir::detail
