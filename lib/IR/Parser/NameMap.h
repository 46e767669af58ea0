//===- NameMap.h - A table of the names in a text ---------------*- C++ -*-===//
//
// Printed IR numbers its blocks and aliases, and mentions them nearly in order.
// So a name's last character is added to the hash, not mixed into it: ten
// neighbours then share a stretch of the table, and one wait for memory. The
// hash is kept, so that neither a probe nor growth goes back to the text.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PARSER_NAMEMAP_H
#define QUOIN_LIB_IR_PARSER_NAMEMAP_H

#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/Support/xxhash.h"

namespace quoin::ir::detail {

/// A name, which it borrows, as a key.
struct NameKey : llvm::CachedHashStringRef {
  NameKey(llvm::CachedHashStringRef Hashed) : CachedHashStringRef(Hashed) {}
  /// \p Name must not be empty.
  NameKey(llvm::StringRef Name)
      : CachedHashStringRef(Name, llvm::xxh3_64bits(Name.drop_back()) +
                                      Name.back()) {}
};

template <typename T>
using NameMap =
    llvm::DenseMap<NameKey, T, llvm::DenseMapInfo<llvm::CachedHashStringRef>>;

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PARSER_NAMEMAP_H
