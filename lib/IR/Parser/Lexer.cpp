//===- Lexer.cpp - MLIR's tokens ------------------------------------------===//
//
// The messages, and the characters that they point at, are mlir-opt's.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Lexer.h"
#include "IR/Core/Spelling.h"
#include "Support/ByteVector.h"
#include "Support/Numbers.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace quoin::ir::detail {

std::optional<uint64_t> Token::getUInt64() const {
  uint64_t Value = 0;
  bool Fits = Text.starts_with("0x")
                  ? !Text.drop_front(2).getAsInteger(16, Value)
                  : parseUnsigned(Text.begin(), Text.end(), Value) != nullptr;
  return Fits ? std::optional(Value) : std::nullopt;
}

StringRef Token::getStringValue(SmallVectorImpl<char> &Scratch) const {
  StringRef Body = Text.drop_front(is(AtIdentifier) ? 1 : 0);
  if (Body.front() == '"')
    Body = Body.drop_front().drop_back();
  if (!HasEscapes)
    return Body;

  Scratch.resize_for_overwrite(Body.size());
  char *Out = Scratch.data();
  for (const char *P = Body.begin(); P != Body.end(); ++P) {
    char C = *P;
    if (C == '\\') {
      C = *++P;
      if (isIn(HexDigit, C))
        C = static_cast<char>(hexFromNibbles(C, *++P));
      else if (C == 'n' || C == 't')
        C = C == 'n' ? '\n' : '\t';
    }
    *Out++ = C;
  }
  return {Scratch.data(), size_t(Out - Scratch.data())};
}

Token Lexer::fail(const char *Position, const char *Message) {
  ErrorMessage = Message;
  return {StringRef(Position, 0), Token::Error};
}

inline void Lexer::skipWhile(uint8_t CharacterClass) {
  const char *P = Cursor;
  while (P != Buffer.end() && isIn(CharacterClass, *P))
    ++P;
  Cursor = P;
}

Token Lexer::lexNumber(const char *Start) {
  if (*Start == '0' && peek() == 'x') {
    // In `0xf32` the x may be a shape's, but the parser sorts that out.
    if (isIn(HexDigit, peek(1))) {
      ++Cursor;
      skipWhile(HexDigit);
    }
    return form(Token::Integer, Start);
  }
  skipWhile(Digit);
  if (peek() != '.')
    return form(Token::Integer, Start);
  ++Cursor;
  skipWhile(Digit);
  if (peek() == 'e' || peek() == 'E') {
    size_t Prefix = peek(1) == '-' || peek(1) == '+' ? 2 : 1;
    if (isIn(Digit, peek(Prefix))) {
      Cursor += Prefix;
      skipWhile(Digit);
    }
  }
  return form(Token::Float, Start);
}

/// Returns the first quote, backslash or control character, or \p End.
static const char *findStringStop(const char *P, const char *End) {
  // A string may be a hundred megabytes of hex.
  for (; End - P >= 16; P += 16) {
    ByteVector Bytes = loadBytes(P);
    ByteVector IfControl = simde_mm_and_si128(Bytes, simde_mm_set1_epi8(-32));
    if (uint32_t Stops = maskEqual(Bytes, '"') | maskEqual(Bytes, '\\') |
                         maskEqual(IfControl, 0))
      return P + countr_zero(Stops);
  }
  while (P != End && *P != '"' && *P != '\\' && uint8_t(*P) >= ' ')
    ++P;
  return P;
}

Token Lexer::lexString(Token::Kind K, const char *Start) {
  static constexpr char Unclosed[] = "expected '\"' in string literal";
  bool HasEscapes = false;
  while (true) {
    // Escapes come close together, and then a vector scan does not pay.
    if (HasEscapes)
      skipWhile(PlainInString);
    if (!HasEscapes || !is_contained({'\\', '"'}, peek()))
      Cursor = findStringStop(Cursor, Buffer.end());
    if (Cursor == Buffer.end())
      return fail(Cursor, Unclosed);
    char C = *Cursor++;
    if (C == '"')
      return {StringRef(Start, Cursor - Start), K, HasEscapes};
    if (C == '\n' || C == '\v' || C == '\f' || (C == '\r' && peek() == '\n'))
      return fail(Cursor - 1, Unclosed);
    if (C != '\\')
      continue;
    HasEscapes = true;
    if (isIn(HexDigit, peek()) && isIn(HexDigit, peek(1)))
      Cursor += 2;
    else if (is_contained({'"', '\\', 'n', 't'}, peek()))
      ++Cursor;
    else
      return fail(Cursor - 1, "unknown escape in string literal");
  }
}

