//===- ElementBuffer.cpp - The layout of elements in bytes ----------------===//
//
// Everything that knows where an element's bits lie. Equal constants must have
// equal bytes to be uniqued, so this is also where splats are recognized.
//
//===----------------------------------------------------------------------===//

#include "IR/Elements/ElementBuffer.h"
#include "IR/Core/Uniquer.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace endian = llvm::support::endian;

namespace quoin::ir::detail {

ElementLayout ElementLayout::getUnpacked(Type Element) {
  ElementLayout Layout;
  if (auto Complex = dyn_cast<ComplexType>(Element)) {
    Layout.IsComplex = true;
    Element = Complex.getElementType();
  }
  if (Element.isIntOrIndexOrFloat()) {
    Layout.Scalar = Element;
    Layout.Width = Element.getIntOrFloatBitWidth();
    Layout.ScalarBytes = (Layout.Width + 7) / 8;
  }
  return Layout;
}

ElementLayout ElementLayout::getPacked(Type Element) {
  ElementLayout Layout = getUnpacked(Element);
  Layout.IsPacked = Layout.Width == 1 && !Layout.IsComplex;
  return Layout;
}

uint64_t ElementLayout::getSize(uint64_t Count) const {
  return IsPacked ? divideCeil(Count, 8)
                  : SaturatingMultiply<uint64_t>(Count, getElementBytes());
}

uint64_t ElementLayout::readWord(const char *Data, size_t Index) const {
  if (IsPacked)
    return readBit(Data, Index) ? 1 : 0;
  Data += Index * ScalarBytes;
  if (Width == 32)
    return endian::read32le(Data);
  if (Width == 64)
    return endian::read64le(Data);
  uint64_t Word = 0;
  for (unsigned I = 0; I < ScalarBytes; ++I)
    Word |= uint64_t(uint8_t(Data[I])) << 8 * I;
  return Word & maskTrailingOnes<uint64_t>(Width);
}

APInt ElementLayout::readWide(const char *Data, size_t Index) const {
  SmallVector<uint64_t, 2> Words((Width + 63) / 64);
  std::memcpy(Words.data(), Data + Index * ScalarBytes, ScalarBytes);
  for (uint64_t &Word : Words)
    Word = endian::read64le(&Word);
  // This constructor drops the padding bits.
  return {Width, Words};
}

void ElementLayout::write(char *Data, size_t Index, const APInt &Value) const {
  assert(Value.getBitWidth() == Width && "the builder checks widths");
  const uint64_t *Words = Value.getRawData();
  if (IsPacked) {
    uint64_t Earlier = Index % 8 == 0 ? 0 : uint8_t(Data[Index / 8]);
    Data[Index / 8] = static_cast<char>(Earlier | Words[0] << Index % 8);
    return;
  }
  Data += Index * ScalarBytes;
  for (unsigned I = 0; I < ScalarBytes; ++I)
    Data[I] = static_cast<char>(Words[I / 8] >> I % 8 * 8);
}

Error ElementBuffer::allocate(uint64_t NewSize) {
  Large = {};
  Size = NewSize;
  return NewSize > sizeof(Small) ? Large.resizeForOverwrite(NewSize)
                                 : Error::success();
}

void ElementBuffer::reverseWords(size_t WordSize) {
  for (char *Word = data(), *End = Word + Size; Word != End; Word += WordSize)
    std::reverse(Word, Word + WordSize);
}

Expected<DenseElementsAttr> ElementBuffer::takeUnpacked(ShapedType Ty) {
  if (!Ty.getElementType().isInteger(1))
    return takeDense(Ty);
  if (Size == 1) {
    *data() = (*data() & 1) != 0 ? '\xFF' : '\0';
    return takeDense(Ty);
  }
  ElementBuffer Bits;
  if (Error E = Bits.allocate(divideCeil(Size, 8)))
    return E;
  // The product gathers the lowest bit of each byte in the top byte.
  auto Gather = [](const char *Bytes) {
    uint64_t Lowest = endian::read64le(Bytes) & 0x0101010101010101;
    return static_cast<char>(Lowest * 0x0102040810204080 >> 56);
  };
  const char *In = data();
  char *Out = Bits.data();
  for (size_t I = 0, Whole = Size / 8; I < Whole; ++I)
    Out[I] = Gather(In + 8 * I);
  if (size_t Rest = Size % 8) {
    char Last[8] = {};
    std::memcpy(Last, In + Size - Rest, Rest);
    Out[Size / 8] = Gather(Last);
  }
  return Bits.takeDense(Ty);
}

namespace {
class AdoptedBytes final : public MemoryBuffer {
public:
  explicit AdoptedBytes(LargeArray<char> Array) : Bytes(std::move(Array)) {
    init(Bytes.begin(), Bytes.end(), /*RequiresNullTerminator=*/false);
  }
  BufferKind getBufferKind() const override { return MemoryBuffer_Malloc; }

private:
  LargeArray<char> Bytes;
};
} // namespace

std::unique_ptr<MemoryBuffer> ElementBuffer::takeMemoryBuffer() {
  if (Large.empty())
    return MemoryBuffer::getMemBufferCopy(getBytes());
  return std::make_unique<AdoptedBytes>(std::move(Large));
}

const Storage *ElementBuffer::takeNode(Kind K, Type Ty) {
  ContextImpl &Impl = Ty.getContext().getImpl();
  if (Large.empty() || Size < Large.size())
    return Impl.unique(K, {Ty}, getBytes());
  return Impl.adopt(K, {Ty}, takeMemoryBuffer());
}

/// Whether \p Bytes repeat after every \p Period of them.
static bool repeats(StringRef Bytes, size_t Period) {
  return Bytes.size() >= Period &&
         Bytes.drop_front(Period) == Bytes.drop_back(Period);
}

/// Returns the byte of the splat that \p Count packed bits amount to, if any.
static std::optional<char> findSplatOfBits(StringRef Bytes, int64_t Count) {
  if (Bytes.empty())
    return std::nullopt;
  if (Bytes.front() == 0)
    return repeats(Bytes, 1) ? std::optional('\0') : std::nullopt;
  // As in MLIR, hex with stray bits after the last element is no splat.
  auto Last = static_cast<char>(0xFF >> (8 - Count % 8) % 8);
  bool AllSet = Count == 1 || (Bytes.back() == Last &&
                               Bytes.drop_back().find_first_not_of('\xFF') ==
                                   StringRef::npos);
  return AllSet ? std::optional('\xFF') : std::nullopt;
}

DenseElementsAttr ElementBuffer::takeDense(ShapedType Ty) {
  ElementLayout Layout = ElementLayout::getPacked(Ty.getElementType());
  if (!Layout.IsPacked) {
    if (repeats(getBytes(), Layout.getElementBytes()))
      Size = Layout.getElementBytes();
  } else if (std::optional<char> Byte =
                 findSplatOfBits(getBytes(), cantFail(countElements(Ty)))) {
    Size = 1;
    *data() = *Byte;
  }
  return DenseElementsAttr(takeNode(Kind::DenseIntOrFPElementsAttr, Ty));
}

DenseArrayAttr ElementBuffer::takeArray(Type ElementType) {
  return DenseArrayAttr(takeNode(Kind::DenseArrayAttr, ElementType));
}

Expected<DenseElementsAttr>
ElementBuffer::makeStrings(ShapedType Ty, ArrayRef<StringRef> Strings) {
  if (all_equal(Strings))
    Strings = Strings.take_front();
  size_t Offset = (Strings.size() + 1) * sizeof(size_t), TextSize = 0;
  for (StringRef Text : Strings)
    TextSize += Text.size();
  ElementBuffer Buffer;
  if (Error E = Buffer.allocate(Offset + TextSize))
    return E;
  auto *Offsets = reinterpret_cast<size_t *>(Buffer.data());
  for (StringRef Text : Strings) {
    *Offsets++ = Offset;
    copy(Text, Buffer.data() + Offset);
    Offset += Text.size();
  }
  *Offsets = Offset;
  return DenseElementsAttr(Buffer.takeNode(Kind::DenseStringElementsAttr, Ty));
}

Expected<int64_t> countElements(ShapedType Ty) {
  if (std::optional<int64_t> Count = Ty.getNumElements())
    return *Count;
  if (!Ty.hasStaticShape())
    return makeError("elements literal type must have static shape");
  return makeError("'" + Ty.str() + "' has more than 2^63 - 1 elements");
}

bool isOneElement(const ElementLayout &Layout, StringRef Bytes) {
  return Bytes.size() == Layout.getElementBytes() &&
         (!Layout.IsPacked || Bytes[0] == '\0' || Bytes[0] == '\xFF');
}

bool isValidRawBuffer(const ElementLayout &Layout, int64_t Count,
                      StringRef Bytes) {
  return isOneElement(Layout, Bytes) || Bytes.size() == Layout.getSize(Count);
}

void expandElements(const ElementData &Data,
                    function_ref<void(StringRef)> Write) {
  const ElementLayout &Layout = Data.Layout;
  size_t Stride = Layout.getElementBytes();
  if (Stride == 0)
    return;
  if (!Data.IsSplat && Layout.Width % 8 == 0)
    return Write(Data.Bytes);

  uint64_t Count = Data.Count;
  size_t PerPiece = std::min<uint64_t>(divideCeil(256 << 10, Stride), Count);
  std::string Piece(PerPiece * Stride, '\0');
  auto TopMask = static_cast<char>(0xFF >> (8 - Layout.Width % 8) % 8);
  for (uint64_t First = 0; First < Count; First += PerPiece) {
    size_t Length = std::min<uint64_t>(PerPiece, Count - First);
    if (First == 0 || !Data.IsSplat) {
      if (Data.IsSplat)
        for (size_t I = 0; I < Length; ++I)
          std::memcpy(&Piece[I * Stride], Data.Bytes.data(), Stride);
      else if (Layout.IsPacked)
        for (size_t I = 0; I < Length; ++I)
          Piece[I] = Layout.readBit(Data.Bytes.data(), First + I) ? 1 : 0;
      else
        std::memcpy(Piece.data(), Data.Bytes.data() + First * Stride,
                    Length * Stride);
      for (size_t End = Length * Stride; End != 0; End -= Layout.ScalarBytes)
        Piece[End - 1] = static_cast<char>(Piece[End - 1] & TopMask);
    }
    Write(StringRef(Piece).take_front(Length * Stride));
  }
}

std::string joinSizes(ArrayRef<int64_t> Sizes) {
  return join(map_range(Sizes, itostr), ", ");
}

} // namespace quoin::ir::detail
