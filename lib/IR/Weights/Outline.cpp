//===- Outline.cpp - Landmarks in text of unknown syntax ------------------===//
//
// A character that is no token is passed over, since the body of a dialect's
// attribute may hold anything.
//
//===----------------------------------------------------------------------===//

#include "IR/Weights/Outline.h"
#include "IR/Core/Spelling.h"
#include "IR/Parser/NumberList.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;

namespace quoin::ir::detail {

namespace {
class Scanner {
public:
  Scanner(MemoryBufferRef File, StringRef Text, Outline &Result)
      : File(File), Lex(Text), Result(Result) {}
  Error run();

private:
  void advance();
  void enterDialectBody();
  StringMapEntry<Outline::Blob> &getBlob(const Token &Name) {
    SmallString<64> Scratch;
    return *Result.Blobs.try_emplace(Name.getStringValue(Scratch)).first;
  }
  Error scanLiteral();
  Error scanResourceSection();

  MemoryBufferRef File;
  Lexer Lex;
  Token Previous, Tok;
  Outline &Result;
  /// The end of the latest dialect's `<...>` that closes on its own line.
  const char *BodyEnd = Lex.getBuffer().begin();
  /// The end of the line that it is on, and how far bodies have been sought.
  const char *LineEnd = BodyEnd, *Sought = BodyEnd;
};
} // namespace

void Scanner::advance() {
  Previous = Tok;
  // In such a body, as in `#x.url<a://b>`, two slashes start no comment.
  if (Previous.getLoc() && Previous.Text.end() < BodyEnd) {
    StringRef Rest(Previous.Text.end(), BodyEnd - Previous.Text.end());
    if (Rest.ltrim().starts_with("//"))
      Lex.resetTo(Rest.ltrim("/ \t").begin());
  }
  Tok = Lex.lex();
}

/// Starts at the `<`. No text is searched twice, however long the line.
void Scanner::enterDialectBody() {
  const char *Start = Tok.getLoc();
  if (Start < Sought)
    return;
  if (Start >= LineEnd)
    LineEnd =
        StringRef(Start, Lex.getBuffer().end() - Start).split('\n').first.end();
  const char *End = scanDialectBody(StringRef(Start, LineEnd - Start)).End;
  BodyEnd = End ? End : Start;
  Sought = End ? End : LineEnd;
}

static bool isName(const Token &Tok) {
  return Tok.is(Token::BareIdentifier) || Tok.is(Token::String);
}

/// Starts at the `<`, and ends at the token after the `>`.
Error Scanner::scanLiteral() {
  Token Keyword = Previous;
  advance();
  Token First = Tok;
  bool IsResource = Keyword.isKeyword("dense_resource");
  // A dialect may have a `dense<word>` of its own.
  if (!IsResource && First.is(Token::BareIdentifier) &&
      !First.isKeyword("true") && !First.isKeyword("false"))
    return Error::success();
  if (First.is(Token::LSquare))
    if (auto List = NumberList::find(Lex.getBuffer(), First.getLoc()))
      Lex.resetTo(List->getEnd());
  for (advance(); !Previous.is(Token::Greater); advance())
    if (Previous.is(Token::Eof) || Previous.is(Token::Less) ||
        Previous.is(Token::Error))
      return makeTextError(File, Keyword.getLoc(),
                           "expected '>' to close this constant");

  StringMapEntry<Outline::Blob> *Resource = nullptr;
  if (IsResource) {
    if (!isName(First))
      return makeTextError(File, First.getLoc(),
                           "expected identifier key for 'resource' entry");
    Lexer AfterName(Lex.getBuffer());
    AfterName.resetTo(First.Text.end());
    if (!AfterName.lex().is(Token::Greater))
      return makeTextError(File, First.Text.end(), "expected '>'");
    Resource = &getBlob(First);
    ++Resource->second.NumUses;
  }
  if (Tok.is(Token::Colon))
    Result.Literals.push_back(
        {StringRef(Keyword.getLoc(), Previous.Text.end() - Keyword.getLoc()),
         First, Tok.Text.end(), Resource});
  return Error::success();
}

/// Starts at the `{-#`, and ends at the `#-}`.
Error Scanner::scanResourceSection() {
  const char *Start = Tok.getLoc();
  SmallVector<StringRef, 2> Groups;
  for (Token Key; !Tok.is(Token::MetadataEnd); advance()) {
    if (Tok.is(Token::Eof) || Tok.is(Token::Error))
      return makeTextError(File, Start,
                           "expected '#-}' to close this resource section");
    if (Tok.is(Token::Colon)) {
      Key = Previous;
    } else if (Tok.is(Token::LBrace)) {
      Groups.push_back(Key.Text);
    } else if (Tok.is(Token::RBrace) && !Groups.empty()) {
      Groups.pop_back();
    } else if (Previous.is(Token::Colon) && isName(Key) &&
               ArrayRef(Groups).equals({"dialect_resources", "builtin"})) {
      StringMapEntry<Outline::Blob> &Blob = getBlob(Key);
      if (Blob.second.Value)
        return makeTextError(File, Key.getLoc(),
                             "redefinition of resource " + quote(Blob.first()));
      Blob.second.Value = Tok;
    }
  }
  return Error::success();
}

Error Scanner::run() {
  for (advance(); !Tok.is(Token::Eof);) {
    if (Tok.is(Token::Less) &&
        (Previous.isKeyword("dense") || Previous.isKeyword("dense_resource"))) {
      if (Error E = scanLiteral())
        return E;
      continue;
    }
    if (Tok.is(Token::MetadataBegin)) {
      if (Error E = scanResourceSection())
        return E;
    } else if (Previous.is(Token::HashIdentifier) ||
               Previous.is(Token::BangIdentifier)) {
      if (Tok.is(Token::Equal))
        Result.AliasDefinitions.push_back(Previous.getLoc());
      else if (Tok.is(Token::Less))
        enterDialectBody();
    }
    advance();
  }
  return Error::success();
}

Expected<Outline> Outline::scan(MemoryBufferRef File, StringRef Text) {
  Outline Result;
  if (Error E = Scanner(File, Text, Result).run())
    return E;
  return Result;
}

} // namespace quoin::ir::detail
