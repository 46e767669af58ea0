//===- MsgPackStorage.h - The memory behind a Document ----------*- C++ -*-===//
//
// Not for direct use: it is public only so that nodes can have inline methods.
//
// A document's memory is an arena, freed all at once. The arena's header sits
// on a 256-byte boundary, so a node can point to it and still have the low byte
// of that word for its kind, or for the length of a short string. That keeps a
// node at 16 bytes without assuming anything about the high bits of a pointer.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BINARYFORMAT_MSGPACKSTORAGE_H
#define QUOIN_BINARYFORMAT_MSGPACKSTORAGE_H

#include "llvm/Support/Compiler.h"
#include <cstddef>
#include <cstdint>

namespace quoin::msgpack {
class Document;

namespace detail {
class Journal;
class Merger;

/// The arena of one Document, and the state that its nodes must reach.
class Storage {
public:
  static constexpr uintptr_t Alignment = 256;

  static Storage *create(Document &Owner);
  void destroy();

  /// Returns \p Size bytes, a multiple of eight. Aborts if memory runs out.
  void *allocate(size_t Size) {
    if (LLVM_UNLIKELY(!hasRoom(Size)))
      growOrAbort(Size);
    return take(Size);
  }

  bool hasRoom(size_t Size) const { return Size <= size_t(End - Next); }

  /// As `allocate`, when there is known to be room.
  void *take(size_t Size) {
    void *Result = Next;
    Next += Size;
    return Result;
  }

  /// Makes room for \p Needed bytes, and if it can, for \p Expected.
  bool grow(size_t Needed, size_t Expected);

  /// Returns room for \p NewSize bytes that starts with the old ones. The old
  /// place stays readable.
  void *enlarge(void *Old, size_t OldSize, size_t NewSize);

  Document *Owner;
  /// Where changes must be noted, while a merge runs.
  Journal *Undo = nullptr;
  /// Erased map entries, each starting with a pointer to the next.
  void *FreeEntries = nullptr;

private:
  struct Slab;

  Storage(Document &Owner, char *Block);
  void growOrAbort(size_t Size);

  char *Next;
  char *End;
  char *Block;
  Slab *Slabs = nullptr;
  size_t Reserved = 0;
};

} // namespace detail
} // namespace quoin::msgpack

#endif // QUOIN_BINARYFORMAT_MSGPACKSTORAGE_H
