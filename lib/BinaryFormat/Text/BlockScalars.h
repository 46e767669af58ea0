//===- BlockScalars.h - YAML's `|` and `>` scalars --------------*- C++ -*-===//
//
// LLVM's parser is trusted only to say where a block scalar ends. It folds the
// more-indented lines of a `>` scalar, and it counts an indentation indicator,
// as in `|2`, from the margin and not from the parent.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_TEXT_BLOCKSCALARS_H
#define QUOIN_LIB_BINARYFORMAT_TEXT_BLOCKSCALARS_H

#include "llvm/ADT/SmallString.h"
#include <string>

namespace quoin::msgpack::detail {

/// Rewrites \p Text in place so that LLVM's parser finds the end of each block
/// scalar without its indentation indicator. Returns whether anything changed.
/// Text that only looks like such a scalar may change too, but keeps its shape.
bool hideIndentationIndicators(std::string &Text);

/// Sets \p Value to the block scalar that has the lines \p Body. \p Before is
/// the text up to there, and the header is not in its first \p Known bytes.
/// Returns a message, or else null.
const char *readBlockScalar(llvm::StringRef Before, size_t Known,
                            llvm::StringRef Body,
                            llvm::SmallVectorImpl<char> &Value);

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_TEXT_BLOCKSCALARS_H
