//===- RadixSort.h - Sorting names in linear time ---------------*- C++ -*-===//
//
// Comparing two names follows two pointers, and mangled names share long
// prefixes that each comparison reads again. Here a key is a sequence of words.
// Each word is fetched once, and sorted a byte at a time from its first bit
// that differs; the keys that it leaves tied go on to their next word.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_RADIXSORT_H
#define QUOIN_LIB_SUPPORT_RADIXSORT_H

#include "quoin/Support/LargeArray.h"
#include "llvm/ADT/bit.h"
#include <array>
#include <numeric>

namespace quoin {

/// Sorts values of type `T` by keys that `Order` describes:
///
///   bool operator()(T A, T B)         whether A comes before B
///   uint64_t getWord(T A, size_t N)   a word of A's key, from N = 0
///   const void *getHolder(T A)        what leads to the key, to prefetch
///   const void *getText(T A)          where the key is, likewise
///
/// Of two keys whose earlier words are equal, one with a lower word must come
/// first. Keys with no word to tell them apart are compared.
template <typename T, typename Order> class RadixSort {
public:
  static void run(llvm::MutableArrayRef<T> Values, Order &Keys) {
    LargeArray<Item> Items;
    if (Values.size() <= FewItems || Values.size() > UINT32_MAX ||
        llvm::errorToBool(Items.resizeForOverwrite(2 * Values.size())))
      return std::sort(Values.begin(), Values.end(), std::ref(Keys));
    for (size_t I = 0; I != Values.size(); ++I)
      Items[I].Value = Values[I];
    RadixSort(Keys, &Items[Values.size()])
        .sortFromWord(Items.view().take_front(Values.size()), 0);
    for (size_t I = 0; I != Values.size(); ++I)
      Values[I] = Items[I].Value;
  }

private:
  struct Item {
    uint64_t Word;
    T Value;
  };

  static constexpr size_t FewItems = 16;
  /// This bounds the recursion.
  static constexpr size_t LastWord = 16;

  RadixSort(Order &Keys, Item *Scratch) : Keys(Keys), Scratch(Scratch) {}

  void sortFromWord(llvm::MutableArrayRef<Item> Items, size_t Level) {
    // Once a pass has scattered the keys, each holder and then its text is a
    // cache miss. Asking for both in advance lets the misses overlap.
    for (size_t I = 0; I != Items.size(); ++I) {
      if (I + 32 < Items.size()) {
        __builtin_prefetch(Keys.getHolder(Items[I + 32].Value));
        auto Text =
            reinterpret_cast<uintptr_t>(Keys.getText(Items[I + 16].Value));
        __builtin_prefetch(reinterpret_cast<const void *>(Text));
        __builtin_prefetch(reinterpret_cast<const void *>(Text + 8 * Level));
      }
      Items[I].Word = Keys.getWord(Items[I].Value, Level);
    }
    sortLoaded(Items, Level);
  }

  void sortLoaded(llvm::MutableArrayRef<Item> Items, size_t Level) {
    uint64_t Differing = 0;
    for (const Item &I : Items)
      Differing |= I.Word ^ Items.front().Word;
    if (Differing == 0 && Level != LastWord)
      return sortFromWord(Items, Level + 1);
    if (Differing == 0 || Items.size() <= FewItems)
      return std::sort(
          Items.begin(), Items.end(), [&](const Item &A, const Item &B) {
            return A.Word != B.Word ? A.Word < B.Word : Keys(A.Value, B.Value);
          });

    unsigned Shift = std::max(llvm::bit_width(Differing) - 8, 0);
    std::array<uint32_t, 256> Ends = {};
    for (const Item &I : Items)
      ++Ends[uint8_t(I.Word >> Shift)];
    std::exclusive_scan(Ends.begin(), Ends.end(), Ends.begin(), 0U);
    for (const Item &I : Items)
      Scratch[Ends[uint8_t(I.Word >> Shift)]++] = I;
    std::copy_n(Scratch, Items.size(), Items.begin());

    uint32_t Start = 0;
    for (uint32_t End : Ends) {
      if (End - Start > 1)
        sortLoaded(Items.slice(Start, End - Start), Level);
      Start = End;
    }
  }

  Order &Keys;
  Item *Scratch;
};

/// Sorts \p Values as `std::sort` would with \p Keys, which RadixSort
/// describes.
template <typename T, typename Order>
void radixSort(llvm::MutableArrayRef<T> Values, Order &&Keys) {
  RadixSort<T, std::remove_reference_t<Order>>::run(Values, Keys);
}

/// Sorts \p Values by the distinct pairs of words that \p GetKey gives them.
template <typename T, typename GetKeyT>
void radixSortByPair(llvm::MutableArrayRef<T> Values, GetKeyT GetKey) {
  struct Order {
    GetKeyT GetKey;
    bool operator()(T A, T B) const { return GetKey(A) < GetKey(B); }
    uint64_t getWord(T A, size_t Level) const {
      return Level == 0 ? GetKey(A).first : GetKey(A).second;
    }
    const void *getHolder(T) const { return nullptr; }
    const void *getText(T) const { return nullptr; }
  };
  radixSort(Values, Order{GetKey});
}

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_RADIXSORT_H
