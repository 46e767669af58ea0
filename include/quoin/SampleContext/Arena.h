//===- Arena.h - The memory behind a profile --------------------*- C++ -*-===//
//
// A profile is millions of small pieces that die together, so they are cut from
// a few slabs. LLVM's BumpPtrAllocator grows its slabs too slowly to reach huge
// pages, without which page faults cost as much as parsing.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_ARENA_H
#define QUOIN_SAMPLECONTEXT_ARENA_H

#include "quoin/Support/LargeArray.h"
#include <vector>

namespace quoin::sampleprof {

/// A bump allocator. Not thread-safe. Like LLVM's own allocators, it calls the
/// bad-alloc handler when memory runs out.
class Arena {
public:
  /// Returns \p Size bytes, aligned to eight, that live as long as the arena.
  void *allocate(size_t Size) {
    Size = (Size + 7) & ~size_t(7);
    if (Slabs.empty() || Size > Slabs.back().capacity() - Used)
      addSlab(Size);
    Used += Size;
    return Slabs.back().data() + Used - Size;
  }

private:
  void addSlab(size_t AtLeast);

  std::vector<LargeArray<char>> Slabs;
  size_t Used = 0;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_ARENA_H
