//===- Reader.cpp - The runtime's calls for reading -----------------------===//
//
// Generated code allocates its buffers from the count that it is given, and
// takes the entries in them to be distinct. So the count comes from reading the
// whole file, after symmetry is expanded and duplicates are added, never from
// the header.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Runtime/Reader.h"
#include "ExecutionEngine/Runtime/Runtime.h"
#include "ExecutionEngine/Storage/LevelBuilder.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;
using namespace quoin::sparse::runtime;

Reader::Reader(StringRef Path, ArrayRef<uint64_t> Shape, ValueType Type)
    : File(check(SparseTensorFile::openWithoutScan(Path))), Type(Type) {
  check(File.checkType(Type));
  // The sizes of plain FROSTT take a pass, which may as well keep the entries.
  if (File.getKind() == FileKind::PlainFROSTT && Shape.size() == File.getRank())
    getListed(Type);
  check(File.checkShape(Shape));
}

void Reader::checkStored(Error E, const Encoding &Format) {
  check(File.locateError(std::move(E), Format));
}

COO &Reader::getListed(ValueType As) {
  if (!Listed)
    Listed = check(File.readCOO({As, {}, getThreads()}));
  return *Listed;
}

/// Returns a copy of \p Entries, which has type \p Type or is a pattern.
static COO copyAs(const COO &Entries, ValueType Type) {
  COO Copy(Entries.getDimSizes(), Type);
  if (Entries.getType() == Type) {
    check(Copy.append(Entries));
    return Copy;
  }
  check(Copy.resizeForOverwrite(Entries.size()));
  copyCoordinates(Entries, Copy);
  fillWithOnes(Copy.getValueData(), Copy.size(), Type);
  return Copy;
}

COO Reader::takeEntries(ValueType Wanted) {
  if (std::exchange(Type, Wanted) != Wanted)
    forget();
  COO Entries = std::move(getListed(Type));
  forget();
  return Entries.getType() == Type ? std::move(Entries) : copyAs(Entries, Type);
}

COO &Reader::getDistinctEntries() {
  COO &Entries = getListed(File.isPattern() ? ValueType::I8 : Type);
  if (!std::exchange(IsChecked, true) &&
      check(Entries.countDuplicates()) != 0) {
    Summed = copyAs(Entries, Type);
    checkStored(Summed->sumDuplicates(getThreads()),
                Encoding::getCSF(File.getRank()));
  }
  return Summed ? *Summed : Entries;
}

/// Stores the coordinates of \p Count entries from \p Start on, entry by entry,
/// in elements of \p OutSize bytes.
static Error interleave(const COO &Entries, size_t Start, size_t Count,
                        char *Out, unsigned OutSize) {
  unsigned Rank = Entries.getRank(), Size = Entries.getCoordinateSize();
  // A matrix with the default width is the usual case, and takes one pass.
  if (Rank == 2 && Size == 4 && OutSize == 8) {
    const uint32_t *Rows = &Entries.getCoordinates<uint32_t>(0)[Start],
                   *Columns = &Entries.getCoordinates<uint32_t>(1)[Start];
    auto *Pairs = reinterpret_cast<uint64_t *>(Out);
    for (size_t I = 0; I < Count; ++I) {
      Pairs[2 * I] = Rows[I];
      Pairs[2 * I + 1] = Columns[I];
    }
    return Error::success();
  }
  for (size_t Dim = 0; Dim < Rank; ++Dim)
    if (Error E = copyIndices(Entries.getCoordinateData(Dim) + Start * Size,
                              Size, Out + Dim * OutSize, OutSize, Count, Rank))
      return E;
  return Error::success();
}

/// Fills a caller's buffers, and returns whether the entries in them are
/// sorted.
static bool readToBuffers(Reader &From, ArrayRef<uint64_t> DimToLvl,
                          MutableArrayRef<char> Coordinates, unsigned CrdSize,
                          MutableArrayRef<char> Values, ValueType Type) {
  Encoding Format{decodeMap(DimToLvl), /*PosWidth=*/64, 8 * CrdSize};
  auto Check = [&](Error E) { From.checkStored(std::move(E), Format); };
  if (Type != From.getType())
    fail("the reader was opened for " + getValueTypeName(From.getType()) +
         ", not " + getValueTypeName(Type));
  std::vector<uint64_t> LvlSizes;
  Check(Format.getLvlSizes(From.getDimSizes()).moveInto(LvlSizes));
  COO Entries = check(
      mapToLevels(std::move(From.getDistinctEntries()), Format, LvlSizes));
  From.forget();

  size_t Rank = Entries.getRank(), ValueSize = getValueSize(Type);
  if (Coordinates.size() / (Rank * CrdSize) < Entries.size() ||
      Values.size() / ValueSize < Entries.size())
    Check(makeError("the buffers are too small for " + Twine(Entries.size()) +
                    " entries"));
  bool IsSorted = Entries.isSorted();
  // The buffers are fresh, and faulting them in would take longer than parsing.
  preferHugePages(Coordinates);
  preferHugePages(Values);
  for (size_t Start = 0; Start < Entries.size(); Start += TileSize) {
    size_t Count = std::min<size_t>(TileSize, Entries.size() - Start);
    Check(interleave(Entries, Start, Count,
                     &Coordinates[Start * Rank * CrdSize], CrdSize));
    if (Entries.getType() == Type)
      std::memcpy(&Values[Start * ValueSize],
                  Entries.getValueData() + Start * ValueSize,
                  Count * ValueSize);
    else
      fillWithOnes(&Values[Start * ValueSize], Count, Type);
    discardBehind(Entries, Start + Count);
  }
  return IsSorted;
}

template <typename T>
static MutableArrayRef<char> getBytes(const MemRef<T> *Buffer) {
  return {reinterpret_cast<char *>(Buffer->view().data()),
          Buffer->Size * sizeof(T)};
}

QUOIN_RUNTIME_API const char *getTensorFilename(uint64_t Id) {
  return check(sparse::getTensorFilename(Id)).data();
}

QUOIN_RUNTIME_API Reader *_mlir_ciface_createCheckedSparseTensorReader(
    const char *Path, const IndexRef *Shape, uint32_t Type) {
  return new Reader(Path, Shape->view(), decodeValueType(Type));
}

QUOIN_RUNTIME_API void
_mlir_ciface_getSparseTensorReaderDimSizes(IndexRef *Out, Reader *From) {
  Out->alias(From->getDimSizes().data(), From->getDimSizes().size());
}

QUOIN_RUNTIME_API uint64_t getSparseTensorReaderNSE(Reader *From) {
  return From->getDistinctEntries().size();
}

QUOIN_RUNTIME_API void delSparseTensorReader(Reader *From) { delete From; }

#define QUOIN_READ_TO_BUFFERS(WIDTH, C, NAME, V)                               \
  QUOIN_RUNTIME_API bool                                                       \
  _mlir_ciface_getSparseTensorReaderReadToBuffers##WIDTH##NAME(                \
      Reader *From, const IndexRef *DimToLvl, const IndexRef *,                \
      const MemRef<C> *Coordinates, const MemRef<V> *Values) {                 \
    return readToBuffers(*From, DimToLvl->view(), getBytes(Coordinates),       \
                         sizeof(C), getBytes(Values), ValueType::NAME);        \
  }
#define QUOIN_READ_VALUES(NAME, V)                                             \
  QUOIN_RUNTIME_FOR_EACH_INDEX(QUOIN_READ_TO_BUFFERS, NAME, V)
QUOIN_SPARSE_FOR_EACH_VALUE(QUOIN_READ_VALUES)
