//===- OutputBuffer.h - Output with one check per node ----------*- C++ -*-===//
//
// A raw_ostream checks for room at each write, and one on a string has no
// buffer at all. The writers instead ask once for enough room for any small
// node, and then store bytes directly. They hold the cursor, so that it stays
// in a register.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_WIRE_OUTPUTBUFFER_H
#define QUOIN_LIB_BINARYFORMAT_WIRE_OUTPUTBUFFER_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"
#include <cstring>

namespace quoin::msgpack::detail {

/// Copies \p Text to \p Out and returns the place after it. Most strings are
/// short, and two moves that overlap cover them without a call to `memcpy`.
LLVM_ATTRIBUTE_ALWAYS_INLINE char *copyBytes(char *Out, llvm::StringRef Text) {
  const char *In = Text.data();
  size_t Size = Text.size();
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

class OutputBuffer {
public:
  /// The room that `reserve` and `append` leave after the cursor they return.
  static constexpr size_t Room = 512;

  explicit OutputBuffer(llvm::raw_ostream &OS) : OS(OS) {}

  /// Returns the first cursor.
  char *begin() { return Bytes; }

  char *reserve(char *Out) {
    return LLVM_LIKELY(Out < Bytes + Threshold) ? Out : flush(Out);
  }

  /// Adds \p Text, of any size.
  LLVM_ATTRIBUTE_ALWAYS_INLINE char *append(char *Out, llvm::StringRef Text) {
    if (LLVM_LIKELY(Text.size() <= Room))
      return reserve(copyBytes(reserve(Out), Text));
    Out = flush(Out);
    OS << Text;
    return Out;
  }

  /// Adds \p Count spaces.
  char *indent(char *Out, size_t Count) {
    constexpr size_t Step = 32;
    for (; Count > Step; Count -= Step)
      Out = fill<Step>(reserve(Out)) + Step;
    return reserve(fill<Step>(reserve(Out)) + Count);
  }

  /// Sends all before \p Out to the stream.
  char *flush(char *Out) {
    OS.write(Bytes, Out - Bytes);
    return Bytes;
  }

private:
  static constexpr size_t Threshold = 16384;

  template <size_t Count> static char *fill(char *Out) {
    return static_cast<char *>(std::memset(Out, ' ', Count));
  }

  llvm::raw_ostream &OS;
  char Bytes[Threshold + Room];
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_WIRE_OUTPUTBUFFER_H
