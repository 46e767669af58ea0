//===- ElementsAttributes.cpp - Building and transforming constants -------===//
//
// Each builder checks its arguments, fills an ElementBuffer and hands it over.
// The public templates only describe their values, so all of it is compiled
// once.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/ElementsAttributes.h"
#include "IR/Core/Uniquer.h"
#include "IR/Elements/ElementBuffer.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace quoin::ir {

using namespace detail;

static std::string quoteType(Type Ty) { return "'" + Ty.str() + "'"; }

static bool canStandFor(ValueKind Kind, const ElementLayout &Layout) {
  Type Scalar = Layout.Scalar;
  if (!Scalar || Kind.Is == ValueKind::String)
    return !Scalar && Kind.Is == ValueKind::String && !Kind.IsComplex;
  if (Kind.IsComplex != Layout.IsComplex ||
      (Kind.Width != 0 && Kind.Width != Layout.Width))
    return false;
  if (Kind.Is == ValueKind::Float || Kind.Is == ValueKind::AnyFloat)
    return Scalar.isFloat();
  return Scalar.isIntOrIndex() &&
         !(Kind.Is == ValueKind::Signed && Scalar.isUnsignedInteger()) &&
         !(Kind.Is == ValueKind::Unsigned && Scalar.isSignedInteger());
}

/// Returns the C++ type that \p Kind describes.
static std::string getName(ValueKind Kind) {
  std::string Bits = std::to_string(Kind.Width);
  const std::string Names[] = {"int" + Bits + "_t",
                               "uint" + Bits + "_t",
                               Kind.Width == 32 ? "float" : "double",
                               Kind.Width == 1 ? "bool" : "APInt",
                               "APFloat",
                               "StringRef"};
  return Kind.IsComplex ? "std::complex<" + Names[Kind.Is] + ">"
                        : Names[Kind.Is];
}

Error ValueKind::check(Type Element) const {
  if (canStandFor(*this, ElementLayout::getUnpacked(Element)))
    return Error::success();
  return makeError(getName(*this) + " cannot stand for elements of type " +
                   quoteType(Element));
}

/// Fills \p Buffer with \p Count elements, whose scalars \p Get gives in order.
/// It returns nothing for a value that is not of the right type.
static Error fill(ElementBuffer &Buffer, const ElementLayout &Layout,
                  uint64_t Count,
                  function_ref<std::optional<APInt>(size_t)> Get) {
  if (Error E = Buffer.allocate(Layout.getSize(Count)))
    return E;
  for (size_t I = 0; I < Count * Layout.getNumParts(); ++I) {
    std::optional<APInt> Bits = Get(I);
    if (!Bits || Bits->getBitWidth() != Layout.Width)
      return makeError("value " + Twine(I / Layout.getNumParts()) +
                       " is not of type " + quoteType(Layout.Scalar));
    Layout.write(Buffer.data(), I, *Bits);
  }
  return Error::success();
}

static Error copyInto(ElementBuffer &Buffer, ArrayRef<char> Bytes) {
  if (Error E = Buffer.allocate(Bytes.size()))
    return E;
  copy(Bytes, Buffer.data());
  return Error::success();
}

/// Returns scalar \p Index of a list of T or of std::complex<T>.
template <typename T> static T getScalar(const ValueList &List, size_t Index) {
  if (!List.Kind.IsComplex)
    return static_cast<const T *>(List.Data)[Index];
  const auto &Pair = static_cast<const std::complex<T> *>(List.Data)[Index / 2];
  return Index % 2 == 0 ? Pair.real() : Pair.imag();
}

/// Lays out numbers that can stand for the type. \p Layout is not packed.
static Error fill(ElementBuffer &Buffer, const ElementLayout &Layout,
                  const ValueList &List) {
  if (List.Kind.Is == ValueKind::AnyFloat) {
    FloatKind Kind = cast<FloatType>(Layout.Scalar).getKind();
    return fill(Buffer, Layout, List.Count,
                [&](size_t I) -> std::optional<APInt> {
                  auto Value = getScalar<APFloat>(List, I);
                  if (&Value.getSemantics() != &getFloatSemantics(Kind))
                    return std::nullopt;
                  return encodeFloat(Kind, Value);
                });
  }
  if (List.Kind.Width == 0)
    return fill(Buffer, Layout, List.Count,
                [&](size_t I) { return getScalar<APInt>(List, I); });

  size_t Size = List.Count * Layout.getElementBytes();
  if (Error E = copyInto(Buffer, {static_cast<const char *>(List.Data), Size}))
    return E;
  if constexpr (endianness::native == endianness::big)
    Buffer.reverseWords(Layout.ScalarBytes);
  return Error::success();
}

