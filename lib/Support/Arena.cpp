//===- Arena.cpp - Small pieces that die together -------------------------===//
//
// Slabs start small, so that a small input costs a few pages, and soon jump
// to a size that gets huge pages. The untouched end of a slab costs no memory.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/Arena.h"
#include "llvm/Support/Alignment.h"

using namespace llvm;
using namespace quoin;

void Arena::addSlab(size_t AtLeast) {
  constexpr size_t SmallSizes[] = {size_t(32) << 10, size_t(96) << 10,
                                   size_t(256) << 10};
  constexpr size_t HugePage = size_t(2) << 20;
  bool IsSmall = Slabs.size() < std::size(SmallSizes);
  size_t Size = IsSmall ? std::max(SmallSizes[Slabs.size()], AtLeast)
                        : std::max(8 * HugePage, AtLeast) + HugePage;
  if (errorToBool(Slabs.emplace_back().reserve(Size)))
    report_bad_alloc_error("cannot allocate a slab");
  // What lies before the first whole huge page would get small ones.
  Used =
      IsSmall ? 0 : offsetToAlignedAddr(Slabs.back().data(), Align(HugePage));
}
