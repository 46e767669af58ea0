//===- Arena.h - The memory behind a profile --------------------*- C++ -*-===//
//
// A profile is millions of small pieces that die together, so they are cut from
// a few slabs. Merging replaces function bodies with longer ones again and
// again; the old ones are reused, so memory follows the result and not the
// inputs.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_ARENA_H
#define QUOIN_SAMPLECONTEXT_ARENA_H

#include <cstddef>
#include <memory>

namespace quoin::sampleprof {

/// A bump allocator that takes blocks back. Not thread-safe. Like LLVM's own
/// allocators, it calls the bad-alloc handler when memory runs out.
class Arena {
public:
  Arena();
  Arena(Arena &&Other) noexcept;
  Arena &operator=(Arena &&Other) noexcept;
  ~Arena();

  /// Returns \p Size bytes, aligned to eight, that live as long as the arena.
  void *allocate(size_t Size);
  /// Makes a block that `allocate(Size)` returned available again.
  void recycle(void *Block, size_t Size);

private:
  struct State;
  std::unique_ptr<State> Impl;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_ARENA_H
