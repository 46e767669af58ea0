//===- Types.cpp - Building MLIR's builtin types --------------------------===//
//
// A builder's messages are MLIR's, because the parser reports them as its own.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Types.h"
#include "IR/Core/Spelling.h"
#include "IR/Core/Uniquer.h"
#include "quoin/IR/Affine.h"
#include "quoin/IR/Dictionary.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace quoin::ir {

using detail::asBytes;
using detail::asChildren;
using detail::Kind;

unsigned Type::getIntOrFloatBitWidth() const {
  if (auto Integer = dyn_cast<IntegerType>(*this))
    return Integer.getWidth();
  if (auto Float = dyn_cast<FloatType>(*this))
    return getFloatWidth(Float.getKind());
  return isIndex() ? IndexType::InternalStorageBitWidth : 0;
}

Expected<IntegerType> IntegerType::get(Context &Ctx, unsigned Width,
                                       SignednessSemantics Signedness) {
  if (Width > MaxWidth)
    return makeError("integer bitwidth is limited to " + Twine(MaxWidth) +
                     " bits");
  MutableArrayRef<IntegerType> Common = Ctx.getImpl().SignlessTypes;
  IntegerType Other;
  IntegerType &Ty =
      Signedness == Signless && Width < Common.size() ? Common[Width] : Other;
  if (!Ty)
    Ty = detail::unique<IntegerType>(Ctx, Kind::IntegerType, {},
                                     asBytes<uint32_t>({Width, Signedness}));
  return Ty;
}

IndexType IndexType::get(Context &Ctx) {
  return detail::unique<IndexType>(Ctx, Kind::IndexType);
}

FloatType FloatType::get(Context &Ctx, FloatKind K) {
  FloatType &Ty = Ctx.getImpl().FloatTypes[static_cast<unsigned>(K)];
  if (!Ty)
    Ty = detail::unique<FloatType>(Ctx, Kind::FloatType, {},
                                   asBytes<FloatKind>(K));
  return Ty;
}

NoneType NoneType::get(Context &Ctx) {
  return detail::unique<NoneType>(Ctx, Kind::NoneType);
}

Expected<ComplexType> ComplexType::get(Type ElementType) {
  if (!ElementType.isIntOrFloat())
    return makeError("invalid element type for complex");
  return detail::unique<ComplexType>(ElementType.getContext(),
                                     Kind::ComplexType, {ElementType});
}

TupleType TupleType::get(Context &Ctx, ArrayRef<Type> Types) {
  return detail::unique<TupleType>(Ctx, Kind::TupleType, asChildren(Types));
}

FunctionType FunctionType::get(Context &Ctx, ArrayRef<Type> Inputs,
                               ArrayRef<Type> Results) {
  SmallVector<Handle, 8> Children(Inputs);
  append_range(Children, Results);
  return detail::unique<FunctionType>(Ctx, Kind::FunctionType, Children,
                                      asBytes<uint64_t>(Inputs.size()));
}

Expected<OpaqueType> OpaqueType::get(Context &Ctx, StringRef Dialect,
                                     StringRef Data) {
  if (Error E = detail::checkDialectSymbol(Dialect, Data))
    return E;
  return detail::unique<OpaqueType>(Ctx, Kind::OpaqueType,
                                    {StringAttr::get(Ctx, Dialect)}, Data);
}

bool ShapedType::hasStaticShape() const {
  return hasRank() && !is_contained(getShape(), Dynamic);
}

std::optional<int64_t> ShapedType::getNumElements() const {
  if (!hasStaticShape())
    return std::nullopt;
  if (is_contained(getShape(), 0))
    return 0;
  int64_t Count = 1;
  for (int64_t Size : getShape())
    if (MulOverflow(Count, Size, Count))
      return std::nullopt;
  return Count;
}

Expected<ShapedType> ShapedType::clone(ArrayRef<int64_t> Shape,
                                       Type ElementType) const {
  if (auto Vector = dyn_cast<VectorType>(*this)) {
    ArrayRef<bool> Scalable = Vector.getScalableDims();
    return VectorType::get(Shape, ElementType,
                           is_contained(Scalable, true) ? Scalable
                                                        : ArrayRef<bool>());
  }
  if (auto MemRef = dyn_cast<BaseMemRefType>(*this))
    return MemRefType::get(Shape, ElementType, child<Attribute>(1),
                           MemRef.getMemorySpace());
  return RankedTensorType::get(Shape, ElementType,
                               hasRank() ? child<Attribute>(1) : Attribute());
}

Expected<ShapedType> ShapedType::clone(Type ElementType) const {
  if (hasRank())
    return clone(getShape(), ElementType);
  if (auto MemRef = dyn_cast<BaseMemRefType>(*this))
    return UnrankedMemRefType::get(ElementType, MemRef.getMemorySpace());
  return UnrankedTensorType::get(ElementType);
}

bool VectorType::isValidElementType(Type T) {
  return T.isIntOrIndexOrFloat() || isa<OpaqueType>(T);
}

bool TensorType::isValidElementType(Type T) {
  return VectorType::isValidElementType(T) || isa<ComplexType, VectorType>(T);
}

