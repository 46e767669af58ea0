//===- Uniquer.h - The table that stores each node once ---------*- C++ -*-===//
//
// An open-addressed table that leads to nodes in an arena. A node is found
// by its kind, children and bytes, so no kind needs code of its own here.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_CORE_UNIQUER_H
#define QUOIN_LIB_IR_CORE_UNIQUER_H

#include "quoin/IR/Context.h"
#include "quoin/IR/Resource.h"
#include "quoin/IR/Types.h"
#include "quoin/Support/Arena.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/Twine.h"
#include <vector>

namespace quoin::ir::detail {

/// How many of a node's bytes add as much to its weight as a child does.
inline constexpr unsigned BytesPerWeight = 16;

class ContextImpl {
public:
  explicit ContextImpl(Context &Owner);

  /// Returns the node with these contents, copying them if it is new.
  const Storage *unique(Kind K, llvm::ArrayRef<Handle> Children,
                        llvm::StringRef Bytes);

  /// Like unique(), but a new node keeps \p Buffer instead of copying it. It
  /// must be aligned to eight.
  const Storage *adopt(Kind K, llvm::ArrayRef<Handle> Children,
                       std::unique_ptr<llvm::MemoryBuffer> Buffer);

  /// Returns a node that equals no other.
  const Storage *createDistinct(Kind K, llvm::ArrayRef<Handle> Children,
                                llvm::StringRef Bytes = {});

  /// Returns the size of all nodes and their bytes.
  uint64_t getNumBytes() const { return NumBytes; }

  std::vector<std::unique_ptr<ResourceBlob>> Blobs;
  /// The commonest types, by width and by kind, once they have been made.
  IntegerType SignlessTypes[65];
  FloatType FloatTypes[NumFloatKinds];

private:
  struct Entry {
    uint64_t Hash;
    const Storage *Node;
  };

  template <typename Fn>
  const Storage *findOrCreate(Kind K, llvm::ArrayRef<Handle> Children,
                              llvm::StringRef Bytes, Fn Create);
  Storage *allocate(Kind K, llvm::ArrayRef<Handle> Children,
                    llvm::StringRef Bytes, bool IsExternal);
  void resize(size_t NumSlots);
  void prefetchSlot(uint64_t Hash) const;
  void placeEntries();

  Context &Owner;
  /// Zero for an empty slot, and otherwise a byte of its hash.
  LargeArray<uint8_t> Tags;
  /// For each slot, an index into Entries.
  LargeArray<uint32_t> Slots;
  /// The nodes, in the order in which they were made.
  LargeArray<Entry> Entries;
  /// The entries from here on get their slots before the next probe.
  size_t NumPlaced = 0;
  uint32_t NumNodes = 0;
  uint64_t NumBytes = 0;
  quoin::Arena Arena;
  std::vector<std::unique_ptr<llvm::MemoryBuffer>> Buffers;
};

/// Returns the handle \p T for the node with these contents.
template <typename T>
T unique(Context &Ctx, Kind K, llvm::ArrayRef<Handle> Children = {},
         llvm::StringRef Bytes = {}) {
  return T(Ctx.getImpl().unique(K, Children, Bytes));
}

/// Views handles, or structs of handles, as the children of a node.
template <typename T> llvm::ArrayRef<Handle> asChildren(llvm::ArrayRef<T> Row) {
  return {reinterpret_cast<const Handle *>(Row.data()),
          Row.size() * sizeof(T) / sizeof(Handle)};
}

/// Views values without padding as the bytes of a node.
template <typename T> llvm::StringRef asBytes(llvm::ArrayRef<T> Fields) {
  return {reinterpret_cast<const char *>(Fields.data()),
          Fields.size() * sizeof(T)};
}

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_CORE_UNIQUER_H
