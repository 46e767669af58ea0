//===- Assemble.cpp - Levels from a caller's arrays -----------------------===//
//
// The arrays come without their lengths. Each level's length follows from the
// positions of the one above, so they are copied and checked from the top.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Core/Dispatch.h"
#include "quoin/ExecutionEngine/SparseTensorStorage.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

static uint64_t getIndex(const LargeArray<char> &Array, unsigned Width,
                         uint64_t Position) {
  return withIndexType(Width / 8, [&](auto Zero) -> uint64_t {
    return reinterpret_cast<const decltype(Zero) *>(Array.data())[Position];
  });
}

/// Makes \p Array a copy of every \p Stride th element of \p From.
static Error gather(LargeArray<char> &Array, const char *From, uint64_t Count,
                    unsigned Size, size_t Stride = 1) {
  if (Error E =
          Array.resizeForOverwrite(SaturatingMultiply<uint64_t>(Count, Size)))
    return E;
  withElementSize(Size, [&](auto Element) {
    auto *To = reinterpret_cast<decltype(Element) *>(Array.data());
    for (uint64_t I = 0; I < Count; ++I)
      To[I] = reinterpret_cast<const decltype(Element) *>(From)[I * Stride];
  });
  return Error::success();
}

/// Copies the positions of \p NumNodes parents, and makes that their children's
/// count.
static Error copyPositions(LargeArray<char> &Array, const char *From,
                           unsigned Width, bool IsLoose, uint64_t &NumNodes) {
  uint64_t Count = IsLoose ? 2 * NumNodes : NumNodes + 1;
  if (Error E = gather(Array, From, Count, Width / 8))
    return E;
  NumNodes = 0;
  for (uint64_t I = 1; I < Count; I += IsLoose ? 2 : 1) {
    uint64_t Begin = getIndex(Array, Width, I - 1),
             End = getIndex(Array, Width, I);
    if (End < Begin)
      return makeError("assembled position " + Twine(End) +
                       " is less than the " + Twine(Begin) + " before it");
    NumNodes = std::max(NumNodes, End);
  }
  return Error::success();
}

Expected<SparseTensorStorage>
SparseTensorStorage::assemble(ArrayRef<uint64_t> DimSizes, Encoding Format,
                              ValueType Type, const void *const *Buffers) {
  Expected<SparseTensorStorage> Tensor = create(DimSizes, Format, Type);
  if (!Tensor)
    return Tensor;
  LevelArrays &Arrays = Tensor->Arrays;
  auto TakeBuffer = [&] { return static_cast<const char *>(*Buffers++); };
  unsigned CrdSize = Format.CrdWidth / 8;
  uint64_t NumNodes = 1;
  const char *Coordinates = nullptr;
  size_t Stride = 1;
  bool HasGaps = false;
  for (auto [Lvl, L] : enumerate(Format.Levels)) {
    uint64_t LvlSize = Tensor->LvlSizes[Lvl];
    bool IsLoose = L.Format == LevelFormat::LooseCompressed;
    HasGaps |= IsLoose;
    if (L.isDense() || L.Format == LevelFormat::NOutOfM)
      NumNodes =
          SaturatingMultiply<uint64_t>(NumNodes, L.isDense() ? LvlSize : L.N);
    if (L.isDense())
      continue;
    if (L.hasPositions())
      if (Error E = copyPositions(Arrays.Positions[Lvl], TakeBuffer(),
                                  Format.PosWidth, IsLoose, NumNodes))
        return E;

    bool IsInterleaved = Stride != 1;
    Coordinates = IsInterleaved ? Coordinates + CrdSize : TakeBuffer();
    auto IsSingleton = [](const Level &Next) {
      return Next.Format == LevelFormat::Singleton && !Next.IsSoA;
    };
    if (!IsInterleaved && !L.Unique &&
        all_of(drop_begin(Format.Levels, Lvl + 1), IsSingleton))
      Stride = Format.Levels.size() - Lvl;
    if (Error E = gather(Arrays.Coordinates[Lvl], Coordinates, NumNodes,
                         CrdSize, Stride))
      return E;
    // The gaps of a loose level may hold anything.
    for (uint64_t Node = 0; !HasGaps && Node < NumNodes; ++Node)
      if (uint64_t Coordinate =
              getIndex(Arrays.Coordinates[Lvl], Format.CrdWidth, Node);
          Coordinate >= LvlSize)
        return makeError("assembled coordinate " + Twine(Coordinate) +
                         " is outside level " + Twine(Lvl) +
                         ", whose size is " + Twine(LvlSize));
  }
  if (Error E =
          gather(Arrays.Values, TakeBuffer(), NumNodes, getValueSize(Type)))
    return E;
  return Tensor;
}
