//===- Dispatch.cpp - From run-time types to typed loops ------------------===//
//
// The untyped copy and the wording that the reader, the levels and the runtime
// share.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Core/Dispatch.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

template <typename From, typename To>
static Error copyTyped(const From *In, To *Out, size_t Count, size_t Stride) {
  constexpr uint64_t Largest = std::numeric_limits<To>::max();
  From Seen = 0;
  for (size_t I = 0; I < Count; ++I) {
    Seen |= In[I];
    Out[I * Stride] = To(In[I]);
  }
  if (Seen <= Largest)
    return Error::success();
  uint64_t Wide =
      *std::find_if(In, In + Count, [](uint64_t C) { return C > Largest; });
  return make_error<OverflowError>(
      OverflowError::Coordinate, describeWideCoordinate(Wide, 8 * sizeof(To)));
}

Error sparse::copyIndices(const void *From, unsigned FromSize, void *To,
                          unsigned ToSize, size_t Count, size_t Stride) {
  if (FromSize == ToSize && Stride == 1) {
    std::copy_n(static_cast<const char *>(From), Count * ToSize,
                static_cast<char *>(To));
    return Error::success();
  }
  return withIndexType(FromSize, [&](auto In) {
    return withIndexType(ToSize, [&](auto Out) {
      return copyTyped(static_cast<const decltype(In) *>(From),
                       static_cast<decltype(Out) *>(To), Count, Stride);
    });
  });
}

void sparse::fillWithOnes(char *Values, size_t Count, ValueType Type) {
  withValueType(Type, [Values, Count](auto Zero) {
    using V = decltype(Zero);
    std::fill_n(reinterpret_cast<V *>(Values), Count, V(1));
  });
}

void sparse::discardBehind(COO &Entries, size_t Done, bool KeepValues) {
  if (Done % (256 * TileSize) != 0)
    return;
  forEachArray(Entries, [&](char *Array, unsigned Size) {
    if (!KeepValues || Array != Entries.getValueData())
      discardPages({Array, Done * Size});
  });
}

char OverflowError::ID;

std::string sparse::describeWideCoordinate(uint64_t Coordinate,
                                           unsigned Width) {
  return "coordinate " + utostr(Coordinate) +
         ", counting from 0, does not fit " + utostr(Width) +
         " bits; use a larger crdWidth";
}

static std::string joinNumbers(ArrayRef<uint64_t> Numbers,
                               StringRef Separator) {
  return join(
      map_range(Numbers, [](uint64_t Number) { return utostr(Number); }),
      Separator);
}

Error sparse::makeSumError(const COO &Entries, uint64_t Index) {
  std::vector<uint64_t> Place(Entries.getRank());
  for (auto [Dim, Coordinate] : enumerate(Place))
    Coordinate = Entries.getCoordinate(Dim, Index);
  auto Info = std::make_unique<OverflowError>(
      OverflowError::Sum, "the sum of the entries at (" +
                              joinNumbers(Place, ", ") +
                              "), counting from 0, does not fit " +
                              getValueTypeName(Entries.getType()));
  Info->Type = Entries.getType();
  Info->Place = std::move(Place);
  return Error(std::move(Info));
}

std::string sparse::formatShape(ArrayRef<uint64_t> Sizes) {
  return joinNumbers(Sizes, "x");
}
