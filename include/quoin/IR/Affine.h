//===- Affine.h - Affine expressions, maps and sets -------------*- C++ -*-===//
//
// An expression is simplified as it is built, to the form that MLIR gives it.
// Where that would overflow a constant, the expression is left as written.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_AFFINE_H
#define QUOIN_IR_AFFINE_H

#include "quoin/IR/Attributes.h"

namespace quoin::ir {

enum class AffineExprKind : uint8_t {
  Add,
  Mul,
  Mod,
  FloorDiv,
  CeilDiv,
  Constant,
  DimId,
  SymbolId,
};

/// An integer expression of dimensions and symbols. Any can be built, but a map
/// or set takes only those that are affine.
class AffineExpr : public Handle {
public:
  using Handle::Handle;

  static AffineExpr getConstant(Context &Ctx, int64_t Value);
  static AffineExpr getDim(Context &Ctx, unsigned Position);
  static AffineExpr getSymbol(Context &Ctx, unsigned Position);

  AffineExprKind getKind() const { return facts().ExprKind; }
  bool isBinary() const { return getKind() <= AffineExprKind::CeilDiv; }
  /// Return the operands of a binary expression.
  AffineExpr getLHS() const { return child<AffineExpr>(0); }
  AffineExpr getRHS() const { return child<AffineExpr>(1); }
  /// Returns the value if this is a constant.
  std::optional<int64_t> getConstantValue() const {
    if (getKind() != AffineExprKind::Constant)
      return std::nullopt;
    return facts().Value;
  }
  /// Returns the position of a dimension or symbol.
  unsigned getPosition() const { return static_cast<unsigned>(facts().Value); }

  /// Whether no dimension occurs.
  bool isSymbolicOrConstant() const { return facts().NumDims == 0; }
  /// Whether each product has a factor, and each division and remainder a
  /// divisor, in which no dimension occurs.
  bool isAffine() const { return facts().IsAffine; }
  /// Returns a number that divides every value of the expression; 0 if the
  /// value is always 0.
  uint64_t getLargestKnownDivisor() const { return facts().Divisor; }
  /// Return one more than the highest position that occurs, or 0.
  uint64_t getNumDimsUsed() const { return facts().NumDims; }
  uint64_t getNumSymbolsUsed() const { return facts().NumSymbols; }

  AffineExpr operator+(AffineExpr RHS) const;
  AffineExpr operator*(AffineExpr RHS) const;
  AffineExpr operator%(AffineExpr RHS) const;
  AffineExpr floorDiv(AffineExpr RHS) const;
  AffineExpr ceilDiv(AffineExpr RHS) const;
  AffineExpr operator-() const { return *this * -1; }
  AffineExpr operator-(AffineExpr RHS) const { return *this + -RHS; }

  AffineExpr operator+(int64_t RHS) const { return *this + constant(RHS); }
  AffineExpr operator-(int64_t RHS) const { return *this - constant(RHS); }
  AffineExpr operator*(int64_t RHS) const { return *this * constant(RHS); }
  AffineExpr operator%(int64_t RHS) const { return *this % constant(RHS); }
  AffineExpr floorDiv(int64_t RHS) const { return floorDiv(constant(RHS)); }
  AffineExpr ceilDiv(int64_t RHS) const { return ceilDiv(constant(RHS)); }

private:
  /// A node's bytes. Keeping what is known of the whole tree in its root makes
  /// each step of simplifying take constant time.
  struct Facts {
    int64_t Value;
    uint64_t Divisor, NumDims, NumSymbols;
    AffineExprKind ExprKind;
    bool IsAffine;
    char Padding[6];
  };

  const Facts &facts() const { return fields<Facts>().front(); }
  AffineExpr constant(int64_t Value) const {
    return getConstant(getContext(), Value);
  }
  static AffineExpr get(Context &Ctx, llvm::ArrayRef<Handle> Operands,
                        const Facts &F);
  /// Returns `*this K RHS` without simplifying it.
  AffineExpr combine(AffineExprKind K, AffineExpr RHS) const;
};

/// `(d0, d1)[s0] -> (d0 + s0, d1)`.
class AffineMap : public Handle {
public:
  using Handle::Handle;
  /// The most dimensions, and the most symbols, of a map or set.
  static constexpr unsigned MaxInputs = 1U << 24;

  /// Fails if a result is not affine or uses a position past the counts.
  static llvm::Expected<AffineMap> get(Context &Ctx, unsigned NumDims,
                                       unsigned NumSymbols,
                                       llvm::ArrayRef<AffineExpr> Results);
  unsigned getNumDims() const { return fields<uint32_t>()[0]; }
  unsigned getNumSymbols() const { return fields<uint32_t>()[1]; }
  llvm::ArrayRef<AffineExpr> getResults() const {
    return children<AffineExpr>();
  }
  /// Whether the results are the dimensions, in order.
  bool isIdentity() const;
};

/// `(d0)[s0] : (d0 >= 0, d0 - s0 == 0)`.
class IntegerSet : public Handle {
public:
  using Handle::Handle;
  /// Each constraint is `== 0` if its flag is set, and otherwise `>= 0`. None
  /// at all become `0 == 0`. Fails as AffineMap::get does, and unless there is
  /// a flag for each constraint.
  static llvm::Expected<IntegerSet> get(Context &Ctx, unsigned NumDims,
                                        unsigned NumSymbols,
                                        llvm::ArrayRef<AffineExpr> Constraints,
                                        llvm::ArrayRef<bool> EqFlags);
  unsigned getNumDims() const { return fields<uint32_t>()[0]; }
  unsigned getNumSymbols() const { return fields<uint32_t>()[1]; }
  llvm::ArrayRef<AffineExpr> getConstraints() const {
    return children<AffineExpr>();
  }
  llvm::ArrayRef<bool> getEqFlags() const {
    return fields<bool>().take_back(getConstraints().size());
  }
};

/// `affine_map<...>`. One from a generic module may remember text that reading
/// simplified; it is then printed as that, and equals only one of the same
/// text.
class AffineMapAttr : public Attribute {
public:
  using Attribute::Attribute;
  static AffineMapAttr get(AffineMap Map);
  AffineMap getValue() const { return child<AffineMap>(0); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::AffineMapAttr;
  }
};

/// `affine_set<...>`, which may remember its text as an AffineMapAttr does.
class IntegerSetAttr : public Attribute {
public:
  using Attribute::Attribute;
  static IntegerSetAttr get(IntegerSet Set);
  IntegerSet getValue() const { return child<IntegerSet>(0); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::IntegerSetAttr;
  }
};

} // namespace quoin::ir

#endif // QUOIN_IR_AFFINE_H
