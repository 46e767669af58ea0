//===- Lexer.h - MLIR's tokens ----------------------------------*- C++ -*-===//
//
// A token is a kind and a slice of the input. The lexer keeps nothing but its
// position, so a parser of large literals can read the text directly and then
// move the lexer past it. It never reads outside the buffer, which therefore
// needs no terminator.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PARSER_LEXER_H
#define QUOIN_LIB_IR_PARSER_LEXER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace quoin::ir::detail {

struct Token {
  enum Kind : uint8_t {
    Eof,
    Error,             // Lexer::getError() says why.
    BareIdentifier,    // Keywords and `i32` too.
    AtIdentifier,      // @name or @"name"
    HashIdentifier,    // #name
    PercentIdentifier, // %name
    CaretIdentifier,   // ^name
    BangIdentifier,    // !name
    Integer,           // 12 or 0xC
    Float,             // 1.5e3
    String,            // With its quotes.
    Arrow,
    Colon,
    Comma,
    Ellipsis,
    Equal,
    Greater,
    LBrace,
    LParen,
    LSquare,
    Less,
    Minus,
    Plus,
    Question,
    RBrace,
    RParen,
    RSquare,
    Slash,
    Star,
    VerticalBar,
    MetadataBegin, // {-#
    MetadataEnd,   // #-}
  };

  llvm::StringRef Text;
  Kind K = Eof;
  /// Whether a string or quoted symbol holds a backslash.
  bool HasEscapes = false;

  bool is(Kind Other) const { return K == Other; }
  bool isKeyword(llvm::StringRef Word) const {
    return K == BareIdentifier && Text == Word;
  }
  const char *getLoc() const { return Text.data(); }

  /// Returns the value of an Integer, or nothing if it needs over 64 bits.
  std::optional<uint64_t> getUInt64() const;
  /// Returns the bytes that a String, AtIdentifier or BareIdentifier stands
  /// for. They are in \p Scratch if there were escapes.
  llvm::StringRef getStringValue(llvm::SmallVectorImpl<char> &Scratch) const;
};

class Lexer {
public:
  explicit Lexer(llvm::StringRef Buffer)
      : Buffer(Buffer), Cursor(Buffer.begin()) {}

  /// Returns the next token. After an Error token, lexing can go on.
  Token lex();

  /// Makes the next token start at or after \p Position.
  void resetTo(const char *Position) { Cursor = Position; }
  llvm::StringRef getBuffer() const { return Buffer; }
  /// Returns the message for the last Error token.
  const char *getError() const { return ErrorMessage; }

private:
  char peek(size_t Ahead = 0) const {
    return size_t(Buffer.end() - Cursor) > Ahead ? Cursor[Ahead] : '\0';
  }
  Token form(Token::Kind K, const char *Start) const {
    return {llvm::StringRef(Start, Cursor - Start), K};
  }
  Token fail(const char *Position, const char *Message);
  void skipWhile(uint8_t CharacterClass);
  Token lexNumber(const char *Start);
  Token lexString(Token::Kind K, const char *Start);
  Token lexSymbol(const char *Start);
  Token lexPrefixed(Token::Kind K, const char *Start, const char *Message);

  llvm::StringRef Buffer;
  const char *Cursor;
  const char *ErrorMessage = "";
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PARSER_LEXER_H
