//===- Encoding.cpp - How a tensor is stored in levels --------------------===//
//
// Everything that can be known to be wrong before an entry is seen is refused
// here, so that the builder need not ask.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/Encoding.h"
#include "ExecutionEngine/Core/Dispatch.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

Encoding Encoding::getCSR(unsigned Width) {
  return {
      {{0, LevelFormat::Dense}, {1, LevelFormat::Compressed}}, Width, Width};
}

Encoding Encoding::getCSC(unsigned Width) {
  return {
      {{1, LevelFormat::Dense}, {0, LevelFormat::Compressed}}, Width, Width};
}

Encoding Encoding::getCSF(unsigned Rank, unsigned Width) {
  Encoding Result{{}, Width, Width};
  for (unsigned Dim = 0; Dim < Rank; ++Dim)
    Result.Levels.push_back({Dim, LevelFormat::Compressed});
  return Result;
}

Encoding Encoding::getCOO(unsigned Rank, unsigned Width) {
  Encoding Result{{}, Width, Width};
  for (unsigned Dim = 0; Dim < Rank; ++Dim)
    Result.Levels.push_back(
        {Dim, Dim ? LevelFormat::Singleton : LevelFormat::Compressed,
         /*Unique=*/Dim != 0 && Dim == Rank - 1});
  return Result;
}

Encoding Encoding::getBSR(uint64_t Rows, uint64_t Columns, unsigned Width) {
  return {
      {{0, LevelFormat::Dense, true, true, BlockPart::FloorDiv, Rows},
       {1, LevelFormat::Compressed, true, true, BlockPart::FloorDiv, Columns},
       {0, LevelFormat::Dense, true, true, BlockPart::Mod, Rows},
       {1, LevelFormat::Dense, true, true, BlockPart::Mod, Columns}},
      Width,
      Width};
}

/// Checks that the levels' coordinates determine each dimension's, once.
static Error checkMap(ArrayRef<Level> Levels, size_t Rank) {
  SmallVector<SmallVector<const Level *, 2>, 4> Uses(Rank);
  for (const Level &L : Levels) {
    if (L.Dim >= Rank)
      return makeError("the encoding uses dimension " + Twine(L.Dim) +
                       " of a tensor of rank " + Twine(Rank));
    Uses[L.Dim].push_back(&L);
  }
  for (auto [Dim, Use] : enumerate(Uses)) {
    bool IsWhole = Use.size() == 1 && Use[0]->Part == BlockPart::Whole;
    bool IsBlocked = Use.size() == 2 && Use[0]->Part != BlockPart::Whole &&
                     Use[1]->Part != BlockPart::Whole &&
                     Use[0]->Part != Use[1]->Part &&
                     Use[0]->Block == Use[1]->Block && Use[0]->Block != 0;
    if (!IsWhole && !IsBlocked)
      return makeError("the encoding must use dimension " + Twine(Dim) +
                       " of " + Twine(Rank) +
                       " once, or as floordiv and mod of one block size");
  }
  return Error::success();
}

static Error checkFormats(ArrayRef<Level> Levels, ArrayRef<uint64_t> Sizes) {
  uint64_t Slots = 1;
  for (auto [Lvl, L] : enumerate(Levels)) {
    Slots = L.isDense() ? SaturatingMultiply(Slots, Sizes[Lvl]) : 1;
    if (Slots > MaxDenseSlots)
      return makeError("dense level " + Twine(Lvl) + " needs " + Twine(Slots) +
                       " slots, above the limit of " + Twine(MaxDenseSlots) +
                       "; use a compressed level");
    if (L.Format == LevelFormat::Batch && Lvl != 0 &&
        Levels[Lvl - 1].Format != LevelFormat::Batch)
      return makeError("batch levels must come first");
    if (L.Format == LevelFormat::NOutOfM &&
        (Lvl + 1 != Levels.size() || L.N == 0 || L.N > Sizes[Lvl]))
      return makeError("an n:m level must come last, with n in 1..m");
  }
  return Error::success();
}

Expected<std::vector<uint64_t>>
Encoding::getLvlSizes(ArrayRef<uint64_t> DimSizes) const {
  for (unsigned Width : {PosWidth, CrdWidth})
    if (!is_contained({8U, 16U, 32U, 64U}, Width))
      return makeError("expected a width of 8, 16, 32 or 64 bits, found " +
                       Twine(Width));
  if (Levels.empty() || Levels.size() > MaxRank)
    return makeError("expected 1 to " + Twine(MaxRank) + " levels, found " +
                     Twine(Levels.size()));
  if (Error E = checkMap(Levels, DimSizes.size()))
    return E;

  std::vector<uint64_t> Sizes;
  Sizes.reserve(Levels.size());
  for (const Level &L : Levels) {
    uint64_t Size = DimSizes[L.Dim];
    if (L.Part != BlockPart::Whole && Size % L.Block != 0)
      return makeError("the shape " + formatShape(DimSizes) +
                       " does not divide into blocks of " + Twine(L.Block) +
                       " in dimension " + Twine(L.Dim));
    if (L.Part != BlockPart::Whole)
      Size = L.Part == BlockPart::Mod ? L.Block : Size / L.Block;
    Sizes.push_back(Size);
  }
  if (Error E = checkFormats(Levels, Sizes))
    return E;
  return Sizes;
}
