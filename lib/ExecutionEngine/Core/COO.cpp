//===- COO.cpp - A tensor as a list of entries ----------------------------===//
//
// The arrays all have room for the same number of entries, and only the COO
// knows how many are in use, so that adding one takes a single test.
//
//===----------------------------------------------------------------------===//

#include "quoin/ExecutionEngine/COO.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

static unsigned chooseCoordinateSize(ArrayRef<uint64_t> Sizes) {
  assert(!Sizes.empty() && "a tensor has at least one dimension");
  return *max_element(Sizes) <= uint64_t(1) << 32 ? 4 : 8;
}

COO::COO(ArrayRef<uint64_t> DimSizes, ValueType Type)
    : DimSizes(DimSizes), Coordinates(DimSizes.size()),
      CoordinateSize(chooseCoordinateSize(DimSizes)), Type(Type) {}

Error COO::reserve(uint64_t Count) {
  if (Count <= Room)
    return Error::success();
  for (LargeArray<char> &Column : Coordinates)
    if (Error E =
            Column.reserve(SaturatingMultiply<uint64_t>(Count, CoordinateSize)))
      return E;
  if (Error E = Values.reserve(
          SaturatingMultiply<uint64_t>(Count, getValueSize(Type))))
    return E;
  Room = Count;
  return Error::success();
}

Error COO::grow(uint64_t Count) {
  return reserve(std::max<uint64_t>(Count, 2 * Room));
}

Error COO::resizeForOverwrite(uint64_t Count) {
  if (Count > Room)
    if (Error E = grow(Count))
      return E;
  Size = Count;
  return Error::success();
}

Error COO::refuse(ArrayRef<uint64_t> Where, ValueType Given) const {
  if (Given != Type)
    return makeError("expected a value of type " + getValueTypeName(Type) +
                     ", found " + getValueTypeName(Given));
  if (Where.size() != getRank())
    return makeError("expected " + Twine(getRank()) + " coordinates, found " +
                     Twine(Where.size()));
  unsigned Dim = 0;
  while (Where[Dim] < DimSizes[Dim])
    ++Dim;
  return makeError("coordinate " + Twine(Where[Dim]) +
                   ", counting from 0, is outside the shape " +
                   formatShape(DimSizes));
}

Error COO::setDimSizes(ArrayRef<uint64_t> Sizes) {
  assert(Sizes.size() == getRank() && "the rank cannot change");
  unsigned NewSize = chooseCoordinateSize(Sizes);
  if (NewSize != CoordinateSize) {
    SmallVector<LargeArray<char>, 4> Resized(getRank());
    for (auto [From, To] : zip(Coordinates, Resized)) {
      if (Error E = To.reserve(Room * NewSize))
        return E;
      if (Error E = copyIndices(From.data(), CoordinateSize, To.data(), NewSize,
                                Size))
        return E;
    }
    Coordinates = std::move(Resized);
    CoordinateSize = NewSize;
  }
  std::copy_n(Sizes.begin(), Sizes.size(), DimSizes.begin());
  return Error::success();
}

Error COO::append(const COO &Other) {
  if (Other.getRank() != getRank() || Other.Type != Type)
    return makeError("cannot append " + formatShape(Other.DimSizes) + " of " +
                     getValueTypeName(Other.Type) + " to " +
                     formatShape(DimSizes) + " of " + getValueTypeName(Type));
  SmallVector<uint64_t, 8> Sizes;
  for (auto [Mine, Theirs] : zip(DimSizes, Other.DimSizes))
    Sizes.push_back(std::max(Mine, Theirs));
  size_t Start = Size, Count = Other.Size;
  if (Error E = setDimSizes(Sizes))
    return E;
  if (Error E = resizeForOverwrite(Start + Count))
    return E;
  for (auto [From, To] : zip(Other.Coordinates, Coordinates))
    cantFail(copyIndices(From.data(), Other.CoordinateSize,
                         To.data() + Start * CoordinateSize, CoordinateSize,
                         Count));
  unsigned ValueSize = getValueSize(Type);
  std::copy_n(Other.Values.data(), Count * ValueSize,
              Values.data() + Start * ValueSize);
  return Error::success();
}

Error COO::permute(ArrayRef<unsigned> Order) {
  SmallVector<unsigned> Sorted(Order);
  llvm::sort(Sorted);
  if (!equal(Sorted, seq(getRank())))
    return makeError("the order of dimensions must name each of 0.." +
                     Twine(getRank() - 1) + " once");
  SmallVector<uint64_t, 4> Sizes;
  SmallVector<LargeArray<char>, 4> Columns;
  for (unsigned Dim : Order) {
    Sizes.push_back(DimSizes[Dim]);
    Columns.push_back(std::move(Coordinates[Dim]));
  }
  DimSizes = std::move(Sizes);
  Coordinates = std::move(Columns);
  return Error::success();
}
