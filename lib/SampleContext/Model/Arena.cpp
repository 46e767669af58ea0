//===- Arena.cpp - The memory behind a profile ----------------------------===//
//
// Slabs start small, so that a small profile costs a few pages, and soon jump
// to a size that gets huge pages. The untouched end of a slab costs no memory.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/Arena.h"
#include "llvm/Support/Alignment.h"

using namespace llvm;
using namespace quoin::sampleprof;

void Arena::addSlab(size_t AtLeast) {
  constexpr size_t SmallSizes[] = {size_t(32) << 10, size_t(96) << 10,
                                   size_t(256) << 10};
  constexpr size_t HugePage = size_t(2) << 20;
  bool IsSmall = Slabs.size() < std::size(SmallSizes);
  size_t Size = IsSmall ? std::max(SmallSizes[Slabs.size()], AtLeast)
                        : std::max(8 * HugePage, AtLeast) + HugePage;
  if (errorToBool(Slabs.emplace_back().reserve(Size)))
    report_bad_alloc_error("cannot allocate memory for a profile");
  // What lies before the first whole huge page would get small ones.
  Used =
      IsSmall ? 0 : offsetToAlignedAddr(Slabs.back().data(), Align(HugePage));
}
