//===- Literals.h - Printing numbers and elements ---------------*- C++ -*-===//
//
// The parts of an attribute that hold data. The printer writes what surrounds
// them: the keyword, the angle brackets and the type.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_LITERALS_H
#define QUOIN_LIB_IR_PRINTER_LITERALS_H

#include "IR/Printer/TextBuffer.h"
#include "quoin/IR/Attributes.h"
#include "quoin/IR/PrintOptions.h"

namespace quoin::ir::detail {

/// Writes the digits, or `true` or `false` for an `i1`.
void printIntegerValue(TextBuffer &Out, IntegerAttr Attr);
/// Writes the digits, and returns true if they had to be hex.
bool printFloatValue(TextBuffer &Out, FloatAttr Attr);

/// Whether the dense or sparse \p Attr is to be printed as
/// `dense_resource<__elided__>`.
bool shouldElideElements(Attribute Attr, const PrintOptions &Options);
/// Writes what stands between the brackets of `dense<>` or `sparse<>`.
void printElementsLiteral(TextBuffer &Out, Attribute Attr,
                          const PrintOptions &Options);
/// Writes what follows the type in `array<type: 1, 2>`, which may be nothing.
void printDenseArrayValues(TextBuffer &Out, Attribute Attr);

/// Writes two upper-case hex digits for each of \p Bytes.
void printHex(TextBuffer &Out, llvm::StringRef Bytes);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_LITERALS_H
