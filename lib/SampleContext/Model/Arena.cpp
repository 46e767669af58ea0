//===- Arena.cpp - The memory behind a profile ----------------------------===//
//
// Slabs start small, so that a small profile costs a few pages, and soon jump
// to a size that gets huge pages. The untouched end of a slab costs no memory.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/Arena.h"

using namespace llvm;
using namespace quoin::sampleprof;

void Arena::addSlab(size_t AtLeast) {
  constexpr size_t Sizes[] = {size_t(32) << 10, size_t(96) << 10,
                              size_t(16) << 20};
  size_t Size = Sizes[std::min(Slabs.size(), std::size(Sizes) - 1)];
  if (errorToBool(Slabs.emplace_back().reserve(std::max(Size, AtLeast))))
    report_bad_alloc_error("cannot allocate memory for a profile");
  Used = 0;
}
