//===- Literals.h - Parsing numbers and elements ----------------*- C++ -*-===//
//
// The parts of the grammar that hold data. Each function starts at the first
// token of its attribute, and on failure reports to the parser and returns
// null. If \p Ty is not null it is the attribute's type, and no `: type` is
// parsed.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PARSER_LITERALS_H
#define QUOIN_LIB_IR_PARSER_LITERALS_H

#include "IR/Parser/Parser.h"
#include "llvm/Support/MemoryBuffer.h"

namespace quoin::ir::detail {

/// Parses `-`? (integer | float) (`:` type)?.
Attribute parseNumberAttr(Parser &P, Type Ty);
/// Parses `dense<...> : type`.
Attribute parseDenseElementsAttr(Parser &P, Type Ty);
/// Parses `dense_resource<name> : type`.
Attribute parseDenseResourceElementsAttr(Parser &P, Type Ty);
/// Parses `sparse<...> : type`.
Attribute parseSparseElementsAttr(Parser &P, Type Ty);
/// Parses `array<type: ...>`.
Attribute parseDenseArrayAttr(Parser &P);

/// Gives \p Blob the data that the token \p Value spells.
ParseResult decodeBlob(Parser &P, const Token &Value, ResourceBlob &Blob);

/// Returns the bytes that \p Digits spell in hex, without any `0x`. Fails if
/// they are not pairs of hex digits, or if memory runs out.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
decodeHexBuffer(const Parser &P, llvm::StringRef Digits);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PARSER_LITERALS_H
