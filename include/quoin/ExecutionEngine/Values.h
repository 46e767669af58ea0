//===- Values.h - The types of a tensor's values ----------------*- C++ -*-===//
//
// A tensor names its value type at run time and holds untyped bytes, so there
// is one copy of the library rather than one for each combination of types.
// Typed accessors check the C++ type against that name.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_EXECUTIONENGINE_VALUES_H
#define QUOIN_EXECUTIONENGINE_VALUES_H

#include "llvm/ADT/StringRef.h"
#include <complex>
#include <optional>

namespace quoin::sparse {

/// The type of a value, numbered as MLIR's PrimaryType. C64 is a pair of F64
/// and C32 a pair of F32.
enum class ValueType : uint32_t {
  F64 = 1,
  F32,
  F16,
  BF16,
  I64,
  I32,
  I16,
  I8,
  C64,
  C32
};

/// An IEEE half-precision number.
struct Float16 {
  /// Leaves the value unset.
  Float16() = default;
  /// Rounds to nearest, ties to even.
  explicit Float16(float Value);
  /// Widens exactly.
  explicit operator float() const;
  /// The encoding, in the host's byte order.
  uint16_t Bits;
};

/// The upper half of a float.
struct BFloat16 {
  /// Leaves the value unset.
  BFloat16() = default;
  /// Rounds to nearest, ties to even.
  explicit BFloat16(float Value);
  /// Widens exactly.
  explicit operator float() const;
  /// The encoding, in the host's byte order.
  uint16_t Bits;
};

/// Calls `X(NAME, C++ TYPE)` for each ValueType.
#define QUOIN_SPARSE_FOR_EACH_VALUE(X)                                         \
  X(F64, double)                                                               \
  X(F32, float)                                                                \
  X(F16, quoin::sparse::Float16)                                               \
  X(BF16, quoin::sparse::BFloat16)                                             \
  X(I64, int64_t)                                                              \
  X(I32, int32_t)                                                              \
  X(I16, int16_t)                                                              \
  X(I8, int8_t)                                                                \
  X(C64, std::complex<double>)                                                 \
  X(C32, std::complex<float>)

/// Returns the ValueType of the C++ type \p T.
template <typename T> constexpr ValueType getValueType() = delete;
#define QUOIN_SPARSE_NAME_VALUE(NAME, TYPE)                                    \
  template <> constexpr ValueType getValueType<TYPE>() {                       \
    return ValueType::NAME;                                                    \
  }
QUOIN_SPARSE_FOR_EACH_VALUE(QUOIN_SPARSE_NAME_VALUE)
#undef QUOIN_SPARSE_NAME_VALUE

/// Returns whether \p Type is one of the four integer types.
constexpr bool isInteger(ValueType Type) {
  return Type >= ValueType::I64 && Type <= ValueType::I8;
}

/// Returns whether \p Type is one of the two complex types.
constexpr bool isComplex(ValueType Type) { return Type >= ValueType::C64; }

/// Returns the bytes that one value takes.
unsigned getValueSize(ValueType Type);

/// Returns the name of \p Type in lower case, such as "bf16".
llvm::StringRef getValueTypeName(ValueType Type);

/// Returns the type that getValueTypeName calls \p Name, if any.
std::optional<ValueType> parseValueType(llvm::StringRef Name);

} // namespace quoin::sparse

#endif // QUOIN_EXECUTIONENGINE_VALUES_H
