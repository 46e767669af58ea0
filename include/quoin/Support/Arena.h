//===- Arena.h - Small pieces that die together -----------------*- C++ -*-===//
//
// A profile or a module is millions of small pieces, so they are cut from a few
// slabs. LLVM's BumpPtrAllocator grows its slabs too slowly to reach huge
// pages, without which page faults cost as much as parsing.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SUPPORT_ARENA_H
#define QUOIN_SUPPORT_ARENA_H

#include "quoin/Support/LargeArray.h"
#include "llvm/Support/AllocatorBase.h"
#include <vector>

namespace quoin {

/// A bump allocator with the interface of LLVM's. Like those, it calls the
/// bad-alloc handler when memory runs out. Not thread-safe.
class Arena : public llvm::AllocatorBase<Arena> {
public:
  /// The alignment of every piece, and the most that can be asked for.
  static constexpr size_t MaxAlignment = 8;

  using AllocatorBase::Allocate;

  /// Returns \p Size bytes that live as long as the arena.
  // NOLINTNEXTLINE(readability-identifier-naming): LLVM chose the name.
  void *Allocate(size_t Size,
                 [[maybe_unused]] size_t Alignment = MaxAlignment) {
    assert(Alignment <= MaxAlignment && "over-aligned type");
    Size = (Size + MaxAlignment - 1) & ~(MaxAlignment - 1);
    if (Slabs.empty() || Size > Slabs.back().capacity() - Used)
      addSlab(Size);
    Used += Size;
    return Slabs.back().data() + Used - Size;
  }

  /// Returns a new `T`, which is never destroyed.
  template <typename T> T *create() { return new (Allocate<T>()) T; }

private:
  void addSlab(size_t AtLeast);

  std::vector<LargeArray<char>> Slabs;
  size_t Used = 0;
};

} // namespace quoin

#endif // QUOIN_SUPPORT_ARENA_H
