//===- ExpectedDiagnostics.h - --verify-diagnostics -------------*- C++ -*-===//
//
// A test states the errors that it should cause in comments of the form
// `expected-error @WHERE {{TEXT}}`, as it does for mlir-opt.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TOOLS_QUOIN_IR_EXPECTEDDIAGNOSTICS_H
#define QUOIN_TOOLS_QUOIN_IR_EXPECTEDDIAGNOSTICS_H

#include "quoin/IR/Parser.h"

namespace quoin::ir {

/// Compares \p Actual, the outcome of parsing \p Part, with the
/// comments in that part. Returns an error for each difference.
llvm::Error checkExpectedDiagnostics(const SourcePart &Part,
                                     llvm::Error Actual);

} // namespace quoin::ir

#endif // QUOIN_TOOLS_QUOIN_IR_EXPECTEDDIAGNOSTICS_H
