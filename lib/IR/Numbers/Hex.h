//===- Hex.h - Bytes to and from hex digits, in bulk ------------*- C++ -*-===//
//
// Nearly all of a model file is hex. LLVM's toHex and fromHex take a byte at a
// time and return a new string; these take a vector at a time and write where
// the caller wants the result.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_NUMBERS_HEX_H
#define QUOIN_LIB_IR_NUMBERS_HEX_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace quoin::ir {

/// Writes Digits.size() / 2 bytes to \p Out. Returns false, with \p Out
/// unspecified, unless \p Digits is an even number of hex digits in any case.
[[nodiscard]] bool decodeHex(llvm::StringRef Digits, char *Out);

/// Writes two upper-case digits for each of \p Bytes to \p Out.
void encodeHex(llvm::ArrayRef<char> Bytes, char *Out);

} // namespace quoin::ir

#endif // QUOIN_LIB_IR_NUMBERS_HEX_H
