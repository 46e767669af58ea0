//===- Outline.h - Landmarks in text of unknown syntax ----------*- C++ -*-===//
//
// One pass of the lexer finds the three things that reading a constant needs:
// the literals, the alias definitions that their types may use, and the blobs.
// Comments and strings are tokens' business, so a `dense<` in one is not found.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_WEIGHTS_OUTLINE_H
#define QUOIN_LIB_IR_WEIGHTS_OUTLINE_H

#include "IR/Parser/Lexer.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <vector>

namespace quoin::ir::detail {

struct Outline {
  struct Blob {
    /// The value in the resource section, if it is there.
    std::optional<Token> Value;
    /// The literals that name it, typed or not.
    size_t NumUses = 0;
  };
  struct Literal {
    /// From the keyword to the closing `>`.
    llvm::StringRef Text;
    /// The token after the `<`.
    Token First;
    /// The place after the `:`.
    const char *Type;
    /// Null for `dense`.
    const llvm::StringMapEntry<Blob> *Resource;
  };

  std::vector<Literal> Literals;
  /// The start of each `#name =` and `!name =`.
  std::vector<const char *> AliasDefinitions;
  /// The resources of the builtin dialect.
  llvm::StringMap<Blob> Blobs;

  /// Goes through \p Text, which is part of \p File.
  static llvm::Expected<Outline> scan(llvm::MemoryBufferRef File,
                                      llvm::StringRef Text);
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_WEIGHTS_OUTLINE_H
