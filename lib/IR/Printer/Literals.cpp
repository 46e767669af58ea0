//===- Literals.cpp - Printing numbers and elements -----------------------===//
//
// Elements go from their bytes to text with no APInt or APFloat in between,
// unless they are wider than a word. A type of 16 bits or fewer has so few
// values that, for a long list, each is formatted once and then copied. Threads
// take a run of elements each.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/Literals.h"
#include "IR/Elements/ElementBuffer.h"
#include "IR/Elements/Odometer.h"
#include "IR/Numbers/FloatText.h"
#include "IR/Numbers/Hex.h"
#include "IR/Numbers/Scalars.h"
#include "Support/Digits.h"
#include "quoin/Support/Parallel.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
namespace endian = llvm::support::endian;

namespace quoin::ir::detail {

static StringRef spellBool(bool Value) { return Value ? "true" : "false"; }

void printIntegerValue(TextBuffer &Out, IntegerAttr Attr) {
  if (auto Bool = dyn_cast<BoolAttr>(Attr)) {
    Out << spellBool(Bool.getValue());
  } else if (std::optional<int64_t> Value = Attr.getInt()) {
    Out.writeSigned(*Value);
  } else {
    SmallString<MaxNumberLength> Text;
    printInteger(Attr.getValue(), !Attr.getType().isUnsignedInteger(), Text);
    Out << Text;
  }
}

bool printFloatValue(TextBuffer &Out, FloatAttr Attr) {
  SmallString<MaxNumberLength> Text;
  bool IsHex = printFloat(Attr.getType().getKind(), Attr.getBits(), Text);
  Out << Text;
  return IsHex;
}

namespace {
/// Writes the elements of one attribute. Threads may share it.
class ElementPrinter {
public:
  /// An empty \p Shape means a list without brackets.
  ElementPrinter(const ElementData &Data, ArrayRef<int64_t> Shape);

  /// Writes elements \p Index up to \p Last, with the punctuation before each.
  void print(TextBuffer &Out, uint64_t Index, uint64_t Last) const;

private:
  /// A formatted value, small enough to copy in one instruction.
  struct Spelling {
    char Text[15];
    uint8_t Length;
  };

  bool isWord() const { return Data.Layout.Scalar && Data.Layout.Width <= 64; }
  uint64_t loadWord(size_t Index) const;
  char *writeWord(uint64_t Bits, char *Out) const;
  void printScalar(TextBuffer &Out, size_t Index) const;
  void printRow(TextBuffer &Out, uint64_t Index, uint64_t Last) const;

