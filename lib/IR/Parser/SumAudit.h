//===- SumAudit.h - Whether mlir-opt printed an affine sum ------*- C++ -*-===//
//
// mlir-opt prints `a + (b + c)` without its parentheses, so reading its output
// can simplify a sum further, and we must not. A sum that a person wrote, such
// as `d0 + 1 + 2`, must be simplified. This tells the two apart: in printed
// text, each sum has a grouping in which nothing simplifies, and all else is
// printed as it stands. In doubt, the text counts as printed.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PARSER_SUMAUDIT_H
#define QUOIN_LIB_IR_PARSER_SUMAUDIT_H

#include "quoin/IR/Affine.h"
#include <vector>

namespace quoin::ir::detail {

/// Is told of each sum of one map or set, and of its terms, as they are parsed.
class SumAudit {
public:
  struct Term {
    AffineExpr Value;
    llvm::StringRef Text;
    bool IsSubtracted;
    /// Whether no long sum is inside, so that Value is what was meant.
    bool IsCertain;
  };

  void openSum() { Open.emplace_back(); }
  void addTerm(AffineExpr Value, llvm::StringRef Text, bool IsSubtracted);
  void closeSum(AffineExpr Value);

  /// Whether the text may be mlir-opt's, with parentheses left out.
  bool mayHaveBeenRegrouped() const { return HasLongSum && MayBePrinted; }

private:
  struct Sum {
    std::vector<Term> Terms;
    /// Whether the term that is being parsed holds a long sum.
    bool HoldsLongSum = false;
  };

  std::vector<Sum> Open;
  /// A long sum has three terms or more.
  bool HasLongSum = false;
  bool MayBePrinted = true;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PARSER_SUMAUDIT_H
