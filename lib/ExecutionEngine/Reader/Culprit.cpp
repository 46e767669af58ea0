//===- Culprit.cpp - The entry behind an overflow -------------------------===//
//
// This runs only after a failure, so it takes one entry at a time.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/Culprit.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

static uint64_t getLevelCoordinate(const COO &Batch, const Level &L,
                                   uint64_t Index) {
  uint64_t Coordinate = Batch.getCoordinate(L.Dim, Index);
  if (L.Part == BlockPart::Whole)
    return Coordinate;
  return L.Part == BlockPart::Mod ? Coordinate % L.Block : Coordinate / L.Block;
}

static std::optional<Culprit> findWideCoordinate(const COO &Batch,
                                                 const Encoding &Format) {
  for (uint64_t Index = 0; Index < Batch.size(); ++Index)
    for (const Level &L : Format.Levels)
      if (uint64_t Coordinate = getLevelCoordinate(Batch, L, Index);
          !L.isDense() && !isUIntN(Format.CrdWidth, Coordinate))
        return Culprit{Index, L.Dim,
                       describeWideCoordinate(Coordinate, Format.CrdWidth)};
  return std::nullopt;
}

/// Adds to \p Sum the values at level coordinates \p Place, while they fit.
template <typename V>
static std::optional<Culprit> addUp(const COO &Batch, const Encoding &Format,
                                    ArrayRef<uint64_t> Place, V &Sum) {
  for (uint64_t Index = 0; Index < Batch.size(); ++Index) {
    auto Matches = [&](const Level &L, uint64_t Coordinate) {
      return getLevelCoordinate(Batch, L, Index) == Coordinate;
    };
    if (std::equal(Format.Levels.begin(), Format.Levels.end(), Place.begin(),
                   Place.end(), Matches) &&
        !addValue(Sum, Batch.getValues<V>()[Index]))
      return Culprit{Index, std::nullopt,
                     "the sum of this entry and the earlier ones with its "
                     "coordinates does not fit " +
                         getValueTypeName(Batch.getType()).str()};
  }
  return std::nullopt;
}

CulpritFinder sparse::makeCulpritFinder(const OverflowError &Found,
                                        Encoding Format) {
  if (Found.What == OverflowError::Coordinate)
    return [=](const COO &Batch) { return findWideCoordinate(Batch, Format); };
  return withValueType(Found.Type, [&](auto Sum) -> CulpritFinder {
    return [=, Place = Found.Place](const COO &Batch) mutable {
      return addUp(Batch, Format, Place, Sum);
    };
  });
}
