//===- Affine.cpp - Building and simplifying affine expressions -----------===//
//
// The printed form of a map depends on exactly which identities are applied, so
// these are the ones that mlir-opt applies, no more and no fewer. Constants
// move to the right and outwards, where they meet and fold. An identity whose
// arithmetic would overflow is skipped.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Affine.h"
#include "IR/Core/Uniquer.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/CheckedArithmetic.h"
#include "llvm/Support/MathExtras.h"
#include <numeric>

using namespace llvm;

namespace quoin::ir {

using detail::asBytes;
using detail::Kind;
using Op = AffineExprKind;

static uint64_t magnitude(int64_t Value) {
  return Value < 0 ? 0 - uint64_t(Value) : uint64_t(Value);
}

AffineExpr AffineExpr::get(Context &Ctx, ArrayRef<Handle> Operands,
                           const Facts &F) {
  return detail::unique<AffineExpr>(Ctx, Kind::AffineExpr, Operands,
                                    asBytes<Facts>(F));
}

AffineExpr AffineExpr::getConstant(Context &Ctx, int64_t Value) {
  return get(Ctx, {}, {Value, magnitude(Value), 0, 0, Op::Constant, true, {}});
}

AffineExpr AffineExpr::getDim(Context &Ctx, unsigned Position) {
  return get(Ctx, {}, {Position, 1, Position + 1ULL, 0, Op::DimId, true, {}});
}

AffineExpr AffineExpr::getSymbol(Context &Ctx, unsigned Position) {
  return get(Ctx, {},
             {Position, 1, 0, Position + 1ULL, Op::SymbolId, true, {}});
}

static uint64_t combineDivisors(Op K, AffineExpr LHS, AffineExpr RHS) {
  uint64_t L = LHS.getLargestKnownDivisor(), R = RHS.getLargestKnownDivisor();
  if (K == Op::Add || K == Op::Mod)
    return std::gcd(L, R);
  if (K == Op::Mul)
    return checkedMulUnsigned(L, R).value_or(std::max(L, R));
  return RHS.getConstantValue() && R && L % R == 0 ? L / R : 1;
}

AffineExpr AffineExpr::combine(Op K, AffineExpr RHS) const {
  bool IsLinear = K == Op::Add || RHS.isSymbolicOrConstant() ||
                  (K == Op::Mul && isSymbolicOrConstant());
  return get(getContext(), {*this, RHS},
             {0,
              combineDivisors(K, *this, RHS),
              std::max(getNumDimsUsed(), RHS.getNumDimsUsed()),
              std::max(getNumSymbolsUsed(), RHS.getNumSymbolsUsed()),
              K,
              IsLinear && isAffine() && RHS.isAffine(),
              {}});
}

/// Returns c if \p E is `x K c`.
static std::optional<int64_t> getConstantOperand(AffineExpr E, Op K) {
  return E.getKind() == K ? E.getRHS().getConstantValue() : std::nullopt;
}

static bool isMultipleOf(AffineExpr E, int64_t Factor) {
  return E.getLargestKnownDivisor() % magnitude(Factor) == 0;
}

/// Whether the operands of a sum or product, not both constant, change places
/// so that the simpler one is on the right.
static bool isSimplerFirst(AffineExpr LHS, AffineExpr RHS) {
  return LHS.getConstantValue() ||
         (LHS.isSymbolicOrConstant() && !RHS.isSymbolicOrConstant());
}

/// Whether the operands are two dimensions, or two symbols, in falling order.
static bool areDescending(AffineExpr LHS, AffineExpr RHS) {
  return LHS.getKind() == RHS.getKind() && LHS.getKind() >= Op::DimId &&
         LHS.getPosition() > RHS.getPosition();
}

/// Whether the rules that recurse may descend into the operands.
static bool isShallow(AffineExpr LHS, AffineExpr RHS) {
  return std::max(LHS.getImpl()->Depth, RHS.getImpl()->Depth) <=
         MaxNestingDepth;
}

/// Returns `x * (a + b)` for `x * a + x * b`, where a factor may be absent.
static AffineExpr addLikeTerms(AffineExpr LHS, AffineExpr RHS) {
  std::optional<int64_t> A = getConstantOperand(LHS, Op::Mul);
  std::optional<int64_t> B = getConstantOperand(RHS, Op::Mul);
  AffineExpr Term = A ? LHS.getLHS() : LHS;
  if (Term != (B ? RHS.getLHS() : RHS))
    return {};
  std::optional<int64_t> Sum = checkedAdd(A.value_or(1), B.value_or(1));
  return Sum ? Term * *Sum : AffineExpr();
}

/// Returns `x mod q` for `x - (x floordiv q) * q`, and otherwise null.
static AffineExpr addToRemainder(AffineExpr LHS, AffineExpr RHS) {
  std::optional<int64_t> Factor = getConstantOperand(RHS, Op::Mul);
  if (!Factor)
    return {};
  AffineExpr Scaled = RHS.getLHS();
  if (*Factor == -1 && Scaled.getKind() == Op::Mul) {
    AffineExpr Quotient = Scaled.getLHS(), Divisor = Scaled.getRHS();
    if (Quotient.getKind() == Op::FloorDiv && Quotient.getLHS() == LHS &&
        Quotient.getRHS() == Divisor)
      return LHS % Divisor;
  }
  // A constant q has already been folded with the -1.
  int64_t Divisor = getConstantOperand(Scaled, Op::FloorDiv).value_or(0);
  if (Divisor > 0 && *Factor == -Divisor && LHS == Scaled.getLHS())
    return LHS % Divisor;
  return {};
}

/// Returns the sum if some identity applies to it, and otherwise null.
static AffineExpr simplifySum(AffineExpr LHS, AffineExpr RHS) {
  std::optional<int64_t> L = LHS.getConstantValue(), R = RHS.getConstantValue();
  if (L && R) {
    std::optional<int64_t> Sum = checkedAdd(*L, *R);
    return Sum ? AffineExpr::getConstant(LHS.getContext(), *Sum) : AffineExpr();
  }
  if (isSimplerFirst(LHS, RHS))
    return RHS + LHS;
  if (R == 0)
    return LHS;
  if (!isShallow(LHS, RHS))
    return {};
  std::optional<int64_t> Inner = getConstantOperand(LHS, Op::Add);
  if (Inner && R) {
    std::optional<int64_t> Sum = checkedAdd(*Inner, *R);
    return Sum ? LHS.getLHS() + *Sum : AffineExpr();
  }
  if (AffineExpr Term = addLikeTerms(LHS, RHS))
    return Term;
  if (Inner)
    return LHS.getLHS() + RHS + *Inner;
  if (AffineExpr Remainder = addToRemainder(LHS, RHS))
    return Remainder;
  // What may be the end of a remainder is also tried on the last term alone.
  if (LHS.getKind() == Op::Add && RHS.getKind() == Op::Mul &&
      RHS.getLHS().getKind() == Op::FloorDiv)
    if (AffineExpr Tail = simplifySum(LHS.getRHS(), RHS))
      return LHS.getLHS() + Tail;
  return {};
}

AffineExpr AffineExpr::operator+(AffineExpr RHS) const {
  if (AffineExpr Simpler = simplifySum(*this, RHS))
    return Simpler;
  return areDescending(*this, RHS) ? RHS.combine(Op::Add, *this)
                                   : combine(Op::Add, RHS);
}

AffineExpr AffineExpr::operator*(AffineExpr RHS) const {
  std::optional<int64_t> L = getConstantValue(), R = RHS.getConstantValue();
  if (L && R) {
    std::optional<int64_t> Product = checkedMul(*L, *R);
    return Product ? constant(*Product) : combine(Op::Mul, RHS);
  }
  if (isSimplerFirst(*this, RHS))
    return RHS * *this;
  if (R == 1)
    return *this;
  if (R == 0)
    return RHS;
  std::optional<int64_t> Inner = getConstantOperand(*this, Op::Mul);
  if (Inner && RHS.isSymbolicOrConstant() && isShallow(*this, RHS)) {
    if (!R)
      return getLHS() * RHS * *Inner;
    if (std::optional<int64_t> Product = checkedMul(*Inner, *R))
      return getLHS() * *Product;
  }
  return areDescending(*this, RHS) ? RHS.combine(Op::Mul, *this)
                                   : combine(Op::Mul, RHS);
}

/// Returns \p LHS divided by \p Divisor, rounded as \p K says, if the division
/// disappears; otherwise null.
static AffineExpr foldDivision(Op K, AffineExpr LHS, int64_t Divisor) {
  if (std::optional<int64_t> Value = LHS.getConstantValue()) {
    if (divideSignedWouldOverflow(*Value, Divisor))
      return {};
    return AffineExpr::getConstant(LHS.getContext(),
                                   K == Op::FloorDiv
                                       ? divideFloorSigned(*Value, Divisor)
                                       : divideCeilSigned(*Value, Divisor));
  }
  if (Divisor == 1)
    return LHS;
  std::optional<int64_t> Factor = getConstantOperand(LHS, Op::Mul);
  if (!Factor || divideSignedWouldOverflow(*Factor, Divisor) ||
      *Factor % Divisor != 0)
    return {};
  return LHS.getLHS() * (*Factor / Divisor);
}

AffineExpr AffineExpr::floorDiv(AffineExpr RHS) const {
  if (int64_t Divisor = RHS.getConstantValue().value_or(0)) {
    if (AffineExpr Quotient = foldDivision(Op::FloorDiv, *this, Divisor))
      return Quotient;
    if (getKind() == Op::Add && isShallow(*this, RHS) &&
        (isMultipleOf(getLHS(), Divisor) || isMultipleOf(getRHS(), Divisor)))
      return getLHS().floorDiv(RHS) + getRHS().floorDiv(RHS);
  }
  return combine(Op::FloorDiv, RHS);
}

AffineExpr AffineExpr::ceilDiv(AffineExpr RHS) const {
  if (int64_t Divisor = RHS.getConstantValue().value_or(0))
    if (AffineExpr Quotient = foldDivision(Op::CeilDiv, *this, Divisor))
      return Quotient;
  return combine(Op::CeilDiv, RHS);
}

AffineExpr AffineExpr::operator%(AffineExpr RHS) const {
  int64_t Modulus = RHS.getConstantValue().value_or(0);
  if (Modulus < 1 || !isShallow(*this, RHS))
    return combine(Op::Mod, RHS);
  if (std::optional<int64_t> Value = getConstantValue())
    return constant(mod(*Value, Modulus));
  if (isMultipleOf(*this, Modulus))
    return constant(0);
  if (getKind() == Op::Add && isMultipleOf(getLHS(), Modulus))
    return getRHS() % RHS;
  if (getKind() == Op::Add && isMultipleOf(getRHS(), Modulus))
    return getLHS() % RHS;
  int64_t Inner = getConstantOperand(*this, Op::Mod).value_or(0);
  if (Inner >= 1 && Inner % Modulus == 0)
    return getLHS() % RHS;
  return combine(Op::Mod, RHS);
}

static Error checkExpressions(unsigned NumDims, unsigned NumSymbols,
                              ArrayRef<AffineExpr> Expressions) {
  if (std::max(NumDims, NumSymbols) > AffineMap::MaxInputs)
    return makeError("an affine map or set is limited to " +
                     Twine(AffineMap::MaxInputs) + " dimensions or symbols");
  for (AffineExpr E : Expressions) {
    if (!E.isAffine())
      return makeError("non-affine expression: a dimension may only be "
                       "multiplied or divided by constants and symbols");
    if (E.getNumDimsUsed() > NumDims || E.getNumSymbolsUsed() > NumSymbols)
      return makeError("an affine expression uses more than the " +
                       Twine(NumDims) + " dimensions and " + Twine(NumSymbols) +
                       " symbols that are declared");
  }
  return Error::success();
}

Expected<AffineMap> AffineMap::get(Context &Ctx, unsigned NumDims,
                                   unsigned NumSymbols,
                                   ArrayRef<AffineExpr> Results) {
  if (Error E = checkExpressions(NumDims, NumSymbols, Results))
    return E;
  return detail::unique<AffineMap>(Ctx, Kind::AffineMap,
                                   detail::asChildren(Results),
                                   asBytes<uint32_t>({NumDims, NumSymbols}));
}

bool AffineMap::isIdentity() const {
  for (auto [Index, Result] : enumerate(getResults()))
    if (Result.getKind() != Op::DimId || Result.getPosition() != Index)
      return false;
  return getResults().size() == getNumDims();
}

Expected<IntegerSet> IntegerSet::get(Context &Ctx, unsigned NumDims,
                                     unsigned NumSymbols,
                                     ArrayRef<AffineExpr> Constraints,
                                     ArrayRef<bool> EqFlags) {
  if (Constraints.size() != EqFlags.size())
    return makeError("an integer set needs one flag for each constraint");
  if (Constraints.empty())
    return get(Ctx, NumDims, NumSymbols, AffineExpr::getConstant(Ctx, 0), true);
  if (Error E = checkExpressions(NumDims, NumSymbols, Constraints))
    return E;
  SmallString<32> Bytes(
      {asBytes<uint32_t>({NumDims, NumSymbols}), asBytes(EqFlags)});
  return detail::unique<IntegerSet>(Ctx, Kind::IntegerSet,
                                    detail::asChildren(Constraints), Bytes);
}

AffineMapAttr AffineMapAttr::get(AffineMap Map) {
  return detail::unique<AffineMapAttr>(Map.getContext(), Kind::AffineMapAttr,
                                       {Map});
}

IntegerSetAttr IntegerSetAttr::get(IntegerSet Set) {
  return detail::unique<IntegerSetAttr>(Set.getContext(), Kind::IntegerSetAttr,
                                        {Set});
}

} // namespace quoin::ir
