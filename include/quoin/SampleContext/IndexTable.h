//===- IndexTable.h - A hash table of indices -------------------*- C++ -*-===//
//
// Names and trie nodes live in arrays and hold their own keys, so their tables
// need only an index and 32 bits of hash a slot: eight bytes, where a DenseMap
// would repeat the key. The hash picks the slot, and the caller's key decides.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_INDEXTABLE_H
#define QUOIN_SAMPLECONTEXT_INDEXTABLE_H

#include <cstddef>
#include <cstdint>
#include <vector>

namespace quoin::sampleprof {

/// How many lookups ahead a loop prefetches, once a table outgrows the caches.
constexpr size_t PrefetchDistance = 8;

/// Starts loading the memory at \p Address, which need not be valid.
inline void prefetchAddress(const void *Address) {
  __builtin_prefetch(Address);
  // GCC takes a function that only prefetches for one without effects, and
  // drops the calls to it.
  asm volatile("");
}

/// Finds an element of the caller's array by a 64-bit hash, of which the high
/// bits must be well mixed. Linear probing, at most two thirds full.
class IndexTable {
public:
  static constexpr uint32_t NotFound = UINT32_MAX;

  /// Returns the index stored under \p Hash for which \p HasKey is true.
  template <typename Predicate>
  uint32_t find(uint64_t Hash, Predicate HasKey) const {
    if (Slots.empty())
      return NotFound;
    uint32_t Tag = Hash >> 32;
    for (size_t At = home(Tag);; At = next(At)) {
      const Slot &S = Slots[At];
      if (S.Index == NotFound || (S.Tag == Tag && HasKey(S.Index)))
        return S.Index;
    }
  }

  /// Starts loading the slot of \p Hash, for a `find` that is soon to come.
  void prefetch(uint64_t Hash) const {
    prefetchAddress(Slots.data() + home(Hash >> 32));
  }

  /// Stores \p Index under \p Hash.
  void insert(uint64_t Hash, uint32_t Index);
  /// Removes \p Index, which was stored under \p Hash.
  void erase(uint64_t Hash, uint32_t Index);
  /// Makes room for \p Count indices in all.
  void reserve(size_t Count);

private:
  struct Slot {
    uint32_t Tag = 0;
    uint32_t Index = NotFound;
  };
  size_t home(uint32_t Tag) const { return uint64_t(Tag) * Slots.size() >> 32; }
  size_t next(size_t At) const { return At + 1 == Slots.size() ? 0 : At + 1; }
  void place(Slot New);

  std::vector<Slot> Slots;
  size_t Size = 0;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_INDEXTABLE_H
