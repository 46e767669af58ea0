//===- SymbolParser.cpp - Aliases and dialects' symbols -------------------===//
//
// After `#` or `!` comes either the name of an alias, or a dialect's attribute
// or type. The two are told apart by a dot in the name or a `<` right after it.
//
//===----------------------------------------------------------------------===//

#include "IR/Core/Spelling.h"
#include "IR/Parser/Parser.h"
#include "quoin/IR/Affine.h"
#include "quoin/IR/Location.h"

using namespace llvm;

namespace quoin::ir::detail {

/// Parses the `<...>` at the current token and returns its end, or null.
static const char *parseDialectBody(Parser &P) {
  const char *Start = P.getLoc();
  DialectBody Body =
      scanDialectBody(StringRef(Start, P.getBuffer().end() - Start));
  // Either way the lexer goes on from there, and words a string's error.
  if (Body.End || Body.BadString)
    P.resetTo(Body.End ? Body.End : Body.BadString);
  if (!Body.End)
    P.error("unbalanced '" + Twine(Body.Unbalanced) +
            "' character in pretty dialect name");
  return Body.End;
}

/// Returns \p Data with each CRLF as LF, in \p Scratch if it had any.
static StringRef dropCarriageReturns(StringRef Data, std::string &Scratch) {
  if (!Data.contains('\r'))
    return Data;
  for (char C : Data) {
    while (C == '\n' && StringRef(Scratch).ends_with("\r"))
      Scratch.pop_back();
    Scratch += C;
  }
  return Scratch;
}

/// Returns a number past that of each `distinct[N]` in \p Data.
static uint64_t findNextDistinctNumber(StringRef Data) {
  uint64_t Next = 0;
  while (!(Data = Data.split("distinct[").second).empty()) {
    uint64_t Number;
    if (!Data.consumeInteger(10, Number))
      Next = std::max(Next, Number + 1);
  }
  return Next;
}

Handle Parser::parseDialectSymbol(Type Ty) {
  StringRef Name = Tok.Text;
  bool IsType = at(Token::BangIdentifier);
  consume();
  bool HasBody = at(Token::Less) && getLoc() == Name.end();
  auto [Dialect, Data] = Name.drop_front().split('.');
  bool IsPretty = Dialect.end() != Name.end();

  if (!HasBody && !IsPretty) {
    if (Handle Value = Aliases.lookup(Name))
      return Value;
    if (IsType || !AllowsForwardAliases)
      return undefinedAlias(Name);
    ForwardAliasUses.push_back(Name);
    return UnknownLoc::get(Ctx);
  }

  const char *End = HasBody ? parseDialectBody(*this) : Name.end();
  if (!End)
    return {};
  const char *Begin = IsPretty ? Dialect.end() + 1 : Name.end() + 1;
  std::string Scratch;
  Data = dropCarriageReturns(StringRef(Begin, End - Begin - (IsPretty ? 0 : 1)),
                             Scratch);
  if (HasBody)
    NextOpaqueDistinct =
        std::max(NextOpaqueDistinct, findNextDistinctNumber(Data));

  if (!IsType && consumeIf(Token::Colon)) {
    Ty = parseType();
    if (!Ty)
      return {};
  }
  const char *Loc = IsPretty ? Begin : Name.begin();
  if (Dialect == "builtin")
    return error(Loc, "dialect 'builtin' provides no " +
                          Twine(IsType ? "type" : "attribute") +
                          " parsing hook");
  if (IsType)
    return check(Loc, OpaqueType::get(Ctx, Dialect, Data));
  return check(Loc, OpaqueAttr::get(Ctx, Dialect, Data, Ty));
}

Failed Parser::undefinedAlias(StringRef Name) {
  if (auto First = find(ForwardAliasUses, Name);
      First != ForwardAliasUses.end())
    Name = *First;
  return error(Name.end(),
               "undefined symbol alias id " + quote(Name.drop_front()));
}

/// Whether MLIR can print two different values of this kind alike.
static bool mayHaveTwin(Handle Value) {
  Attribute Attr(Value.getImpl());
  return isa<OpaqueType>(Type(Value.getImpl())) ||
         isa<OpaqueAttr, AffineMapAttr, IntegerSetAttr, LocationAttr>(Attr);
}

/// Returns \p Value, or if it has an alias a copy that equals no other value.
Handle Parser::separateFromOtherAliases(Handle Value) {
  for (; NumAliased < AliasDefinitions.size(); ++NumAliased)
    Aliased.insert(AliasDefinitions[NumAliased].Value);
  if (!Aliased.contains(Value))
    return Value;
  HasTwins = true;
  const Storage &Node = *Value.getImpl();
  return Handle(Ctx.getImpl().createDistinct(
      Node.NodeKind, asChildren(Node.getChildren()), Node.getBytes()));
}

ParseResult Parser::parseAliasDefinition() {
  StringRef Name = Tok.Text;
  bool IsType = at(Token::BangIdentifier);
  const char *What = IsType ? "type" : "attribute";
  if (Aliases.contains(Name))
    return error("redefinition of " + Twine(What) + " alias id " +
                 quote(Name.drop_front()));
  if (Name.contains('.'))
    return error(Twine(What) +
                 " names with a '.' are reserved for dialect-defined names");
  consume();
  if (!consumeIf(Token::Equal))
    return wrongToken("expected '=' in " + Twine(What) + " alias definition");

  uint64_t OldSize = Ctx.getImpl().getNumBytes();
  Handle Value = IsType ? Handle(parseType()) : parseAttribute();
  if (!Value)
    return failure();
  // Nearly every definition makes a new value, which has no alias yet.
  if (AllowsTwins && IsGenericModule &&
      Ctx.getImpl().getNumBytes() == OldSize && mayHaveTwin(Value)) {
    Value = separateFromOtherAliases(Value);
    if (charge(Name.data(), 0))
      return failure();
  }
  Aliases[Name] = Value;
  AliasDefinitions.push_back({Name, Value});
  return success();
}

} // namespace quoin::ir::detail
