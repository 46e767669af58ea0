//===- LevelBuilder.cpp - Sorted entries into levels ----------------------===//
//
// Loose and n:m levels are built as compressed ones, and rewritten at the end.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Storage/LevelBuilder.h"
#include <numeric>

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

Expected<COO> sparse::mapToLevels(COO Entries, const Encoding &Format,
                                  ArrayRef<uint64_t> LvlSizes) {
  if (LvlSizes.size() == Entries.getRank()) {
    SmallVector<unsigned> Order;
    for (const Level &L : Format.Levels)
      Order.push_back(L.Dim);
    cantFail(Entries.permute(Order));
    return Entries;
  }

  COO Mapped(LvlSizes, Entries.getType());
  if (Error E = Mapped.resizeForOverwrite(Entries.size()))
    return E;
  unsigned FromSize = Entries.getCoordinateSize(),
           ToSize = Mapped.getCoordinateSize();
  unsigned ValueSize = getValueSize(Entries.getType());
  for (size_t Start = 0; Start < Entries.size(); Start += TileSize) {
    size_t Count = std::min<size_t>(TileSize, Entries.size() - Start);
    for (auto [Lvl, L] : enumerate(Format.Levels)) {
      uint64_t Tile[TileSize], Block = L.Block;
      cantFail(copyIndices(Entries.getCoordinateData(L.Dim) + Start * FromSize,
                           FromSize, Tile, 8, Count));
      bool IsMod = L.Part == BlockPart::Mod;
      // Blocks are mostly powers of two, and dividing takes far longer.
      if (unsigned Shift = Log2_64(Block);
          L.Part != BlockPart::Whole && isPowerOf2_64(Block))
        for (size_t I = 0; I < Count; ++I)
          Tile[I] = IsMod ? Tile[I] & (Block - 1) : Tile[I] >> Shift;
      else if (L.Part != BlockPart::Whole)
        for (size_t I = 0; I < Count; ++I)
          Tile[I] = IsMod ? Tile[I] % Block : Tile[I] / Block;
      cantFail(copyIndices(Tile, 8,
                           Mapped.getCoordinateData(Lvl) + Start * ToSize,
                           ToSize, Count));
    }
    std::memcpy(Mapped.getValueData() + Start * ValueSize,
                Entries.getValueData() + Start * ValueSize, Count * ValueSize);
    discardBehind(Entries, Start + Count);
  }
  return Mapped;
}

/// Grows \p Array to at least \p Count elements, the new ones zero.
static Error extend(LargeArray<char> &Array, uint64_t Count,
                    unsigned ElementSize) {
  return Array.resize(std::max<uint64_t>(
      Array.size(), SaturatingMultiply<uint64_t>(Count, ElementSize)));
}

/// Returns the bytes in a position of level \p Lvl. Those of an n:m level are
/// the builder's own, and need not fit the encoding's width.
static unsigned getPositionSize(const Encoding &Format, unsigned Lvl) {
  return Format.Levels[Lvl].hasPositions() ? Format.PosWidth / 8 : 8;
}

static Error makeOrderError(unsigned Lvl) {
  return makeError("insertions are not in lexicographic order at level " +
                   Twine(Lvl));
}

LevelBuilder::LevelBuilder(SparseTensorStorage &Tensor, uint64_t Expected) {
  SparseTensorStorage::LevelArrays &Arrays = Tensor.Arrays;
  bool KeepsDuplicates = false;
  uint64_t NumNodes = 1;
  for (auto [Lvl, L] : enumerate(Tensor.Format.Levels)) {
    KeepsDuplicates |= !L.Unique && !L.isDense();
    States.emplace_back().KeepsDuplicates = KeepsDuplicates;
    Arrays.Positions[Lvl].truncate(0);
    Arrays.Coordinates[Lvl].truncate(0);
    if (L.isDense()) {
      NumNodes = SaturatingMultiply(NumNodes, Tensor.LvlSizes[Lvl]);
      continue;
    }
    // These are upper bounds, and cost nothing until touched. If one is
    // refused, the array may still fit at its real size.
    if (L.Format != LevelFormat::Singleton)
      consumeError(Arrays.Positions[Lvl].reserve(
          (NumNodes + 1) * getPositionSize(Tensor.Format, Lvl)));
    NumNodes = Expected;
    consumeError(
        Arrays.Coordinates[Lvl].reserve(NumNodes * Tensor.Format.CrdWidth / 8));
  }
  Arrays.Values.truncate(0);
  consumeError(Arrays.Values.reserve(NumNodes * getValueSize(Tensor.Type)));
}

