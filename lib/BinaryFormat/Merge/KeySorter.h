//===- KeySorter.h - Sorting a map that was just read -----------*- C++ -*-===//
//
// Nothing refers to the entries of a new map yet, so they can be put in key
// order once, and every later use sees a plain sorted run.
//
// A document repeats a few sequences of keys many times. A small map therefore
// starts from the order that sorted the last map like it, and an insertion sort
// either confirms that in one pass or repairs it. A large map is radix sorted.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MERGE_KEYSORTER_H
#define QUOIN_LIB_BINARYFORMAT_MERGE_KEYSORTER_H

#include "BinaryFormat/Model/NodeAccess.h"
#include <algorithm>

namespace quoin::msgpack::detail {

class KeySorter {
public:
  static constexpr size_t MaxSmallMap = 32;

  /// Sorts the \p Count keys and values that alternate in \p Nodes, and are not
  /// in order. \p Words has `abbreviateKey` of each key, if the map is small.
  /// Returns false if two keys are equal, or memory runs out.
  bool sort(DocNode *Nodes, size_t Count, const uint64_t *Words) {
    if (Count == 2 && Words[0] != Words[1]) {
      std::swap_ranges(Nodes, Nodes + 2, Nodes + 2);
      return true;
    }
    return Count <= MaxSmallMap ? sortSmall(Nodes, Count, Words)
                                : sortLarge(Nodes, Count);
  }

  /// As `sort`, for a large map that may be in order already.
  static bool sortLarge(DocNode *Nodes, size_t Count);

private:
  static constexpr unsigned CacheBits = 6;

  bool sortSmall(DocNode *Nodes, size_t Count, const uint64_t *Words);

  uint8_t CachedCounts[1 << CacheBits] = {};
  uint8_t CachedOrders[1 << CacheBits][MaxSmallMap];
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MERGE_KEYSORTER_H
