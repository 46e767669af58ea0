//===- ElementsParser.cpp - Parsing dense and sparse constants ------------===//
//
// The plain way through a literal is two passes over its tokens: one for its
// syntax and shape and, once the type is known, one for its values. It takes
// anything and words every error, in MLIR's order. NumberList is tried first.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/LiteralSteps.h"
#include "IR/Parser/Literals.h"
#include "IR/Parser/NumberList.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Allocator.h"

using namespace llvm;

namespace quoin::ir::detail {

//===----------------------------------------------------------------------===//
// Nested lists
//===----------------------------------------------------------------------===//

namespace {
/// The elements of a `dense` or `sparse` attribute, by the plain way.
class Literal {
public:
  explicit Literal(Parser &P) : P(P) {}

  /// Checks the syntax, from the current token, and infers the shape.
  ParseResult parse(bool AllowHex);
  /// Converts the elements. Errors about the whole are reported at \p Loc.
  DenseElementsAttr build(const char *Loc, ShapedType Ty);

  /// Empty unless the literal is a list.
  SmallVector<int64_t> Shape;
  /// The string that is the whole literal, if one is.
  std::optional<Token> Hex;

private:
  ParseResult parseList(SmallVectorImpl<int64_t> &Sizes);
  ParseResult parseElement();
  ParseResult parseScalar();
  ParseResult checkCount(const char *Loc, ShapedType Ty, int64_t Count);
  ParseResult
  forEachScalar(function_ref<ParseResult(const Token &, bool Negative)> Visit);
  DenseElementsAttr buildFromHex(const char *Loc, ShapedType Ty, int64_t Count);
  DenseElementsAttr buildStrings(const char *Loc, ShapedType Ty);