//===----------------------------------------------------------------------===//
// DenseElementsAttr
//===----------------------------------------------------------------------===//

Expected<DenseElementsAttr> DenseElementsAttr::getFromList(ShapedType Ty,
                                                           ValueList List) {
  Expected<int64_t> Count = countElements(Ty);
  if (!Count)
    return Count.takeError();
  if (Error E = List.Kind.check(Ty.getElementType()))
    return E;
  if (List.Count != 1 && List.Count != uint64_t(*Count))
    return makeError(quoteType(Ty) + " needs " + Twine(*Count) +
                     " values or one, not " + Twine(List.Count));

  if (List.Kind.Is == ValueKind::String)
    return ElementBuffer::makeStrings(
        Ty, ArrayRef(static_cast<const StringRef *>(List.Data), List.Count));
  ElementBuffer Buffer;
  if (Error E =
          fill(Buffer, ElementLayout::getUnpacked(Ty.getElementType()), List))
    return E;
  return Buffer.takeUnpacked(Ty);
}

Expected<DenseElementsAttr>
DenseElementsAttr::getFromRawBuffer(ShapedType Ty, ArrayRef<char> Bytes) {
  Expected<int64_t> Count = countElements(Ty);
  if (!Count)
    return Count.takeError();
  ElementLayout Layout = ElementLayout::getPacked(Ty.getElementType());
  if (!Layout.Scalar ||
      !isValidRawBuffer(Layout, *Count, {Bytes.data(), Bytes.size()}))
    return makeError(Twine(Bytes.size()) +
                     " bytes are neither one element nor all of " +
                     quoteType(Ty));
  ElementBuffer Buffer;
  if (Error E = copyInto(Buffer, Bytes))
    return E;
  return Buffer.takeDense(Ty);
}

ElementData DenseElementsAttr::getElementData() const {
  ElementData Data{ElementLayout::getPacked(getElementType()),
                   getImpl()->getBytes(), cantFail(countElements(getType()))};
  if (hasStrings()) {
    // The text of one string starts after two offsets.
    Data.IsSplat = fields<size_t>()[0] == 2 * sizeof(size_t);
  } else if (Data.Layout.Width == 0) {
    Data.IsSplat = Data.Count == 1;
  } else {
    Data.IsSplat = isOneElement(Data.Layout, Data.Bytes);
  }
  return Data;
}

Error DenseElementsAttr::checkSplat(ValueKind Kind) const {
  if (!isSplat())
    return makeError("the elements are not a splat");
  return Kind.check(getElementType());
}

/// Returns the stored elements of \p Attr under the type \p Ty.
static Expected<DenseElementsAttr> retype(DenseElementsAttr Attr,
                                          ShapedType Ty) {
  if (Ty.getElementType() != Attr.getElementType())
    return makeError("cannot give elements of " + quoteType(Attr.getType()) +
                     " the type " + quoteType(Ty));
  if (!Attr.hasStrings())
    return DenseElementsAttr::getFromRawBuffer(Ty, Attr.getRawData());
  return DenseElementsAttr::get(
      Ty, to_vector(getStored<StringRef>(Attr.getElementData())));
}

Expected<DenseElementsAttr>
DenseElementsAttr::reshape(ShapedType NewType) const {
  if (NewType.getNumElements() != getNumElements())
    return makeError("cannot reshape " + quoteType(getType()) + " to " +
                     quoteType(NewType) + ", which has another size");
  return retype(*this, NewType);
}

Expected<DenseElementsAttr>
DenseElementsAttr::resizeSplat(ShapedType NewType) const {
  if (!isSplat())
    return makeError("the elements are not a splat");
  return retype(*this, NewType);
}

Expected<DenseElementsAttr>
DenseElementsAttr::bitcast(Type NewElementType) const {
  auto CountBits = [](Type Element) -> std::optional<unsigned> {
    ElementLayout Layout = ElementLayout::getPacked(Element);
    if (!Layout.Scalar)
      return std::nullopt;
    // The padding inside a complex number counts.
    return Layout.IsComplex ? 16 * Layout.ScalarBytes : Layout.Width;
  };
  if (hasStrings() || CountBits(NewElementType) != CountBits(getElementType()))
    return makeError("cannot bitcast " + quoteType(getElementType()) + " to " +
                     quoteType(NewElementType) +
                     ": both must be numbers of the same width");
  Expected<ShapedType> Ty = getType().clone(NewElementType);
  if (!Ty)
    return Ty.takeError();
  return getFromRawBuffer(*Ty, getRawData());
}

