//===- Spelling.cpp - Rules of MLIR's text that builders check ------------===//
//
// Only its dialect can parse the body of an opaque type or attribute. All that
// the format promises is that brackets nest outside strings, `->` aside.
//
//===----------------------------------------------------------------------===//

#include "IR/Core/Spelling.h"
#include "IR/Core/Uniquer.h"
#include "IR/Parser/Lexer.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace quoin::ir::detail {

/// Returns the token that starts at \p Start, in \p Text.
static Token lexAt(StringRef Text, const char *Start) {
  return Lexer(StringRef(Start, Text.end() - Start)).lex();
}

DialectBody scanDialectBody(StringRef Text) {
  SmallString<32> Open;
  for (const char *P = Text.begin(); P != Text.end(); ++P) {
    switch (*P) {
    case '<':
    case '[':
    case '(':
    case '{':
      Open.push_back(*P);
      break;
    case '-':
      if (P + 1 != Text.end() && P[1] == '>')
        ++P;
      break;
    case '>':
      // An integer set has `>=` in parentheses, and dialects print sets.
      if (Open.back() == '(' && P + 1 != Text.end() && P[1] == '=')
        break;
      [[fallthrough]];
    case ']':
    case ')':
    case '}':
      // In ASCII a closing bracket is one or two after its partner.
      if (Open.back() != *P - (*P == ')' ? 1 : 2))
        return {nullptr, nullptr, Open.back()};
      Open.pop_back();
      if (Open.empty())
        return {P + 1};
      break;
    case '"': {
      Token String = lexAt(Text, P);
      if (String.is(Token::Error))
        return {nullptr, P};
      P = String.Text.end() - 1;
      break;
    }
    default:
      break;
    }
  }
  return {nullptr, nullptr, Open.back()};
}

static StringRef dropPrettyName(StringRef Data) {
  return Data.drop_while(
      [](char C) { return C != '$' && isIn(IdentifierBody, C); });
}

bool hasPrettyForm(StringRef Data) {
  if (Data.empty() || !isAlpha(Data.front()))
    return false;
  StringRef Body = dropPrettyName(Data);
  // MLIR also takes `a<b>c<d>`, and then cannot read it back.
  return Body.empty() ||
         (Body.front() == '<' && scanDialectBody(Body).End == Body.end());
}

Error checkDialectSymbol(StringRef Dialect, StringRef Data) {
  if (!isBareIdentifier(Dialect) || Dialect.contains('.'))
    return makeError("invalid dialect namespace '\"" + Dialect + "\"'");
  SmallString<128> Body({"<", Data, ">"});
  if (scanDialectBody(Body).End != Body.end())
    return makeError("the brackets or quotes of a dialect's type or attribute "
                     "are not balanced");
  return Error::success();
}

void forEachAliasName(StringRef Data, function_ref<void(StringRef)> Visit) {
  for (const char *P = Data.begin(); P != Data.end(); ++P) {
    if (*P != '#' && *P != '!' && *P != '"')
      continue;
    Token Found = lexAt(Data, P);
    if (Found.is(Token::Error))
      continue;
    StringRef Name = Found.Text;
    if (*P != '"' && !Name.contains('.') &&
        (Name.end() == Data.end() || *Name.end() != '<'))
      Visit(Name);
    P = Name.end() - 1;
  }
}

} // namespace quoin::ir::detail
