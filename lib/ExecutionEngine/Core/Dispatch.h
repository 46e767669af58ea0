//===- Dispatch.h - From run-time types to typed loops ----------*- C++ -*-===//
//
// Each pass over an array picks its element type once, here, and then runs a
// typed loop. A pass depends on one or two types, never on all of position,
// coordinate and value, which keeps the number of instantiations small.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_CORE_DISPATCH_H
#define QUOIN_LIB_EXECUTIONENGINE_CORE_DISPATCH_H

#include "quoin/ExecutionEngine/COO.h"
#include "quoin/Support/InputError.h"
#include "llvm/Support/MathExtras.h"
#include <cmath>

namespace quoin::sparse {

/// How many entries a pass handles at a time, so that its scratch arrays stay
/// in the first-level cache for the next pass.
constexpr size_t TileSize = 1024;

/// Calls \p Body with a zero of the C++ type of \p Type.
template <typename Function> auto withValueType(ValueType Type, Function Body) {
  switch (Type) {
#define QUOIN_SPARSE_CASE(NAME, TYPE)                                          \
  case ValueType::NAME:                                                        \
    return Body(static_cast<TYPE>(0));
    QUOIN_SPARSE_FOR_EACH_VALUE(QUOIN_SPARSE_CASE)
#undef QUOIN_SPARSE_CASE
  }
  llvm_unreachable("not a value type");
}

/// Calls \p Body with a zero of the unsigned type that has \p Size bytes.
template <typename Function> auto withIndexType(unsigned Size, Function Body) {
  switch (Size) {
  case 1:
    return Body(uint8_t());
  case 2:
    return Body(uint16_t());
  case 4:
    return Body(uint32_t());
  default:
    return Body(uint64_t());
  }
}

/// Calls \p Body with a zero of the type of the coordinates of \p Entries.
template <typename Function>
auto withCoordinateType(const COO &Entries, Function Body) {
  return Entries.getCoordinateSize() == 4 ? Body(uint32_t()) : Body(uint64_t());
}

/// Any element of \p Size bytes, for loops that only move elements.
template <unsigned Size> struct Opaque {
  char Bytes[Size];
};

/// Calls \p Body with an Opaque of \p Size bytes, a power of two up to 16.
template <typename Function>
void withElementSize(unsigned Size, Function Body) {
  if (Size == 16)
    return Body(Opaque<16>());
  withIndexType(Size, [&](auto Zero) { Body(Opaque<sizeof(Zero)>()); });
}

/// Calls \p Body with the start and element size of each array of \p Entries.
template <typename Function> void forEachArray(COO &Entries, Function Body) {
  for (unsigned Dim = 0; Dim < Entries.getRank(); ++Dim)
    Body(Entries.getCoordinateData(Dim), Entries.getCoordinateSize());
  Body(Entries.getValueData(), getValueSize(Entries.getType()));
}

template <typename V> constexpr bool IsComplex = isComplex(getValueType<V>());
template <typename V>
constexpr bool IsHalf =
    std::is_same_v<V, Float16> || std::is_same_v<V, BFloat16>;

/// Adds \p Term to \p Sum, and returns false if the result does not fit.
template <typename V> bool addValue(V &Sum, V Term) {
  if constexpr (std::is_integral_v<V>) {
    return !__builtin_add_overflow(Sum, Term, &Sum);
  } else if constexpr (IsComplex<V>) {
    auto Real = Sum.real(), Imaginary = Sum.imag();
    bool Fits = addValue(Real, Term.real()) && addValue(Imaginary, Term.imag());
    Sum = {Real, Imaginary};
    return Fits;
  } else {
    using Wide = std::conditional_t<IsHalf<V>, float, V>;
    bool WasInfinite = std::isinf(Wide(Sum)) || std::isinf(Wide(Term));
    Sum = V(Wide(Sum) + Wide(Term));
    return WasInfinite || !std::isinf(Wide(Sum));
  }
}

/// Copies \p Count indices between arrays whose elements have the given sizes,
/// placing them \p Stride elements apart. Fails on one that does not fit.
llvm::Error copyIndices(const void *From, unsigned FromSize, void *To,
                        unsigned ToSize, size_t Count, size_t Stride = 1);

/// Copies every coordinate between tensors with the same sizes and count.
inline void copyCoordinates(const COO &From, COO &To) {
  for (unsigned Dim = 0; Dim < To.getRank(); ++Dim)
    std::copy_n(From.getCoordinateData(Dim), To.size() * To.getCoordinateSize(),
                To.getCoordinateData(Dim));
}

/// Stores \p Count ones of type \p Type at \p Values.
void fillWithOnes(char *Values, size_t Count, ValueType Type);

/// Returns how many entries equal the one before them, or nothing if one is
/// smaller than it.
std::optional<uint64_t> countTies(const COO &Entries,
                                  bool LastDimFirst = false);

/// For a pass that has used up the entries before \p Done, and goes on a tile
/// at a time: gives their memory back now and then, leaving them unspecified.
void discardBehind(COO &Entries, size_t Done, bool KeepValues = false);

/// Something that does not fit its type, with enough about it for
/// SparseTensorFile::locateError to find its line.
struct OverflowError : llvm::ErrorInfo<OverflowError, InputError> {
  static char ID;
  enum Kind : uint8_t { Count, Coordinate, Sum };

  OverflowError(Kind What, const llvm::Twine &Text) : What(What) {
    Message = Text.str();
  }

  Kind What;
  /// Of a sum, its type and its coordinates in levels.
  ValueType Type = ValueType::F64;
  std::vector<uint64_t> Place;
};

/// Returns the message for a coordinate that does not fit \p Width bits.
std::string describeWideCoordinate(uint64_t Coordinate, unsigned Width);

/// Returns the error for duplicates at entry \p Index whose sum is too large.
llvm::Error makeSumError(const COO &Entries, uint64_t Index);

/// Returns sizes as in "2x3x4".
std::string formatShape(llvm::ArrayRef<uint64_t> Sizes);

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_CORE_DISPATCH_H
