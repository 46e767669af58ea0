//===- FloatKind.h - The floating-point formats of MLIR ---------*- C++ -*-===//
//
// Quoin stores a float as its bits and describes each format itself, because
// the APFloat of LLVM 19 lacks two formats that MLIR 22 has. Files therefore
// read and print alike whichever LLVM is linked. APFloat is only the API.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_FLOATKIND_H
#define QUOIN_IR_FLOATKIND_H

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/StringRef.h"
#include <cstdint>
#include <optional>

namespace quoin::ir {

/// A builtin float type, named as it is spelled.
enum class FloatKind : uint8_t {
  F4E2M1FN,
  F6E2M3FN,
  F6E3M2FN,
  F8E3M4,
  F8E4M3,
  F8E4M3B11FNUZ,
  F8E4M3FN,
  F8E4M3FNUZ,
  F8E5M2,
  F8E5M2FNUZ,
  F8E8M0FNU,
  BF16,
  F16,
  TF32,
  F32,
  F64,
  F80,
  F128,
};

/// The number of kinds; they count up from zero.
constexpr unsigned NumFloatKinds = static_cast<unsigned>(FloatKind::F128) + 1;

/// Returns the type's keyword, such as "bf16".
llvm::StringRef getFloatName(FloatKind Kind);

/// Returns the kind whose keyword is \p Name, if there is one.
std::optional<FloatKind> lookupFloatKind(llvm::StringRef Name);

/// Returns the number of bits in a value: 19 for tf32, 80 for f80.
unsigned getFloatWidth(FloatKind Kind);

/// Returns the semantics of the APFloats that stand for values of \p Kind.
/// Where the linked LLVM lacks the format (f8E3M4 and f8E8M0FNU in LLVM 19)
/// that is IEEEsingle, which holds each of its values exactly.
const llvm::fltSemantics &getFloatSemantics(FloatKind Kind);

/// Returns the value of \p Bits, which must be getFloatWidth(Kind) wide.
llvm::APFloat decodeFloat(FloatKind Kind, const llvm::APInt &Bits);

/// Returns the bits of \p Value, which may have any semantics. It is rounded to
/// nearest, ties to even. Overflow gives infinity, or else NaN, or else the
/// largest value, whichever \p Kind has.
llvm::APInt encodeFloat(FloatKind Kind, const llvm::APFloat &Value);

} // namespace quoin::ir

#endif // QUOIN_IR_FLOATKIND_H
