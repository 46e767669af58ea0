//===- SparseTensorStorage.h - A tensor in levels ---------------*- C++ -*-===//
//
// The arrays are the ones that MLIR's generated code indexes, and for CSR and
// CSC they are also the ones that Eigen and SuiteSparse take, so nothing is
// copied on the way to any of them.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_EXECUTIONENGINE_SPARSETENSORSTORAGE_H
#define QUOIN_EXECUTIONENGINE_SPARSETENSORSTORAGE_H

#include "quoin/ExecutionEngine/COO.h"
#include "quoin/ExecutionEngine/Encoding.h"

namespace quoin::sparse {

class LevelBuilder;

/// A matrix in CSR or CSC form. It borrows from a SparseTensorStorage.
template <typename Index, typename V> struct CompressedView {
  /// The shape.
  Index Rows, Columns;
  /// Row (for CSC, column) `I` is at `Positions[I]` up to `Positions[I + 1]`.
  llvm::ArrayRef<Index> Positions;
  /// The column (for CSC, row) of each value.
  llvm::ArrayRef<Index> Coordinates;
  /// The stored values.
  llvm::ArrayRef<V> Values;
};

/// A tensor with every level compressed. It borrows from a SparseTensorStorage.
template <typename Index, typename V> struct CSFView {
  /// The arrays of each level, outermost first.
  std::vector<llvm::ArrayRef<Index>> Positions, Coordinates;
  /// One value for each coordinate of the last level.
  llvm::ArrayRef<V> Values;
};

/// Owns the positions, coordinates and values of one tensor. A position,
/// coordinate or sum that does not fit its type is an error, after which the
/// tensor can only be destroyed.
class SparseTensorStorage {
public:
  /// Stores \p Entries, giving back their memory as it goes. Entries with the
  /// same coordinates are added in their order, unless a level is not unique.
  static llvm::Expected<SparseTensorStorage>
  fromCOO(COO Entries, Encoding Format, unsigned Threads = 1);

  /// Makes a tensor to be filled by lexInsert.
  static llvm::Expected<SparseTensorStorage>
  createEmpty(llvm::ArrayRef<uint64_t> DimSizes, Encoding Format,
              ValueType Type);

  /// Copies and checks a tensor in the form that `sparse_tensor.assemble`
  /// takes: each level's positions and coordinates, then the values. A trailing
  /// COO has its coordinates in one interleaved array, unless its levels are
  /// `IsSoA`.
  static llvm::Expected<SparseTensorStorage>
  assemble(llvm::ArrayRef<uint64_t> DimSizes, Encoding Format, ValueType Type,
           const void *const *Buffers);

  SparseTensorStorage(SparseTensorStorage &&) noexcept;
  SparseTensorStorage &operator=(SparseTensorStorage &&) noexcept;
  ~SparseTensorStorage();

  /// Returns the size of each dimension.
  llvm::ArrayRef<uint64_t> getDimSizes() const { return DimSizes; }
  /// Returns the size of each level.
  llvm::ArrayRef<uint64_t> getLvlSizes() const { return LvlSizes; }
  /// Returns how the tensor is stored.
  const Encoding &getEncoding() const { return Format; }
  /// Returns the type of the values.
  ValueType getType() const { return Type; }

  /// Returns the positions of level \p Lvl. \p P has `PosWidth` bits.
  template <typename P> llvm::ArrayRef<P> getPositions(unsigned Lvl) const {
    assert(8 * sizeof(P) == Format.PosWidth && "wrong position type");
    return view<P>(Arrays.Positions[Lvl]);
  }
  /// Returns the coordinates of level \p Lvl. \p C has `CrdWidth` bits.
  template <typename C> llvm::ArrayRef<C> getCoordinates(unsigned Lvl) const {
    assert(8 * sizeof(C) == Format.CrdWidth && "wrong coordinate type");
    return view<C>(Arrays.Coordinates[Lvl]);
  }
  /// Returns the values. \p V is the C++ type of getType().
  template <typename V> llvm::ArrayRef<V> getValues() const {
    assert(getValueType<V>() == Type && "wrong value type");
    return view<V>(Arrays.Values);
  }

  /// \name The same arrays without their types
  /// @{
  llvm::ArrayRef<char> getPositionData(unsigned Lvl) const {
    return Arrays.Positions[Lvl].view();
  }
  llvm::ArrayRef<char> getCoordinateData(unsigned Lvl) const {
    return Arrays.Coordinates[Lvl].view();
  }
  llvm::ArrayRef<char> getValueData() const { return Arrays.Values.view(); }
  /// @}

