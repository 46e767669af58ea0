//===- LiteralSteps.h - What all lists of elements need ---------*- C++ -*-===//
//
// Arrays, dense and sparse constants share these steps, which Literals.cpp
// defines.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PARSER_LITERALSTEPS_H
#define QUOIN_LIB_IR_PARSER_LITERALSTEPS_H

#include "IR/Elements/ElementBuffer.h"
#include "IR/Parser/Parser.h"

namespace quoin::ir::detail {

inline bool isNumber(const Token &Tok) {
  return Tok.is(Token::Integer) || Tok.is(Token::Float);
}

inline bool isBool(const Token &Tok) {
  return Tok.isKeyword("true") || Tok.isKeyword("false");
}

/// Sets \p Bits to the value in \p Ty of \p Tok, which follows a minus if
/// \p Negative.
ParseResult convertElement(Parser &P, const Token &Tok, bool Negative, Type Ty,
                           llvm::APInt &Bits);

/// Makes room for \p Count elements that are written in \p TextSize bytes.
ParseResult allocateLiteral(Parser &P, const char *Loc, ElementBuffer &Buffer,
                            const ElementLayout &Layout, uint64_t Count,
                            size_t TextSize);

inline constexpr char NotHex[] =
    "expected string containing hex digits starting with `0x`";

/// Fills \p Buffer as decodeHexBuffer does.
llvm::Error decodeInto(const Parser &P, llvm::StringRef Digits,
                       ElementBuffer &Buffer);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PARSER_LITERALSTEPS_H
