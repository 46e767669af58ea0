//===- ElementBuffer.h - Bytes on their way to an attribute -----*- C++ -*-===//
//
// Whoever makes elements writes them once, into this buffer. A large one then
// becomes the attribute's storage with no copy; a small one never leaves the
// stack unless its value is new to the context.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_ELEMENTS_ELEMENTBUFFER_H
#define QUOIN_LIB_IR_ELEMENTS_ELEMENTBUFFER_H

#include "quoin/IR/ElementsAttributes.h"
#include "quoin/Support/LargeArray.h"

namespace quoin::ir::detail {

class ElementBuffer {
public:
  /// Makes room for \p Size bytes, and leaves them unset.
  llvm::Error allocate(uint64_t Size);

  char *data() { return Large.empty() ? Small : Large.data(); }
  llvm::StringRef getBytes() { return {data(), Size}; }

  /// Changes the byte order of words of \p WordSize bytes.
  void reverseWords(size_t WordSize);

  // Each of the following uses the buffer up.

  /// The buffer holds the raw data of \p Ty: every element, or just one.
  DenseElementsAttr takeDense(ShapedType Ty);
  /// The same, but in the unpacked layout.
  llvm::Expected<DenseElementsAttr> takeUnpacked(ShapedType Ty);
  DenseArrayAttr takeArray(Type ElementType);
  std::unique_ptr<llvm::MemoryBuffer> takeMemoryBuffer();

  /// Returns the attribute of \p Strings, which are all the elements or one.
  static llvm::Expected<DenseElementsAttr>
  makeStrings(ShapedType Ty, llvm::ArrayRef<llvm::StringRef> Strings);

private:
  const Storage *takeNode(Kind K, Type Ty);

  size_t Size = 0;
  LargeArray<char> Large;
  alignas(8) char Small[512];
};

/// Returns the number of elements that a constant of type \p Ty has.
llvm::Expected<int64_t> countElements(ShapedType Ty);

/// Returns the elements that \p Data stores: one for a splat.
template <typename T> ElementRange<T> getStored(ElementData Data) {
  if (Data.IsSplat)
    Data.Count = 1;
  return ElementRange<T>(Data);
}

/// Returns how many elements \p Data stores.
inline uint64_t countStored(const ElementData &Data) {
  return Data.IsSplat ? 1 : Data.Count;
}

/// Whether \p Bytes are the raw data of a splat.
bool isOneElement(const ElementLayout &Layout, llvm::StringRef Bytes);

/// Whether \p Bytes are all \p Count elements or one, as MLIR judges hex.
bool isValidRawBuffer(const ElementLayout &Layout, int64_t Count,
                      llvm::StringRef Bytes);

/// Returns the layout of `array<Element: ...>`, if there is such an array.
llvm::Expected<ElementLayout> getArrayLayout(Type Element);

/// Returns the elements of a resource that has \p Size bytes, less the bytes.
llvm::Expected<ElementData> describeResource(ShapedType Ty,
                                             llvm::StringRef Name,
                                             std::optional<uint64_t> Size);

/// Gives \p Write, piece by piece, all the numbers of \p Data in the unpacked
/// layout, with a splat expanded and padding bits cleared.
void expandElements(const ElementData &Data,
                    llvm::function_ref<void(llvm::StringRef)> Write);

/// Returns `1, 2, 3`.
std::string joinSizes(llvm::ArrayRef<int64_t> Sizes);

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_ELEMENTS_ELEMENTBUFFER_H
