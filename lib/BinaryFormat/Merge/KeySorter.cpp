//===- KeySorter.cpp - Sorting a map that was just read -------------------===//
//
// The cache is only a first guess: every order is checked against the keys, so
// a collision costs time and never gives a wrong order.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Merge/KeySorter.h"
#include "Support/RadixSort.h"
#include <cstring>
#include <numeric>

using namespace llvm;
using namespace quoin;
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
/// A key's words are its kind, and then its value eight bytes at a time.
struct KeyOrder {
  /// A sort cannot place two equal keys without comparing them.
  bool HasRepeat = false;

  bool operator()(const DocNode *A, const DocNode *B) {
    int Sign = compareKeys(*A, *B);
    HasRepeat |= Sign == 0 && A != B;
    return Sign < 0;
  }

  static uint64_t getWord(const DocNode *Key, size_t Level) {
    Type Kind = Key->getKind();
    if (Level == 0)
      return uint64_t(Kind);
    if (Kind == Type::String)
      return getLeadingWord(Key->getString().substr((Level - 1) * 8));
    if (Kind == Type::UInt)
      return Key->getUInt();
    return Kind == Type::Int ? uint64_t(Key->getInt()) ^ uint64_t(1) << 63 : 0;
  }

  static const void *getHolder(const DocNode *Key) { return Key; }
  static const void *getText(const DocNode *Key) {
    return Key->isString() ? Key->getString().data() : nullptr;
  }
};
} // namespace

bool KeySorter::sortLarge(DocNode *Nodes, size_t Count) {
  size_t InOrder = 1;
  while (InOrder != Count &&
         compareKeys(Nodes[2 * InOrder - 2], Nodes[2 * InOrder]) < 0)
    ++InOrder;
  if (InOrder == Count)
    return true;

  LargeArray<const DocNode *> Keys;
  if (errorToBool(Keys.resizeForOverwrite(Count)))
    return false;
  for (size_t I = 0; I != Count; ++I)
    Keys[I] = Nodes + 2 * I;
  KeyOrder Order;
  radixSort(Keys.view(), Order);

  // Gathering has independent loads, where following the permutation's cycles
  // would wait for each.
  LargeArray<char> Gathered;
  if (Order.HasRepeat ||
      errorToBool(Gathered.resizeForOverwrite(Count * EntrySize)))
    return false;
  for (size_t I = 0; I != Count; ++I)
    std::memcpy(&Gathered[I * EntrySize], Keys[I], EntrySize);
  std::memcpy(static_cast<void *>(Nodes), Gathered.data(), Gathered.size());
  return true;
}
