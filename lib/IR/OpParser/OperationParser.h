//===- OperationParser.h - Parsing operations and files ---------*- C++ -*-===//
//
// Operations are built in the module's arena as they are read. What refers
// ahead (values, and the aliases of locations) is patched at the end of the
// file, and then the whole is verified.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_OPPARSER_OPERATIONPARSER_H
#define QUOIN_LIB_IR_OPPARSER_OPERATIONPARSER_H

#include "IR/OpParser/NameScopes.h"
#include "IR/OpParser/Verifier.h"
#include "quoin/IR/Parser.h"

namespace quoin::ir::detail {

class OperationParser {
public:
  using UnresolvedOperand = OpAsmParser::UnresolvedOperand;

  OperationParser(Parser &P, const ParseOptions &Options, ModuleImpl &Module);

  /// Parses all of the text into the module.
  ParseResult parseFile();

  ParseResult parseOperand(UnresolvedOperand &Result);
  ParseResult parseOperandList(llvm::SmallVectorImpl<UnresolvedOperand> &List);
  ParseResult resolveOperands(llvm::ArrayRef<UnresolvedOperand> Uses,
                              llvm::ArrayRef<Type> Types,
                              llvm::SmallVectorImpl<const Value *> &Result);
  ParseResult parseArgument(OpAsmParser::Argument &Result);
  ParseResult parseSuccessor(OperationState &State);
  /// If \p NeedsEntry, even `{}` has a block.
  ParseResult parseRegion(OperationState &State, bool NeedsEntry,
                          llvm::ArrayRef<OpAsmParser::Argument> Arguments = {});

  Parser &P;
  /// Where the top operation starts, if it is a generic `"builtin.module"`.
  const char *GenericModuleLoc = nullptr;

private:
  /// `%name` or `%name:count`.
  struct ResultGroup {
    llvm::StringRef Name;
    uint64_t Count;
  };
  /// A location, or the alias that will give it.
  struct TrailingLocation {
    LocationAttr Loc;
    llvm::StringRef Alias;
  };

  ParseResult parseOperation();
  ParseResult parseResultGroups(llvm::SmallVectorImpl<ResultGroup> &Groups);
  ParseResult bindResults(Operation &Op, llvm::ArrayRef<ResultGroup> Groups);
  ParseResult parseGenericBody(Operation &Op, OperationState &State);
  ParseResult parseGenericProperties(Operation &Op, OperationState &State,
                                     bool IsRegistered);
  ParseResult parseGenericType(llvm::ArrayRef<UnresolvedOperand> Uses,
                               OperationState &State);
  ParseResult parseCustomBody(Operation &Op, OperationState &State);
  ParseResult gatherProperties(Operation &Op, OperationState &State,
                               const OpDefinition &Definition,
                               const char *NameLoc, bool IsCustom);
  void complete(Operation &Op, OperationState &State);

  Block *parseBlockHeader();
  Block *createEntryBlock(llvm::ArrayRef<OpAsmParser::Argument> Arguments);
  ParseResult addArguments(Block &B,
                           llvm::ArrayRef<OpAsmParser::Argument> Arguments,
                           llvm::ArrayRef<TrailingLocation> Locations);
  ParseResult defineArgument(Value &V, Block &B, unsigned Index,
                             const OpAsmParser::Argument &Arg);
  /// Moves the operations from \p First on into \p B.
  void fillBlock(Block &B, size_t First);
  Region *createRegion(llvm::ArrayRef<Block *> Blocks);

  /// Returns the line and column of \p Loc; quickly, if asked in order.
  TextPosition locate(const char *Loc);
  LocationAttr getSourceLocation(TextPosition Position);
  ParseResult parseTrailingLocation(TrailingLocation &Result,
                                    TextPosition Default);
  void setLocation(LocationAttr &Slot, const TrailingLocation &Location);
  ParseResult resolveForwardAliases();
  void wrapInModule();

  template <typename T> T *allocate(size_t Count) {
    return Count ? Module.Arena.Allocate<T>(Count) : nullptr;
  }
  template <typename T> T *copy(const llvm::SmallVectorImpl<T> &List) {
    T *Copy = allocate<T>(List.size());
    std::uninitialized_copy(List.begin(), List.end(), Copy);
    return Copy;
  }

  const OpRegistry &Registry;
  ModuleImpl &Module;
  NameScopes Names;
  DictionaryAttr EmptyDictionary;
  /// The operations of the blocks that are still open.
  std::vector<Operation *> OpenOperations;
  /// One for each operation, in the order of the text.
  std::vector<OperationSource> Sources;

  std::vector<std::pair<LocationAttr *, llvm::StringRef>> ForwardLocations;
  /// Properties to parse again, and where they start.
  std::vector<std::pair<Operation *, const char *>> ForwardProperties;

  /// Stands for every place in the text, if it is not null.
  LocationAttr Nowhere;
  StringAttr FileName;
  /// The lines are counted as far as this.
  const char *Counted;
  const char *LineStart;
  uint64_t Line;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_OPPARSER_OPERATIONPARSER_H