  ElementData Data;
  ArrayRef<int64_t> Shape;
  const FloatFormat *Float = nullptr;
  bool IsUnsigned = false;
  uint64_t Mask = 0;
  std::vector<Spelling> Spellings;
};
} // namespace

ElementPrinter::ElementPrinter(const ElementData &Data, ArrayRef<int64_t> Shape)
    : Data(Data), Shape(Shape) {
  const ElementLayout &Layout = Data.Layout;
  if (!Layout.Scalar)
    return;
  if (auto Ty = dyn_cast<FloatType>(Layout.Scalar))
    Float = &getFloatFormat(Ty.getKind());
  IsUnsigned = Layout.Scalar.isUnsignedInteger();
  Mask = maskTrailingOnes<uint64_t>(std::min(Layout.Width, 64U));
  if (Layout.Width > 16 || countStored(Data) / 2 <= Mask)
    return;
  Spellings.resize(Mask + 1);
  for (auto [Bits, Entry] : enumerate(Spellings)) {
    char Text[MaxNumberLength] = {};
    Entry.Length = static_cast<uint8_t>(writeWord(Bits, Text) - Text);
    std::memcpy(Entry.Text, Text, sizeof(Entry.Text));
  }
}

inline uint64_t ElementPrinter::loadWord(size_t Index) const {
  const ElementLayout &Layout = Data.Layout;
  // Any width is one load, except near the end.
  size_t Offset = Index * Layout.ScalarBytes;
  if (!Layout.IsPacked && Offset + 8 <= Data.Bytes.size())
    return endian::read64le(Data.Bytes.data() + Offset) & Mask;
  return Layout.readWord(Data.Bytes.data(), Index);
}

char *ElementPrinter::writeWord(uint64_t Bits, char *Out) const {
  if (Float)
    return writeFloat(*Float, Bits, Out);
  if (Mask == 1)
    return copy(spellBool(Bits != 0), Out);
  uint64_t Negative = !IsUnsigned && Bits > Mask / 2 ? 1 : 0;
  *Out = '-';
  return writeUnsigned(Out + Negative, ((Bits ^ -Negative) + Negative) & Mask);
}

void ElementPrinter::printScalar(TextBuffer &Out, size_t Index) const {
  const ElementLayout &Layout = Data.Layout;
  if (isWord())
    return Out.commit(writeWord(loadWord(Index), Out.reserve(MaxNumberLength)));
  if (!Layout.Scalar) {
    Out.writeQuoted(
        ValueTraits<StringRef>::read(Layout, Data.Bytes.data(), Index));
    return;
  }
  SmallString<MaxNumberLength> Text;
  APInt Bits = Layout.read(Data.Bytes.data(), Index);
  if (Float)
    printFloat(Float->Kind, Bits, Text);
  else
    printInteger(Bits, !IsUnsigned, Text);
  Out << Text;
}

/// Writes elements \p Index up to \p Last with commas between them.
void ElementPrinter::printRow(TextBuffer &Out, uint64_t Index,
                              uint64_t Last) const {
  if (!isWord() || Data.Layout.IsComplex) {
    for (ListSeparator Comma; Index != Last; ++Index) {
      Out << Comma;
      if (!Data.Layout.IsComplex) {
        printScalar(Out, Index);
        continue;
      }
      printScalar(Out << '(', 2 * Index);
      printScalar(Out << ',', 2 * Index + 1);
      Out << ')';
    }
    return;
  }

  constexpr uint64_t BatchSize = 64;
  const Spelling *Table = Spellings.empty() ? nullptr : Spellings.data();
  while (Index != Last) {
    char *Cursor = Out.reserve(BatchSize * (MaxNumberLength + 2));
    for (uint64_t End = std::min(Index + BatchSize, Last); Index != End;
         ++Index) {
      uint64_t Bits = loadWord(Index);
      if (Table) {
        std::memcpy(Cursor, &Table[Bits], sizeof(Spelling));
        Cursor += Table[Bits].Length;
      } else {
        Cursor = writeWord(Bits, Cursor);
      }
      Cursor = std::copy_n(", ", 2, Cursor);
    }
    Out.commit(Index == Last ? Cursor - 2 : Cursor);
  }
}

void ElementPrinter::print(TextBuffer &Out, uint64_t Index,
                           uint64_t Last) const {
  Odometer Position(Shape, Index);
  for (size_t Lists = Position.countOpening(); Index != Last;) {
    if (Index != 0)
      Out << ", ";
    for (size_t I = 0; I != Lists; ++I)
      Out << '[';
    uint64_t Count = std::min(Position.countLeftInRow(), Last - Index);
    printRow(Out, Index, Index + Count);
    Index += Count;
    Lists = Position.advance(Count);
    for (size_t I = 0; I != Lists; ++I)
      Out << ']';
  }
}

static void printList(TextBuffer &Out, const ElementData &Data,
                      ArrayRef<int64_t> Shape, unsigned Threads) {
  constexpr uint64_t ChunkSize = 16384;
  uint64_t Count = countStored(Data);
  if (Count == 0)
    return;
  ElementPrinter Printer(Data, Data.IsSplat ? ArrayRef<int64_t>() : Shape);
  if (Count <= 2 * ChunkSize || countWorkers(Threads) == 1)
    return Printer.print(Out, 0, Count);

  std::vector<SmallString<0>> Texts(countWorkers(Threads));
  auto Format = [&](size_t I, unsigned Worker) {
    Texts[Worker].clear();
    raw_svector_ostream OS(Texts[Worker]);
    TextBuffer Chunk(OS);
    Printer.print(Chunk, I * ChunkSize, std::min((I + 1) * ChunkSize, Count));
    return Error::success();
  };
  auto Write = [&](size_t, unsigned Worker) {
    Out << Texts[Worker];
    return Error::success();
  };
  cantFail(forEachChunk(Threads, divideCeil(Count, ChunkSize), Format, Write));
}

static void printDense(TextBuffer &Out, DenseElementsAttr Attr,
                       int64_t HexIfLarger, unsigned Threads) {
  // Elements of no bits take no memory, so there can be any number of them.
  constexpr int64_t MaxEmptyElements = 1 << 16;
  ElementData Data = Attr.getElementData();
  if (!Data.IsSplat && Data.Layout.Scalar) {
    if (HexIfLarger != -1 && Data.Count > HexIfLarger) {
      printHex(Out << "\"0x", Data.Bytes);
      Out << '"';
      return;
    }
    Data.IsSplat = Data.Layout.Width == 0 && Data.Count > MaxEmptyElements;
  }
  printList(Out, Data, Attr.getType().getShape(), Threads);
}

bool shouldElideElements(Attribute Attr, const PrintOptions &Options) {
  if (!Options.ElideElementsIfLarger)
    return false;
  if (auto Sparse = dyn_cast<SparseElementsAttr>(Attr))
    return shouldElideElements(Sparse.getIndices(), Options) ||
           shouldElideElements(Sparse.getValues(), Options);
  ElementData Data = cast<DenseElementsAttr>(Attr).getElementData();
  return !Data.IsSplat && Data.Count > *Options.ElideElementsIfLarger;
}

void printElementsLiteral(TextBuffer &Out, Attribute Attr,
                          const PrintOptions &Options) {
  if (auto Sparse = dyn_cast<SparseElementsAttr>(Attr)) {
    if (Sparse.getIndices().empty())
      return;
    printDense(Out, Sparse.getIndices(), /*HexIfLarger=*/-1, Options.Threads);
    Out << ", ";
    Attr = Sparse.getValues();
  }
  printDense(Out, cast<DenseElementsAttr>(Attr), Options.HexIfLarger,
             Options.Threads);
}

void printDenseArrayValues(TextBuffer &Out, Attribute Attr) {
  auto Array = cast<DenseArrayAttr>(Attr);
  if (!Array.empty())
    printList(Out << ": ", Array.getElementData(), {}, /*Threads=*/1);
}

void printHex(TextBuffer &Out, StringRef Bytes) {
  while (!Bytes.empty()) {
    StringRef Piece = Bytes.take_front(OutputBuffer::Capacity / 2);
    char *Digits = Out.reserve(2 * Piece.size());
    encodeHex({Piece.data(), Piece.size()}, Digits);
    Out.commit(Digits + 2 * Piece.size());
    Bytes = Bytes.drop_front(Piece.size());
  }
}

} // namespace quoin::ir::detail
