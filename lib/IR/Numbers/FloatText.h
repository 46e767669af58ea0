//===- FloatText.h - Floats of 64 bits or fewer, as text --------*- C++ -*-===//
//
// MLIR prints a float with six digits if they read back as the same value, or
// else with all the digits of its type, or else as hex. The digits are those of
// APFloat::toString, which cuts a number short before it rounds it, so they are
// neither printf's nor the shortest. This is that rule on machine words.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_NUMBERS_FLOATTEXT_H
#define QUOIN_LIB_IR_NUMBERS_FLOATTEXT_H

#include "IR/Numbers/FloatFormat.h"

namespace quoin::ir {

/// Writes the float with \p Bits to \p Out, which has room for MaxNumberLength
/// characters, and returns the end of its text.
char *writeFloat(const FloatFormat &Format, uint64_t Bits, char *Out);

/// The same rule through APFloat: the way for f80 and f128, and the reference
/// that writeFloat is tested against.
char *writeFloatPlainly(FloatKind Kind, const llvm::APInt &Bits, char *Out);

} // namespace quoin::ir

#endif // QUOIN_LIB_IR_NUMBERS_FLOATTEXT_H
