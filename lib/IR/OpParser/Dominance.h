//===- Dominance.h - Which blocks every path goes through -------*- C++ -*-===//
//
// Block A dominates block B if every path from the entry to B passes A.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_OPPARSER_DOMINANCE_H
#define QUOIN_LIB_IR_OPPARSER_DOMINANCE_H

#include "quoin/IR/Operation.h"
#include <vector>

namespace quoin::ir::detail {

/// The dominator tree of one region, which must have a block.
class Dominance {
public:
  explicit Dominance(const Region &R);

  bool isReachable(const Block &B) const {
    return Subtrees[B.getIndex()].Size != 0;
  }
  /// Every block dominates one that cannot be reached.
  bool dominates(const Block &A, const Block &B) const {
    const Subtree &Outer = Subtrees[A.getIndex()];
    return !isReachable(B) ||
           Subtrees[B.getIndex()].First - Outer.First < Outer.Size;
  }

private:
  /// The places that a block and those it dominates have in a walk of the tree.
  struct Subtree {
    unsigned First = 0, Size = 0;
  };
  std::vector<Subtree> Subtrees;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_OPPARSER_DOMINANCE_H
