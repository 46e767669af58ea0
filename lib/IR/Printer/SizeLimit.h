//===- SizeLimit.h - Refusing to print without end --------------*- C++ -*-===//
//
// Values share their parts, so forty aliases that each name the last one twice
// stand for a terabyte of text. The size is measured before anything is
// written.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_SIZELIMIT_H
#define QUOIN_LIB_IR_PRINTER_SIZELIMIT_H

#include "IR/Printer/AliasTable.h"

namespace quoin::ir::detail {

/// Fails if \p Value, without aliases, is too deep or too long to print.
llvm::Error checkPrintable(Handle Value);

/// Returns the aliases to print \p Module with, or fails if with those it is
/// too deep or too long.
llvm::Expected<AliasTable> prepareToPrint(const ModuleImpl &Module,
                                          const PrintOptions &Options);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_SIZELIMIT_H
