//===- Literals.cpp - Parsing numbers and elements ------------------------===//
//
// The plain way through a literal is two passes over its tokens: one for its
// syntax and shape and, once the type is known, one for its values. It takes
// anything and words every error, in MLIR's order. NumberList is tried first.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Literals.h"
#include "IR/Core/Uniquer.h"
#include "IR/Elements/ElementBuffer.h"
#include "IR/Numbers/Hex.h"
#include "IR/Numbers/Scalars.h"
#include "IR/Parser/NumberList.h"
#include "quoin/Support/InputFile.h"
#include "quoin/Support/Parallel.h"
#include "llvm/ADT/SmallString.h"

using namespace llvm;

namespace quoin::ir::detail {

//===----------------------------------------------------------------------===//
// One number
//===----------------------------------------------------------------------===//

static bool isNumber(const Token &Tok) {
  return Tok.is(Token::Integer) || Tok.is(Token::Float);
}

static bool isBool(const Token &Tok) {
  return Tok.isKeyword("true") || Tok.isKeyword("false");
}

static ParseResult report(Parser &P, const char *Loc, NumberFault Fault,
                          StringRef Subject = "type") {
  if (Fault == NumberFault::None)
    return success();
  P.error(Loc, describe(Fault, Subject));
  if (Fault == NumberFault::DecimalIntegerForFloat)
    P.note(Loc, TrailingDotNote);
  return failure();
}

static NumberFault convertInteger(const Token &Tok, bool Negative, Type Ty,
                                  APInt &Value) {
  if (!Tok.is(Token::Integer) || (Negative && Ty.isUnsignedInteger()))
    return NumberFault::IntegerOutOfRange;
  return parseInteger(Tok.Text, Negative, Ty.getIntOrFloatBitWidth(),
                      Ty.isSignedInteger() || Ty.isIndex(), Value);
}

static ParseResult convertFloat(Parser &P, const Token &Tok, bool Negative,
                                FloatType Ty, APInt &Bits) {
  if (!isNumber(Tok))
    return P.error(Tok.getLoc(), "expected floating point literal");
  return report(P, Tok.getLoc(),
                parseFloat(Tok.Text, Negative, Ty.getKind(), Bits));
}

Attribute parseNumberAttr(Parser &P, Type Ty) {
  bool Negative = P.consumeIf(Token::Minus);
  Token Tok = P.getToken();
  if (!isNumber(Tok))
    return P.wrongToken("expected constant integer or floating point value");
  P.consume();
  if (!Ty && P.consumeIf(Token::Colon)) {
    Ty = P.parseType();
    if (!Ty)
      return {};
  } else if (!Ty) {
    Ty = Tok.is(Token::Float) ? Type(FloatType::get(P.Ctx, FloatKind::F64))
                              : cantFail(IntegerType::get(P.Ctx, 64));
  }

  APInt Bits;
  const char *Loc = Tok.getLoc();
  if (auto Float = dyn_cast<FloatType>(Ty)) {
    if (convertFloat(P, Tok, Negative, Float, Bits))
      return {};
    return P.check(Loc, FloatAttr::getFromBits(Ty, Bits));
  }
  if (Tok.is(Token::Float))
    return P.error("floating point value not valid for specified type");
  if (!Ty.isIntOrIndex())
    return P.error(Loc, "integer literal not valid for specified type");
  if (Negative && Ty.isUnsignedInteger())
    return P.error(
        Loc, "negative integer literal not valid for unsigned integer type");
  if (report(P, Loc, convertInteger(Tok, Negative, Ty, Bits), "attribute"))
    return {};
  return P.check(Loc, IntegerAttr::get(Ty, Bits));
}

//===----------------------------------------------------------------------===//
// Bytes
//===----------------------------------------------------------------------===//

static constexpr char NotHex[] =
    "expected string containing hex digits starting with `0x`";

static Error decodeInto(const Parser &P, StringRef Digits,
                        ElementBuffer &Buffer) {
  // A chunk fills one huge page, so that threads fault in different ones.
  constexpr size_t ChunkSize = 4 << 20;
  if (Error E = Buffer.allocate(Digits.size() / 2))
    return E;
  auto Decode = [&](size_t I, unsigned) -> Error {
    StringRef Chunk = Digits.substr(I * ChunkSize, ChunkSize);
    if (!decodeHex(Chunk, Buffer.data() + I * ChunkSize / 2))
      return invalid(NotHex);
    // The text is twice the size of the data, and is not read again.
    if (P.Input && Chunk.size() >= 64 << 10 &&
        Chunk.begin() >= P.Input->getBufferStart() &&
        Chunk.end() <= P.Input->getBufferEnd())
      releaseInput(*P.Input, Chunk);
    return Error::success();
  };
  return forEachChunk(P.Threads, divideCeil(Digits.size(), ChunkSize), Decode);
}

Expected<std::unique_ptr<MemoryBuffer>> decodeHexBuffer(const Parser &P,
                                                        StringRef Digits) {
  ElementBuffer Buffer;
  if (Error E = decodeInto(P, Digits, Buffer))
    return E;
  return Buffer.takeMemoryBuffer();
}

/// Makes room for \p Count elements that are written in \p TextSize bytes.
static ParseResult allocate(Parser &P, const char *Loc, ElementBuffer &Buffer,
                            const ElementLayout &Layout, uint64_t Count,
                            size_t TextSize) {
  // `0,` can stand for two megabytes of a very wide integer.
  constexpr uint64_t MaxFree = 16 << 20, MaxGrowth = 1024;
  uint64_t Size = Layout.getSize(Count);
  if (Size > MaxFree && Size / MaxGrowth > TextSize)
    return P.error(Loc, "literal of " + Twine(TextSize) + " bytes would take " +
                            Twine(Size) +
                            " in memory; the limit is 16 MiB or " +
                            Twine(MaxGrowth) + " times its text");
  if (Error E = Buffer.allocate(Size))
    return P.error(Loc, toString(std::move(E)));
  return success();
}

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
  ParseResult convert(const Token &Tok, bool Negative, Type Ty, APInt &Bits);
  DenseElementsAttr buildFromHex(const char *Loc, ShapedType Ty, int64_t Count);
  DenseElementsAttr buildStrings(const char *Loc, ShapedType Ty);

