//===- AliasTable.h - The aliases that a module is printed with -*- C++ -*-===//
//
// A module's aliases are those that its file had, if it keeps them, and those
// that mlir-opt would give to whatever they do not cover.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_ALIASTABLE_H
#define QUOIN_LIB_IR_PRINTER_ALIASTABLE_H

#include "IR/Core/ModuleImpl.h"
#include "IR/Printer/NodeMap.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

namespace quoin::ir::detail {

/// Calls \p Visit on each type and attribute that is printed for \p Op itself,
/// locations aside.
template <typename Fn> void forEachPart(const Operation &Op, Fn Visit) {
  for (const Value *Operand : Op.getOperands())
    Visit(Operand->getType());
  for (const Value &Result : Op.getResults())
    Visit(Result.getType());
  for (const Region *R : Op.getRegions())
    for (const Block *B : R->getBlocks())
      for (const Value &Argument : B->getArguments())
        Visit(Argument.getType());
  Visit(Op.getAttrDictionary());
  if (Op.getProperties())
    Visit(Op.getProperties());
}

class AliasTable {
public:
  /// Makes a table with no aliases.
  AliasTable() = default;
  /// Nothing in \p Module may be deeper than MaxNestingDepth.
  AliasTable(const ModuleImpl &Module, const PrintOptions &Options);

  /// Returns the aliases in the order of their definitions.
  llvm::ArrayRef<Alias> getDefinitions() const { return Definitions; }
  /// Returns the first alias for \p Value, or null.
  const Alias *lookup(Handle Value) const {
    if (!Value.getImpl()->MayNeedAlias && !HasOtherKinds)
      return nullptr;
    return ByValue.lookup(Value);
  }

  /// Whether aliases in opaque text have to be replaced by their values,
  /// because their definitions are not printed.
  bool expandsOpaqueText() const { return !Expansions.empty(); }
  /// Returns the value to print for \p Name in opaque text, or null.
  Handle getExpansion(llvm::StringRef Name) const {
    return Expansions.lookup(Name);
  }

private:
  llvm::BumpPtrAllocator Names;
  std::vector<Alias> Definitions;
  NodeMap<const Alias *> ByValue;
  /// Whether the file gave an alias to a value that we would not.
  bool HasOtherKinds = false;
  llvm::DenseMap<llvm::StringRef, Handle> Expansions;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_ALIASTABLE_H