Token Lexer::lexSymbol(const char *Start) {
  if (peek() == '"') {
    ++Cursor;
    return lexString(Token::AtIdentifier, Start);
  }
  if (!isIn(IdentifierStart, peek()))
    return fail(Cursor, "@ identifier expected to start with letter or '_'");
  skipWhile(IdentifierBody);
  return form(Token::AtIdentifier, Start);
}

Token Lexer::lexPrefixed(Token::Kind K, const char *Start,
                         const char *Message) {
  if (!isIn(SuffixBody, peek()))
    return fail(Start, Message);
  skipWhile(isIn(Digit, peek()) ? Digit : SuffixBody);
  return form(K, Start);
}

/// The kind of each character that is always a token by itself, or Eof.
static constexpr std::array<Token::Kind, 256> Punctuation = [] {
  std::array<Token::Kind, 256> Table{};
  Table[':'] = Token::Colon;
  Table[','] = Token::Comma;
  Table['='] = Token::Equal;
  Table['>'] = Token::Greater;
  Table['('] = Token::LParen;
  Table['['] = Token::LSquare;
  Table['<'] = Token::Less;
  Table['+'] = Token::Plus;
  Table['?'] = Token::Question;
  Table['}'] = Token::RBrace;
  Table[')'] = Token::RParen;
  Table[']'] = Token::RSquare;
  Table['*'] = Token::Star;
  Table['|'] = Token::VerticalBar;
  return Table;
}();

Token Lexer::lex() {
  skipWhile(Blank);
  while (LLVM_UNLIKELY(peek() == '/') && peek(1) == '/') {
    Cursor = std::find_if(Cursor, Buffer.end(),
                          [](char C) { return C == '\n' || C == '\r'; });
    skipWhile(Blank);
  }
  const char *Start = Cursor;
  if (Start == Buffer.end())
    return form(Token::Eof, Start);

  char First = *Cursor++;
  if (Token::Kind K = Punctuation[uint8_t(First)])
    return form(K, Start);
  if (isIn(IdentifierStart, First)) {
    skipWhile(IdentifierBody);
    return form(Token::BareIdentifier, Start);
  }
  if (isIn(Digit, First))
    return lexNumber(Start);

  auto Continues = [&](StringRef Rest) {
    if (!StringRef(Cursor, Buffer.end() - Cursor).starts_with(Rest))
      return false;
    Cursor += Rest.size();
    return true;
  };
  switch (First) {
  case '"':
    return lexString(Token::String, Start);
  case '%':
    return lexPrefixed(Token::PercentIdentifier, Start, "invalid SSA name");
  case '^':
    return lexPrefixed(Token::CaretIdentifier, Start, "invalid block name");
  case '!':
    return lexPrefixed(Token::BangIdentifier, Start, "invalid type identifier");
  case '#':
    if (Continues("-}"))
      return form(Token::MetadataEnd, Start);
    return lexPrefixed(Token::HashIdentifier, Start, "invalid attribute name");
  case '@':
    return lexSymbol(Start);
  case '{':
    return form(Continues("-#") ? Token::MetadataBegin : Token::LBrace, Start);
  case '-':
    return form(Continues(">") ? Token::Arrow : Token::Minus, Start);
  case '/':
    return form(Token::Slash, Start);
  case '.':
    if (Continues(".."))
      return form(Token::Ellipsis, Start);
    return fail(Cursor, "expected three consecutive dots for an ellipsis");
  default:
    return fail(Start, "unexpected character");
  }
}

} // namespace quoin::ir::detail
