//===- LocationParser.cpp - Parsing locations -----------------------------===//
//
// Inside `loc(...)`, nested locations are written without the keyword.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Parser.h"
#include "quoin/IR/Location.h"

using namespace llvm;

namespace quoin::ir::detail {

static ParseResult parsePosition(Parser &P, uint32_t &Position,
                                 const char *What) {
  std::optional<uint64_t> Value;
  if (P.at(Token::Integer))
    Value = P.getToken().getUInt64();
  if (!Value || *Value > UINT32_MAX)
    return P.wrongToken("expected integer " + Twine(What) +
                        " number in FileLineColRange");
  Position = static_cast<uint32_t>(*Value);
  P.consume();
  return success();
}

/// Parses `line (: column (to line? : column)?)?`.
static LocationAttr parseRange(Parser &P, StringAttr File) {
  uint32_t Line = 0, Column = 0;
  if (parsePosition(P, Line, "line"))
    return {};
  if (!P.consumeIf(Token::Colon))
    return FileLineColLoc::get(File, Line, 0);
  if (parsePosition(P, Column, "column"))
    return {};
  if (!P.consumeIfKeyword("to"))
    return FileLineColLoc::get(File, Line, Column);

  uint32_t EndLine = Line, EndColumn = 0;
  if ((P.at(Token::Integer) && parsePosition(P, EndLine, "line")) ||
      P.expect(Token::Colon, "expected either integer or `:` post `to` in "
                             "FileLineColRange") ||
      parsePosition(P, EndColumn, "column"))
    return {};
  return FileLineColRange::get(File, Line, Column, EndLine, EndColumn);
}

static LocationAttr parseNameOrRange(Parser &P) {
  StringAttr Name = P.takeString();
  if (P.consumeIf(Token::Colon))
    return parseRange(P, Name);
  if (!P.consumeIf(Token::LParen))
    return NameLoc::get(Name);
  LocationAttr Child = P.parseLocation();
  if (!Child ||
      P.expect(Token::RParen, "expected ')' after child location of NameLoc"))
    return {};
  return NameLoc::get(Name, Child);
}

static LocationAttr parseCallSite(Parser &P) {
  if (P.expect(Token::LParen, "expected '(' in callsite location"))
    return {};
  LocationAttr Callee = P.parseLocation();
  if (!Callee)
    return {};
  if (!P.consumeIfKeyword("at"))
    return P.wrongToken("expected 'at' in callsite location");
  LocationAttr Caller = P.parseLocation();
  if (!Caller || P.expect(Token::RParen, "expected ')' in callsite location"))
    return {};
  return CallSiteLoc::get(Callee, Caller);
}

static LocationAttr parseFused(Parser &P) {
  Attribute Metadata;
  if (P.consumeIf(Token::Less)) {
    Metadata = P.parseAttribute();
    if (!Metadata ||
        P.expect(Token::Greater, "expected '>' after fused location metadata"))
      return {};
  }
  SmallVector<LocationAttr, 4> Parts;
  auto ParsePart = [&] {
    const char *Start = P.getLoc();
    Parts.push_back(P.parseLocation());
    // A fused part may be taken apart.
    return failure(
        !Parts.back() ||
        P.charge(Start, Parts.back().getImpl()->NumChildren * sizeof(Handle)));
  };
  if (P.parseList(Token::LSquare, ParsePart, " in fused location"))
    return {};
  return FusedLoc::get(P.Ctx, Parts, Metadata);
}

static LocationAttr parseAnyLocation(Parser &P) {
  if (P.at(Token::String))
    return parseNameOrRange(P);
  if (P.at(Token::HashIdentifier)) {
    Attribute Attr(P.parseDialectSymbol().getImpl());
    if (!Attr)
      return {};
    if (LocationAttr Location = P.asLocation(Attr))
      return Location;
    return P.error("expected location attribute, but got" + Attr.str());
  }
  if (P.consumeIfKeyword("callsite"))
    return parseCallSite(P);
  if (P.consumeIfKeyword("fused"))
    return parseFused(P);
  if (P.consumeIfKeyword("unknown"))
    return UnknownLoc::get(P.Ctx);
  return P.wrongToken("expected location instance");
}

LocationAttr Parser::asLocation(Attribute Attr) const {
  if (IsGenericModule && isa<OpaqueAttr>(Attr))
    return DialectLoc::get(cast<OpaqueAttr>(Attr));
  return dyn_cast<LocationAttr>(Attr);
}

LocationAttr Parser::parseLocation() {
  Nesting Level(*this);
  if (Level.isTooDeep())
    return {};
  const char *Start = getLoc();
  return checkLimits(Start, parseAnyLocation(*this));
}

} // namespace quoin::ir::detail
