//===- Advice.h - What to do with a file that we cannot read ----*- C++ -*-===//
//
// Custom syntax and bytecode need their dialects, and mlir-opt has them.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_OPPARSER_ADVICE_H
#define QUOIN_LIB_IR_OPPARSER_ADVICE_H

#include "llvm/ADT/StringRef.h"

namespace quoin::ir::detail {

/// Returns a clause that gives the command to convert the file \p Path.
std::string adviseGenericForm(llvm::StringRef Path);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_OPPARSER_ADVICE_H
