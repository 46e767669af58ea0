//===- AffineParser.cpp - Parsing affine maps and sets --------------------===//
//
// Two levels of precedence, both to the left: sums, and the products, quotients
// and remainders that they are made of. A minus sign binds tighter than either.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/Parser.h"
#include "IR/Parser/SumAudit.h"
#include "quoin/IR/Affine.h"

using namespace llvm;

namespace quoin::ir::detail {
namespace {

class AffineParser {
public:
  explicit AffineParser(Parser &P, SumAudit *Audit = nullptr)
      : P(P), Audit(Audit) {}
  /// Parses `(dims)[symbols]` and then `-> (results)` or `: (constraints)`.
  Attribute parseMapOrSet();

private:
  ParseResult declare(AffineExpr Input);
  Attribute parseMap();
  Attribute parseSet();
  AffineExpr parseConstraint(bool &IsEquality);
  AffineExpr parseSum();
  AffineExpr parseProduct(bool FollowsOperator);
  AffineExpr parseOperand(bool FollowsOperator);
  AffineExpr parseConstant(bool IsNegated);
  AffineExpr parseName();

  Parser &P;
  SumAudit *Audit;
  SmallDenseMap<StringRef, AffineExpr, 8> Inputs;
  unsigned NumDims = 0, NumSymbols = 0;
};

} // namespace

ParseResult AffineParser::declare(AffineExpr Input) {
  if (!P.at(Token::BareIdentifier))
    return P.wrongToken("expected bare identifier");
  if (!Inputs.try_emplace(P.getToken().Text, Input).second)
    return P.error("redefinition of identifier " + quote(P.getToken().Text));
  P.consume();
  return success();
}

AffineExpr AffineParser::parseConstant(bool IsNegated) {
  // The least constant has no positive partner to be the negation of.
  std::optional<uint64_t> Value = P.getToken().getUInt64();
  if (!Value || *Value > uint64_t(INT64_MAX) + IsNegated)
    return P.error("constant too large for index");
  P.consume();
  return AffineExpr::getConstant(P.Ctx, int64_t(IsNegated ? -*Value : *Value));
}

AffineExpr AffineParser::parseName() {
  if (P.consumeIfKeyword("symbol")) {
    if (P.expect(Token::LParen, "expected '(' at start of SSA symbol"))
      return {};
    return P.wrongToken("unexpected ssa identifier");
  }
  AffineExpr Input = Inputs.lookup(P.getToken().Text);
  if (!Input)
    return P.wrongToken("use of undeclared identifier");
  P.consume();
  return Input;
}

AffineExpr AffineParser::parseOperand(bool FollowsOperator) {
  Parser::Nesting Level(P);
  if (Level.isTooDeep())
    return {};
  switch (P.getToken().K) {
  case Token::BareIdentifier:
    return parseName();
  case Token::Integer:
    return parseConstant(/*IsNegated=*/false);
  case Token::PercentIdentifier:
    return P.wrongToken("unexpected ssa identifier");
  case Token::Minus: {
    P.consume();
    if (P.at(Token::Integer))
      return parseConstant(/*IsNegated=*/true);
    AffineExpr Operand = parseOperand(FollowsOperator);
    return Operand ? -Operand : Operand;
  }
  case Token::LParen: {
    P.consume();
    if (P.at(Token::RParen))
      return P.error("no expression inside parentheses");
    AffineExpr Inner = parseSum();
    if (!Inner || P.expect(Token::RParen, "expected ')'"))
      return {};
    return Inner;
  }
  default:
    if (FollowsOperator)
      return P.error("missing right operand of binary operator");
    if (P.at(Token::Plus) || P.at(Token::Star))
      return P.error("missing left operand of binary operator");
    return P.error("expected affine expression");
  }
}

AffineExpr AffineParser::parseProduct(bool FollowsOperator) {
  AffineExpr LHS = parseOperand(FollowsOperator);
  while (LHS) {
    StringRef Operator = P.getToken().Text;
    if (!is_contained({"*", "mod", "floordiv", "ceildiv"}, Operator))
      break;
    P.consume();
    AffineExpr RHS = parseOperand(/*FollowsOperator=*/true);
    if (!RHS)
      return {};
    if (Operator == "*") {
      if (!LHS.isSymbolicOrConstant() && !RHS.isSymbolicOrConstant())
        return P.error(Operator.data(),
                       "non-affine expression: at least one of the multiply "
                       "operands has to be either a constant or symbolic");
      LHS = LHS * RHS;
    } else if (!RHS.isSymbolicOrConstant()) {
      return P.error(Operator.data(),
                     "non-affine expression: right operand of " + Operator +
                         " has to be either a constant or symbolic");
    } else if (Operator == "mod") {
      LHS = LHS % RHS;
    } else {
      LHS = Operator == "floordiv" ? LHS.floorDiv(RHS) : LHS.ceilDiv(RHS);
    }
    LHS = P.checkLimits(Operator.data(), LHS);
  }
  return LHS;
}

AffineExpr AffineParser::parseSum() {
  auto ParseTerm = [&](const Token *Operator) {
    const char *Start = P.getLoc();
    AffineExpr Term = parseProduct(/*FollowsOperator=*/Operator);
    if (Audit && Term)
      Audit->addTerm(Term, StringRef(Start, P.getPreviousEnd() - Start),
                     Operator && Operator->is(Token::Minus));
    return Term;
  };
  if (Audit)
    Audit->openSum();
  AffineExpr LHS = ParseTerm(nullptr);
  while (LHS && (P.at(Token::Plus) || P.at(Token::Minus))) {
    Token Operator = P.getToken();
    P.consume();
    AffineExpr RHS = ParseTerm(&Operator);
    if (!RHS)
      return {};
    LHS = P.checkLimits(Operator.getLoc(),
                        Operator.is(Token::Plus) ? LHS + RHS : LHS - RHS);
  }
  if (Audit && LHS)
    Audit->closeSum(LHS);
  return LHS;
}

AffineExpr AffineParser::parseConstraint(bool &IsEquality) {
  AffineExpr LHS = parseSum();
  if (!LHS)
    return {};
  for (Token::Kind First : {Token::Greater, Token::Less, Token::Equal}) {
    if (!P.consumeIf(First) || !P.consumeIf(Token::Equal))
      continue;
    AffineExpr RHS = parseSum();
    if (!RHS)
      return {};
    IsEquality = First == Token::Equal;
    return First == Token::Less ? RHS - LHS : LHS - RHS;
  }
  return P.error("expected '== affine-expr' or '>= affine-expr' at end of "
                 "affine constraint");
}

Attribute AffineParser::parseMap() {
  const char *Start = P.getLoc();
  SmallVector<AffineExpr, 4> Results;
  auto ParseResultExpr = [&] {
    Results.push_back(parseSum());
    return success(bool(Results.back()));
  };
  if (P.parseList(Token::LParen, ParseResultExpr, " in affine map range"))
    return {};
  AffineMap Map =
      P.check(Start, AffineMap::get(P.Ctx, NumDims, NumSymbols, Results));
  return Map ? AffineMapAttr::get(Map) : Attribute();
}

Attribute AffineParser::parseSet() {
  const char *Start = P.getLoc();
  SmallVector<AffineExpr, 4> Constraints;
  SmallVector<bool, 4> EqFlags;
  auto ParseOne = [&] {
    Constraints.push_back(parseConstraint(EqFlags.emplace_back()));
    return success(bool(Constraints.back()));
  };
  if (P.parseList(Token::LParen, ParseOne, " in integer set constraint list"))
    return {};
  IntegerSet Set = P.check(
      Start, IntegerSet::get(P.Ctx, NumDims, NumSymbols, Constraints, EqFlags));
  return Set ? IntegerSetAttr::get(Set) : Attribute();
}

Attribute AffineParser::parseMapOrSet() {
  auto DeclareDim = [&] {
    return declare(AffineExpr::getDim(P.Ctx, NumDims++));
  };
  auto DeclareSymbol = [&] {
    return declare(AffineExpr::getSymbol(P.Ctx, NumSymbols++));
  };
  if (P.parseList(Token::LParen, DeclareDim,
                  " in dimensional identifier list") ||
      (P.at(Token::LSquare) &&
       P.parseList(Token::LSquare, DeclareSymbol, " in symbol list")))
    return {};
  if (P.consumeIf(Token::Arrow))
    return parseMap();
  return P.expect(Token::Colon, "expected '->' or ':'") ? Attribute()
                                                        : parseSet();
}

/// Whether \p Text differs from how \p Attr is printed, and yet has the outline
/// of printed text.
static bool isPrintedOtherwise(StringRef Text, Attribute Attr) {
  size_t NumPluses = Text.count(" + ");
  if (NumPluses + Text.count(" - ") < 2 || NumPluses != Text.count('+') ||
      Text.count(", ") != Text.count(',') ||
      Text.count(">=") + Text.count("==") !=
          Text.count("= 0,") + Text.count("= 0)") ||
      Text.contains("<=") || Text.find_first_of("\t\n\r") != StringRef::npos)
    return false;
  std::string Printed = Attr.str();
  StringRef Inputs = Text.take_front(Text.find('(', Text.find(')')));
  return Printed != Text && StringRef(Printed).starts_with(Inputs);
}

Attribute Parser::parseAffineAttr() {
  const char *Keyword = getLoc();
  bool IsMap = Tok.Text == "affine_map";
  const char *Where = IsMap ? " in affine map" : " in integer set";
  consume();
  if (expectBracket(Token::Less, Where))
    return {};
  const char *Start = getLoc();
  Attribute Result = AffineParser(*this).parseMapOrSet();
  if (!Result)
    return {};
  if (isa<AffineMapAttr>(Result) != IsMap)
    return error(Start, IsMap ? "expected AffineMap, but got IntegerSet"
                              : "expected IntegerSet, but got AffineMap");
  if (expectBracket(Token::Greater, Where))
    return {};

  StringRef Text(Keyword, PreviousEnd - Keyword);
  if (!IsGenericModule || !isPrintedOtherwise(Text, Result))
    return Result;
  // mlir-opt's own text has to be printed back as it is.
  SumAudit Audit;
  resetTo(Start);
  if (!AffineParser(*this, &Audit).parseMapOrSet())
    return {};
  consume();
  if (!Audit.mayHaveBeenRegrouped())
    return Result;
  return unique<Attribute>(Ctx, Result.getNodeKind(),
                           asChildren(Result.getImpl()->getChildren()), Text);
}

} // namespace quoin::ir::detail
