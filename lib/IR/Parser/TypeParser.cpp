//===- TypeParser.cpp - Parsing types -------------------------------------===//
//
// The one oddity is a shape: `4x8xf32` is not a sequence of tokens, so the
// lexer is moved past each `x` by hand.
//
//===----------------------------------------------------------------------===//

#include "IR/Core/Spelling.h"
#include "IR/Parser/Parser.h"
#include "Support/Numbers.h"
#include "quoin/IR/Affine.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace quoin::ir::detail {

/// Consumes the current token, or its first \p Length characters, and the `x`
/// that follows.
static ParseResult parseThroughX(Parser &P, size_t Length) {
  const char *Next = P.getLoc() + Length;
  // Lexing from the x would scan the rest of the shape once for each size.
  if (Next == P.getBuffer().end() || *Next != 'x') {
    P.consume();
    if (!P.at(Token::BareIdentifier) || *P.getLoc() != 'x')
      return P.wrongToken("expected 'x' in dimension list");
    Next = P.getLoc();
  }
  P.resetTo(Next + 1);
  return success();
}

/// Appends the size that the current integer starts with, and returns how many
/// characters it has; 0 after an error.
static size_t readSize(Parser &P, SmallVectorImpl<int64_t> &Shape) {
  StringRef Text = P.getToken().Text;
  if (Text.starts_with("0x")) {
    Shape.push_back(0);
    return 1;
  }
  std::optional<uint64_t> Size = P.getToken().getUInt64();
  if (!Size || *Size > INT64_MAX) {
    P.error("invalid dimension");
    return 0;
  }
  Shape.push_back(static_cast<int64_t>(*Size));
  return Text.size();
}

/// Parses `*x`, which leaves \p IsRanked false, or `(size | ?) x` repeated.
static ParseResult parseShape(Parser &P, SmallVectorImpl<int64_t> &Shape,
                              bool &IsRanked) {
  IsRanked = !P.at(Token::Star);
  if (!IsRanked)
    return parseThroughX(P, 1);
  while (P.at(Token::Integer) || P.at(Token::Question)) {
    size_t Length = 1;
    if (P.at(Token::Question))
      Shape.push_back(ShapedType::Dynamic);
    else
      Length = readSize(P, Shape);
    if (!Length || parseThroughX(P, Length))
      return failure();
  }
  return success();
}

static ParseResult parseVectorShape(Parser &P, SmallVectorImpl<int64_t> &Shape,
                                    SmallVectorImpl<bool> &Scalable) {
  while (P.at(Token::Integer) || P.at(Token::LSquare)) {
    Scalable.push_back(P.consumeIf(Token::LSquare));
    if (!P.at(Token::Integer))
      return P.error("invalid dimension");
    size_t Length = readSize(P, Shape);
    if (Length && Scalable.back()) {
      P.resetTo(P.getLoc() + Length);
      if (!P.at(Token::RSquare))
        return P.wrongToken("missing ']' closing scalable dimension");
      Length = 1;
    }
    if (!Length || parseThroughX(P, Length))
      return failure();
  }
  return success();
}

static Type parseVectorType(Parser &P, const char *Start) {
  SmallVector<int64_t, 4> Shape;
  SmallVector<bool, 4> Scalable;
  if (P.expect(Token::Less, "expected '<' in vector type") ||
      parseVectorShape(P, Shape, Scalable))
    return {};
  Type Element = P.parseType();
  if (!Element || P.expect(Token::Greater, "expected '>' in vector type"))
    return {};
  return P.check(Start, VectorType::get(Shape, Element, Scalable));
}

namespace {
/// What a tensor and a memref both start with.
struct ShapeAndElement {
  ParseResult parse(Parser &P, const char *Where) {
    if (P.expectBracket(Token::Less, Where) || parseShape(P, Shape, IsRanked))
      return failure();
    ElementLoc = P.getLoc();
    Element = P.parseType();
    return success(bool(Element));
  }

  SmallVector<int64_t, 6> Shape;
  bool IsRanked = true;
  const char *ElementLoc = nullptr;
  Type Element;
};
} // namespace

