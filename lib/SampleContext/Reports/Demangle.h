//===- Demangle.h - Names that people can read ------------------*- C++ -*-===//
//
// A mangled name can refer back to its own parts, so a few hundred bytes can
// stand for terabytes, and LLVM's demanglers would try to print them. These
// functions first bound the length, and leave such a name as it is.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_REPORTS_DEMANGLE_H
#define QUOIN_LIB_SAMPLECONTEXT_REPORTS_DEMANGLE_H

#include "llvm/ADT/StringRef.h"

namespace quoin::sampleprof {

/// Returns the C++ or Rust name \p Name demangled, and any other unchanged.
std::string demangleName(llvm::StringRef Name);

/// The same without return type, parameters and template arguments, which in a
/// narrow space would crowd out the function's own name.
std::string abbreviateName(llvm::StringRef Name);

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_REPORTS_DEMANGLE_H
