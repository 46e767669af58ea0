//===- Attributes.cpp - Building the simple attributes --------------------===//
//
// A number is stored as the words of its APInt, in the host's order. Only dense
// data is little-endian everywhere, because only its bytes reach a file.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Attributes.h"
#include "IR/Core/Spelling.h"
#include "IR/Core/Uniquer.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace quoin::ir {

using detail::asBytes;
using detail::asChildren;
using detail::Kind;

Type Attribute::getType() const {
  bool MayHaveType =
      isBetween(Kind::IntegerAttr, Kind::StringAttr) || is(Kind::OpaqueAttr) ||
      isBetween(Kind::DenseIntOrFPElementsAttr, Kind::SparseElementsAttr);
  return MayHaveType && getImpl()->NumChildren ? child<Type>(0) : Type();
}

UnitAttr UnitAttr::get(Context &Ctx) {
  return detail::unique<UnitAttr>(Ctx, Kind::UnitAttr);
}

template <typename T>
static T getNumber(Kind K, Type Ty, ArrayRef<uint64_t> Words) {
  return detail::unique<T>(Ty.getContext(), K, {Ty}, asBytes(Words));
}

static ArrayRef<uint64_t> getWords(const APInt &Value) {
  // Even an integer of no bits has one word.
  return {Value.getRawData(), std::max(Value.getNumWords(), 1U)};
}

static Error notAnIntegerType(Type Ty) {
  return makeError("expected integer or index type, but got '" + Ty.str() +
                   "'");
}

Expected<IntegerAttr> IntegerAttr::get(Type Ty, const APInt &Value) {
  if (!Ty.isIntOrIndex())
    return notAnIntegerType(Ty);
  if (Ty.getIntOrFloatBitWidth() != Value.getBitWidth())
    return makeError(
        "integer type bit width (" + Twine(Ty.getIntOrFloatBitWidth()) +
        ") doesn't match value bit width (" + Twine(Value.getBitWidth()) + ")");
  return getNumber<IntegerAttr>(Kind::IntegerAttr, Ty, getWords(Value));
}

Expected<IntegerAttr> IntegerAttr::get(Type Ty, int64_t Value) {
  if (!Ty.isIntOrIndex())
    return notAnIntegerType(Ty);
  unsigned Width = Ty.getIntOrFloatBitWidth();
  bool FitsSigned = Width && !Ty.isUnsignedInteger() && isIntN(Width, Value);
  bool FitsUnsigned =
      Width && !Ty.isSignedInteger() && Value >= 0 && isUIntN(Width, Value);
  if (!FitsSigned && !FitsUnsigned && Value != 0)
    return makeError("integer constant " + Twine(Value) +
                     " is out of range for '" + Ty.str() + "'");
  if (Width > 64)
    return get(Ty, APInt(Width, Value, /*isSigned=*/true));
  uint64_t Word = uint64_t(Value) & maskTrailingOnes<uint64_t>(Width);
  return getNumber<IntegerAttr>(Kind::IntegerAttr, Ty, Word);
}

static APInt fromWords(Type Ty, ArrayRef<uint64_t> Words) {
  unsigned Width = Ty.getIntOrFloatBitWidth();
  return Width <= 64 ? APInt(Width, Words[0]) : APInt(Width, Words);
}

APInt IntegerAttr::getValue() const {
  return fromWords(getType(), fields<uint64_t>());
}

std::optional<int64_t> IntegerAttr::getInt() const {
  unsigned Width = getType().getIntOrFloatBitWidth();
  bool IsSigned = Width && !getType().isUnsignedInteger() &&
                  !getType().isSignlessInteger(1);
  if (IsSigned && Width <= 64)
    return SignExtend64(fields<uint64_t>()[0], Width);
  APInt Value = getValue();
  if (IsSigned)
    return Value.trySExtValue();
  if (Value.getActiveBits() > 63)
    return std::nullopt;
  return Value.getZExtValue();
}

BoolAttr BoolAttr::get(Context &Ctx, bool Value) {
  return getNumber<BoolAttr>(
      Kind::IntegerAttr, cantFail(IntegerType::get(Ctx, 1)), uint64_t(Value));
}

Expected<FloatAttr> FloatAttr::getFromBits(Type Ty, const APInt &Bits) {
  if (!Ty.isFloat() || Ty.getIntOrFloatBitWidth() != Bits.getBitWidth())
    return makeError("expected a float type of " + Twine(Bits.getBitWidth()) +
                     " bits, but got '" + Ty.str() + "'");
  return getNumber<FloatAttr>(Kind::FloatAttr, Ty, getWords(Bits));
}

APInt FloatAttr::getBits() const {
  return fromWords(getType(), fields<uint64_t>());
}

static Type dropNone(Type Ty) {
  return isa_and_present<NoneType>(Ty) ? Type() : Ty;
}

StringAttr StringAttr::get(Context &Ctx, StringRef Value, Type Ty) {
  Handle Child = dropNone(Ty);
  return detail::unique<StringAttr>(Ctx, Kind::StringAttr,
                                    ArrayRef(&Child, Child ? 1 : 0), Value);
}

TypeAttr TypeAttr::get(Type Value) {
  return detail::unique<TypeAttr>(Value.getContext(), Kind::TypeAttr, {Value});
}

ArrayAttr ArrayAttr::get(Context &Ctx, ArrayRef<Attribute> Elements) {
  return detail::unique<ArrayAttr>(Ctx, Kind::ArrayAttr, asChildren(Elements));
}

Expected<SymbolRefAttr> SymbolRefAttr::get(Context &Ctx,
                                           ArrayRef<StringRef> Path) {
  if (Path.empty() || is_contained(Path, ""))
    return makeError("a symbol reference needs a name that is not empty");
  SmallVector<Handle, 4> Names;
  for (StringRef Name : Path)
    Names.push_back(StringAttr::get(Ctx, Name));
  return detail::unique<SymbolRefAttr>(Ctx, Kind::SymbolRefAttr, Names);
}

Expected<FlatSymbolRefAttr> FlatSymbolRefAttr::get(Context &Ctx,
                                                   StringRef Name) {
  Expected<SymbolRefAttr> Reference = SymbolRefAttr::get(Ctx, Name);
  if (!Reference)
    return Reference.takeError();
  return cast<FlatSymbolRefAttr>(*Reference);
}

Expected<OpaqueAttr> OpaqueAttr::get(Context &Ctx, StringRef Dialect,
                                     StringRef Data, Type Ty) {
  if (Error E = detail::checkDialectSymbol(Dialect, Data))
    return E;
  return detail::unique<OpaqueAttr>(
      Ctx, Kind::OpaqueAttr, {dropNone(Ty), StringAttr::get(Ctx, Dialect)},
      Data);
}

DistinctAttr DistinctAttr::create(Attribute Referenced) {
  return DistinctAttr(Referenced.getContext().getImpl().createDistinct(
      Kind::DistinctAttr, {Referenced}));
}

StridedLayoutAttr StridedLayoutAttr::get(Context &Ctx, int64_t Offset,
                                         ArrayRef<int64_t> Strides) {
  SmallVector<int64_t, 8> Fields{Offset};
  append_range(Fields, Strides);
  return detail::unique<StridedLayoutAttr>(Ctx, Kind::StridedLayoutAttr, {},
                                           asBytes<int64_t>(Fields));
}

} // namespace quoin::ir