/// Records that the children of `Parents[I]` end after `Children[I]`, and gives
/// a parent with no children the end of the one before it.
template <typename P>
static void recordEnds(P *Ends, size_t FirstNew, const uint64_t *Parents,
                       const uint64_t *Children, size_t Count) {
  for (size_t I = 0; I < Count; ++I)
    Ends[Parents[I] + 1] = Children[I] + 1;
  P Latest = 0;
  for (size_t I = FirstNew, Last = Parents[Count - 1] + 1; I <= Last; ++I)
    Ends[I] = Latest = std::max(Latest, Ends[I]);
}

/// Gives each entry of the tile its node in a compressed level, and leaves the
/// coordinates of the new nodes in `Coordinates`.
Error LevelBuilder::findNodes(LevelState &State, unsigned Lvl, bool IsOrdered,
                              size_t Count) {
  uint64_t Before = State.NumNodes, Parent = State.Parent,
           Coordinate = State.Coordinate;
  bool KeepsDuplicates = State.KeepsDuplicates;
  // The first entry of all has no earlier node to join.
  bool IsNew = KeepsDuplicates || Before == 0;
  bool Descends = false, ParentDescends = false;
  size_t Added = 0;
  for (size_t I = 0; I < Count; ++I) {
    uint64_t NextParent = Parents[I], Next = Coordinates[I];
    ParentDescends |= NextParent < Parent;
    Descends |= (NextParent == Parent) & (Next < Coordinate);
    Coordinates[Added] = Next;
    Added += IsNew | (NextParent != Parent) | (Next != Coordinate);
    Positions[I] = Before + Added - 1;
    Parent = NextParent;
    Coordinate = Next;
    IsNew = KeepsDuplicates;
  }
  if (ParentDescends || (Descends && IsOrdered))
    return makeOrderError(Lvl - ParentDescends);
  State.NumNodes += Added;
  State.Coordinate = Coordinate;
  return Error::success();
}

Error LevelBuilder::addCompressed(SparseTensorStorage &Tensor, unsigned Lvl,
                                  const char *Column, unsigned Size,
                                  size_t Count) {
  const Encoding &Format = Tensor.Format;
  LevelState &State = States[Lvl];
  uint64_t Before = State.NumNodes, Parent = Positions[Count - 1];
  std::copy_n(Positions, Count, Parents);
  if (AreDistinct && Lvl + 1 == States.size()) {
    std::iota(Positions, Positions + Count, Before);
    State.NumNodes += Count;
  } else {
    cantFail(copyIndices(Column, Size, Coordinates, 8, Count));
    if (Error E = findNodes(State, Lvl, Format.Levels[Lvl].Ordered, Count))
      return E;
    Column = reinterpret_cast<const char *>(Coordinates);
    Size = 8;
  }

  uint64_t Added = State.NumNodes - Before;
  unsigned CrdSize = Format.CrdWidth / 8,
           PosSize = getPositionSize(Format, Lvl);
  if (!isUIntN(8 * PosSize, Before + Added))
    return make_error<OverflowError>(
        OverflowError::Count, "level " + Twine(Lvl) + " has more than " +
                                  Twine(maxUIntN(8 * PosSize)) +
                                  " entries, so its positions do not fit " +
                                  Twine(8 * PosSize) +
                                  " bits; use a larger posWidth");
  LargeArray<char> &Stored = Tensor.Arrays.Coordinates[Lvl],
                   &Ends = Tensor.Arrays.Positions[Lvl];
  if (Error E = Stored.resizeForOverwrite((Before + Added) * CrdSize))
    return E;
  if (Error E = copyIndices(Column, Size, Stored.data() + Before * CrdSize,
                            CrdSize, Added))
    return E;
  if (Error E = extend(Ends, Parent + 2, PosSize))
    return E;
  withIndexType(PosSize, [&](auto Zero) {
    recordEnds(reinterpret_cast<decltype(Zero) *>(Ends.data()),
               State.Parent + 1, Parents, Positions, Count);
  });
  State.Parent = Parent;
  return Error::success();
}

