//===- ErrorChecks.h - llvm::Error in GoogleTest ----------------*- C++ -*-===//
//
// Distributions do not ship LLVMTestingSupport, so EXPECT_THAT_ERROR does not
// link. Comparing messages says more when a test fails, too.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_UNITTESTS_SUPPORT_ERRORCHECKS_H
#define QUOIN_UNITTESTS_SUPPORT_ERRORCHECKS_H

#include "llvm/Support/Error.h"

namespace quoin {

/// Returns the message of \p E, or "" for success.
inline std::string messageOf(llvm::Error E) {
  return llvm::toString(std::move(E));
}

/// Returns the message of the error in \p Result, or "" if it holds a value.
template <typename T> std::string messageOf(llvm::Expected<T> Result) {
  return messageOf(Result.takeError());
}

/// Returns the value in \p Result. Unlike `cantFail`, it ends the test with the
/// error's message in every build type.
template <typename T> T valueOf(llvm::Expected<T> Result) {
  if (!Result)
    llvm::report_fatal_error(Result.takeError());
  return std::forward<T>(*Result);
}

} // namespace quoin

#endif // QUOIN_UNITTESTS_SUPPORT_ERRORCHECKS_H
