//===- Operation.h - Operations, regions and blocks -------------*- C++ -*-===//
//
// A module is a tree: an operation has regions, a region has blocks, and a
// block has operations. Its shape is fixed once it is parsed, so every list is
// a plain array in the module's arena. Attributes, properties and locations can
// change.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_OPERATION_H
#define QUOIN_IR_OPERATION_H

#include "quoin/IR/Dictionary.h"
#include "quoin/IR/Location.h"
#include "quoin/IR/PrintOptions.h"

namespace quoin::ir {

class Block;
class Operation;
class Region;

namespace detail {
struct ModuleImpl;
class NameScopes;
class OperationParser;
} // namespace detail

/// A result of an operation or an argument of a block.
class Value {
public:
  Type getType() const { return Ty; }
  /// Returns the operation whose result this is, or null for an argument.
  Operation *getDefiningOp() const { return Op; }
  /// Returns the block whose argument this is, or null for a result.
  Block *getOwnerBlock() const { return Owner; }
  /// Returns the place among the results or arguments.
  unsigned getIndex() const { return Index; }
  /// Returns a small number that no other value of the module has.
  unsigned getId() const { return Id; }

private:
  friend class detail::NameScopes;
  friend class detail::OperationParser;

  Type Ty;
  Operation *Op = nullptr;
  Block *Owner = nullptr;
  unsigned Index = 0, Id = 0;
};

/// An operation in generic form. Owned by its Module.
class Operation {
public:
  /// Returns the name, such as "arith.addi".
  llvm::StringRef getName() const { return Name.getValue(); }
  Context &getContext() const { return Name.getContext(); }
  LocationAttr getLoc() const { return Loc; }
  void setLoc(LocationAttr NewLoc) { Loc = NewLoc; }

  /// Returns what is written in `{...}`, which may be empty.
  DictionaryAttr getAttrDictionary() const { return Attributes; }
  void setAttrDictionary(DictionaryAttr New) { Attributes = New; }
  /// Returns what is written in `<...>`, usually a dictionary, or null.
  Attribute getProperties() const { return Properties; }
  void setProperties(Attribute New) { Properties = New; }

  /// Returns the property called \p Key, or else the attribute, or else null.
  Attribute getAttr(llvm::StringRef Key) const;
  /// Returns getAttr() if it is a \p T, or null.
  template <typename T> T getAttrOfType(llvm::StringRef Key) const {
    return llvm::dyn_cast_if_present<T>(getAttr(Key));
  }
  /// Replaces what getAttr() finds, or adds an attribute. Fails if \p Key is
  /// empty.
  llvm::Error setAttr(llvm::StringRef Key, Attribute NewValue);
  /// Removes what getAttr() finds, and returns it.
  Attribute removeAttr(llvm::StringRef Key);

  llvm::ArrayRef<const Value *> getOperands() const {
    return {Operands, NumOperands};
  }
  llvm::ArrayRef<Value> getResults() const { return {Results, NumResults}; }
  llvm::ArrayRef<Block *> getSuccessors() const {
    return {Successors, NumSuccessors};
  }
  llvm::ArrayRef<Region *> getRegions() const { return {Regions, NumRegions}; }

  /// Return what holds the operation; null for the top one.
  Block *getBlock() const { return Parent; }
  Operation *getParentOp() const;
  /// Returns the place in the block.
  unsigned getIndex() const { return Index; }

  /// Calls \p Visit on this operation and all inside it, in the order of the
  /// text.
  void walk(llvm::function_ref<void(Operation &)> Visit);

private:
  friend class detail::OperationParser;

  StringAttr Name;
  LocationAttr Loc;
  DictionaryAttr Attributes;
  Attribute Properties;
  Block *Parent = nullptr;
  const Value **Operands = nullptr;
  Value *Results = nullptr;
  Block **Successors = nullptr;
  Region **Regions = nullptr;
  unsigned NumOperands = 0, NumResults = 0, NumSuccessors = 0, NumRegions = 0;
  unsigned Index = 0;
};

/// Arguments and a sequence of operations.
class Block {
public:
  llvm::ArrayRef<Value> getArguments() const { return Arguments; }
  LocationAttr getArgumentLoc(unsigned I) const { return ArgumentLocs[I]; }
  llvm::ArrayRef<Operation *> getOperations() const { return Operations; }
  Region *getParent() const { return Parent; }
  /// Returns the place in the region, where 0 is the entry.
  unsigned getIndex() const { return Index; }

private:
  friend class detail::OperationParser;

  llvm::ArrayRef<Value> Arguments;
  LocationAttr *ArgumentLocs = nullptr;
  llvm::ArrayRef<Operation *> Operations;
  Region *Parent = nullptr;
  unsigned Index = 0;
};

/// A sequence of blocks, which may be empty.
class Region {
public:
  llvm::ArrayRef<Block *> getBlocks() const { return Blocks; }
  Operation *getParentOp() const { return Parent; }

private:
  friend class detail::OperationParser;

  llvm::ArrayRef<Block *> Blocks;
  Operation *Parent = nullptr;
};

/// A parsed file. It borrows nothing from the text, but its Context must
/// outlive it. Any number of threads may read and print one that none changes.
class Module {
public:
  /// For the library's own use: modules come from Parser.h.
  explicit Module(std::unique_ptr<detail::ModuleImpl> Impl);
  Module(Module &&) noexcept;
  Module &operator=(Module &&) noexcept;
  ~Module();

  /// Returns the `builtin.module` at the top, which the parser adds if the file
  /// is anything but one of them.
  Operation &getOperation() const;
  /// Calls \p Visit on every operation, in the order of the text.
  void walk(llvm::function_ref<void(Operation &)> Visit) const {
    getOperation().walk(Visit);
  }

  /// Prints the module in generic form, as mlir-opt does. One that was written
  /// as a generic `"builtin.module"` keeps its aliases, `distinct` numbers and
  /// resources. Fails, before writing anything, if the text would be nested
  /// too deeply or out of all proportion to the module.
  llvm::Error print(llvm::raw_ostream &OS,
                    const PrintOptions &Options = {}) const;

private:
  std::unique_ptr<detail::ModuleImpl> Impl;
};

} // namespace quoin::ir

#endif // QUOIN_IR_OPERATION_H