static Type parseTensorType(Parser &P, const char *) {
  ShapeAndElement Head;
  if (Head.parse(P, " in tensor type"))
    return {};
  Attribute Encoding;
  if (P.consumeIf(Token::Comma) && P.atAttribute()) {
    Encoding = P.parseAttribute();
    if (!Encoding)
      return {};
  }
  if (P.expect(Token::Greater, "expected '>' in tensor type"))
    return {};
  if (Head.IsRanked)
    return P.check(Head.ElementLoc,
                   RankedTensorType::get(Head.Shape, Head.Element, Encoding));
  Type Result = P.check(Head.ElementLoc, UnrankedTensorType::get(Head.Element));
  if (Encoding)
    return P.error("cannot apply encoding to unranked tensor");
  return Result;
}

static Type parseMemRefType(Parser &P, const char *Start) {
  ShapeAndElement Head;
  if (Head.parse(P, " in memref type"))
    return {};
  if (!BaseMemRefType::isValidElementType(Head.Element))
    return P.error(Head.ElementLoc, "invalid memref element type");

  Attribute Layout, Space;
  auto ParseLayoutOrSpace = [&]() -> ParseResult {
    Attribute Attr = P.parseAttribute();
    if (!Attr)
      return failure();
    if (isa<AffineMapAttr, StridedLayoutAttr>(Attr)) {
      Layout = Attr;
      if (!Head.IsRanked)
        return P.error("cannot have affine map for unranked memref type");
      if (Space)
        return P.error("expected memory space to be last in memref type");
      return success();
    }
    // Only what follows shows that a dialect's attribute was a layout.
    if (Head.IsRanked && !Layout && isa_and_present<OpaqueAttr>(Space))
      std::swap(Layout, Space);
    if (Space)
      return P.error("multiple memory spaces specified in memref type");
    Space = Attr;
    return success();
  };
  if (!P.consumeIf(Token::Greater)) {
    if (P.expect(Token::Comma, "expected ',' or '>' in memref type"))
      return {};
    if (P.at(Token::Greater))
      return P.wrongToken("expected list element");
    if (P.parseListUntil(Token::Greater, ParseLayoutOrSpace))
      return {};
  }
  if (!Head.IsRanked)
    return P.check(Start, UnrankedMemRefType::get(Head.Element, Space));
  return P.check(Start,
                 MemRefType::get(Head.Shape, Head.Element, Layout, Space));
}

static Type parseComplexType(Parser &P, const char *) {
  if (P.expect(Token::Less, "expected '<' in complex type"))
    return {};
  const char *ElementLoc = P.getLoc();
  Type Element = P.parseType();
  if (!Element || P.expect(Token::Greater, "expected '>' in complex type"))
    return {};
  return P.check(ElementLoc, ComplexType::get(Element));
}

static Type parseTupleType(Parser &P, const char *) {
  SmallVector<Type, 4> Types;
  if (P.parseList(
          Token::Less, [&] { return P.parseType(Types); }, " in tuple type"))
    return {};
  return TupleType::get(P.Ctx, Types);
}

using TypeParser = Type (*)(Parser &, const char *Start);

/// Returns what parses the rest of a type that starts with \p Keyword, or null.
static TypeParser getTypeParser(StringRef Keyword) {
  if (Keyword == "tensor")
    return parseTensorType;
  if (Keyword == "memref")
    return parseMemRefType;
  if (Keyword == "vector")
    return parseVectorType;
  if (Keyword == "complex")
    return parseComplexType;
  if (Keyword == "tuple")
    return parseTupleType;
  if (Keyword == "index")
    return
        [](Parser &P, const char *) -> Type { return IndexType::get(P.Ctx); };
  if (Keyword == "none")
    return [](Parser &P, const char *) -> Type { return NoneType::get(P.Ctx); };
  return nullptr;
}

