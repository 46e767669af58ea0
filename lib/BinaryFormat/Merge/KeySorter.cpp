//===- KeySorter.cpp - Sorting a map that was just read -------------------===//
//
// The cache is only a first guess: every order is checked against the keys, so
// a collision costs time and never gives a wrong order.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Merge/KeySorter.h"
#include "quoin/Support/LargeArray.h"
#include <array>
#include <cstring>
#include <numeric>

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

constexpr size_t EntrySize = sizeof(MapEntry);

bool KeySorter::sortSmall(DocNode *Nodes, size_t Count, const uint64_t *Words) {
  alignas(DocNode) char Unsorted[MaxSmallMap][EntrySize];
  uint64_t Hash = Count;
  for (size_t I = 0; I != Count; ++I) {
    Hash = rotl(Hash, 7) + Words[I];
    std::memcpy(Unsorted[I], Nodes + 2 * I, EntrySize);
  }
  size_t Slot = (Hash ^ Hash >> 32) * 0x9e3779b97f4a7c15 >> (64 - CacheBits);
  uint8_t *Order = CachedOrders[Slot];
  if (std::exchange(CachedCounts[Slot], Count) != Count)
    std::iota(Order, Order + Count, 0);

  for (size_t Sorted = 1; Sorted != Count; ++Sorted) {
    for (size_t I = Sorted; I != 0; --I) {
      size_t A = Order[I - 1], B = Order[I];
      if (LLVM_LIKELY(Words[A] < Words[B]))
        break;
      int Sign =
          Words[A] > Words[B] ? 1 : compareKeys(Nodes[2 * A], Nodes[2 * B]);
      if (Sign < 0)
        break;
      if (Sign == 0)
        return false;
      std::swap(Order[I - 1], Order[I]);
    }
  }
  for (size_t I = 0; I != Count; ++I)
    std::memcpy(static_cast<void *>(Nodes + 2 * I), Unsorted[Order[I]],
                EntrySize);
  return true;
}

namespace {
struct Item {
  uint64_t Word;
  const DocNode *Key;
};

/// Sorts keys as sequences of words: the kind, then eight bytes at a time. Each
/// pass starts at the first bit that differs, so common prefixes cost little.
class RadixSort {
public:
  explicit RadixSort(Item *Scratch) : Scratch(Scratch) {}

  bool sortFromWord(MutableArrayRef<Item> Items, unsigned Level) {
    // Once a pass has scattered the keys, each node and then its text is a
    // cache miss. Asking for both in advance lets the misses overlap.
    for (size_t I = 0; I != Items.size(); ++I) {
      if (I + 32 < Items.size()) {
        __builtin_prefetch(Items[I + 32].Key);
        if (const DocNode *Soon = Items[I + 16].Key; Soon->isString())
          __builtin_prefetch(Soon->getString().data());
      }
      Items[I].Word = getWord(*Items[I].Key, Level);
    }
    return sortLoaded(Items, Level);
  }

private:
  // This bounds the recursion; longer common prefixes go to std::sort.
  static constexpr unsigned MaxLevel = 16;

  static uint64_t getWord(const DocNode &Key, unsigned Level) {
    Type Kind = Key.getKind();
    if (Level == 0)
      return uint64_t(Kind);
    if (Kind == Type::String)
      return getLeadingWord(Key.getString().substr(size_t(Level - 1) * 8));
    if (Kind == Type::UInt)
      return Key.getUInt();
    return Kind == Type::Int ? uint64_t(Key.getInt()) ^ uint64_t(1) << 63 : 0;
  }

  static bool sortByComparing(MutableArrayRef<Item> Items) {
    auto IsBefore = [](const Item &A, const Item &B) {
      return A.Word != B.Word ? A.Word < B.Word
                              : compareKeys(*A.Key, *B.Key) < 0;
    };
    std::sort(Items.begin(), Items.end(), IsBefore);
    for (size_t I = 1; I != Items.size(); ++I)
      if (!IsBefore(Items[I - 1], Items[I]))
        return false;
    return true;
  }

  bool sortLoaded(MutableArrayRef<Item> Items, unsigned Level) {
    uint64_t Differing = 0;
    for (const Item &I : Items)
      Differing |= I.Word ^ Items.front().Word;
    if (Differing == 0 && Level != MaxLevel)
      return sortFromWord(Items, Level + 1);
    if (Differing == 0 || Items.size() <= 16)
      return sortByComparing(Items);

    unsigned Shift = std::max(bit_width(Differing) - 8, 0);
    std::array<uint32_t, 256> Ends = {};
    for (const Item &I : Items)
      ++Ends[uint8_t(I.Word >> Shift)];
    std::exclusive_scan(Ends.begin(), Ends.end(), Ends.begin(), 0U);
    for (const Item &I : Items)
      Scratch[Ends[uint8_t(I.Word >> Shift)]++] = I;
    std::copy_n(Scratch, Items.size(), Items.begin());

    uint32_t Start = 0;
    for (uint32_t End : Ends) {
      if (End - Start > 1 &&
          !sortLoaded(Items.slice(Start, End - Start), Level))
        return false;
      Start = End;
    }
    return true;
  }

  Item *Scratch;
};
} // namespace

bool KeySorter::sortLarge(DocNode *Nodes, size_t Count) {
  size_t InOrder = 1;
  while (InOrder != Count &&
         compareKeys(Nodes[2 * InOrder - 2], Nodes[2 * InOrder]) < 0)
    ++InOrder;
  if (InOrder == Count)
    return true;

  quoin::LargeArray<Item> Items;
  if (errorToBool(Items.resizeForOverwrite(2 * Count)))
    return false;
  for (size_t I = 0; I != Count; ++I)
    Items[I].Key = Nodes + 2 * I;
  if (!RadixSort(&Items[Count]).sortFromWord({Items.data(), Count}, 0))
    return false;

  // Gathering has independent loads, where following the permutation's cycles
  // would wait for each. Keys and then values fit in the radix sort's scratch.
  static_assert(sizeof(Item) == sizeof(DocNode));
  for (size_t Half : {0, 1}) {
    for (size_t I = 0; I != Count; ++I)
      std::memcpy(&Items[Count + I], Items[I].Key + Half, sizeof(DocNode));
    for (size_t I = 0; I != Count; ++I)
      std::memcpy(static_cast<void *>(Nodes + 2 * I + Half), &Items[Count + I],
                  sizeof(DocNode));
  }
  return true;
}
