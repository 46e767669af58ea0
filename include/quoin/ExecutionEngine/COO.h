//===- COO.h - A tensor as a list of entries --------------------*- C++ -*-===//
//
// There is one array for each dimension and one for the values. Coordinates
// take four bytes where every size allows it, so a matrix of doubles costs 16
// bytes an entry, and each pass over it is a plain loop over one array.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_EXECUTIONENGINE_COO_H
#define QUOIN_EXECUTIONENGINE_COO_H

#include "quoin/ExecutionEngine/Values.h"
#include "quoin/Support/LargeArray.h"
#include <cstring>

namespace quoin::sparse {

/// The most dimensions, or levels, that a tensor may have.
constexpr unsigned MaxRank = 4096;

/// Entries in any order, possibly with the same coordinates. Coordinates count
/// from zero. It can be moved but not copied, and growing invalidates views.
class COO {
public:
  /// Makes an empty tensor, which has at least one dimension.
  COO(llvm::ArrayRef<uint64_t> DimSizes, ValueType Type);

  /// Returns the number of dimensions.
  unsigned getRank() const { return DimSizes.size(); }
  /// Returns the size of each dimension.
  llvm::ArrayRef<uint64_t> getDimSizes() const { return DimSizes; }
  /// Returns the type of the values.
  ValueType getType() const { return Type; }
  /// Returns the number of entries.
  uint64_t size() const { return Size; }
  /// Returns the bytes in a coordinate: 4 if no size exceeds 2^32, else 8.
  unsigned getCoordinateSize() const { return CoordinateSize; }

  /// Returns the coordinates in \p Dim. \p C has getCoordinateSize() bytes.
  template <typename C> llvm::ArrayRef<C> getCoordinates(unsigned Dim) const {
    assert(sizeof(C) == CoordinateSize && "wrong coordinate type");
    return {reinterpret_cast<const C *>(Coordinates[Dim].data()), Size};
  }
  /// As above. The caller keeps each coordinate below the size of \p Dim.
  template <typename C> llvm::MutableArrayRef<C> getCoordinates(unsigned Dim) {
    assert(sizeof(C) == CoordinateSize && "wrong coordinate type");
    return {reinterpret_cast<C *>(Coordinates[Dim].data()), Size};
  }
  /// Returns one coordinate of entry \p Index, whatever its width.
  uint64_t getCoordinate(unsigned Dim, uint64_t Index) const {
    return CoordinateSize == 4 ? getCoordinates<uint32_t>(Dim)[Index]
                               : getCoordinates<uint64_t>(Dim)[Index];
  }

  /// Returns the values. \p V is the C++ type of getType().
  template <typename V> llvm::ArrayRef<V> getValues() const {
    assert(getValueType<V>() == Type && "wrong value type");
    return {reinterpret_cast<const V *>(Values.data()), Size};
  }
  /// As above, to change them.
  template <typename V> llvm::MutableArrayRef<V> getValues() {
    assert(getValueType<V>() == Type && "wrong value type");
    return {reinterpret_cast<V *>(Values.data()), Size};
  }

  /// \name The same arrays without their types
  /// @{
  const char *getCoordinateData(unsigned Dim) const {
    return Coordinates[Dim].data();
  }
  char *getCoordinateData(unsigned Dim) { return Coordinates[Dim].data(); }
  const char *getValueData() const { return Values.data(); }
  char *getValueData() { return Values.data(); }
  /// @}

  /// Adds one entry. Fails if its rank or type is wrong or it is out of range.
  template <typename V>
  llvm::Error add(llvm::ArrayRef<uint64_t> Where, V Value) {
    if (LLVM_UNLIKELY(Size == Room))
      if (llvm::Error E = grow(Size + 1))
        return E;
    if (LLVM_UNLIKELY(getValueType<V>() != Type || !placeNext(Where)))
      return refuse(Where, getValueType<V>());
    std::memcpy(Values.data() + Size++ * sizeof(V), &Value, sizeof(V));
    return llvm::Error::success();
  }

  /// Adds the entries of another tensor with this rank and type. Each size
  /// becomes the larger of the two.
  llvm::Error append(const COO &Other);

  /// Makes room for \p Count entries in all.
  llvm::Error reserve(uint64_t Count);
  /// Sets the number of entries. The caller must fill in any new ones.
  llvm::Error resizeForOverwrite(uint64_t Count);
  /// Drops the entries from \p Count on, and keeps their room.
  void truncate(uint64_t Count) { Size = std::min<uint64_t>(Size, Count); }

  /// Converts each value as `static_cast` does, between two types of one size.
  template <typename From, typename To> void castValues() {
    static_assert(sizeof(From) == sizeof(To));
    for (From &Value : getValues<From>()) {
      auto Cast = static_cast<To>(Value);
      std::memcpy(&Value, &Cast, sizeof(To));
    }
    Type = getValueType<To>();
  }

  /// Changes the sizes but not the rank. Every entry must lie within them.
  llvm::Error setDimSizes(llvm::ArrayRef<uint64_t> Sizes);

  /// Makes dimension `I` what dimension `Order[I]` was, moving no entry. Fails
  /// unless \p Order is a permutation.
  llvm::Error permute(llvm::ArrayRef<unsigned> Order);

  /// Returns whether the entries are in lexicographic order, ties allowed.
  bool isSorted() const;
  /// As isSorted, but comparing the last dimension first: for a matrix, whether
  /// it is sorted by column.
  bool isSortedByLastDim() const;

  /// Sorts the entries lexicographically; ties keep their order.
  llvm::Error sort(unsigned Threads = 1);

  /// Returns how many entries have the coordinates of an earlier one.
  llvm::Expected<uint64_t> countDuplicates() const;

  /// Sorts, and adds up each run of ties in its order. Fails, leaving the
  /// entries unspecified, if a sum does not fit the type.
  llvm::Error sumDuplicates(unsigned Threads = 1);

  /// Gives up the bytes of the values, and leaves no entries.
  LargeArray<char> takeValues() && {
    llvm::cantFail(Values.resizeForOverwrite(Size * getValueSize(Type)));
    Size = Room = 0;
    return std::move(Values);
  }

private:
  bool placeNext(llvm::ArrayRef<uint64_t> Where) {
    if (Where.size() != DimSizes.size())
      return false;
    for (size_t Dim = 0; Dim < Where.size(); ++Dim) {
      if (Where[Dim] >= DimSizes[Dim])
        return false;
      char *Column = Coordinates[Dim].data();
      if (CoordinateSize == 4)
        reinterpret_cast<uint32_t *>(Column)[Size] = Where[Dim];
      else
        reinterpret_cast<uint64_t *>(Column)[Size] = Where[Dim];
    }
    return true;
  }
  llvm::Error grow(uint64_t Count);
  llvm::Error refuse(llvm::ArrayRef<uint64_t> Where, ValueType Given) const;

  llvm::SmallVector<uint64_t, 4> DimSizes;
  llvm::SmallVector<LargeArray<char>, 4> Coordinates;
  LargeArray<char> Values;
  size_t Size = 0;
  size_t Room = 0;
  unsigned CoordinateSize;
  ValueType Type;
};

} // namespace quoin::sparse

#endif // QUOIN_EXECUTIONENGINE_COO_H
