//===- Tokens.h - The words and numbers of a line ---------------*- C++ -*-===//
//
// This is the definition of what a number may look like. The vector kernels
// take only the commonest spellings, and leave every other one to these
// functions.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_TOKENS_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_TOKENS_H

#include "llvm/Support/Error.h"

namespace quoin::sparse {

/// Returns whether \p C separates tokens within a line.
inline bool isBlank(char C) { return C == ' ' || C == '\t' || C == '\r'; }

/// Returns whether \p C starts a comment. Older versions of MLIR write ';'.
inline bool isCommentMark(char C) { return C == '%' || C == '#' || C == ';'; }

/// Removes and returns the first token of \p Line. If there is none, the result
/// is empty and points at the end of the line.
llvm::StringRef takeToken(llvm::StringRef &Line);

/// Removes lines from \p Text up to and including the first that is neither
/// blank nor a comment, and returns that one without the blanks around it; or
/// an empty string if there is none.
llvm::StringRef takeContentLine(llvm::StringRef &Text);

/// Why a token is not the number that was wanted.
enum class NumberFault : uint8_t { None, Malformed, Fraction, TooLarge };

/// Reads decimal digits, after an optional `+`.
NumberFault parseCount(llvm::StringRef Token, uint64_t &Value);

/// Reads a correctly rounded double, with Fortran's `D` as well as `E`.
NumberFault parseReal(llvm::StringRef Token, double &Value);

/// Reads an integer exactly, also when it is spelled like `3.0` or `1e+05`.
NumberFault parseInteger(llvm::StringRef Token, int64_t &Value);

/// Returns "expected WHAT, found TOKEN", and the likely cause if there is one.
std::string describeUnexpected(const llvm::Twine &What, llvm::StringRef Token);

/// Returns the message for \p Rest of a line, which should be blank \p After.
std::string describeExtra(const llvm::Twine &After, llvm::StringRef Rest);

/// Returns an error at \p Where in \p Text, which starts on line \p FirstLine.
llvm::Error makeBlockError(llvm::StringRef File, llvm::StringRef Text,
                           uint64_t FirstLine, const char *Where,
                           const llvm::Twine &Message);

/// Returns the message for a line longer than MaxLineSize.
std::string describeOverlongLine();

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_TOKENS_H
