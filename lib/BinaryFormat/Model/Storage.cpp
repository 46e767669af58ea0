//===- Storage.cpp - The arena of a Document ------------------------------===//
//
// The header and the first few hundred bytes of nodes are one small allocation.
// Slabs follow, each at least half the size of all before it.
//
//===----------------------------------------------------------------------===//

#include "quoin/BinaryFormat/MsgPackStorage.h"
#include "quoin/Support/LargeArray.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MemAlloc.h"
#include <cstring>

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

constexpr size_t FirstBlockSize = 1024;
constexpr size_t MinSlabSize = 4096;

/// Returns the size of a slab for edits, whose total nobody can foresee. Room
/// that is never touched is free, and large slabs get huge pages.
static size_t getGenerousSize(size_t Reserved) {
  return std::min<size_t>(3 * Reserved, 32 << 20);
}

struct Storage::Slab {
  Slab *Previous;
};

Storage::Storage(Document &Owner, char *Block)
    : Owner(&Owner), Next(reinterpret_cast<char *>(this + 1)),
      End(Block + FirstBlockSize), Block(Block) {}

Storage *Storage::create(Document &Owner) {
  // Aligning by hand is several times faster than an aligned allocation.
  auto *Block = static_cast<char *>(safe_malloc(FirstBlockSize));
  return new (Block + offsetToAlignedAddr(Block, Align(Alignment)))
      Storage(Owner, Block);
}

void Storage::destroy() {
  while (Slabs)
    std::free(std::exchange(Slabs, Slabs->Previous));
  std::free(Block);
}

bool Storage::grow(size_t Needed, size_t Expected) {
  size_t Wanted = std::max({Needed, Expected, Reserved / 2, MinSlabSize});
  for (size_t Size : {Wanted, Needed}) {
    llvm::Expected<void *> Memory =
        quoin::detail::reallocateLarge(nullptr, sizeof(Slab) + Size, 1);
    if (!Memory) {
      consumeError(Memory.takeError());
      continue;
    }
    Slabs = new (*Memory) Slab{Slabs};
    Next = reinterpret_cast<char *>(Slabs + 1);
    End = Next + Size;
    Reserved += Size;
    return true;
  }
  return false;
}

void Storage::growOrAbort(size_t Size) {
  if (!grow(Size, getGenerousSize(Reserved)))
    report_bad_alloc_error("no memory for a MessagePack document");
}

void *Storage::enlarge(void *Old, size_t OldSize, size_t NewSize) {
  if (Old && static_cast<char *>(Old) + OldSize == Next &&
      hasRoom(NewSize - OldSize)) {
    take(NewSize - OldSize);
    return Old;
  }
  // What has grown will grow again, and can do so in place in a roomy slab.
  if (!hasRoom(NewSize) && !grow(NewSize, std::max(Old ? 4 * NewSize : 0,
                                                   getGenerousSize(Reserved))))
    return nullptr;
  void *New = take(NewSize);
  return Old ? std::memcpy(New, Old, OldSize) : New;
}
