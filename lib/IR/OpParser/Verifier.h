//===- Verifier.h - The rules that all operations keep ----------*- C++ -*-===//
//
// What mlir-opt checks even of operations that it does not know: that blocks
// end properly, that definitions dominate their uses, and that a module defines
// no symbol twice.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_OPPARSER_VERIFIER_H
#define QUOIN_LIB_IR_OPPARSER_VERIFIER_H

#include "IR/Parser/Parser.h"
#include "quoin/IR/OpAsmParser.h"

namespace quoin::ir::detail {

struct OperationSource {
  const Operation *Op;
  const char *NameLoc;
  /// Null if the operation is not registered.
  const OpDefinition *Definition;
};

/// Checks \p Top and all inside it, and reports the first fault to \p P.
/// \p Sources has an entry for each operation, in the order of the text.
ParseResult verify(Parser &P, const Operation &Top,
                   llvm::ArrayRef<OperationSource> Sources);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_OPPARSER_VERIFIER_H
