//===- AffinePrinter.cpp - Printing affine maps and sets ------------------===//
//
// An expression has no subtraction or negation: those are how a product with a
// negative constant is shown.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/AttributePrinter.h"
#include "quoin/IR/Affine.h"

using namespace llvm;

namespace quoin::ir::detail {

using Op = AffineExprKind;

static void printExpr(TextBuffer &Out, AffineExpr E);

/// Prints \p E, in parentheses unless it is a single token.
static void printOperand(TextBuffer &Out, AffineExpr E) {
  if (!E.isBinary())
    return printExpr(Out, E);
  printExpr(Out << '(', E);
  Out << ')';
}

/// Returns -c if \p E is a negative constant c that has a negation.
static std::optional<int64_t> getNegation(AffineExpr E) {
  int64_t Value = E.getConstantValue().value_or(0);
  return Value < 0 && Value != INT64_MIN ? std::optional(-Value) : std::nullopt;
}

static void printSum(TextBuffer &Out, AffineExpr LHS, AffineExpr RHS) {
  printExpr(Out, LHS);
  if (std::optional<int64_t> Amount = getNegation(RHS)) {
    (Out << " - ").writeSigned(*Amount);
    return;
  }
  std::optional<int64_t> Factor;
  if (RHS.getKind() == Op::Mul)
    Factor = getNegation(RHS.getRHS());
  if (!Factor)
    return printExpr(Out << " + ", RHS);

  AffineExpr Term = RHS.getLHS();
  if (*Factor == 1 && Term.getKind() != Op::Add)
    return printExpr(Out << " - ", Term);
  printOperand(Out << " - ", Term);
  if (*Factor != 1)
    (Out << " * ").writeSigned(*Factor);
}

static void printExpr(TextBuffer &Out, AffineExpr E) {
  StringRef Operator;
  switch (E.getKind()) {
  case Op::Constant:
    Out.writeSigned(E.getConstantValue().value_or(0));
    return;
  case Op::DimId:
  case Op::SymbolId:
    (Out << (E.getKind() == Op::DimId ? 'd' : 's'))
        .writeUnsigned(E.getPosition());
    return;
  case Op::Add:
    return printSum(Out, E.getLHS(), E.getRHS());
  case Op::Mul:
    if (E.getRHS().getConstantValue() == -1)
      return printOperand(Out << '-', E.getLHS());
    Operator = " * ";
    break;
  case Op::Mod:
    Operator = " mod ";
    break;
  case Op::FloorDiv:
    Operator = " floordiv ";
    break;
  case Op::CeilDiv:
    Operator = " ceildiv ";
    break;
  }
  printOperand(Out, E.getLHS());
  printOperand(Out << Operator, E.getRHS());
}

std::string spellAffineExpr(AffineExpr E) {
  std::string Text;
  raw_string_ostream OS(Text);
  {
    TextBuffer Out(OS);
    printExpr(Out, E);
  }
  return Text;
}

static void printInputs(TextBuffer &Out, unsigned NumDims,
                        unsigned NumSymbols) {
  Out << '(';
  for (unsigned I = 0; I < NumDims; ++I)
    (Out << (I ? ", d" : "d")).writeUnsigned(I);
  Out << ')';
  for (unsigned I = 0; I < NumSymbols; ++I)
    (Out << (I ? ", s" : "[s")).writeUnsigned(I);
  if (NumSymbols)
    Out << ']';
}

static void printAffineMap(TextBuffer &Out, AffineMap Map) {
  printInputs(Out << "affine_map<", Map.getNumDims(), Map.getNumSymbols());
  Out << " -> (";
  for (auto [Index, Result] : enumerate(Map.getResults()))
    printExpr(Out << (Index ? ", " : ""), Result);
  Out << ")>";
}

static void printIntegerSet(TextBuffer &Out, IntegerSet Set) {
  printInputs(Out << "affine_set<", Set.getNumDims(), Set.getNumSymbols());
  Out << " : (";
  for (auto [Index, Constraint] : enumerate(Set.getConstraints())) {
    printExpr(Out << (Index ? ", " : ""), Constraint);
    Out << (Set.getEqFlags()[Index] ? " == 0" : " >= 0");
  }
  Out << ")>";
}

void printAffineAttr(TextBuffer &Out, Attribute Attr) {
  if (StringRef Kept = Attr.getImpl()->getBytes(); !Kept.empty())
    Out << Kept;
  else if (auto Map = dyn_cast<AffineMapAttr>(Attr))
    printAffineMap(Out, Map.getValue());
  else
    printIntegerSet(Out, cast<IntegerSetAttr>(Attr).getValue());
}

} // namespace quoin::ir::detail