Error LevelBuilder::addSingleton(SparseTensorStorage &Tensor, unsigned Lvl,
                                 const char *Column, unsigned Size,
                                 size_t Count) {
  cantFail(copyIndices(Column, Size, Coordinates, 8, Count));
  LevelState &State = States[Lvl];
  unsigned CrdSize = Tensor.Format.CrdWidth / 8;
  LargeArray<char> &Stored = Tensor.Arrays.Coordinates[Lvl];
  // Nearly always each entry has the next parent, and this is one copy.
  for (size_t Start = 0, End = 0; Start < Count; Start = End) {
    uint64_t First = Positions[Start];
    if (First + 1 < State.NumNodes)
      return makeOrderError(Lvl - 1);
    if (First + 1 == State.NumNodes &&
        (State.KeepsDuplicates || Coordinates[Start] != State.Coordinate))
      return makeError(
          "singleton level " + Twine(Lvl) +
          " holds one entry under each parent, but one parent has two");
    while (++End < Count && Positions[End] == First + (End - Start))
      ;
    State.NumNodes = First + (End - Start);
    State.Coordinate = Coordinates[End - 1];
    if (Error E = extend(Stored, State.NumNodes, CrdSize))
      return E;
    if (Error E =
            copyIndices(Coordinates + Start, 8, Stored.data() + First * CrdSize,
                        CrdSize, End - Start))
      return E;
  }
  return Error::success();
}

Error LevelBuilder::addValues(SparseTensorStorage &Tensor, const COO &Entries,
                              size_t Begin, size_t Count) {
  unsigned Size = getValueSize(Tensor.Type);
  LargeArray<char> &Stored = Tensor.Arrays.Values;
  uint64_t Strays = 0;
  for (size_t I = 0; I < Count; ++I)
    Strays |= Positions[I] ^ (NumValues + I);
  if (!Strays && Stored.size() == NumValues * Size) {
    NumValues += Count;
    return Stored.append({Entries.getValueData() + Begin * Size, Count * Size});
  }

  if (Error E = extend(
          Stored, *std::max_element(Positions, Positions + Count) + 1, Size))
    return E;
  return withValueType(Tensor.Type, [&](auto Zero) -> Error {
    using V = decltype(Zero);
    auto *Out = reinterpret_cast<V *>(Stored.data());
    for (auto [I, Value] :
         enumerate(Entries.getValues<V>().slice(Begin, Count))) {
      uint64_t Position = Positions[I];
      if (Position >= NumValues || IsAssigning)
        Out[Position] = Value;
      else if (!addValue(Out[Position], Value))
        return makeSumError(Entries, Begin + I);
      NumValues = std::max(NumValues, Position + 1);
    }
    return Error::success();
  });
}

Error LevelBuilder::add(SparseTensorStorage &Tensor, const COO &Entries,
                        size_t Begin, size_t Count) {
  unsigned Size = Entries.getCoordinateSize();
  if (!Tensor.Format.Levels[0].isDense())
    std::fill_n(Positions, Count, 0);
  // An upper bound on the positions, which is all that overflow is checked on.
  uint64_t Extent = 1;
  for (auto [Lvl, L] : enumerate(Tensor.Format.Levels)) {
    const char *Column = Entries.getCoordinateData(Lvl) + Begin * Size;
    if (!L.isDense()) {
      if (Error E = L.Format == LevelFormat::Singleton
                        ? addSingleton(Tensor, Lvl, Column, Size, Count)
                        : addCompressed(Tensor, Lvl, Column, Size, Count))
        return E;
      Extent = States[Lvl].NumNodes;
      continue;
    }
    uint64_t LvlSize = Tensor.LvlSizes[Lvl];
    if ((Extent = SaturatingMultiply(Extent, LvlSize)) > INT64_MAX)
      return makeError("out of memory: dense level " + Twine(Lvl) +
                       " has too many slots");
    cantFail(copyIndices(Column, Size, Lvl == 0 ? Positions : Coordinates, 8,
                         Count));
    for (size_t I = 0; Lvl != 0 && I < Count; ++I)
      Positions[I] = Positions[I] * LvlSize + Coordinates[I];
  }
  NumEntries += Count;
  return Error::success();
}