bool BaseMemRefType::isValidElementType(Type T) {
  return TensorType::isValidElementType(T) || isa<BaseMemRefType>(T);
}

Expected<VectorType> VectorType::get(ArrayRef<int64_t> Shape, Type ElementType,
                                     ArrayRef<bool> ScalableDims) {
  if (!isValidElementType(ElementType))
    return makeError("failed to verify 'elementType': "
                     "VectorElementTypeInterface instance");
  if (any_of(Shape, [](int64_t Size) { return Size <= 0; }))
    return makeError("vector types must have positive constant sizes but got " +
                     join(map_range(Shape, itostr), ", "));
  if (!ScalableDims.empty() && ScalableDims.size() != Shape.size())
    return makeError("number of dims must match, got " +
                     Twine(ScalableDims.size()) + " and " +
                     Twine(Shape.size()));
  SmallString<64> Bytes({asBytes(Shape), asBytes(ScalableDims)});
  Bytes.resize(Shape.size() * (sizeof(int64_t) + 1));
  return detail::unique<VectorType>(ElementType.getContext(), Kind::VectorType,
                                    {ElementType}, Bytes);
}

static bool hasNegativeSize(ArrayRef<int64_t> Shape) {
  return any_of(Shape, [](int64_t Size) {
    return Size < 0 && !ShapedType::isDynamic(Size);
  });
}

Expected<RankedTensorType> RankedTensorType::get(ArrayRef<int64_t> Shape,
                                                 Type ElementType,
                                                 Attribute Encoding) {
  if (!isValidElementType(ElementType))
    return makeError("invalid tensor element type");
  if (hasNegativeSize(Shape))
    return makeError("invalid tensor dimension size");
  return detail::unique<RankedTensorType>(
      ElementType.getContext(), Kind::RankedTensorType, {ElementType, Encoding},
      asBytes(Shape));
}

Expected<RankedTensorType> RankedTensorType::get(ArrayRef<int64_t> Shape,
                                                 Type ElementType) {
  return get(Shape, ElementType, {});
}

Attribute RankedTensorType::getEncoding() const { return child<Attribute>(1); }

Expected<UnrankedTensorType> UnrankedTensorType::get(Type ElementType) {
  if (!isValidElementType(ElementType))
    return makeError("invalid tensor element type");
  return detail::unique<UnrankedTensorType>(
      ElementType.getContext(), Kind::UnrankedTensorType, {ElementType});
}

/// Returns either kind of memref, once its shape and layout are checked.
template <typename T>
static Expected<T> getMemRef(Kind K, ArrayRef<int64_t> Shape, Type ElementType,
                             Attribute Layout, Attribute MemorySpace) {
  if (!BaseMemRefType::isValidElementType(ElementType))
    return makeError("invalid memref element type");
  if (MemorySpace &&
      !isa<IntegerAttr, StringAttr, DictionaryAttr, OpaqueAttr>(MemorySpace))
    return makeError("unsupported memory space Attribute");
  if (auto Number = dyn_cast_if_present<IntegerAttr>(MemorySpace))
    if (Number.getValue().isZero())
      MemorySpace = {};
  if (!MemorySpace && isa_and_present<OpaqueAttr>(Layout))
    std::swap(Layout, MemorySpace);
  return detail::unique<T>(ElementType.getContext(), K,
                           {ElementType, Layout, MemorySpace}, asBytes(Shape));
}

Expected<MemRefType> MemRefType::get(ArrayRef<int64_t> Shape, Type ElementType,
                                     Attribute Layout, Attribute MemorySpace) {
  if (hasNegativeSize(Shape))
    return makeError("invalid memref size");
  if (auto Map = dyn_cast_if_present<AffineMapAttr>(Layout)) {
    unsigned NumDims = Map.getValue().getNumDims();
    if (NumDims != Shape.size())
      return makeError("memref layout mismatch between rank and affine map: " +
                       Twine(Shape.size()) + " != " + Twine(NumDims));
    if (Map.getValue().isIdentity() &&
        Map == AffineMapAttr::get(Map.getValue()))
      Layout = {};
  } else if (auto Strided = dyn_cast_if_present<StridedLayoutAttr>(Layout)) {
    if (Strided.getStrides().size() != Shape.size())
      return makeError("expected the number of strides to match the rank");
  } else if (Layout && !isa<OpaqueAttr>(Layout)) {
    return makeError(
        "a memref layout must be an affine map, a strided layout or "
        "a dialect's attribute");
  }
  return getMemRef<MemRefType>(Kind::MemRefType, Shape, ElementType, Layout,
                               MemorySpace);
}

Expected<MemRefType> MemRefType::get(ArrayRef<int64_t> Shape,
                                     Type ElementType) {
  return get(Shape, ElementType, {}, {});
}

Attribute MemRefType::getLayout() const { return child<Attribute>(1); }

Attribute BaseMemRefType::getMemorySpace() const { return child<Attribute>(2); }

Expected<UnrankedMemRefType> UnrankedMemRefType::get(Type ElementType,
                                                     Attribute MemorySpace) {
  return getMemRef<UnrankedMemRefType>(Kind::UnrankedMemRefType, {},
                                       ElementType, {}, MemorySpace);
}

} // namespace quoin::ir
