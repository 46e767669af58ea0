//===- SumAudit.cpp - Whether mlir-opt printed an affine sum --------------===//
//
// Only the largest parts without a long sum are printed and compared, so the
// work is linear in the text.
//
//===----------------------------------------------------------------------===//

#include "IR/Parser/SumAudit.h"
#include "IR/Printer/AttributePrinter.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace quoin::ir::detail {

/// The most terms whose groupings are tried. Five have 14.
constexpr size_t MaxGroupedTerms = 5;

/// Returns each way to add up \p Terms in which no addition simplifies.
static std::vector<AffineExpr> findGroupings(ArrayRef<SumAudit::Term> Terms) {
  if (Terms.size() == 1)
    return {Terms[0].IsSubtracted ? -Terms[0].Value : Terms[0].Value};
  std::vector<AffineExpr> Sums;
  for (size_t Split = 1; Split < Terms.size(); ++Split) {
    // A minus sign is printed only before a whole right operand.
    if (Terms[Split].IsSubtracted && Split + 1 != Terms.size())
      continue;
    std::vector<AffineExpr> Rights = findGroupings(Terms.drop_front(Split));
    for (AffineExpr LHS : findGroupings(Terms.take_front(Split))) {
      for (AffineExpr RHS : Rights) {
        AffineExpr Sum = LHS + RHS;
        if (Sum.getKind() == AffineExprKind::Add && Sum.getLHS() == LHS &&
            Sum.getRHS() == RHS)
          Sums.push_back(Sum);
      }
    }
  }
  return Sums;
}

static bool isPrintedAsWritten(const SumAudit::Term &Term) {
  std::string Printed = spellAffineExpr(Term.Value);
  if (Term.IsSubtracted && Term.Value.getKind() == AffineExprKind::Add)
    Printed = "(" + Printed + ")";
  return Printed == Term.Text;
}

void SumAudit::addTerm(AffineExpr Value, StringRef Text, bool IsSubtracted) {
  Sum &Current = Open.back();
  Current.Terms.push_back(
      {Value, Text, IsSubtracted, !std::exchange(Current.HoldsLongSum, false)});
}

void SumAudit::closeSum(AffineExpr Value) {
  std::vector<Term> Terms = std::move(Open.back().Terms);
  Open.pop_back();
  bool AreCertain = all_of(Terms, [](const Term &T) { return T.IsCertain; });
  if (AreCertain && Terms.size() < 3) {
    const char *Start = Terms.front().Text.begin();
    if (Open.empty())
      MayBePrinted &= spellAffineExpr(Value) ==
                      StringRef(Start, Terms.back().Text.end() - Start);
    return;
  }

  HasLongSum = true;
  if (!Open.empty())
    Open.back().HoldsLongSum = true;
  for (const Term &T : Terms)
    MayBePrinted &= !T.IsCertain || isPrintedAsWritten(T);
  if (MayBePrinted && AreCertain && Terms.size() <= MaxGroupedTerms)
    MayBePrinted = !findGroupings(Terms).empty();
}

} // namespace quoin::ir::detail
