//===- Bytes.h - Short strings, a word at a time ----------------*- C++ -*-===//
//
// Names and keys are mostly a few bytes long, so a call to the C library costs
// more than the work. None of these reads past the end of its text.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_BYTES_H
#define QUOIN_LIB_SUPPORT_BYTES_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"
#include <cstring>

namespace quoin {

/// Returns the first eight bytes of \p Text as a number that sorts as they do.
/// Missing bytes count as zero.
inline uint64_t getLeadingWord(llvm::StringRef Text) {
  using namespace llvm::support::endian;
  const auto *Bytes = Text.bytes_begin();
  size_t Size = Text.size();
  if (Size >= 8)
    return read64be(Bytes);
  // Loads that overlap cover each size without a loop or reading past the end.
  unsigned Missing = 64 - 8 * Size;
  if (Size >= 4)
    return uint64_t(read32be(Bytes)) << 32 |
           uint64_t(read32be(Bytes + Size - 4)) << Missing;
  if (Size == 0)
    return 0;
  return uint64_t(Bytes[0]) << 56 |
         uint64_t(Bytes[Size / 2]) << (56 - Size / 2 * 8) |
         uint64_t(Bytes[Size - 1]) << Missing;
}

/// Returns -1, 0 or 1 as \p A is below, equal to or above \p B.
template <typename T> int compareValues(T A, T B) { return (A > B) - (A < B); }

/// As `StringRef::compare`.
LLVM_ATTRIBUTE_ALWAYS_INLINE int compareBytes(llvm::StringRef A,
                                              llvm::StringRef B) {
  using llvm::support::endian::read64be;
  size_t Common = std::min(A.size(), B.size());
  uint64_t X, Y;
  if (Common >= 8) {
    size_t At = 0;
    while (At + 8 < Common &&
           read64be(A.data() + At) == read64be(B.data() + At))
      At += 8;
    At = std::min(At, Common - 8);
    X = read64be(A.data() + At);
    Y = read64be(B.data() + At);
  } else {
    X = getLeadingWord({A.data(), Common});
    Y = getLeadingWord({B.data(), Common});
  }
  return X != Y ? compareValues(X, Y) : compareValues(A.size(), B.size());
}

/// Copies \p Text to \p Out and returns the place after it.
LLVM_ATTRIBUTE_ALWAYS_INLINE char *copyBytes(char *Out, llvm::StringRef Text) {
  const char *In = Text.data();
  size_t Size = Text.size();
  // Two moves that overlap cover a whole range of sizes.
  auto CopyEnds = [&](auto Width) {
    std::memcpy(Out, In, Width);
    std::memcpy(Out + Size - Width, In + Size - Width, Width);
  };
  if (Size >= 8) {
    if (Size <= 16)
      CopyEnds(std::integral_constant<size_t, 8>());
    else if (Size <= 32)
      CopyEnds(std::integral_constant<size_t, 16>());
    else
      std::memcpy(Out, In, Size);
  } else if (Size >= 4) {
    CopyEnds(std::integral_constant<size_t, 4>());
  } else if (Size != 0) {
    CopyEnds(std::integral_constant<size_t, 1>());
    Out[Size / 2] = In[Size / 2];
  }
  return Out + Size;
}

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_BYTES_H
