//===- AttributePrinter.h - Printing types and attributes -------*- C++ -*-===//
//
// Besides writing text, the printer numbers `distinct` attributes and collects
// blobs, both in the order in which it meets them.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_ATTRIBUTEPRINTER_H
#define QUOIN_LIB_IR_PRINTER_ATTRIBUTEPRINTER_H

#include "IR/Printer/AliasTable.h"
#include "IR/Printer/TextBuffer.h"
#include "quoin/IR/Affine.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringSet.h"

namespace quoin::ir::detail {

/// What is given to it must have passed the checks of SizeLimit.h.
class AttributePrinter {
public:
  AttributePrinter(TextBuffer &Out, const PrintOptions &Options,
                   const AliasTable &Aliases)
      : Out(Out), Options(Options), Aliases(Aliases) {}

  /// Keeps the `distinct` numbers and the names of blobs that \p Module has.
  void keepNamesOf(const ModuleImpl &Module);

  void print(Type Ty);
  /// If \p MayOmitType, `i64` and `f64` are left out after a number.
  void print(Attribute Attr, bool MayOmitType = false);
  /// Prints `{...}`, even if the dictionary has an alias.
  void printEntries(DictionaryAttr Dictionary);
  /// Prints `(inputs) -> results`.
  void printSignature(llvm::ArrayRef<Type> Inputs,
                      llvm::ArrayRef<Type> Results);
  /// Prints what stands inside `loc(...)`.
  void printLocation(LocationAttr Loc, bool MayUseAlias = true);
  /// Prints the next definition of the table, which may be used from then on.
  void printDefinition(const Alias &A);

  /// Calls \p Print on each of \p Items, with commas between.
  template <typename Range, typename Fn>
  void printList(const Range &Items, Fn Print) {
    bool IsFirst = true;
    for (const auto &Item : Items) {
      if (!std::exchange(IsFirst, false))
        Out << ", ";
      Print(Item);
    }
  }

  /// While this is set, the alias of a location may be used before it is
  /// defined.
  bool AllowsForwardAliases = false;
  /// The blobs that were kept or named, and what they are called.
  llvm::MapVector<const ResourceBlob *, llvm::StringRef> Blobs;

private:
  bool printAlias(Handle Value, bool IsLocation = false);
  void spell(Type Ty);
  void spell(Attribute Attr, bool MayOmitType);
  void printTypes(llvm::ArrayRef<Type> Types);
  void printShapedType(llvm::StringRef Keyword, ShapedType Ty);
  void printSize(int64_t Size);
  void printDialectSymbol(char Sigil, llvm::StringRef Dialect,
                          llvm::StringRef Data);
  void printStridedLayout(StridedLayoutAttr Layout);
  void printDistinct(DistinctAttr Attr);
  void printElements(llvm::StringRef Keyword, Attribute Attr);
  void printRange(FileLineColRange Range);
  llvm::StringRef getBlobName(const ResourceBlob &Blob);

  TextBuffer &Out;
  const PrintOptions &Options;
  const AliasTable &Aliases;
  size_t NumDefined = 0;
  llvm::DenseMap<Handle, uint64_t> DistinctNumbers;
  uint64_t NextDistinctNumber = 0;
  llvm::StringSet<> BlobNames;
};

/// Prints an AffineMapAttr or an IntegerSetAttr.
void printAffineAttr(TextBuffer &Out, Attribute Attr);
/// Returns the text of \p E, which may be no deeper than MaxNestingDepth.
std::string spellAffineExpr(AffineExpr E);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_ATTRIBUTEPRINTER_H