/// Extends \p Array to the positions of \p NumParents, and for a loose level
/// gives each parent a start of its own.
template <typename P>
static Error closePositions(LargeArray<char> &Array, uint64_t NumParents,
                            bool IsLoose) {
  size_t Known = Array.size() / sizeof(P);
  uint64_t Count =
      SaturatingMultiplyAdd<uint64_t>(NumParents, IsLoose ? 2 : 1, 1);
  if (Error E = Array.resizeForOverwrite(
          SaturatingMultiply<uint64_t>(Count, sizeof(P))))
    return E;
  auto *Ends = reinterpret_cast<P *>(Array.data());
  std::fill(Ends + Known, Ends + NumParents + 1,
            P(Known ? Ends[Known - 1] : 0));
  // MLIR's runtime keeps one unused position at the end, so we do too.
  for (size_t I = NumParents; IsLoose && I > 0; --I)
    Ends[2 * I] = Ends[2 * I - 1] = Ends[I];
  return Error::success();
}

/// Rewrites the last level from compressed to exactly N entries a group.
Error LevelBuilder::padGroups(SparseTensorStorage &Tensor, uint64_t NumGroups) {
  SparseTensorStorage::LevelArrays &Arrays = Tensor.Arrays;
  LargeArray<char> EndBytes = std::move(Arrays.Positions.back());
  ArrayRef<uint64_t> Ends = SparseTensorStorage::view<uint64_t>(EndBytes);
  uint64_t N = Tensor.Format.Levels.back().N,
           Total = SaturatingMultiply(NumGroups, N);
  for (uint64_t Group = 0; Group < NumGroups; ++Group)
    if (uint64_t Count = Ends[Group + 1] - Ends[Group]; Count > N)
      return makeError("group " + Twine(Group) + ", counting from 0, has " +
                       Twine(Count) + " entries, too many for a " + Twine(N) +
                       ":" + Twine(Tensor.LvlSizes.back()) + " level");
  if (Ends.back() == Total)
    return Error::success();

  unsigned CrdSize = Tensor.Format.CrdWidth / 8,
           ValueSize = getValueSize(Tensor.Type);
  LargeArray<char> OldCoordinates = std::move(Arrays.Coordinates.back()),
                   OldValues = std::move(Arrays.Values);
  if (Error E = extend(Arrays.Coordinates.back(), Total, CrdSize))
    return E;
  if (Error E = extend(Arrays.Values, Total, ValueSize))
    return E;
  withIndexType(CrdSize, [&](auto Zero) {
    ArrayRef Old = SparseTensorStorage::view<decltype(Zero)>(OldCoordinates);
    auto *New =
        reinterpret_cast<decltype(Zero) *>(Arrays.Coordinates.back().data());
    for (uint64_t Group = 0, Slot = 0; Group < NumGroups; ++Group) {
      uint64_t Next = Ends[Group], End = Ends[Group + 1], Free = 0;
      for (uint64_t Left = N; Left > 0; --Left, Free = New[Slot++] + 1) {
        if (End - Next < Left && (Next == End || Old[Next] != Free)) {
          New[Slot] = Free;
          continue;
        }
        New[Slot] = Old[Next];
        std::memcpy(&Arrays.Values[Slot * ValueSize],
                    &OldValues[Next++ * ValueSize], ValueSize);
      }
    }
  });
  return Error::success();
}

Error LevelBuilder::finish(SparseTensorStorage &Tensor) {
  SparseTensorStorage::LevelArrays &Arrays = Tensor.Arrays;
  uint64_t NumNodes = 1;
  for (auto [Lvl, L] : enumerate(Tensor.Format.Levels)) {
    if (L.isDense()) {
      NumNodes = SaturatingMultiply(NumNodes, Tensor.LvlSizes[Lvl]);
      continue;
    }
    if (L.Format == LevelFormat::Singleton) {
      if (NumNodes != 0 && Tensor.LvlSizes[Lvl] == 0)
        return makeError("singleton level " + Twine(Lvl) +
                         " has size 0, so it has nothing to hold");
      if (Error E = extend(Arrays.Coordinates[Lvl], NumNodes,
                           Tensor.Format.CrdWidth / 8))
        return E;
      continue;
    }
    LargeArray<char> &Ends = Arrays.Positions[Lvl];
    bool IsLoose = L.Format == LevelFormat::LooseCompressed;
    if (Error E =
            withIndexType(getPositionSize(Tensor.Format, Lvl), [&](auto Zero) {
              return closePositions<decltype(Zero)>(Ends, NumNodes, IsLoose);
            }))
      return E;
    if (L.Format == LevelFormat::NOutOfM)
      return padGroups(Tensor, NumNodes);
    NumNodes = States[Lvl].NumNodes;
  }
  return extend(Arrays.Values, NumNodes, getValueSize(Tensor.Type));
}