/// Maps each stored scalar of \p Attr, which \p Map reads as a \p Family.
static Expected<DenseElementsAttr>
mapScalars(DenseElementsAttr Attr, Type NewElementType,
           ValueKind::Family Family,
           function_ref<APInt(const ElementData &, size_t)> Map) {
  ElementData Data = Attr.getElementData();
  ValueKind Argument{Family, 0, Data.Layout.IsComplex};
  if (Error E = Argument.check(Attr.getElementType()))
    return E;
  ElementLayout Layout = ElementLayout::getUnpacked(NewElementType);
  if (!Layout.Scalar || Layout.IsComplex != Data.Layout.IsComplex)
    return makeError("cannot map " + quoteType(Attr.getElementType()) + " to " +
                     quoteType(NewElementType));
  Expected<ShapedType> Ty = Attr.getType().clone(NewElementType);
  if (!Ty)
    return Ty.takeError();
  ElementBuffer Buffer;
  if (Error E = fill(Buffer, Layout, countStored(Data),
                     [&](size_t I) { return Map(Data, I); }))
    return E;
  return Buffer.takeUnpacked(*Ty);
}

Expected<DenseElementsAttr>
DenseElementsAttr::mapValues(Type NewElementType,
                             function_ref<APInt(const APInt &)> Map) const {
  return mapScalars(*this, NewElementType, ValueKind::AnyInt,
                    [&](const ElementData &Data, size_t I) {
                      return Map(Data.Layout.read(Data.Bytes.data(), I));
                    });
}

Expected<DenseElementsAttr>
DenseElementsAttr::mapValues(Type NewElementType,
                             function_ref<APInt(const APFloat &)> Map) const {
  return mapScalars(*this, NewElementType, ValueKind::AnyFloat,
                    [&](const ElementData &Data, size_t I) {
                      return Map(Data.Layout.readFloat(Data.Bytes.data(), I));
                    });
}

//===----------------------------------------------------------------------===//
// DenseArrayAttr
//===----------------------------------------------------------------------===//

Expected<ElementLayout> detail::getArrayLayout(Type Element) {
  if (!Element.isIntOrFloat())
    return makeError("expected integer or float type, got: " +
                     quoteType(Element));
  ElementLayout Layout = ElementLayout::getUnpacked(Element);
  if (Layout.Width != 1 && Layout.Width % 8 != 0)
    return makeError("element type bitwidth must be a multiple of 8");
  // Nothing but its bytes says how long an array of i0 is.
  Layout.ScalarBytes = std::max(Layout.ScalarBytes, 1U);
  return Layout;
}

Expected<DenseArrayAttr> DenseArrayAttr::getFromList(Type ElementType,
                                                     ValueList List) {
  Expected<ElementLayout> Layout = getArrayLayout(ElementType);
  if (!Layout)
    return Layout.takeError();
  if (Error E = List.Kind.check(ElementType))
    return E;
  ElementBuffer Buffer;
  if (Error E = fill(Buffer, *Layout, List))
    return E;
  return Buffer.takeArray(ElementType);
}

Expected<DenseArrayAttr>
DenseArrayAttr::getFromRawBuffer(Type ElementType, ArrayRef<char> Bytes) {
  Expected<ElementLayout> Layout = getArrayLayout(ElementType);
  if (!Layout)
    return Layout.takeError();
  auto IsTooWide = [&](uint8_t Byte) { return Byte >> Layout->Width != 0; };
  if (Bytes.size() % Layout->ScalarBytes != 0 ||
      (Layout->Width < 8 && any_of(Bytes, IsTooWide)))
    return makeError("the bytes are not elements of type " +
                     quoteType(ElementType));
  ElementBuffer Buffer;
  if (Error E = copyInto(Buffer, Bytes))
    return E;
  return Buffer.takeArray(ElementType);
}

ElementData DenseArrayAttr::getElementData() const {
  ElementLayout Layout = cantFail(getArrayLayout(getElementType()));
  StringRef Bytes = getImpl()->getBytes();
  return {Layout, Bytes, int64_t(Bytes.size() / Layout.ScalarBytes)};
}

//===----------------------------------------------------------------------===//
// DenseResourceElementsAttr
//===----------------------------------------------------------------------===//

