//===- SparseTensorStorage.cpp - A tensor in levels -----------------------===//
//
// The ways to make a tensor that go through the LevelBuilder, and the checks on
// its views.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/SparseTensorStorage.h"
#include "ExecutionEngine/Storage/LevelBuilder.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

SparseTensorStorage::SparseTensorStorage(ArrayRef<uint64_t> DimSizes,
                                         std::vector<uint64_t> LvlSizes,
                                         Encoding Format, ValueType Type)
    : DimSizes(DimSizes), LvlSizes(std::move(LvlSizes)),
      Format(std::move(Format)), Type(Type), Pending(this->LvlSizes, Type) {
  Arrays.Positions.resize(Pending.getRank());
  Arrays.Coordinates.resize(Pending.getRank());
}

SparseTensorStorage::SparseTensorStorage(SparseTensorStorage &&) noexcept =
    default;
SparseTensorStorage &
SparseTensorStorage::operator=(SparseTensorStorage &&) noexcept = default;
SparseTensorStorage::~SparseTensorStorage() = default;

Expected<SparseTensorStorage>
SparseTensorStorage::create(ArrayRef<uint64_t> DimSizes, Encoding Format,
                            ValueType Type) {
  Expected<std::vector<uint64_t>> LvlSizes = Format.getLvlSizes(DimSizes);
  if (!LvlSizes)
    return LvlSizes.takeError();
  return SparseTensorStorage(DimSizes, std::move(*LvlSizes), std::move(Format),
                             Type);
}

Expected<SparseTensorStorage>
SparseTensorStorage::fromCOO(COO Entries, Encoding Format, unsigned Threads) {
  Expected<SparseTensorStorage> Tensor =
      create(Entries.getDimSizes(), std::move(Format), Entries.getType());
  if (!Tensor)
    return Tensor;
  if (Error E =
          mapToLevels(std::move(Entries), Tensor->Format, Tensor->LvlSizes)
              .moveInto(Entries))
    return E;
  std::optional<uint64_t> Ties = countTies(Entries);
  if (!Ties) {
    if (Error E = Entries.sort(Threads))
      return E;
    Ties = countTies(Entries);
  }

  // With no duplicate to add and no gap to pad, the values are in place
  // already.
  bool KeepValues = Ties == 0U && Tensor->Format.Levels.back().hasPositions();
  LevelBuilder Builder(*Tensor, Entries.size());
  if (Ties == 0U)
    Builder.setDistinct();
  for (size_t Begin = 0; Begin < Entries.size(); Begin += TileSize) {
    size_t Count = std::min<size_t>(TileSize, Entries.size() - Begin);
    if (Error E = Builder.add(*Tensor, Entries, Begin, Count))
      return E;
    if (!KeepValues)
      if (Error E = Builder.addValues(*Tensor, Entries, Begin, Count))
        return E;
    discardBehind(Entries, Begin + Count, KeepValues);
  }
  if (KeepValues)
    Tensor->Arrays.Values = std::move(Entries).takeValues();
  if (Error E = Builder.finish(*Tensor))
    return E;
  Tensor->IsBlank = Builder.empty();
  return Tensor;
}

static bool isAllDense(const Encoding &Format) {
  return all_of(Format.Levels, [](const Level &L) { return L.isDense(); });
}

Expected<SparseTensorStorage>
SparseTensorStorage::createEmpty(ArrayRef<uint64_t> DimSizes, Encoding Format,
                                 ValueType Type) {
  Expected<SparseTensorStorage> Tensor =
      create(DimSizes, std::move(Format), Type);
  if (!Tensor)
    return Tensor;
  if (Error E = LevelBuilder(*Tensor, 0).finish(*Tensor))
    return E;
  Tensor->IsBlank = true;
  return Tensor;
}

Error SparseTensorStorage::makeRoom() {
  if (Builder)
    return flush();
  if (!IsBlank && !isAllDense(Format))
    return makeError("cannot insert into a tensor whose insertions have ended");
  // Generated code may hold the values of an all-dense tensor, and write to
  // them.
  LargeArray<char> DenseValues;
  if (isAllDense(Format))
    DenseValues.swap(Arrays.Values);
  Builder = std::make_unique<LevelBuilder>(*this, 0);
  if (isAllDense(Format)) {
    DenseValues.swap(Arrays.Values);
    Builder->setAssigning();
  }
  PendingLimit = TileSize;
  return Error::success();
}

Error SparseTensorStorage::flush() {
  if (Pending.size() == 0)
    return Error::success();
  if (Error E = Builder->add(*this, Pending, 0, Pending.size()))
    return E;
  Error E = Builder->addValues(*this, Pending, 0, Pending.size());
  Pending.truncate(0);
  return E;
}

Error SparseTensorStorage::endLexInsert() {
  if (!Builder)
    return Error::success();
  if (Error E = flush())
    return E;
  IsBlank = Builder->empty();
  PendingLimit = 0;
  return std::exchange(Builder, nullptr)->finish(*this);
}

Error SparseTensorStorage::sortInPlace(unsigned Threads) {
  for (auto [Lvl, L] : enumerate(Format.Levels))
    if (Lvl == 0 ? !L.hasPositions() : L.Format != LevelFormat::Singleton)
      return makeError("only a COO can be sorted in place");
  if (Error E = endLexInsert())
    return E;

  COO Entries(LvlSizes, Type);
  size_t Count = Arrays.Values.size() / getValueSize(Type);
  if (Error E = Entries.resizeForOverwrite(Count))
    return E;
  unsigned CrdSize = Format.CrdWidth / 8, Size = Entries.getCoordinateSize();
  for (auto [Lvl, Stored] : enumerate(Arrays.Coordinates))
    cantFail(copyIndices(Stored.data(), CrdSize, Entries.getCoordinateData(Lvl),
                         Size, Count));
  llvm::copy(Arrays.Values, Entries.getValueData());
  if (Error E = Entries.sort(Threads))
    return E;
  for (auto [Lvl, Stored] : enumerate(Arrays.Coordinates))
    cantFail(copyIndices(Entries.getCoordinateData(Lvl), Size, Stored.data(),
                         CrdSize, Count));
  std::copy_n(Entries.getValueData(), Arrays.Values.size(),
              Arrays.Values.data());
  return Error::success();
}

Error SparseTensorStorage::checkView(const Encoding &Wanted, StringRef Name,
                                     ValueType WantedType,
                                     uint64_t MaxIndex) const {
  auto IsSame = [](const Level &A, const Level &B) {
    return std::tie(A.Dim, A.Format, A.Unique, A.Ordered, A.Part) ==
           std::tie(B.Dim, B.Format, B.Unique, B.Ordered, B.Part);
  };
  if (!std::equal(Format.Levels.begin(), Format.Levels.end(),
                  Wanted.Levels.begin(), Wanted.Levels.end(), IsSame) ||
      Format.PosWidth != Wanted.PosWidth ||
      Format.CrdWidth != Wanted.CrdWidth || Type != WantedType)
    return makeError("the tensor is not stored as " + Name + " of " +
                     getValueTypeName(WantedType) + " with " +
                     Twine(Wanted.PosWidth) + "-bit indices");
  if (Builder)
    return makeError("the tensor's insertions have not ended");
  uint64_t Largest = std::max<uint64_t>(
      *max_element(DimSizes), Arrays.Values.size() / getValueSize(Type));
  if (Largest > MaxIndex)
    return makeError("a size or count of " + Twine(Largest) +
                     " does not fit the view's index type");
  return Error::success();
}