  Parser &P;
  StringRef Text = "";
  uint64_t NumScalars = 0;
  const char *FirstPair = nullptr;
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
  P.consume();
  return failure(
      parseScalar() ||
      P.expect(Token::Comma, "expected ',' between complex elements") ||
      parseScalar() ||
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
  return success();
}

static ParseResult convertBool(Parser &P, const Token &Tok, Type Ty,
                               APInt &Bits) {
  if (!Ty.isInteger(1))
    return P.error(Tok.getLoc(),
                   "expected i1 type for 'true' or 'false' values");
  Bits = APInt(1, Tok.isKeyword("true") ? 1 : 0);
  return success();
}

ParseResult Literal::convert(const Token &Tok, bool Negative, Type Ty,
                             APInt &Bits) {
  if (auto Float = dyn_cast<FloatType>(Ty))
    return convertFloat(P, Tok, Negative, Float, Bits);
  const char *Loc = Tok.getLoc();
  if (Negative && Ty.isUnsignedInteger())
    return P.error(
        Loc, "expected unsigned integer elements, but parsed negative value");
  if (Tok.is(Token::Float))
    return P.error(Loc, "expected integer elements, but parsed floating-point");
  if (isBool(Tok))
    return convertBool(P, Tok, Ty, Bits);
  return report(P, Loc, convertInteger(Tok, Negative, Ty, Bits));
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
  SmallVector<StringAttr> Strings;
  SmallString<64> Scratch;
  if (forEachScalar([&](const Token &Tok, bool) -> ParseResult {
        if (!Tok.is(Token::String))
          return P.error(Loc, "expected string token, got " + Tok.Text);
        Scratch.clear();
        Strings.push_back(StringAttr::get(P.Ctx, Tok.getStringValue(Scratch)));
        return success();
      }))
    return {};
  return makeDenseStrings(Ty, Strings);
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
  if (allocate(P, Loc, Buffer, Layout, NumScalars / Layout.getNumParts(),
               Text.size()) ||
      forEachScalar([&](const Token &Tok, bool Negative) {
        if (convert(Tok, Negative, Layout.Scalar, Bits))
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

static ParseResult parseArrayElement(Parser &P, Type Ty, APInt &Bits) {
  bool Negative = P.consumeIf(Token::Minus);
  Token Tok = P.getToken();
  if (auto Float = dyn_cast<FloatType>(Ty)) {
    if (convertFloat(P, Tok, Negative, Float, Bits))
      return failure();
  } else if (isBool(Tok) && !Negative) {
    if (convertBool(P, Tok, Ty, Bits))
      return failure();
  } else if (!Tok.is(Token::Integer)) {
    return P.error("expected integer literal");
  } else {
    // MLIR reports the following at the next token.
    P.consume();
    if (Ty.isInteger(1))
      return P.error("expected 'true' or 'false' values for i1 type");
    NumberFault Fault = convertInteger(Tok, Negative, Ty, Bits);
    if (Fault == NumberFault::IntegerOutOfRange)
      return P.error("integer constant out of range");
    return report(P, Tok.getLoc(), Fault);
  }
  P.consume();
  return success();
}

Attribute parseDenseArrayAttr(Parser &P) {
  P.consume();
  if (P.expect(Token::Less, "expected '<' after 'array'"))
    return {};
  const char *TypeLoc = P.getLoc();
  Type Ty = P.parseType();
  if (!Ty)
    return {};
  Expected<ElementLayout> Layout = getArrayLayout(Ty);
  if (!Layout)
    return P.error(TypeLoc, toString(Layout.takeError()));
  ElementBuffer Buffer;
  if (P.consumeIf(Token::Greater))
    return Buffer.takeArray(Ty);
  if (P.expect(Token::Colon, "expected ':' after dense array type"))
    return {};

  const char *Begin = P.getLoc();
  std::optional<NumberList> List = NumberList::find(P.getBuffer(), Begin);
  if (List && NumberList::supports(*Layout) &&
      !errorToBool(Buffer.allocate(Layout->getSize(List->getNumScalars()))) &&
      List->convert(*Layout, {}, P.Threads, Buffer.data())) {
    P.resetTo(List->getEnd() + 1);
    return Buffer.takeArray(Ty);
  }

  // Count first, so that the size can be checked before anything is made.
  uint64_t Count = 1;
  for (; P.at(Token::Comma) || P.at(Token::Minus) || isNumber(P.getToken()) ||
         isBool(P.getToken());
       P.consume())
    Count += P.at(Token::Comma) ? 1 : 0;
  if (allocate(P, TypeLoc, Buffer, *Layout, Count, P.getLoc() - Begin))
    return {};
  P.resetTo(Begin);
  size_t Index = 0;
  APInt Bits;
  if (P.parseList([&] {
        if (parseArrayElement(P, Ty, Bits))
          return failure();
        Layout->write(Buffer.data(), Index++, Bits);
        return success();
      }) ||
      P.expect(Token::Greater, "expected '>' to close an array attribute"))
    return {};
  return Buffer.takeArray(Ty);
}

} // namespace quoin::ir::detail
