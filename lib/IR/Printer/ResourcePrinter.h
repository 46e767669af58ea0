//===- ResourcePrinter.h - Printing the resource section --------*- C++ -*-===//
//
// It comes last in a file, because only then is it known which blobs are used.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_RESOURCEPRINTER_H
#define QUOIN_LIB_IR_PRINTER_RESOURCEPRINTER_H

#include "IR/Printer/AttributePrinter.h"

namespace quoin::ir::detail {

/// Prints the resources that \p Module keeps and the blobs that \p Attributes
/// has named. Prints nothing if there are none.
void printResources(TextBuffer &Out, const ModuleImpl &Module,
                    const AttributePrinter &Attributes,
                    const PrintOptions &Options);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_RESOURCEPRINTER_H
