//===- Odometer.h - The brackets between two elements -----------*- C++ -*-===//
//
// In a nested list of known shape, the position of an element says how many
// brackets open before it and close after it. So a literal can be read or
// written from any element on, by any thread, without recursion.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_ELEMENTS_ODOMETER_H
#define QUOIN_LIB_IR_ELEMENTS_ODOMETER_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

namespace quoin::ir::detail {

class Odometer {
public:
  /// Starts at element \p Index of \p Shape, which has no size of zero.
  Odometer(llvm::ArrayRef<int64_t> Shape, uint64_t Index)
      : Sizes(Shape.rbegin(), Shape.rend()) {
    for (uint64_t Size : Sizes) {
      Digits.push_back(Index % Size);
      Index /= Size;
    }
  }

  /// Returns how many lists start with the current element.
  size_t countOpening() const {
    return llvm::find_if(Digits, [](uint64_t Digit) { return Digit != 0; }) -
           Digits.begin();
  }

  /// Returns how many elements the innermost list has from this one on.
  uint64_t countLeftInRow() const {
    return Sizes.empty() ? UINT64_MAX : Sizes[0] - Digits[0];
  }

  /// Moves on by \p Count, at most countLeftInRow(), and returns how many lists
  /// that ends. As many start next, unless it was the last element.
  size_t advance(uint64_t Count) {
    size_t Level = 0;
    for (; Level < Sizes.size(); ++Level, Count = 1) {
      Digits[Level] += Count;
      if (Digits[Level] != Sizes[Level])
        break;
      Digits[Level] = 0;
    }
    return Level;
  }

private:
  /// Both have the innermost list first.
  llvm::SmallVector<uint64_t> Sizes, Digits;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_ELEMENTS_ODOMETER_H
