//===- Properties.h - What holds of any profile -----------------*- C++ -*-===//
//
// Both targets check the same things of whatever their parser accepts.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_FUZZ_SAMPLECONTEXT_PROPERTIES_H
#define QUOIN_FUZZ_SAMPLECONTEXT_PROPERTIES_H

#include "quoin/SampleContext/ProfileReader.h"

namespace quoin::sampleprof {

/// Aborts unless \p Profile, which was read from \p Input, survives each format
/// and transform, and the fast ways of reading and merging equal the plain
/// ones.
void checkProperties(llvm::StringRef Input, const SampleProfile &Profile);

/// Whether \p Input starts as either binary format does.
inline bool hasBinaryMagic(llvm::StringRef Input) {
  return Input.substr(1).starts_with("\xe4\xd0\xb1") ||
         Input.substr(1).starts_with("\xe5\xd0\xb1");
}

} // namespace quoin::sampleprof

#endif // QUOIN_FUZZ_SAMPLECONTEXT_PROPERTIES_H
