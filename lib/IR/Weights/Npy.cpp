//===- Npy.cpp - Constants as NumPy files ---------------------------------===//
//
// Little-endian data in C order is already our unpacked layout, so the usual
// file is one write or one copy.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Npy.h"
#include "IR/Core/Uniquer.h"
#include "IR/Elements/ElementBuffer.h"
#include "IR/Weights/NpyHeader.h"
#include "quoin/Support/InputError.h"

using namespace llvm;

namespace quoin::ir {

using namespace detail;

/// Returns the dtype that means the same as the numbers of \p Layout, if any.
static std::optional<DType> getNativeDType(const ElementLayout &Layout) {
  auto Size = static_cast<uint32_t>(Layout.getElementBytes());
  if (auto Float = dyn_cast<FloatType>(Layout.Scalar)) {
    FloatKind Kind = Float.getKind();
    if (Kind == FloatKind::F32 || Kind == FloatKind::F64 ||
        (Kind == FloatKind::F16 && !Layout.IsComplex))
      return DType{Layout.IsComplex ? DType::Complex : DType::Float, Size};
  } else if (!Layout.IsComplex) {
    if (Layout.Width == 1)
      return DType{DType::Bool, Size};
    if (is_contained({8U, 16U, 32U, 64U}, Layout.Width))
      return DType{Layout.Scalar.isUnsignedInteger() ? DType::Unsigned
                                                     : DType::Signed,
                   Size};
  }
  return std::nullopt;
}

static DType getDType(const ElementLayout &Layout) {
  auto Size = static_cast<uint32_t>(Layout.getElementBytes());
  bool IsWord = !Layout.IsComplex && isPowerOf2_32(Size) && Size <= 8;
  return getNativeDType(Layout).value_or(
      DType{IsWord ? DType::Unsigned : DType::Void, Size});
}

//===----------------------------------------------------------------------===//
// Writing
//===----------------------------------------------------------------------===//

static Error checkExpandedSize(ShapedType Ty, uint64_t Count,
                               uint64_t ElementSize) {
  if (SaturatingMultiply(Count, ElementSize) <= MaxExpandedSize)
    return Error::success();
  return makeError("the elements of '" + Ty.str() + "' would expand to over " +
                   Twine(MaxExpandedSize >> 30) + " GiB, which is the limit");
}

static Error writeStrings(ShapedType Ty, ElementData Data, raw_ostream &OS) {
  // The value of an empty splat is no element, and has no say in the dtype.
  Data.IsSplat &= Data.Count != 0;
  uint32_t Longest = 1;
  for (StringRef Text : getStored<StringRef>(Data)) {
    if (Text.ends_with(StringRef("\0", 1)) || Text.size() > INT32_MAX)
      return makeError("NumPy cannot hold the string " + quote(Text) +
                       ", which ends in a NUL or has over 2 GiB");
    Longest = std::max(Longest, static_cast<uint32_t>(Text.size()));
  }
  if (Error E = checkExpandedSize(Ty, Data.Count, Longest))
    return E;
  writeNpyHeader({DType::Bytes, Longest}, Ty.getShape(), OS);
  for (StringRef Text : ElementRange<StringRef>(Data))
    (OS << Text).write_zeros(Longest - Text.size());
  return Error::success();
}

Error writeNpy(ElementsAttr Elements, raw_ostream &OS) {
  if (isa<SparseElementsAttr>(Elements))
    return makeError("a sparse constant cannot be written as .npy; write its "
                     "indices and its values");
  auto Resource = dyn_cast<DenseResourceElementsAttr>(Elements);
  Expected<ElementData> Data =
      Resource ? Resource.getElementData()
               : cast<DenseElementsAttr>(Elements).getElementData();
  if (!Data)
    return Data.takeError();
  ShapedType Ty = Elements.getType();
  if (!Data->Layout.Scalar)
    return writeStrings(Ty, *Data, OS);
  DType Element = getDType(Data->Layout);
  if (Data->IsSplat)
    if (Error E = checkExpandedSize(Ty, Data->Count, Element.Size))
      return E;
  writeNpyHeader(Element, Ty.getShape(), OS);
  expandElements(*Data, [&](StringRef Piece) { OS << Piece; });
  return Error::success();
}

//===----------------------------------------------------------------------===//
// Reading
//===----------------------------------------------------------------------===//

/// Copies the elements to \p Out in C order, where the last index is fastest.
static void copyInOrder(const NpyHeader &Header, char *Out) {
  SmallVector<size_t> Sizes(Header.Shape.begin(), Header.Shape.end());
  erase(Sizes, 1U);
  if (!Header.IsFortranOrder || Sizes.size() < 2 || Header.Data.empty()) {
    copy(Header.Data, Out);
    return;
  }
  // For each value of the middle indices, the first and the last make a matrix
  // to transpose. A band of rows keeps both sides in the cache.
  constexpr size_t Band = 16;
  size_t Stride = Header.Element.Size, Rows = Sizes.front(),
         Columns = Sizes.back(),
         Matrices = Header.Data.size() / Stride / Rows / Columns;
  for (size_t To = 0; To < Matrices; ++To) {
    size_t From = 0, Rest = To;
    for (size_t Size : reverse(ArrayRef(Sizes).drop_front().drop_back())) {
      From = From * Size + Rest % Size;
      Rest /= Size;
    }
    for (size_t Top = 0; Top < Rows; Top += Band)
      for (size_t Column = 0; Column < Columns; ++Column)
        for (size_t Row = Top; Row < std::min(Top + Band, Rows); ++Row)
          std::memcpy(Out + ((Row * Matrices + To) * Columns + Column) * Stride,
                      Header.Data.data() +
                          ((Column * Matrices + From) * Rows + Row) * Stride,
                      Stride);
  }
}

static bool canHold(DType Found, const ElementLayout &Layout) {
  if (!Layout.Scalar)
    return Found.Kind == DType::Bytes && Found.Size != 0;
  DType Wanted = getDType(Layout);
  if (Found == Wanted)
    return true;
  // ml_dtypes saves its types as void, except for this one.
  auto Float = dyn_cast<FloatType>(Layout.Scalar);
  if (Float && Float.getKind() == FloatKind::F8E5M2 && Wanted.Size == 1 &&
      Found == DType{DType::Float, 1})
    return true;
  return !getNativeDType(Layout) && Found == DType{DType::Void, Wanted.Size};
}

static Expected<DenseElementsAttr>
readElements(StringRef Name, const NpyHeader &Header, ShapedType Ty) {
  if (Error E = countElements(Ty).takeError())
    return placeInFile(Name, std::move(E));
  if (ArrayRef(Header.Shape) != Ty.getShape())
    return makeFileError(
        Name, "the array has shape " + spellTuple(Header.Shape) + ", but '" +
                  Ty.str() + "' needs " + spellTuple(Ty.getShape()));
  ElementLayout Layout = ElementLayout::getUnpacked(Ty.getElementType());
  if (!canHold(Header.Element, Layout))
    return makeFileError(
        Name, "the array has dtype " + Header.Element.getName() + ", but '" +
                  Ty.str() + "' needs " +
                  (!Layout.Scalar ? "bytes"
                   : getNativeDType(Layout)
                       ? getDType(Layout).getName()
                       : "its raw bits as " + getDType(Layout).getName()));

  ElementBuffer Buffer;
  if (Error E = Buffer.allocate(Header.Data.size()))
    return E;
  copyInOrder(Header, Buffer.data());
  if (Header.IsBigEndian)
    Buffer.reverseWords(Header.Element.getWordSize());

  StringRef Bytes = Buffer.getBytes();
  if (!Layout.Scalar) {
    std::vector<StringRef> Strings;
    for (size_t I = 0; I < Bytes.size(); I += Header.Element.Size)
      Strings.push_back(Bytes.substr(I, Header.Element.Size).rtrim('\0'));
    return ElementBuffer::makeStrings(Ty, Strings);
  }
  if (unsigned TopBits = Layout.Width % 8)
    for (size_t I = Layout.ScalarBytes - 1; I < Bytes.size();
         I += Layout.ScalarBytes)
      if (Bytes.bytes_begin()[I] >> TopBits != 0)
        return makeFileError(Name, "element " + Twine(I / Header.Element.Size) +
                                       " has bits set beyond the " +
                                       Twine(Layout.Width) + " of '" +
                                       Layout.Scalar.str() + "'");
  return Buffer.takeUnpacked(Ty);
}

Expected<DenseElementsAttr> readNpy(MemoryBufferRef File, ShapedType Ty) {
  Expected<NpyHeader> Header = NpyHeader::read(File);
  if (!Header)
    return Header.takeError();
  return readElements(File.getBufferIdentifier(), *Header, Ty);
}

/// Returns the element type whose own dtype is \p Wanted, or null.
static Type findElementType(Context &Ctx, DType Wanted) {
  SmallVector<Type, 16> Types;
  for (unsigned Width : {1, 8, 16, 32, 64})
    for (auto Signedness : {IntegerType::Signless, IntegerType::Unsigned})
      Types.push_back(cantFail(IntegerType::get(Ctx, Width, Signedness)));
  for (FloatKind Kind : {FloatKind::F16, FloatKind::F32, FloatKind::F64}) {
    Types.push_back(FloatType::get(Ctx, Kind));
    Types.push_back(cantFail(ComplexType::get(Types.back())));
  }
  for (Type Element : Types)
    if (getNativeDType(ElementLayout::getUnpacked(Element)) == Wanted)
      return Element;
  return {};
}

Expected<DenseElementsAttr> readNpy(MemoryBufferRef File, Context &Ctx) {
  Expected<NpyHeader> Header = NpyHeader::read(File);
  if (!Header)
    return Header.takeError();
  StringRef Name = File.getBufferIdentifier();
  Type Element = findElementType(Ctx, Header->Element);
  if (!Element)
    return makeFileError(Name, "dtype " + Header->Element.getName() +
                                   " stands for no one element type");
  return readElements(Name, *Header,
                      cantFail(RankedTensorType::get(Header->Shape, Element)));
}

} // namespace quoin::ir
