//===- Require.h - A property that must hold --------------------*- C++ -*-===//
//
// A broken property ends the process, which is how libFuzzer hears of it.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_FUZZ_REQUIRE_H
#define QUOIN_FUZZ_REQUIRE_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace quoin {

inline void require(bool Holds, const llvm::Twine &Property) {
  if (!Holds)
    llvm::report_fatal_error(Property);
}

} // namespace quoin

#endif // QUOIN_FUZZ_REQUIRE_H
