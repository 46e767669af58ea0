//===- Digits.cpp - Decimal integers, written quickly ---------------------===//
//
// The table is filled by the compiler, so there is no static constructor.
//
//===----------------------------------------------------------------------===//

#include "Support/Digits.h"

constexpr std::array<uint32_t, 10000> quoin::FourDigits = [] {
  std::array<uint32_t, 10000> Table = {};
  for (uint32_t I = 0; I < Table.size(); ++I)
    Table[I] = I / 1000 | I / 100 % 10 << 8 | I / 10 % 10 << 16 | I % 10 << 24;
  return Table;
}();

char *quoin::writeLongUnsigned(char *Out, uint64_t Value) {
  Out = writeUnsigned(Out, Value / DigitGroup);
  llvm::support::endian::write64le(Out, spellDigits(Value % DigitGroup) |
                                            ZeroCharacters);
  return Out + 8;
}
