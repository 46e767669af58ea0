//===- ModuleImpl.h - What a module keeps of its file -----------*- C++ -*-===//
//
// Dialects choose the aliases, `distinct` numbers and resources in a file that
// mlir-opt wrote, and opaque text refers to them. None of that can be worked
// out again without the dialects, so it is kept beside the operations.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_CORE_MODULEIMPL_H
#define QUOIN_LIB_IR_CORE_MODULEIMPL_H

#include "quoin/IR/Operation.h"
#include "quoin/IR/Resource.h"
#include "quoin/Support/Arena.h"
#include "llvm/ADT/DenseMap.h"

namespace quoin::ir::detail {

inline constexpr llvm::StringLiteral ModuleOpName = "builtin.module";

/// A definition that is to be printed.
struct Alias {
  /// With its `#` or `!`.
  llvm::StringRef Name;
  Handle Value;
  /// Whether it comes after the operations.
  bool IsTrailing = false;
};

/// An entry of the resource section: a blob, or else the text of its value.
struct Resource {
  bool IsExternal;
  llvm::StringRef Group, Key;
  const ResourceBlob *Blob;
  llvm::StringRef Text;
};

struct ModuleImpl {
  quoin::Arena Arena;
  Operation *Top = nullptr;
  unsigned NumValues = 0;
  llvm::StringRef SourceName;
  uint64_t SourceSize = 0;

  /// External resources are always here. The others, and the fields below, are
  /// here only if the top operation was written as a generic module.
  std::vector<Resource> Resources;
  bool HasResourceSection = false;
  std::vector<Alias> Aliases;
  llvm::DenseMap<Handle, uint64_t> DistinctNumbers;
  /// A number past those in DistinctNumbers and in opaque text.
  uint64_t NextDistinctNumber = 0;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_CORE_MODULEIMPL_H
