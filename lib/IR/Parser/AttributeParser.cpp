//===- AttributeParser.cpp - Parsing attributes ---------------------------===//
//
// The attributes that are made of other attributes. Those that hold data are in
// Literals.h, and locations and affine maps have files of their own.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Literals.h"
#include "IR/Parser/Parser.h"
#include "quoin/IR/Dictionary.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace quoin::ir::detail {

StringAttr Parser::takeString() {
  StringAttr Result = StringAttr::get(Ctx, Tok.getStringValue(Unescaped));
  consume();
  return Result;
}

static Attribute parseStringAttr(Parser &P, Type Ty) {
  StringAttr Untyped = P.takeString();
  if (!Ty && P.consumeIf(Token::Colon)) {
    Ty = P.parseType();
    if (!Ty)
      return {};
  }
  return Ty ? StringAttr::get(P.Ctx, Untyped.getValue(), Ty) : Untyped;
}

static Attribute parseArrayAttr(Parser &P) {
  SmallVector<Attribute, 8> Elements;
  P.consume();
  if (P.parseListUntil(Token::RSquare, [&] {
        Elements.push_back(P.parseAttribute());
        return success(bool(Elements.back()));
      }))
    return {};
  return ArrayAttr::get(P.Ctx, Elements);
}

ParseResult Parser::parseAttributeDictionary(NamedAttrList &Attributes) {
  // A set of the names pays only in a long dictionary, and only once they stop
  // ascending, which in printed text they never do.
  size_t First = Attributes.size();
  DenseSet<StringAttr> Names;
  auto IsRepeated = [&](StringAttr Name) {
    ArrayRef<NamedAttribute> Seen = Attributes.getAttrs().drop_front(First);
    if (Seen.size() < 16)
      return any_of(
          Seen, [&](NamedAttribute Entry) { return Entry.getName() == Name; });
    if (Attributes.isSorted() &&
        Seen.back().getName().getValue() < Name.getValue())
      return false;
    for (NamedAttribute Entry : Seen.drop_front(Names.size()))
      Names.insert(Entry.getName());
    return Names.contains(Name);
  };

  auto ParseEntry = [&]() -> ParseResult {
    if (!at(Token::BareIdentifier) && !at(Token::String))
      return wrongToken("expected attribute name");
    uint64_t OldSize = Ctx.getImpl().getNumBytes();
    StringAttr Name = StringAttr::get(Ctx, Tok.getStringValue(Unescaped));
    bool IsNewToContext = Ctx.getImpl().getNumBytes() != OldSize;
    if (Name.getValue().empty())
      return error("expected valid attribute name");
    if (!IsNewToContext && IsRepeated(Name))
      return error("duplicate key " + quote(Name.getValue()) +
                   " in dictionary attribute");
    consume();
    Attribute Value =
        consumeIf(Token::Equal) ? parseAttribute() : UnitAttr::get(Ctx);
    if (!Value)
      return failure();
    Attributes.append(Name, Value);
    return success();
  };
  return parseList(Token::LBrace, ParseEntry, " in attribute dictionary");
}

// This is kept out of parseAttribute, whose frame every level of nesting pays
// for.
LLVM_ATTRIBUTE_NOINLINE static Attribute parseDictionaryAttr(Parser &P) {
  NamedAttrList Entries;
  if (P.parseAttributeDictionary(Entries))
    return {};
  return cantFail(Entries.getDictionary(P.Ctx));
}

LLVM_ATTRIBUTE_NOINLINE static Attribute parseSymbolRefAttr(Parser &P) {
  const char *Start = P.getLoc();
  SmallVector<StringRef, 4> Path{P.takeString().getValue()};
  while (P.at(Token::Colon)) {
    // One colon belongs to whatever follows the symbol.
    Lexer Ahead(P.getBuffer());
    Ahead.resetTo(P.getLoc() + 1);
    if (!Ahead.lex().is(Token::Colon))
      break;
    P.consume();
    P.consume();
    if (!P.at(Token::AtIdentifier))
      return P.error("expected nested symbol reference identifier");
    Path.push_back(P.takeString().getValue());
  }
  return P.check(Start, SymbolRefAttr::get(P.Ctx, Path));
}

static Attribute parseDistinctAttr(Parser &P, Type Ty) {
  const char *Start = P.getLoc();
  P.consume();
  if (P.expect(Token::LSquare, "expected '[' after 'distinct'"))
    return {};
  Token Id = P.getToken();
  if (P.expect(Token::Integer, "expected distinct ID"))
    return {};
  if (!Id.getUInt64())
    return P.error("expected an unsigned 64-bit integer");
  if (P.expect(Token::RSquare, "expected ']' to close distinct ID") ||
      P.expect(Token::Less, "expected '<' after distinct ID"))
    return {};
  size_t NumForwardUses = P.ForwardAliasUses.size();
  Attribute Referenced =
      P.at(Token::Greater) ? UnitAttr::get(P.Ctx) : P.parseAttribute(Ty);
  if (!Referenced ||
      P.expect(Token::Greater, "expected '>' to close distinct attribute"))
    return {};
  // What holds a placeholder will be parsed again, and must not claim the ID.
  if (P.ForwardAliasUses.size() != NumForwardUses)
    return Referenced;

  DistinctAttr &Known = P.Distincts[{*Id.getUInt64(), 0}];
  if (!Known)
    Known = DistinctAttr::create(Referenced);
  if (Known.getReferencedAttr() != Referenced)
    return P.error(Start,
                   "referenced attribute does not match previous definition: " +
                       Known.getReferencedAttr().str());
  return Known;
}

