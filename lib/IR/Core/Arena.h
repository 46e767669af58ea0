//===- Arena.h - Memory for nodes and operations ----------------*- C++ -*-===//
//
// Slabs start small, for a file of twenty lines, and grow until they are put on
// huge pages: in a large module, page faults and TLB misses otherwise take a
// quarter of the time.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_CORE_ARENA_H
#define QUOIN_LIB_IR_CORE_ARENA_H

#include "quoin/Support/LargeArray.h"
#include "llvm/Support/Allocator.h"
#include "llvm/Support/ErrorHandling.h"

namespace quoin::ir::detail {

struct SlabAllocator : llvm::AllocatorBase<SlabAllocator> {
  /// Like any of LLVM's allocators, this never returns null.
  static void *Allocate(size_t Size, size_t /*Alignment*/) {
    llvm::Expected<void *> Slab =
        quoin::detail::reallocateLarge(nullptr, Size, 1);
    if (!Slab)
      llvm::report_bad_alloc_error(toString(Slab.takeError()).c_str());
    return *Slab;
  }
  static void Deallocate(const void *Slab, size_t /*Size*/,
                         size_t /*Alignment*/) {
    std::free(const_cast<void *>(Slab));
  }
};

using Arena = llvm::BumpPtrAllocatorImpl<SlabAllocator, 8192, 8192, 1>;

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_CORE_ARENA_H