/// Returns the digits of `i8`, `si8` or `ui8`, or nothing for any other word.
static StringRef getWidthDigits(StringRef Word) {
  if (!Word.consume_front("i") && !Word.consume_front("si") &&
      !Word.consume_front("ui"))
    return {};
  return all_of(Word, [](char C) { return isIn(Digit, C); }) ? Word : "";
}

static Type parseIntegerType(Parser &P, StringRef Digits) {
  uint64_t Width = 0;
  if (!parseUnsigned(Digits.begin(), Digits.end(), Width) || Width > UINT32_MAX)
    return P.error("invalid integer width");
  char First = *P.getLoc();
  IntegerType::SignednessSemantics Signedness = IntegerType::Signless;
  if (First != 'i')
    Signedness = First == 's' ? IntegerType::Signed : IntegerType::Unsigned;
  Type Result = P.check(P.getLoc(), IntegerType::get(P.Ctx, Width, Signedness));
  P.consume();
  return Result;
}

/// Returns the text from the current keyword to the first `>`, if that is near.
/// It is the whole type unless others nest in it.
static StringRef guessTypeText(const Parser &P) {
  StringRef Ahead(P.getLoc(), P.getBuffer().end() - P.getLoc());
  if (!Ahead.substr(P.getToken().Text.size()).starts_with("<"))
    return {};
  size_t Close = Ahead.take_front(64).find('>');
  return Ahead.take_front(Close == StringRef::npos ? 0 : Close + 1);
}

bool Parser::atIntegerType() const {
  return at(Token::BareIdentifier) && !getWidthDigits(Tok.Text).empty();
}

bool Parser::atType() const {
  if (!at(Token::BareIdentifier))
    return at(Token::LParen) || at(Token::BangIdentifier);
  return getTypeParser(Tok.Text) || atIntegerType() ||
         lookupFloatKind(Tok.Text);
}

Type Parser::parseNonFunctionType() {
  if (at(Token::BangIdentifier))
    return Type(parseDialectSymbol().getImpl());
  if (at(Token::BareIdentifier)) {
    const char *Start = getLoc();
    if (TypeParser ParseRest = getTypeParser(Tok.Text)) {
      // A file spells the same few types again and again.
      StringRef Text = guessTypeText(*this);
      RecentType &Recent = RecentTypes[xxh3_64bits(Text) % RecentTypes.size()];
      if (!Text.empty() && Recent.Text == Text) {
        resetTo(Text.end());
        return Recent.Ty;
      }
      consume();
      Type Result = ParseRest(*this, Start);
      // What an alias stands for can change.
      if (Result && PreviousEnd == Text.end() && !Text.contains('#') &&
          !Text.contains('!'))
        Recent = {Text, Result};
      return Result;
    }
    if (StringRef Digits = getWidthDigits(Tok.Text); !Digits.empty())
      return parseIntegerType(*this, Digits);
    if (std::optional<FloatKind> Float = lookupFloatKind(Tok.Text)) {
      consume();
      return FloatType::get(Ctx, *Float);
    }
  }
  return wrongToken("expected non-function type");
}

ParseResult Parser::parseSignature(SmallVectorImpl<Type> &Inputs,
                                   SmallVectorImpl<Type> &Results) {
  if (parseList(Token::LParen, [&] { return parseType(Inputs); }) ||
      expect(Token::Arrow, "expected '->' in function type"))
    return failure();
  if (at(Token::LParen))
    return parseList(Token::LParen, [&] { return parseType(Results); });
  return parseType(Results);
}

static Type parseFunctionType(Parser &P) {
  SmallVector<Type, 4> Inputs, Results;
  if (P.parseSignature(Inputs, Results))
    return {};
  return FunctionType::get(P.Ctx, Inputs, Results);
}

Type Parser::parseType() {
  Nesting Level(*this);
  if (Level.isTooDeep())
    return {};
  const char *Start = getLoc();
  return checkLimits(Start, at(Token::LParen) ? parseFunctionType(*this)
                                              : parseNonFunctionType());
}

ParseResult Parser::parseType(SmallVectorImpl<Type> &Types) {
  Types.push_back(parseType());
  return success(bool(Types.back()));
}

} // namespace quoin::ir::detail
