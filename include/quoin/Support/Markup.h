//===- Markup.h - A user's names, as XML text -------------------*- C++ -*-===//
//
// Escaping `<` and `&` is not enough: XML has no way to write most control
// characters, and one byte of invalid UTF-8 makes a browser refuse the picture.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SUPPORT_MARKUP_H
#define QUOIN_SUPPORT_MARKUP_H

#include "llvm/ADT/StringRef.h"

namespace quoin {

/// Returns \p Text fit for XML content or a quoted attribute. Bytes that XML
/// cannot hold are spelled `\XX`.
std::string escapeXML(llvm::StringRef Text);

} // namespace quoin

#endif // QUOIN_SUPPORT_MARKUP_H