DenseResourceElementsAttr DenseResourceElementsAttr::get(ShapedType Ty,
                                                         ResourceBlob &Blob) {
  ResourceBlob *Address = &Blob;
  return unique<DenseResourceElementsAttr>(Ty.getContext(),
                                           Kind::DenseResourceElementsAttr,
                                           {Ty}, asBytes(ArrayRef(Address)));
}

Expected<ElementData> detail::describeResource(ShapedType Ty, StringRef Name,
                                               std::optional<uint64_t> Size) {
  if (!Size)
    return makeError("resource " + quote(Name) +
                     " has no data: the constant was elided");
  Expected<int64_t> Count = countElements(Ty);
  if (!Count)
    return Count.takeError();
  ElementLayout Layout = ElementLayout::getUnpacked(Ty.getElementType());
  if (!Layout.Scalar)
    return makeError("elements of type " + quoteType(Ty.getElementType()) +
                     " have no known layout in a resource");
  if (*Size != Layout.getSize(*Count))
    return makeError("resource " + quote(Name) + " has " + Twine(*Size) +
                     " bytes, but " + quoteType(Ty) + " needs " +
                     Twine(Layout.getSize(*Count)));
  return ElementData{Layout, {}, *Count};
}

Expected<ElementData> DenseResourceElementsAttr::getElementData() const {
  const ResourceBlob &Blob = getBlob();
  Expected<ElementData> Data = describeResource(
      getType(), Blob.getName(),
      Blob.hasData() ? std::optional(Blob.getData().size()) : std::nullopt);
  if (Data)
    Data->Bytes = Blob.getData();
  return Data;
}

Expected<DenseElementsAttr> DenseResourceElementsAttr::toDense() const {
  Expected<ElementData> Data = getElementData();
  if (!Data)
    return Data.takeError();
  ElementBuffer Buffer;
  if (Error E = copyInto(Buffer, {Data->Bytes.data(), Data->Bytes.size()}))
    return E;
  return Buffer.takeUnpacked(getType());
}

//===----------------------------------------------------------------------===//
// SparseElementsAttr
//===----------------------------------------------------------------------===//

static Error checkCoordinates(ShapedType Ty, DenseElementsAttr Indices) {
  ArrayRef<int64_t> Shape = Ty.getShape();
  ElementData Data = Indices.getElementData();
  ElementRange<uint64_t> Coordinates(Data);
  size_t End = Data.IsSplat ? std::min(Shape.size(), Coordinates.size())
                            : Coordinates.size();
  for (size_t First = 0; First < End; First += Shape.size()) {
    auto Row =
        make_range(Coordinates.begin() + ptrdiff_t(First),
                   Coordinates.begin() + ptrdiff_t(First + Shape.size()));
    if (!std::equal(Row.begin(), Row.end(), Shape.begin(),
                    std::less<uint64_t>()))
      return makeError(
          "sparse index #" + Twine(First / Shape.size()) +
          " is not contained within the value shape, with index=[" +
          join(map_range(Row, [](uint64_t I) { return utostr(I); }), ", ") +
          "], and type=" + quoteType(Ty));
  }
  return Error::success();
}

Expected<SparseElementsAttr> SparseElementsAttr::get(ShapedType Ty,
                                                     DenseElementsAttr Indices,
                                                     DenseElementsAttr Values) {
  if (Error E = countElements(Ty).takeError())
    return E;
  if (!Indices.getElementType().isSignlessInteger(64) ||
      Values.getElementType() != Ty.getElementType())
    return makeError("expected indices of type 'i64' and values of type " +
                     quoteType(Ty.getElementType()));
  ArrayRef<int64_t> IndexShape = Indices.getType().getShape();
  ArrayRef<int64_t> ValueShape = Values.getType().getShape();
  if (ValueShape.size() != 1)
    return makeError("expected 1-d tensor for sparse element values");
  if (!IndexShape.equals({ValueShape[0], Ty.getRank()}) &&
      (IndexShape != ValueShape || Ty.getRank() != 1))
    return makeError("expected shape ([" + joinSizes(Ty.getShape()) +
                     "]); inferred shape of indices literal ([" +
                     joinSizes(IndexShape) +
                     "]); inferred shape of values literal ([" +
                     joinSizes(ValueShape) + "])");
  if (Error E = checkCoordinates(Ty, Indices))
    return E;
  return unique<SparseElementsAttr>(Ty.getContext(), Kind::SparseElementsAttr,
                                    {Ty, Indices, Values});
}

} // namespace quoin::ir
