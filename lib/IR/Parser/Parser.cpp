//===- Parser.cpp - Lists and errors --------------------------------------===//
//
// What every part of the grammar shares.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Parser.h"
#include "quoin/IR/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

char quoin::ir::ParseError::ID;

void quoin::ir::ParseError::log(raw_ostream &OS) const {
  InputError::log(OS);
  for (const InputError &Note : Notes) {
    Note.printLocation(OS << '\n');
    Note.printMessage(OS << "note: ");
  }
}

quoin::InputError quoin::ir::SourcePart::makeError(const char *Where,
                                                   const Twine &Message) const {
  InputError Result;
  handleAllErrors(makeTextError(Lines, Where, Message),
                  [&](InputError &E) { Result = std::move(E); });
  Result.Position.Line += FirstLine - 1;
  return Result;
}

namespace quoin::ir::detail {

/// The memory that any text may use, and how much more for each of its bytes.
constexpr uint64_t FreeBytes = 64 << 20, MaxExpansion = 256;

Parser::Parser(Context &Ctx, MemoryBufferRef File, StringRef Range,
               unsigned Threads)
    : Ctx(Ctx), Threads(Threads), File(File), Lex(Range), Tok(Lex.lex()),
      PreviousEnd(Tok.getLoc()),
      Budget(Ctx.getImpl().getNumBytes() + FreeBytes +
             MaxExpansion * Range.size()) {}

static const char *getSpelling(Token::Kind Bracket) {
  switch (Bracket) {
  case Token::LParen:
    return "(";
  case Token::RParen:
    return ")";
  case Token::LSquare:
    return "[";
  case Token::RSquare:
    return "]";
  case Token::LBrace:
    return "{";
  case Token::RBrace:
    return "}";
  case Token::Less:
    return "<";
  case Token::Greater:
    return ">";
  default:
    assert(Bracket == Token::MetadataEnd && "not a bracket");
    return "#-}";
  }
}

static Token::Kind getPartner(Token::Kind Open) {
  switch (Open) {
  case Token::LParen:
    return Token::RParen;
  case Token::LSquare:
    return Token::RSquare;
  case Token::LBrace:
    return Token::RBrace;
  default:
    assert(Open == Token::Less && "not an opening bracket");
    return Token::Greater;
  }
}

ParseResult Parser::expectBracket(Token::Kind Bracket, const char *Where) {
  if (consumeIf(Bracket))
    return success();
  return wrongToken("expected '" + Twine(getSpelling(Bracket)) + "'" + Where);
}

ParseResult Parser::parseList(function_ref<ParseResult()> Element) {
  do {
    if (Element())
      return failure();
  } while (consumeIf(Token::Comma));
  return success();
}

ParseResult Parser::parseList(Token::Kind Open,
                              function_ref<ParseResult()> Element,
                              const char *Where) {
  Token::Kind Close = getPartner(Open);
  return failure(expectBracket(Open, Where) ||
                 (!at(Close) && parseList(Element)) ||
                 expectBracket(Close, Where));
}

ParseResult Parser::parseListUntil(Token::Kind Close,
                                   function_ref<ParseResult()> Element) {
  if (!at(Close) && parseList(Element))
    return failure();
  if (consumeIf(Close))
    return success();
  return wrongToken("expected ',' or '" + Twine(getSpelling(Close)) + "'");
}

Failed Parser::error(const char *Loc, const Twine &Message) {
  AcceptsNotes = !hasError() && !at(Token::Error);
  if (AcceptsNotes)
    Messages.push_back({Loc, Message.str()});
  else if (!hasError())
    Messages.push_back({getLoc(), Lex.getError()});
  return {};
}

/// Returns \p Text up to its last character, where MLIR puts the end of a file.
static StringRef dropLastCharacter(StringRef Text) {
  return Text.consume_back("\r\n") || Text.empty() ? Text : Text.drop_back();
}

Failed Parser::error(const Twine &Message) {
  return error(at(Token::Eof) ? dropLastCharacter(getBuffer()).end() : getLoc(),
               Message);
}

Failed Parser::wrongToken(const Twine &Message) {
  if (!at(Token::Eof))
    return error(PreviousEnd, Message);
  // MLIR goes back over comments only on the lines before that of the end.
  StringRef Text = dropLastCharacter(getBuffer());
  StringRef LastLine = Text.substr(Text.find_last_of("\r\n") + 1).rtrim(" \t");
  return error(LastLine.empty() ? std::min(PreviousEnd, Text.end())
                                : LastLine.end(),
               Message);
}

Failed Parser::note(const char *Loc, const Twine &Message) {
  if (AcceptsNotes)
    Messages.push_back({Loc, Message.str()});
  return {};
}

Failed Parser::tooDeep(const char *Loc) {
  return error(Loc,
               "nesting is limited to " + Twine(MaxNestingDepth) + " levels");
}

Failed Parser::overBudget(const char *Loc) {
  return error(Loc, "the values in a text are limited to " +
                        Twine(FreeBytes >> 20) + " MiB plus " +
                        Twine(MaxExpansion) + " times its size");
}

/// Whether \p Loc is in or just after a number such as `1,5`.
static bool isAtDecimalComma(StringRef Text, const char *Loc) {
  StringRef Before(Text.begin(), Loc - Text.begin());
  size_t Next = Text.find_first_not_of(' ', Before.size());
  auto HasCommaAt = [&](size_t I) {
    return I > 0 && I < Text.size() - 1 && Text[I] == ',' &&
           isDigit(Text[I - 1]) && isDigit(Text[I + 1]);
  };
  return HasCommaAt(Before.find_last_not_of("0123456789")) ||
         HasCommaAt(Text.find_first_not_of("0123456789", Next));
}

Error Parser::takeError() {
  if (!hasError())
    return Error::success();
  const Message &First = Messages.front();
  if (isAtDecimalComma(getBuffer(), First.Loc))
    extendError("; if this is a decimal comma, write a point");

  SourcePart Part = {getBuffer(), File, FirstLine};
  auto Result = std::make_unique<ParseError>();
  static_cast<InputError &>(*Result) = Part.makeError(First.Loc, First.Text);
  for (const Message &Note : drop_begin(Messages))
    Result->Notes.push_back(Part.makeError(Note.Loc, Note.Text));
  Messages.clear();
  return Error(std::move(Result));
}

} // namespace quoin::ir::detail
