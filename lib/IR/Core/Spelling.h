//===- Spelling.h - Rules of MLIR's text that builders check ----*- C++ -*-===//
//
// A builder refuses what could not be printed and read back, so it needs the
// same rules as the lexer and the printer.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_CORE_SPELLING_H
#define QUOIN_LIB_IR_CORE_SPELLING_H

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"
#include <array>

namespace quoin::ir::detail {

enum CharacterClass : uint8_t {
  Digit = 1,
  HexDigit = 2,
  IdentifierStart = 4, // A letter or `_`.
  IdentifierBody = 8,  // Also a digit, `$` or `.`.
  SuffixBody = 16,     // Also `-`, after one of `#%^!`.
  Blank = 32,
  PlainInString = 64, // Printed as it is between quotes.
};

inline constexpr std::array<uint8_t, 256> CharacterClasses = [] {
  std::array<uint8_t, 256> Table{};
  for (unsigned C = 0; C < 128; ++C) {
    unsigned Lower = C | 32;
    bool IsDigit = C >= '0' && C <= '9';
    bool IsStart = (Lower >= 'a' && Lower <= 'z') || C == '_';
    bool IsBody = IsStart || IsDigit || C == '$' || C == '.';
    bool IsBlank = C == ' ' || C == '\t' || C == '\n' || C == '\r' || C == 0;
    Table[C] =
        (IsDigit ? Digit : 0) |
        (IsDigit || (Lower >= 'a' && Lower <= 'f') ? HexDigit : 0) |
        (IsStart ? IdentifierStart : 0) | (IsBody ? IdentifierBody : 0) |
        (IsBody || C == '-' ? SuffixBody : 0) | (IsBlank ? Blank : 0) |
        (C >= ' ' && C <= '~' && C != '"' && C != '\\' ? PlainInString : 0);
  }
  return Table;
}();

inline bool isIn(uint8_t Class, char C) {
  return CharacterClasses[uint8_t(C)] & Class;
}

inline bool isBareIdentifier(llvm::StringRef Name) {
  return !Name.empty() && isIn(IdentifierStart, Name.front()) &&
         llvm::all_of(Name, [](char C) { return isIn(IdentifierBody, C); });
}

/// How the bracketed body of a dialect's type or attribute ends.
struct DialectBody {
  /// Just past the closing `>`, or null if there is a fault.
  const char *End = nullptr;
  /// The quote that opens a malformed string, or null.
  const char *BadString = nullptr;
  /// The innermost bracket that was open at the fault.
  char Unbalanced = 0;
};

/// Scans \p Text, which starts with `<`, to the bracket that closes it.
DialectBody scanDialectBody(llvm::StringRef Text);

/// Whether \p Data is printed as `dialect.data` instead of `dialect<data>`.
bool hasPrettyForm(llvm::StringRef Data);

/// Fails unless an opaque type or attribute of these parts can be read back.
llvm::Error checkDialectSymbol(llvm::StringRef Dialect, llvm::StringRef Data);

/// Calls \p Visit for each `#name` and `!name` in opaque \p Data that has the
/// form of an alias.
void forEachAliasName(llvm::StringRef Data,
                      llvm::function_ref<void(llvm::StringRef)> Visit);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_CORE_SPELLING_H
