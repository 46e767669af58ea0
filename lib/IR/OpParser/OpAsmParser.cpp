//===- OpAsmParser.cpp - The parser as custom ops see it ------------------===//
//
// A thin, stable face on the internal parsers.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/OpAsmParser.h"
#include "IR/OpParser/OperationParser.h"

using namespace llvm;

namespace quoin::ir {

using detail::Token;

Context &OpAsmParser::getContext() const { return Impl.P.Ctx; }

SMLoc OpAsmParser::getCurrentLocation() const {
  return SMLoc::getFromPointer(Impl.P.getLoc());
}

ParseResult OpAsmParser::emitError(SMLoc Loc, const Twine &Message) {
  return Impl.P.error((Loc.isValid() ? Loc : NameLoc).getPointer(),
                      "custom op '" + OpName + "' " + Message);
}

bool OpAsmParser::consumeToken(StringRef Spelling) {
  if (Spelling.empty() || Impl.P.getToken().Text != Spelling)
    return false;
  Impl.P.consume();
  return true;
}

ParseResult OpAsmParser::parseToken(StringRef Spelling) {
  if (consumeToken(Spelling))
    return success();
  return Impl.P.wrongToken("expected '" + Spelling + "'");
}

ParseResult OpAsmParser::parseKeyword(StringRef &Keyword) {
  Keyword = Impl.P.getToken().Text;
  if (Impl.P.consumeIf(Token::BareIdentifier))
    return success();
  return emitError(getCurrentLocation(), "expected valid keyword");
}

ParseResult OpAsmParser::parseInteger(int64_t &Result) {
  SMLoc Start = getCurrentLocation();
  bool IsNegative = Impl.P.consumeIf(Token::Minus);
  if (!Impl.P.at(Token::Integer))
    return emitError(Start, "expected integer value");
  std::optional<uint64_t> Magnitude = Impl.P.getToken().getUInt64();
  if (!Magnitude || *Magnitude > uint64_t(INT64_MAX) + IsNegative)
    return emitError(Start, "integer value too large");
  Result = static_cast<int64_t>(IsNegative ? -*Magnitude : *Magnitude);
  Impl.P.consume();
  return success();
}

ParseResult
OpAsmParser::parseCommaSeparatedList(function_ref<ParseResult()> Element) {
  return Impl.P.parseList(Element);
}

bool OpAsmParser::consumeSymbolName(StringAttr &Name) {
  if (!Impl.P.at(Token::AtIdentifier))
    return false;
  Name = Impl.P.takeString();
  return true;
}

ParseResult OpAsmParser::parseSymbolName(StringAttr &Name) {
  if (consumeSymbolName(Name))
    return success();
  return emitError(getCurrentLocation(),
                   "expected valid '@'-identifier for symbol name");
}

ParseResult OpAsmParser::parseType(Type &Result) {
  Result = Impl.P.parseType();
  return success(bool(Result));
}

ParseResult OpAsmParser::parseColonType(Type &Result) {
  return failure(parseToken(":") || parseType(Result));
}

ParseResult OpAsmParser::parseTypeList(SmallVectorImpl<Type> &Result) {
  return Impl.P.parseList([&] { return Impl.P.parseType(Result); });
}

ParseResult OpAsmParser::parseAttribute(Attribute &Result, Type Ty) {
  Result = Impl.P.parseAttribute(Ty);
  return success(bool(Result));
}

ParseResult OpAsmParser::parseOptionalAttrDict(NamedAttrList &Result) {
  return failure(Impl.P.at(Token::LBrace) &&
                 Impl.P.parseAttributeDictionary(Result));
}

ParseResult
OpAsmParser::parseOptionalAttrDictWithKeyword(NamedAttrList &Result) {
  return failure(consumeToken("attributes") &&
                 Impl.P.parseAttributeDictionary(Result));
}

ParseResult OpAsmParser::parseOperand(UnresolvedOperand &Result) {
  return Impl.parseOperand(Result);
}

ParseResult
OpAsmParser::parseOperandList(SmallVectorImpl<UnresolvedOperand> &Result) {
  return Impl.parseOperandList(Result);
}

ParseResult
OpAsmParser::resolveOperands(ArrayRef<UnresolvedOperand> Operands,
                             ArrayRef<Type> Types,
                             SmallVectorImpl<const Value *> &Result) {
  if (Operands.size() != Types.size())
    return emitError(NameLoc,
                     "number of operands and types do not match: got " +
                         Twine(Operands.size()) + " operands and " +
                         Twine(Types.size()) + " types");
  if (is_contained(Types, Type()))
    return emitError(NameLoc, "has an operand without a type");
  return Impl.resolveOperands(Operands, Types, Result);
}

ParseResult OpAsmParser::parseArgument(Argument &Result) {
  return Impl.parseArgument(Result);
}

ParseResult OpAsmParser::parseSuccessor(OperationState &State) {
  return Impl.parseSuccessor(State);
}

ParseResult OpAsmParser::parseRegion(OperationState &State,
                                     ArrayRef<Argument> Arguments) {
  return Impl.parseRegion(State, /*NeedsEntry=*/true, Arguments);
}

} // namespace quoin::ir
