//===- LargeArray.cpp - An array sized by a user's file -------------------===//
//
// The C library maps large blocks on their own and grows them by remapping, so
// realloc is all that is needed to avoid a copy.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/LargeArray.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Process.h"
#include <sys/mman.h>

using namespace llvm;

static void preferHugePages([[maybe_unused]] char *Block,
                            [[maybe_unused]] size_t Bytes) {
#ifdef MADV_HUGEPAGE
  // A smaller block would not repay the clearing of a whole huge page.
  if (Bytes < (size_t(4) << 20))
    return;
  // Advice on part of a mapping splits it, and then it cannot be remapped.
  size_t Lead =
      reinterpret_cast<uintptr_t>(Block) % sys::Process::getPageSizeEstimate();
  ::madvise(Block - Lead, Lead + Bytes, MADV_HUGEPAGE);
#endif
}

Expected<void *> quoin::detail::reallocateLarge(void *Old, uint64_t Count,
                                                size_t ElementSize) {
  uint64_t Bytes = SaturatingMultiply<uint64_t>(Count, ElementSize);
  void *New = Bytes <= PTRDIFF_MAX ? std::realloc(Old, Bytes) : nullptr;
  if (!New)
    return createStringError(std::make_error_code(std::errc::not_enough_memory),
                             "out of memory: cannot allocate " + Twine(Bytes) +
                                 " bytes");
  preferHugePages(static_cast<char *>(New), Bytes);
  return New;
}