static ParseResult parseStride(Parser &P, int64_t &Stride) {
  Stride = ShapedType::Dynamic;
  if (P.consumeIf(Token::Question))
    return success();
  const char *Start = P.getLoc();
  bool IsNegative = P.consumeIf(Token::Minus);
  std::optional<uint64_t> Magnitude;
  if (P.at(Token::Integer))
    Magnitude = P.getToken().getUInt64();
  if (!Magnitude || *Magnitude > INT64_MAX)
    return P.error(Start, "expected a 64-bit signed integer or '?'");
  Stride = IsNegative ? -int64_t(*Magnitude) : int64_t(*Magnitude);
  P.consume();
  return success();
}

static Attribute parseStridedLayoutAttr(Parser &P, Type) {
  SmallVector<int64_t, 4> Strides;
  int64_t Offset = 0;
  P.consume();
  if (P.expect(Token::Less, "expected '<' after 'strided'") ||
      P.parseList(Token::LSquare,
                  [&] { return parseStride(P, Strides.emplace_back()); }))
    return {};
  if (!P.consumeIf(Token::Greater)) {
    if (P.expect(Token::Comma, "expected ','"))
      return {};
    if (!P.consumeIfKeyword("offset"))
      return P.wrongToken("expected 'offset' after comma");
    if (P.expect(Token::Colon, "expected ':' after 'offset'") ||
        parseStride(P, Offset) || P.expect(Token::Greater, "expected '>'"))
      return {};
  }
  return StridedLayoutAttr::get(P.Ctx, Offset, Strides);
}

static Attribute parseLocationAttr(Parser &P, Type) {
  P.consume();
  if (P.expect(Token::LParen, "expected '(' in inline location"))
    return {};
  Attribute Location = P.parseLocation();
  if (!Location || P.expect(Token::RParen, "expected ')' in inline location"))
    return {};
  return Location;
}

static Attribute parseBoolAttr(Parser &P, Type) {
  bool Value = P.getToken().Text == "true";
  P.consume();
  return BoolAttr::get(P.Ctx, Value);
}

static Attribute parseUnitAttr(Parser &P, Type) {
  P.consume();
  return UnitAttr::get(P.Ctx);
}

using KeywordParser = Attribute (*)(Parser &, Type);

/// Returns what parses an attribute that starts with \p Keyword, or null.
static KeywordParser getKeywordParser(StringRef Keyword) {
  return StringSwitch<KeywordParser>(Keyword)
      .Case("true", parseBoolAttr)
      .Case("false", parseBoolAttr)
      .Case("unit", parseUnitAttr)
      .Case("dense", parseDenseElementsAttr)
      .Case("dense_resource", parseDenseResourceElementsAttr)
      .Case("sparse", parseSparseElementsAttr)
      .Case("array", [](Parser &P, Type) { return parseDenseArrayAttr(P); })
      .Case("affine_map", [](Parser &P, Type) { return P.parseAffineAttr(); })
      .Case("affine_set", [](Parser &P, Type) { return P.parseAffineAttr(); })
      .Case("distinct", parseDistinctAttr)
      .Case("strided", parseStridedLayoutAttr)
      .Case("loc", parseLocationAttr)
      .Default(nullptr);
}

bool Parser::atAttribute() const {
  if (at(Token::BareIdentifier) && getKeywordParser(Tok.Text))
    return true;
  return atType() || is_contained({Token::Integer, Token::Float, Token::Minus,
                                   Token::String, Token::LSquare, Token::LBrace,
                                   Token::AtIdentifier, Token::HashIdentifier},
                                  Tok.K);
}

static Attribute parseAnyAttribute(Parser &P, Type Ty) {
  switch (P.getToken().K) {
  case Token::Integer:
  case Token::Float:
  case Token::Minus:
    return parseNumberAttr(P, Ty);
  case Token::String:
    return parseStringAttr(P, Ty);
  case Token::LSquare:
    return parseArrayAttr(P);
  case Token::LBrace:
    return parseDictionaryAttr(P);
  case Token::AtIdentifier:
    return parseSymbolRefAttr(P);
  case Token::HashIdentifier:
    return Attribute(P.parseDialectSymbol(Ty).getImpl());
  case Token::BareIdentifier:
    if (KeywordParser Parse = getKeywordParser(P.getToken().Text))
      return Parse(P, Ty);
    break;
  default:
    break;
  }
  if (!P.atType())
    return P.wrongToken("expected attribute value");
  Type Value = P.parseType();
  return Value ? TypeAttr::get(Value) : Attribute();
}

Attribute Parser::parseAttribute(Type Ty) {
  Nesting Level(*this);
  if (Level.isTooDeep())
    return {};
  const char *Start = getLoc();
  return checkLimits(Start, parseAnyAttribute(*this, Ty));
}

} // namespace quoin::ir::detail
