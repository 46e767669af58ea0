//===- Batch.cpp - From listed entries to wanted ones ---------------------===//
//
// A narrow float is reached through double and then float, as in MLIR, so that
// both give the same bits.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/Batch.h"
#include "ExecutionEngine/Core/Dispatch.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

template <typename Function>
static auto withParsedType(const COO &Parsed, Function Body) {
  if (Parsed.getType() == ValueType::C64)
    return Body(std::complex<double>());
  return Parsed.getType() == ValueType::I64 ? Body(int64_t()) : Body(double());
}

/// The reader parses integers for an integer type, and refuses complex values
/// for a real one.
template <typename From, typename To>
constexpr bool IsConverted =
    std::is_integral_v<To> ? std::is_integral_v<From>
                           : IsComplex<To> || !IsComplex<From>;

template <typename To, typename From> static To convert(From Value) {
  if constexpr (std::is_integral_v<To> || IsComplex<From>)
    return To(Value);
  else if constexpr (IsHalf<To>)
    return To(float(double(Value)));
  else
    return To(double(Value));
}

template <typename To, typename From> static bool fits(From Value) {
  if constexpr (std::is_integral_v<To>)
    return To(Value) == Value;
  else if constexpr (IsComplex<To>)
    return fits<typename To::value_type>(Value);
  else
    return std::is_same_v<To, double> ||
           !std::isinf(float(convert<To>(Value))) || std::isinf(Value);
}

template <typename To, typename From>
static std::optional<Misfit> findTypedMisfit(ArrayRef<From> Values,
                                             bool Negated) {
  for (auto [Index, Value] : enumerate(Values)) {
    if constexpr (IsComplex<From>) {
      if (!fits<To>(Value.real()) || !fits<To>(Value.imag()))
        return Misfit{Index, fits<To>(Value.real()), false};
    } else if (!fits<To>(Value)) {
      return Misfit{Index, 0, false};
    }
    if constexpr (std::is_integral_v<From>)
      if (Negated && (Value == INT64_MIN || !fits<To>(-Value)))
        return Misfit{Index, 0, true};
  }
  return std::nullopt;
}

std::optional<Misfit> sparse::findMisfit(const COO &Parsed, ValueType Wanted,
                                         bool Negated) {
  if (Wanted == Parsed.getType() && !Negated)
    return std::nullopt;
  return withParsedType(Parsed, [&](auto From) {
    return withValueType(Wanted, [&](auto To) -> std::optional<Misfit> {
      if constexpr (IsConverted<decltype(From), decltype(To)>)
        return findTypedMisfit<decltype(To)>(Parsed.getValues<decltype(From)>(),
                                             Negated);
      llvm_unreachable("values were parsed as the wrong kind");
    });
  });
}

std::optional<uint64_t> sparse::findNonzeroOnDiagonal(const COO &Parsed) {
  return withParsedType(Parsed, [&](auto Zero) -> std::optional<uint64_t> {
    for (auto [Index, Value] : enumerate(Parsed.getValues<decltype(Zero)>()))
      if (Parsed.getCoordinate(0, Index) == Parsed.getCoordinate(1, Index) &&
          Value != Zero)
        return Index;
    return std::nullopt;
  });
}

template <typename C, typename V>
static void mirror(const COO &In, Symmetry Mirror, COO &Out) {
  ArrayRef<C> Rows = In.getCoordinates<C>(0), Columns = In.getCoordinates<C>(1);
  ArrayRef<V> Values = In.getValues<V>();
  C *OutRows = Out.getCoordinates<C>(0).data(),
    *OutColumns = Out.getCoordinates<C>(1).data();
  V *OutValues = Out.getValues<V>().data();
  size_t Next = 0;
  for (auto [Row, Column, Value] : zip_equal(Rows, Columns, Values)) {
    V Image = Mirror == Symmetry::SkewSymmetric ? -Value : Value;
    if constexpr (IsComplex<V>)
      Image = Mirror == Symmetry::Hermitian ? std::conj(Value) : Image;
    // On the diagonal the image is written too, and then written over.
    OutRows[Next] = OutColumns[Next + 1] = Row;
    OutColumns[Next] = OutRows[Next + 1] = Column;
    OutValues[Next] = Value;
    OutValues[Next + 1] = Image;
    Next += 1 + (Row != Column);
  }
  Out.truncate(Next);
}

Error sparse::expandSymmetry(const COO &Parsed, Symmetry Mirror, COO &Out) {
  if (Error E = Out.resizeForOverwrite(2 * Parsed.size()))
    return E;
  withCoordinateType(Parsed, [&](auto Coordinate) {
    withParsedType(Parsed, [&](auto Value) {
      mirror<decltype(Coordinate), decltype(Value)>(Parsed, Mirror, Out);
    });
  });
  return Error::success();
}

Error sparse::convertValues(const COO &Parsed, COO &Out) {
  Out.truncate(0);
  if (Error E = Out.setDimSizes(Parsed.getDimSizes()))
    return E;
  if (Error E = Out.resizeForOverwrite(Parsed.size()))
    return E;
  copyCoordinates(Parsed, Out);
  withParsedType(Parsed, [&](auto FromZero) {
    withValueType(Out.getType(), [&](auto ToZero) {
      using From = decltype(FromZero);
      using To = decltype(ToZero);
      if constexpr (IsConverted<From, To>)
        transform(Parsed.getValues<From>(), Out.getValues<To>().begin(),
                  [](From Value) { return convert<To>(Value); });
    });
  });
  return Error::success();
}

void sparse::keepEvery(COO &Entries, uint64_t First, uint64_t Step) {
  uint64_t Count =
      First < Entries.size() ? (Entries.size() - First - 1) / Step + 1 : 0;
  forEachArray(Entries, [&](char *Array, unsigned Size) {
    for (uint64_t I = 0; I < Count; ++I)
      std::memmove(Array + I * Size, Array + (First + I * Step) * Size, Size);
  });
  Entries.truncate(Count);
}

void ArrayCursor::place(COO &Parsed) {
  uint64_t NumRows = Parsed.getDimSizes()[0];
  withCoordinateType(Parsed, [&](auto Zero) {
    using C = decltype(Zero);
    MutableArrayRef<C> Rows = Parsed.getCoordinates<C>(0),
                       Columns = Parsed.getCoordinates<C>(1);
    for (size_t I = 0; I < Rows.size(); ++I) {
      Rows[I] = Row;
      Columns[I] = Column;
      if (++Row == NumRows)
        Row = getFirstRow(++Column);
    }
  });
}
