//===- Printable.h - Bytes from a file, safe to show ------------*- C++ -*-===//
//
// Messages and pictures quote a user's file, which may hold anything.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_PRINTABLE_H
#define QUOIN_LIB_SUPPORT_PRINTABLE_H

#include "llvm/ADT/StringRef.h"

namespace quoin {

/// Returns \p Text as valid UTF-8, with each byte that is not part of a visible
/// character or a space spelled `\XX`.
std::string makePrintable(llvm::StringRef Text);

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_PRINTABLE_H
