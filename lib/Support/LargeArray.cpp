//===- LargeArray.cpp - An array sized by a user's file -------------------===//
//
// The C library maps large blocks on their own and grows them by remapping, so
// realloc is all that is needed to avoid a copy.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/LargeArray.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Alignment.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/Process.h"
#include <sys/mman.h>

using namespace llvm;

void quoin::preferHugePages([[maybe_unused]] MutableArrayRef<char> Block) {
#ifdef MADV_HUGEPAGE
  // A smaller block would not repay the clearing of a whole huge page.
  if (Block.size() < (size_t(4) << 20))
    return;
  // Advice on part of a mapping splits it, and then it cannot be remapped.
  size_t Lead = reinterpret_cast<uintptr_t>(Block.data()) %
                sys::Process::getPageSizeEstimate();
  ::madvise(Block.data() - Lead, Lead + Block.size(), MADV_HUGEPAGE);
#endif
}

void quoin::discardPages(MutableArrayRef<char> Block) {
  // Whole huge pages only: giving back part of one would split it.
  constexpr size_t Unit = size_t(2) << 20;
  size_t Lead = offsetToAlignedAddr(Block.data(), Align(Unit));
  if (Block.size() >= Lead + Unit)
    ::madvise(Block.data() + Lead, alignDown(Block.size() - Lead, Unit),
              MADV_DONTNEED);
}

static Error makeOutOfMemoryError(uint64_t Bytes) {
  auto Info = std::make_unique<quoin::InputError>();
  Info->Message = "out of memory: cannot allocate " + utostr(Bytes) + " bytes";
  Info->Code = std::make_error_code(std::errc::not_enough_memory);
  return Error(std::move(Info));
}

Expected<void *> quoin::detail::reallocateLarge(void *Old, uint64_t Count,
                                                size_t ElementSize) {
  uint64_t Bytes = SaturatingMultiply<uint64_t>(Count, ElementSize);
  void *New = Bytes <= PTRDIFF_MAX ? std::realloc(Old, Bytes) : nullptr;
  if (!New)
    return makeOutOfMemoryError(Bytes);
  preferHugePages({static_cast<char *>(New), size_t(Bytes)});
  return New;
}