  /// \name Typed views
  /// Each fails unless the tensor has that encoding with these types, and its
  /// sizes and count fit \p Index, which may be signed.
  /// @{
  template <typename Index, typename V>
  llvm::Expected<CompressedView<Index, V>> getCSR() const {
    return getMatrix<Index, V>(Encoding::getCSR(8 * sizeof(Index)), "CSR");
  }
  template <typename Index, typename V>
  llvm::Expected<CompressedView<Index, V>> getCSC() const {
    return getMatrix<Index, V>(Encoding::getCSC(8 * sizeof(Index)), "CSC");
  }
  template <typename Index, typename V>
  llvm::Expected<CSFView<Index, V>> getCSF() const {
    Encoding Wanted = Encoding::getCSF(DimSizes.size(), 8 * sizeof(Index));
    if (llvm::Error E = checkView(Wanted, "CSF", getValueType<V>(),
                                  std::numeric_limits<Index>::max()))
      return E;
    CSFView<Index, V> View{{}, {}, getValues<V>()};
    for (unsigned Lvl = 0; Lvl < LvlSizes.size(); ++Lvl) {
      View.Positions.push_back(getPositions<Index>(Lvl));
      View.Coordinates.push_back(getCoordinates<Index>(Lvl));
    }
    return View;
  }
  /// @}

  /// Inserts at level coordinates \p Where, in lexicographic order where the
  /// levels are ordered. If all levels are dense it assigns, in any order.
  /// Entries are stored in batches, so a later call may report this one's
  /// fault.
  template <typename V>
  llvm::Error lexInsert(llvm::ArrayRef<uint64_t> Where, V Value) {
    if (LLVM_UNLIKELY(Pending.size() >= PendingLimit))
      if (llvm::Error E = makeRoom())
        return E;
    return Pending.add(Where, Value);
  }

  /// Makes the arrays show every insertion so far, and allows more.
  llvm::Error flush();

  /// Completes the arrays. Only a tensor with no entries takes insertions
  /// again.
  llvm::Error endLexInsert();

  /// Sorts a tensor whose encoding is a COO with unordered levels.
  llvm::Error sortInPlace(unsigned Threads = 1);

private:
  friend class LevelBuilder;

  struct LevelArrays {
    std::vector<LargeArray<char>> Positions, Coordinates;
    LargeArray<char> Values;
  };

  SparseTensorStorage(llvm::ArrayRef<uint64_t> DimSizes,
                      std::vector<uint64_t> LvlSizes, Encoding Format,
                      ValueType Type);
  static llvm::Expected<SparseTensorStorage>
  create(llvm::ArrayRef<uint64_t> DimSizes, Encoding Format, ValueType Type);
  llvm::Error makeRoom();
  llvm::Error checkView(const Encoding &Wanted, llvm::StringRef Name,
                        ValueType WantedType, uint64_t MaxIndex) const;

  template <typename T>
  static llvm::ArrayRef<T> view(const LargeArray<char> &Bytes) {
    return {reinterpret_cast<const T *>(Bytes.data()),
            Bytes.size() / sizeof(T)};
  }
  template <typename Index, typename V>
  llvm::Expected<CompressedView<Index, V>>
  getMatrix(const Encoding &Wanted, llvm::StringRef Name) const {
    if (llvm::Error E = checkView(Wanted, Name, getValueType<V>(),
                                  std::numeric_limits<Index>::max()))
      return E;
    return CompressedView<Index, V>{Index(DimSizes[0]), Index(DimSizes[1]),
                                    getPositions<Index>(1),
                                    getCoordinates<Index>(1), getValues<V>()};
  }

  std::vector<uint64_t> DimSizes, LvlSizes;
  Encoding Format;
  ValueType Type;
  LevelArrays Arrays;

  /// Insertions that the builder has yet to see.
  COO Pending;
  /// Zero unless insertion is under way, so that lexInsert has one test to
  /// make.
  size_t PendingLimit = 0;
  std::unique_ptr<LevelBuilder> Builder;
  /// Whether the arrays are complete and hold no entry.
  bool IsBlank = false;
};

} // namespace quoin::sparse

#endif // QUOIN_EXECUTIONENGINE_SPARSETENSORSTORAGE_H
