//===- OpAsmParser.h - Parsers for custom op syntax -------------*- C++ -*-===//
//
// An op written without quotes has a syntax of its own. To read it, register an
// OpDefinition whose function consumes the text after the op's name and fills
// in an OperationState. The library does the rest: it binds the results, reads
// the location, and checks that no attribute was given twice.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_OPASMPARSER_H
#define QUOIN_IR_OPASMPARSER_H

#include "quoin/IR/Operation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/LogicalResult.h"
#include "llvm/Support/SMLoc.h"
#include <functional>

namespace quoin::ir {

/// The parts of an operation that is being parsed.
struct OperationState {
  llvm::SmallVector<const Value *, 4> Operands;
  /// The types of the results.
  llvm::SmallVector<Type, 4> Types;
  NamedAttrList Attributes;
  NamedAttrList Properties;
  llvm::SmallVector<Block *, 2> Successors;
  llvm::SmallVector<Region *, 2> Regions;
};

/// What a custom parser reads with. A `parse` method that fails has reported an
/// error and returns failure(), which converts to true so that calls chain with
/// `||`. A `consume` method returns whether it found its token.
class OpAsmParser {
public:
  /// `%name` or `%name#1`, before its type is known.
  struct UnresolvedOperand {
    llvm::SMLoc Location;
    llvm::StringRef Name;
    unsigned Number = 0;
  };
  /// An argument of a region's entry block.
  struct Argument {
    UnresolvedOperand Name;
    Type Ty;
  };

  Context &getContext() const;
  /// Returns the place of the op's name.
  llvm::SMLoc getNameLoc() const { return NameLoc; }
  /// Returns the place of the next token.
  llvm::SMLoc getCurrentLocation() const;
  /// Reports `custom op 'OP' MESSAGE` and returns failure().
  llvm::ParseResult emitError(llvm::SMLoc Loc, const llvm::Twine &Message);

  /// Read the keyword or punctuation \p Spelling, such as "to", "(" or "->".
  llvm::ParseResult parseToken(llvm::StringRef Spelling);
  bool consumeToken(llvm::StringRef Spelling);
  /// Reads any bare identifier. It lives as long as the text does.
  llvm::ParseResult parseKeyword(llvm::StringRef &Keyword);
  /// Reads an integer, with its sign.
  llvm::ParseResult parseInteger(int64_t &Result);
  /// Reads `element (',' element)*`.
  llvm::ParseResult
  parseCommaSeparatedList(llvm::function_ref<llvm::ParseResult()> Element);

  /// Read `@name`.
  llvm::ParseResult parseSymbolName(StringAttr &Name);
  bool consumeSymbolName(StringAttr &Name);

  llvm::ParseResult parseType(Type &Result);
  /// Reads `: type`.
  llvm::ParseResult parseColonType(Type &Result);
  /// Reads one or more types and appends them.
  llvm::ParseResult parseTypeList(llvm::SmallVectorImpl<Type> &Result);
  /// If \p Ty is not null it is the attribute's type, and none is read.
  llvm::ParseResult parseAttribute(Attribute &Result, Type Ty = {});
  /// Reads `{...}` if it is next, and appends its entries.
  llvm::ParseResult parseOptionalAttrDict(NamedAttrList &Result);
  /// Reads `attributes {...}` if it is next, and appends its entries.
  llvm::ParseResult parseOptionalAttrDictWithKeyword(NamedAttrList &Result);

  llvm::ParseResult parseOperand(UnresolvedOperand &Result);
  /// Reads zero or more operands and appends them.
  llvm::ParseResult
  parseOperandList(llvm::SmallVectorImpl<UnresolvedOperand> &Result);
  /// Appends the values that \p Operands name, each of which must have its type
  /// in \p Types. They may be defined further on, so a value is only for
  /// OperationState::Operands.
  llvm::ParseResult
  resolveOperands(llvm::ArrayRef<UnresolvedOperand> Operands,
                  llvm::ArrayRef<Type> Types,
                  llvm::SmallVectorImpl<const Value *> &Result);

  /// Reads `%name: type`.
  llvm::ParseResult parseArgument(Argument &Result);
  /// Reads `^name` and appends the block.
  llvm::ParseResult parseSuccessor(OperationState &State);
  /// Reads `{...}` and appends the region. It has at least an entry block,
  /// whose arguments are \p Arguments if there are any.
  llvm::ParseResult parseRegion(OperationState &State,
                                llvm::ArrayRef<Argument> Arguments = {});

private:
  friend class detail::OperationParser;
  OpAsmParser(detail::OperationParser &Impl, llvm::StringRef OpName,
              llvm::SMLoc NameLoc)
      : Impl(Impl), OpName(OpName), NameLoc(NameLoc) {}

  detail::OperationParser &Impl;
  llvm::StringRef OpName;
  llvm::SMLoc NameLoc;
};

/// What is known of one kind of operation. Every part may be left out.
struct OpDefinition {
  /// Reads the custom syntax.
  std::function<llvm::ParseResult(OpAsmParser &, OperationState &)> Parse;
  /// Checks an operation in either syntax once the file is read. A failure is
  /// reported at the operation, as `'OP' op MESSAGE`.
  std::function<llvm::Error(const Operation &)> Verify;
  /// The attributes that become properties, however they were written.
  std::vector<std::string> PropertyNames;
  /// Whether it may end a block in a region of several.
  bool MayBeTerminator = true;
  /// Whether its regions may not use values from outside.
  bool IsIsolatedFromAbove = false;
};

/// Definitions by name. Parsers on several threads may share one.
class OpRegistry {
public:
  /// Returns a registry with `builtin.module` and `arith.constant`.
  static OpRegistry getStandard();

  /// Defines the op \p Name, such as "test.op", replacing any definition. One
  /// whose name starts with `builtin.` may be written without that.
  void add(llvm::StringRef Name, OpDefinition Definition) {
    Definitions[Name] = std::move(Definition);
  }
  /// Returns the definition of \p Name, or null.
  const OpDefinition *lookup(llvm::StringRef Name) const {
    auto Found = Definitions.find(Name);
    return Found == Definitions.end() ? nullptr : &Found->second;
  }

private:
  llvm::StringMap<OpDefinition> Definitions;
};

} // namespace quoin::ir

#endif // QUOIN_IR_OPASMPARSER_H
