//===- Scalars.h - One integer or float, to and from text -------*- C++ -*-===//
//
// The lexer finds a literal and its type says what it means. These functions
// do the rest, with the ranges and the digits of MLIR. Values travel as bits.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_NUMBERS_SCALARS_H
#define QUOIN_LIB_IR_NUMBERS_SCALARS_H

#include "quoin/IR/FloatKind.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"

namespace quoin::ir {

/// Why a literal has no value in its type.
enum class NumberFault : uint8_t {
  None,
  IntegerOutOfRange,
  IntegerTooLong,
  DecimalIntegerForFloat,
  NegativeHexFloat,
  HexFloatOutOfRange,
  NegativeUnsignedFloat,
  FloatTooLong,
};

/// Returns the message for \p Fault. MLIR ends that of IntegerOutOfRange with
/// "for attribute" or "for type", so \p Subject gives its last word.
std::string describe(NumberFault Fault, llvm::StringRef Subject = "attribute");

/// The note that follows the message of DecimalIntegerForFloat.
constexpr llvm::StringLiteral TrailingDotNote =
    "add a trailing dot to make the literal a float";

/// Sets \p Value to the \p Width bits of an integer token, decimal or hex, that
/// followed a minus if \p Negative. \p Signed is for siN and index, whose top
/// bit only a negative value may set. The caller refuses a minus for uiN.
NumberFault parseInteger(llvm::StringRef Spelling, bool Negative,
                         unsigned Width, bool Signed, llvm::APInt &Value);

/// Sets \p Bits from a float token, or from an integer token, which must be hex
/// and gives the bits themselves.
NumberFault parseFloat(llvm::StringRef Spelling, bool Negative, FloatKind Kind,
                       llvm::APInt &Bits);

/// The room that the functions which write through a pointer need. They may
/// overwrite all of it, whatever length they return.
constexpr size_t MaxNumberLength = 48;

/// Appends \p Value, taken as two's complement if \p Signed.
void printInteger(const llvm::APInt &Value, bool Signed,
                  llvm::SmallVectorImpl<char> &Out);

/// Appends the float with \p Bits. Returns true if it had to be written in hex,
/// in which case its type may not be left out.
bool printFloat(FloatKind Kind, const llvm::APInt &Bits,
                llvm::SmallVectorImpl<char> &Out);

} // namespace quoin::ir

#endif // QUOIN_LIB_IR_NUMBERS_SCALARS_H
