//===- ConstantTable.h - The constants in any MLIR text ---------*- C++ -*-===//
//
// A model's weights can be listed, read and replaced without understanding its
// operations. Whatever a dialect's custom syntax looks like, it is made of
// MLIR's tokens, and a constant is spelled `dense<...> : type` or
// `dense_resource<name> : type`. The table notes where each one is, and decodes
// only those that are asked for.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_CONSTANTTABLE_H
#define QUOIN_IR_CONSTANTTABLE_H

#include "quoin/IR/ElementsAttributes.h"
#include "quoin/Support/InputError.h"

namespace quoin::ir {

/// One `dense` or `dense_resource` literal that is followed by its type.
struct Constant {
  /// How the elements are written.
  enum class Form : uint8_t { List, Splat, Hex, Resource, Elided };

  /// The place of the keyword.
  TextPosition Position;
  /// Null if the type is a dialect's own, whose shape we cannot know.
  ShapedType Ty;
  Form WrittenAs = Form::List;
  /// The name of the blob, for a `dense_resource`.
  llvm::StringRef ResourceName;
  /// The text from the keyword to the closing `>`.
  llvm::StringRef Text;

  /// Returns the size of all elements, each in whole bytes. Returns nothing for
  /// strings, for a shape that is unknown or not static, and past 64 bits.
  std::optional<uint64_t> getNumBytes() const;
};

/// The constants of one file, numbered from 0 in the order of the text. The
/// file's text and the context must outlive the table.
class ConstantTable {
public:
  /// Finds the constants of \p File. Fails if it is not text, or if a constant
  /// is not closed or has a type that is neither shaped nor a dialect's.
  /// \p Threads decode and print a large constant; 0 means all cores.
  static llvm::Expected<ConstantTable>
  scan(Context &Ctx, llvm::MemoryBufferRef File, unsigned Threads = 1);

  ConstantTable(ConstantTable &&) noexcept;
  ConstantTable &operator=(ConstantTable &&) noexcept;
  ~ConstantTable();

  llvm::ArrayRef<Constant> getConstants() const;

  /// Returns constant \p Index. Fails if there are fewer, if it has a dialect's
  /// type, or if it is written `dense<...>` with three dots for its values.
  llvm::Expected<const Constant &> get(size_t Index) const;

  /// Returns the elements of constant \p Index: a DenseElementsAttr, or a
  /// DenseResourceElementsAttr whose blob has the right size. Fails if the
  /// literal is wrong, or if the blob is absent, short or long.
  llvm::Expected<ElementsAttr> load(size_t Index);

  /// Writes constant \p Index to \p OS as writeNpy does.
  llvm::Error extract(size_t Index, llvm::raw_ostream &OS);

  /// Writes the whole file with \p Value as constant \p Index, and every other
  /// byte as it was. A list stays a list and hex stays hex. A resource gets new
  /// data, unless another constant shares it: then it is left to that one, and
  /// this one becomes a `dense` literal. Fails, having written nothing, if
  /// \p Value has another type, or if the blob is absent, short or long.
  llvm::Error replace(size_t Index, DenseElementsAttr Value,
                      llvm::raw_ostream &OS) const;

  /// Writes a line for each constant, with tabs between its number, its
  /// `LINE:COLUMN`, its type, its size and its form.
  void print(llvm::raw_ostream &OS) const;

private:
  struct Contents;
  explicit ConstantTable(std::unique_ptr<Contents> Impl);

  std::unique_ptr<Contents> Impl;
};

} // namespace quoin::ir

#endif // QUOIN_IR_CONSTANTTABLE_H
