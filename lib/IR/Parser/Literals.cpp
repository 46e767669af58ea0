//===- Literals.cpp - Parsing numbers, hex and arrays ---------------------===//
//
// What a token means in a type, with MLIR's messages at MLIR's places. They
// differ between a lone number, an element of a list and one of an array.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Literals.h"
#include "IR/Core/Uniquer.h"
#include "IR/Elements/ElementBuffer.h"
#include "IR/Numbers/Hex.h"
#include "IR/Numbers/Scalars.h"
#include "IR/Parser/LiteralSteps.h"
#include "IR/Parser/NumberList.h"
#include "quoin/Support/InputFile.h"
#include "quoin/Support/Parallel.h"

using namespace llvm;

namespace quoin::ir::detail {

//===----------------------------------------------------------------------===//
// One number
//===----------------------------------------------------------------------===//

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

static ParseResult convertBool(Parser &P, const Token &Tok, Type Ty,
                               APInt &Bits) {
  if (!Ty.isInteger(1))
    return P.error(Tok.getLoc(),
                   "expected i1 type for 'true' or 'false' values");
  Bits = APInt(1, Tok.isKeyword("true") ? 1 : 0);
  return success();
}

ParseResult convertElement(Parser &P, const Token &Tok, bool Negative, Type Ty,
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

Error decodeInto(const Parser &P, StringRef Digits, ElementBuffer &Buffer) {
  // A chunk fills one huge page, so that threads fault in different ones.
  constexpr size_t ChunkSize = 4 << 20;
  if (Error E = Buffer.allocate(Digits.size() / 2))
    return E;
  auto Decode = [&](size_t I, unsigned) -> Error {
    StringRef Chunk = Digits.substr(I * ChunkSize, ChunkSize);
    if (!decodeHex(Chunk, Buffer.data() + I * ChunkSize / 2))
      return makeError(NotHex);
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

ParseResult allocateLiteral(Parser &P, const char *Loc, ElementBuffer &Buffer,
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
// Arrays
//===----------------------------------------------------------------------===//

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
  if (allocateLiteral(P, TypeLoc, Buffer, *Layout, Count, P.getLoc() - Begin))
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
