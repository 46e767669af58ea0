//===- Tensor.cpp - The runtime's calls on tensors ------------------------===//
//
// The typed entry points check their type against the tensor's and go straight
// to untyped code, so every combination of widths and values works.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Core/Dispatch.h"
#include "ExecutionEngine/Runtime/Reader.h"
#include "ExecutionEngine/Runtime/Runtime.h"
#include "quoin/ExecutionEngine/SparseTensorStorage.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;
using namespace quoin::sparse::runtime;

namespace {
struct Tensor {
  SparseTensorStorage Storage;
  /// The interleaved coordinates that the caller last asked for.
  LargeArray<char> Interleaved;
};

/// How `newSparseTensor` makes its result, numbered as in MLIR.
enum class Action : uint32_t { Empty, FromReader, Pack, SortCOOInPlace };
} // namespace

static SparseTensorStorage readTensor(Reader &From, ArrayRef<uint64_t> DimSizes,
                                      const Encoding &Format, ValueType Type) {
  auto Check = [&](Error E) { From.checkStored(std::move(E), Format); };
  if (DimSizes != From.getDimSizes())
    Check(makeError("expected the shape " + formatShape(DimSizes) + ", found " +
                    formatShape(From.getDimSizes())));
  // A format that cannot hold the shape is refused before a long read.
  Check(Format.getLvlSizes(DimSizes).takeError());
  auto Storage = SparseTensorStorage::fromCOO(From.takeEntries(Type), Format,
                                              getThreads());
  Check(Storage.takeError());
  return std::move(*Storage);
}

/// The sizes of levels and the inverse map follow from the other arguments.
QUOIN_RUNTIME_API Tensor *_mlir_ciface_newSparseTensor(
    const IndexRef *DimSizes, const IndexRef *, const IndexRef *LvlTypes,
    const IndexRef *DimToLvl, const IndexRef *, uint32_t PosType,
    uint32_t CrdType, uint32_t ValType, Action How, void *Source) {
  ValueType Type = decodeValueType(ValType);
  Encoding Format{decodeMap(DimToLvl->view()), decodeWidth(PosType),
                  decodeWidth(CrdType)};
  for (auto [Code, L] : zip(LvlTypes->view(), Format.Levels))
    decodeLevelType(Code, L);

  switch (How) {
  case Action::Empty:
    return new Tensor{check(SparseTensorStorage::createEmpty(
                          DimSizes->view(), std::move(Format), Type)),
                      {}};
  case Action::FromReader:
    return new Tensor{readTensor(*static_cast<Reader *>(Source),
                                 DimSizes->view(), Format, Type),
                      {}};
  case Action::Pack:
    return new Tensor{check(SparseTensorStorage::assemble(
                          DimSizes->view(), std::move(Format), Type,
                          static_cast<const void *const *>(Source))),
                      {}};
  case Action::SortCOOInPlace:
    check(static_cast<Tensor *>(Source)->Storage.sortInPlace(getThreads()));
    return static_cast<Tensor *>(Source);
  }
  fail("unknown action " + Twine(uint32_t(How)));
}

QUOIN_RUNTIME_API void delSparseTensor(Tensor *Of) { delete Of; }

static uint64_t checkIndex(uint64_t Index, size_t Count, StringRef What) {
  if (Index >= Count)
    fail("the tensor has no " + What + " " + Twine(Index));
  return Index;
}

QUOIN_RUNTIME_API uint64_t sparseDimSize(Tensor *Of, uint64_t Dim) {
  ArrayRef<uint64_t> Sizes = Of->Storage.getDimSizes();
  return Sizes[checkIndex(Dim, Sizes.size(), "dimension")];
}

QUOIN_RUNTIME_API uint64_t sparseLvlSize(Tensor *Of, uint64_t Lvl) {
  ArrayRef<uint64_t> Sizes = Of->Storage.getLvlSizes();
  return Sizes[checkIndex(Lvl, Sizes.size(), "level")];
}

/// Returns the storage, ready for indices of \p Wanted bits to be read at \p
/// Lvl.
static SparseTensorStorage &openLevel(Tensor &Of, uint64_t Lvl,
                                      unsigned Encoding::*Width,
                                      unsigned Wanted) {
  const Encoding &Format = Of.Storage.getEncoding();
  checkIndex(Lvl, Format.Levels.size(), "level");
  if (Format.*Width != Wanted)
    fail("expected indices of " + Twine(Wanted) +
         " bits, but the tensor's have " + Twine(Format.*Width));
  check(Of.Storage.flush());
  return Of.Storage;
}