  Parser &P;
  StringRef Text = "";
  uint64_t NumScalars = 0;
  const char *FirstPair = nullptr, *FirstInnerPair = nullptr;
};
} // namespace

ParseResult Literal::parse(bool AllowHex) {
  const char *Begin = P.getLoc();
  if (AllowHex && P.at(Token::String))
    Hex = P.getToken();
  if (P.at(Token::LSquare) ? parseList(Shape) : parseElement())
    return failure();
  Text = StringRef(Begin, P.getLoc() - Begin);
  return success();
}

ParseResult Literal::parseList(SmallVectorImpl<int64_t> &Sizes) {
  Parser::Nesting Level(P);
  if (Level.isTooDeep())
    return failure();
  Sizes.assign({0});
  SmallVector<int64_t, 4> Inner;
  return P.parseList(Token::LSquare, [&]() -> ParseResult {
    Inner.clear();
    if (P.at(Token::LSquare) ? parseList(Inner) : parseElement())
      return failure();
    if (Sizes[0]++ == 0)
      Sizes.append(Inner);
    else if (ArrayRef(Sizes).drop_front() != ArrayRef(Inner))
      return P.error("tensor literal is invalid; ranks are not consistent "
                     "between elements");
    return success();
  });
}

ParseResult Literal::parseElement() {
  if (!P.at(Token::LParen))
    return parseScalar();
  if (!FirstPair)
    FirstPair = P.getLoc();
  Parser::Nesting Level(P);
  if (Level.isTooDeep())
    return failure();
  P.consume();
  // A pair in a pair is never right, but MLIR first counts the numbers.
  auto ParsePart = [&] {
    if (!FirstInnerPair && P.at(Token::LParen))
      FirstInnerPair = P.getLoc();
    return parseElement();
  };
  return failure(
      ParsePart() ||
      P.expect(Token::Comma, "expected ',' between complex elements") ||
      ParsePart() ||
      P.expect(Token::RParen, "expected ')' after complex elements"));
}

ParseResult Literal::parseScalar() {
  if (P.consumeIf(Token::Minus) && !isNumber(P.getToken()))
    return P.error("expected integer or floating point literal");
  if (!isNumber(P.getToken()) && !P.at(Token::String) && !isBool(P.getToken()))
    return P.error("expected element literal of primitive type");
  P.consume();
  ++NumScalars;
  return success();
}

ParseResult
Literal::forEachScalar(function_ref<ParseResult(const Token &, bool)> Visit) {
  Lexer Lex(Text);
  bool Negative = false;
  for (Token Tok = Lex.lex(); !Tok.is(Token::Eof); Tok = Lex.lex()) {
    if ((isNumber(Tok) || Tok.is(Token::String) || isBool(Tok)) &&
        Visit(Tok, Negative))
      return failure();
    Negative = Tok.is(Token::Minus);
  }
  return success();
}

ParseResult Literal::checkCount(const char *Loc, ShapedType Ty, int64_t Count) {
  if (!Shape.empty() && ArrayRef(Shape) != Ty.getShape())
    return P.error(Loc, "inferred shape of elements literal ([" +
                            joinSizes(Shape) + "]) does not match type ([" +
                            joinSizes(Ty.getShape()) + "])");
  if (NumScalars == 0 && Count != 0)
    return P.error(Loc, "parsed zero elements, but type ('" + Ty.str() +
                            "') expected at least 1");
  Type Element = Ty.getElementType();
  if (!isa<ComplexType>(Element)) {
    if (FirstPair)
      return P.error(FirstPair, "expected an element of type '" +
                                    Element.str() + "', found a complex pair");
    return success();
  }
  uint64_t Needed = Shape.empty() ? 2 : 2 * Count;
  if (NumScalars != Needed && NumScalars != 0)
    return P.error(Loc, "parsed " + Twine(NumScalars) +
                            " elements, but type ('" +
                            (Shape.empty() ? Element : Ty).str() +
                            "') expected " + Twine(Needed) + " elements");
  if (FirstInnerPair)
    return P.error(FirstInnerPair,
                   "expected a part of a complex number, found a pair");
  return success();
}

DenseElementsAttr Literal::buildFromHex(const char *Loc, ShapedType Ty,
                                        int64_t Count) {
  SmallString<0> Scratch;
  StringRef Digits = Hex->getStringValue(Scratch);
  if (!Digits.consume_front("0x"))
    return P.error(Hex->getLoc(), NotHex);
  ElementBuffer Buffer;
  if (Error E = decodeInto(P, Digits, Buffer))
    return P.error(Hex->getLoc(), toString(std::move(E)));
  if (!isValidRawBuffer(ElementLayout::getPacked(Ty.getElementType()), Count,
                        Buffer.getBytes()))
    return P.error(Loc,
                   "elements hex data size is invalid for provided type: '" +
                       Ty.str() + "'");
  return Buffer.takeDense(Ty);
}

DenseElementsAttr Literal::buildStrings(const char *Loc, ShapedType Ty) {
  std::vector<StringRef> Strings;
  Strings.reserve(NumScalars);
  SmallString<64> Scratch;
  BumpPtrAllocator Unescaped;
  if (forEachScalar([&](const Token &Tok, bool) -> ParseResult {
        if (!Tok.is(Token::String))
          return P.error(Loc, "expected string token, got " + Tok.Text);
        StringRef Value = Tok.getStringValue(Scratch);
        Strings.push_back(Tok.HasEscapes ? Value.copy(Unescaped) : Value);
        return success();
      }))
    return {};
  return P.check(Loc, ElementBuffer::makeStrings(Ty, Strings));
}

DenseElementsAttr Literal::build(const char *Loc, ShapedType Ty) {
  Expected<int64_t> Count = countElements(Ty);
  if (!Count)
    return P.error(Loc, toString(Count.takeError()));
  ElementLayout Layout = ElementLayout::getUnpacked(Ty.getElementType());
  if (Hex && Layout.Scalar)
    return buildFromHex(Loc, Ty, *Count);
  if (checkCount(Loc, Ty, *Count))
    return {};
  if (!Layout.Scalar)
    return buildStrings(Loc, Ty);

  ElementBuffer Buffer;
  size_t Index = 0;
  APInt Bits;
  if (allocateLiteral(P, Loc, Buffer, Layout, NumScalars / Layout.getNumParts(),
                      Text.size()) ||
      forEachScalar([&](const Token &Tok, bool Negative) {
        if (convertElement(P, Tok, Negative, Layout.Scalar, Bits))
          return failure();
        Layout.write(Buffer.data(), Index++, Bits);
        return success();
      }))
    return {};
  return P.check(Loc, Buffer.takeUnpacked(Ty));
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

/// Returns \p Ty, or if it is null the `: type` that comes next.
static Type parseTrailingType(Parser &P, Type Ty) {
  if (Ty || P.expect(Token::Colon, "expected ':'"))
    return Ty;
  return P.parseType();
}

static ShapedType checkElementsType(Parser &P, const char *Loc, Type Ty) {
  if (!Ty)
    return {};
  auto Shaped = dyn_cast<ShapedType>(Ty);
  if (!Shaped)
    return P.error(Loc, "elements literal must be a shaped type");
  if (Error E = countElements(Shaped).takeError())
    return P.error(Loc, toString(std::move(E)));
  return Shaped;
}

/// Parses what follows `dense<`, up to and with the `>`.
static ParseResult parseDenseBody(Parser &P, Literal &Elements) {
  return failure((!P.at(Token::Greater) && Elements.parse(/*AllowHex=*/true)) ||
                 P.expect(Token::Greater, "expected '>'"));
}

/// Returns the elements of \p List, or null if it takes the plain way.
static DenseElementsAttr convertQuickly(const NumberList &List, bool IsSplat,
                                        ShapedType Ty, unsigned Threads) {
  ElementLayout Layout = ElementLayout::getUnpacked(Ty.getElementType());
  uint64_t Count = IsSplat ? 1 : cantFail(countElements(Ty));
  ElementBuffer Buffer;
  if (!NumberList::supports(Layout) ||
      List.getNumScalars() != Count * Layout.getNumParts() ||
      errorToBool(Buffer.allocate(Layout.getSize(Count))) ||
      !List.convert(Layout, IsSplat ? ArrayRef<int64_t>() : Ty.getShape(),
                    Threads, Buffer.data()))
    return {};
  return expectedToOptional(Buffer.takeUnpacked(Ty))
      .value_or(DenseElementsAttr());
}

Attribute parseDenseElementsAttr(Parser &P, Type Ty) {
  const char *Loc = P.getLoc();
  P.consume();
  if (P.expect(Token::Less, "expected '<' after 'dense'"))
    return {};

  Literal Elements(P);
  const char *Begin = P.getLoc();
  bool IsSplat = !P.at(Token::LSquare);
  std::optional<NumberList> List = NumberList::find(P.getBuffer(), Begin);
  if (List)
    P.resetTo(List->getEnd() + 1);
  else if (parseDenseBody(P, Elements))
    return {};

  ShapedType Shaped = checkElementsType(P, Loc, parseTrailingType(P, Ty));
  if (!List)
    return Shaped ? Elements.build(Loc, Shaped) : Attribute();

  if (!Shaped) {
    // An error in the literal comes first. Parsing the type a second time would
    // take exponential time, as it can hold more literals.
    Parser Probe(P.Ctx, MemoryBufferRef(P.getBuffer(), ""),
                 StringRef(Begin, List->getEnd() + 1 - Begin));
    Literal Probed(Probe);
    if (!parseDenseBody(Probe, Probed))
      return {};
    consumeError(P.takeError());
  } else if (auto Attr = convertQuickly(*List, IsSplat, Shaped, P.Threads)) {
    return Attr;
  }
  const char *End = P.getPreviousEnd();
  P.resetTo(Begin);
  if (parseDenseBody(P, Elements))
    return {};
  P.resetTo(End);
  return Elements.build(Loc, Shaped);
}

Attribute parseDenseResourceElementsAttr(Parser &P, Type Ty) {
  P.consume();
  if (P.expect(Token::Less, "expected '<' after 'dense_resource'"))
    return {};
  if (!P.at(Token::BareIdentifier) && !P.at(Token::String))
    return P.error("expected identifier key for 'resource' entry");
  SmallString<64> Scratch;
  ResourceBlob &Blob = P.getBlob(P.getToken().getStringValue(Scratch));
  P.consume();
  if (P.expect(Token::Greater, "expected '>'"))
    return {};
  const char *TypeLoc = P.getLoc();
  Ty = parseTrailingType(P, Ty);
  if (!Ty)
    return {};
  if (!isa<ShapedType>(Ty))
    return P.error(TypeLoc, "`dense_resource` expected a shaped type");
  return DenseResourceElementsAttr::get(cast<ShapedType>(Ty), Blob);
}

/// Returns the number of entries of a sparse attribute, from whichever of its
/// literals is not a splat.
static int64_t countEntries(const Literal &Indices, const Literal &Values,
                            Type Element) {
  if (!Indices.Shape.empty())
    return Indices.Shape[0];
  if (!Values.Shape.empty())
    return Values.Shape[0];
  ElementLayout Layout = ElementLayout::getPacked(Element);
  if (!Values.Hex || Layout.Width == 0)
    return 1;
  size_t Size = Values.Hex->Text.drop_front().drop_back().substr(2).size() / 2;
  return std::max<int64_t>(int64_t(Layout.IsPacked && Size > 1
                                       ? 8 * Size
                                       : Size / Layout.getElementBytes()),
                           1);
}

Attribute parseSparseElementsAttr(Parser &P, Type Ty) {
  const char *Loc = P.getLoc();
  P.consume();
  if (P.expect(Token::Less, "Expected '<' after 'sparse'"))
    return {};
  Literal Indices(P), Values(P);
  const char *IndicesLoc = P.getLoc(), *ValuesLoc = IndicesLoc;
  bool IsEmpty = P.at(Token::Greater);
  if (!IsEmpty) {
    if (Indices.parse(/*AllowHex=*/false) ||
        P.expect(Token::Comma, "expected ','"))
      return {};
    ValuesLoc = P.getLoc();
    if (Values.parse(/*AllowHex=*/true))
      return {};
  }
  if (P.expect(Token::Greater, "expected '>'"))
    return {};
  ShapedType Shaped = checkElementsType(P, Loc, parseTrailingType(P, Ty));
  if (!Shaped)
    return {};

  auto Build = [&](Literal &Elements, const char *Where,
                   ArrayRef<int64_t> SplatShape, Type Element) {
    ShapedType Tensor = P.check(
        Where, RankedTensorType::get(Elements.Shape.empty()
                                         ? SplatShape
                                         : ArrayRef<int64_t>(Elements.Shape),
                                     Element));
    return Tensor ? Elements.build(Where, Tensor) : DenseElementsAttr();
  };
  Type Element = Shaped.getElementType();
  int64_t Count = IsEmpty ? 0 : countEntries(Indices, Values, Element);
  DenseElementsAttr IndexAttr =
      Build(Indices, IndicesLoc, {Count, Shaped.getRank()},
            cantFail(IntegerType::get(P.Ctx, 64)));
  if (!IndexAttr)
    return {};
  DenseElementsAttr ValueAttr = Build(Values, ValuesLoc, {Count}, Element);
  if (!ValueAttr)
    return {};
  return P.check(Loc, SparseElementsAttr::get(Shaped, IndexAttr, ValueAttr));
}

} // namespace quoin::ir::detail
