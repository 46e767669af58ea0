//===- NameScopes.h - The names of values and blocks ------------*- C++ -*-===//
//
// A name may be used before it is defined. For a block, the first mention makes
// the block. For a value, it makes a placeholder, and the operands that hold
// one are patched when the file ends.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_OPPARSER_NAMESCOPES_H
#define QUOIN_LIB_IR_OPPARSER_NAMESCOPES_H

#include "IR/Core/ModuleImpl.h"
#include "IR/Parser/Parser.h"
#include "quoin/IR/OpAsmParser.h"
#include "llvm/Support/Allocator.h"
#include <deque>

namespace quoin::ir::detail {

class NameScopes {
public:
  NameScopes(Parser &P, ModuleImpl &Module) : P(P), Module(Module) {}

  /// Starts a region.
  void push();
  /// Ends a region and forgets its names. Fails if a block is still undefined.
  ParseResult pop();

  /// Gives \p Values the name \p Name, a slice of the text.
  ParseResult define(llvm::StringRef Name, llvm::ArrayRef<Value> Values);
  /// Starts fetching what resolve() will need. A value may have been defined
  /// long ago, and the rest of its user is parsed meanwhile.
  void prefetch(llvm::StringRef Name) {
    __builtin_prefetch(&getDefinition(Name));
  }
  /// Returns the value that \p Use names, or a placeholder; null on error.
  const Value *resolve(const OpAsmParser::UnresolvedOperand &Use, Type Ty);
  /// Remembers \p Operand if it holds a placeholder.
  void track(const Value *&Operand) {
    if (!Placeholders.empty() && Operand->Id == PlaceholderId)
      Patches.push_back(&Operand);
  }
  /// Replaces each placeholder by its value. Fails if one has none.
  ParseResult finish();

  /// Returns the block called \p Name in the current region.
  Block *useBlock(llvm::StringRef Name);
  /// As useBlock(), but fails with null if it has been defined before.
  Block *defineBlock(llvm::StringRef Name);

private:
  static constexpr unsigned PlaceholderId = ~0U;

  struct Definition {
    const Value *First = nullptr;
    size_t Count = 0;
    /// The type of the first value, which most uses then need not fetch.
    Type FirstType;
    const char *Loc = nullptr;
  };
  struct Placeholder : Value {
    const char *Loc;
    const Value *Target = nullptr;
  };
  struct NamedBlock {
    Block *B = nullptr;
    /// Null once the block is defined.
    const char *FirstUse = nullptr;
  };
  struct Scope {
    size_t FirstName;
    NameMap<NamedBlock> Blocks;
  };

  Definition &getDefinition(llvm::StringRef Name);
  NamedBlock &getBlock(llvm::StringRef Name);

  Parser &P;
  ModuleImpl &Module;
  std::vector<Scope> Scopes;
  /// `%12` is at index 12. Any other name has an entry in Named.
  std::vector<Definition> Numbered;
  llvm::StringMap<Definition, llvm::BumpPtrAllocator> Named;
  /// The names that the open regions have defined.
  std::vector<llvm::StringRef> Names;

  std::deque<Placeholder> Placeholders;
  llvm::DenseMap<std::pair<llvm::StringRef, unsigned>, Placeholder *> Pending;
  std::vector<const Value **> Patches;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_OPPARSER_NAMESCOPES_H