static ArrayRef<char> getPositions(Tensor &Of, uint64_t Lvl, unsigned Width) {
  return openLevel(Of, Lvl, &Encoding::PosWidth, Width).getPositionData(Lvl);
}

static ArrayRef<char> getCoordinates(Tensor &Of, uint64_t Lvl, unsigned Width) {
  return openLevel(Of, Lvl, &Encoding::CrdWidth, Width).getCoordinateData(Lvl);
}

/// Returns the coordinates of the levels from \p First on, entry by entry.
static ArrayRef<char> getCoordinatesBuffer(Tensor &Of, uint64_t First,
                                           unsigned Width) {
  size_t Bytes = getCoordinates(Of, First, Width).size(), Size = Width / 8;
  size_t NumLevels = Of.Storage.getLvlSizes().size() - First;
  check(Of.Interleaved.resizeForOverwrite(Bytes * NumLevels));
  for (size_t Lvl = 0; Lvl < NumLevels && Bytes != 0; ++Lvl) {
    ArrayRef<char> Column = Of.Storage.getCoordinateData(First + Lvl);
    if (Column.size() != Bytes)
      fail("the levels from " + Twine(First) + " on are not a COO");
    cantFail(copyIndices(Column.data(), Size, &Of.Interleaved[Lvl * Size], Size,
                         Bytes / Size, NumLevels));
  }
  return Of.Interleaved.view();
}

static ArrayRef<char> getValues(Tensor &Of, ValueType Wanted) {
  if (Of.Storage.getType() != Wanted)
    fail("expected values of type " + getValueTypeName(Wanted) +
         ", but the tensor's are " + getValueTypeName(Of.Storage.getType()));
  check(Of.Storage.flush());
  return Of.Storage.getValueData();
}

template <typename T> static void alias(MemRef<T> *Out, ArrayRef<char> Bytes) {
  Out->alias(Bytes.data(), Bytes.size() / sizeof(T));
}

#define QUOIN_GET_INDICES(WIDTH, T, WHAT)                                      \
  QUOIN_RUNTIME_API void _mlir_ciface_sparse##WHAT##WIDTH(                     \
      MemRef<T> *Out, Tensor *Of, uint64_t Lvl) {                              \
    alias(Out, get##WHAT(*Of, Lvl, 8 * sizeof(T)));                            \
  }
QUOIN_RUNTIME_FOR_EACH_INDEX(QUOIN_GET_INDICES, Positions)
QUOIN_RUNTIME_FOR_EACH_INDEX(QUOIN_GET_INDICES, Coordinates)
QUOIN_RUNTIME_FOR_EACH_INDEX(QUOIN_GET_INDICES, CoordinatesBuffer)

/// Inserts the \p Added coordinates of one expanded last level, and clears
/// them.
template <typename V>
static void insertExpanded(Tensor &Into, MutableArrayRef<uint64_t> Where,
                           MutableArrayRef<V> Values,
                           MutableArrayRef<bool> Filled,
                           MutableArrayRef<uint64_t> Added) {
  std::sort(Added.begin(), Added.end());
  if (!Added.empty())
    checkIndex(Added.back(), Values.size(), "expanded coordinate");
  for (uint64_t Coordinate : Added) {
    Where.back() = Coordinate;
    check(
        Into.Storage.lexInsert(Where, std::exchange(Values[Coordinate], V(0))));
    Filled[Coordinate] = false;
  }
}

#define QUOIN_VALUE_CALLS(NAME, V)                                             \
  QUOIN_RUNTIME_API void _mlir_ciface_sparseValues##NAME(MemRef<V> *Out,       \
                                                         Tensor *Of) {         \
    alias(Out, getValues(*Of, ValueType::NAME));                               \
  }                                                                            \
  QUOIN_RUNTIME_API void _mlir_ciface_lexInsert##NAME(                         \
      Tensor *Into, const IndexRef *Where, const ScalarRef<V> *Value) {        \
    check(Into->Storage.lexInsert(Where->view(), Value->get()));               \
  }                                                                            \
  QUOIN_RUNTIME_API void _mlir_ciface_expInsert##NAME(                         \
      Tensor *Into, const IndexRef *Where, const MemRef<V> *Values,            \
      const MemRef<bool> *Filled, const IndexRef *Added, uint64_t Count) {     \
    insertExpanded(*Into, Where->view(), Values->view(), Filled->view(),       \
                   Added->view().take_front(Count));                           \
  }
QUOIN_SPARSE_FOR_EACH_VALUE(QUOIN_VALUE_CALLS)

QUOIN_RUNTIME_API void endLexInsert(Tensor *Into) {
  check(Into->Storage.endLexInsert());
}
