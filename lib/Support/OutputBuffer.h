//===- OutputBuffer.h - Output with few checks for room ---------*- C++ -*-===//
//
// A raw_ostream checks for room at each write, and one on a string has no
// buffer at all. A writer instead asks this buffer once for enough room, and
// then stores bytes directly. It holds the cursor itself, so that the cursor
// can stay in a register.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SUPPORT_OUTPUTBUFFER_H
#define QUOIN_LIB_SUPPORT_OUTPUTBUFFER_H

#include "Support/Bytes.h"
#include "llvm/Support/raw_ostream.h"

namespace quoin {

/// Each method takes the writer's cursor and returns the one to go on with. The
/// writer must end with `flush`.
class OutputBuffer {
public:
  /// The most that `reserve` can be asked for.
  static constexpr size_t Capacity = 16384;
  /// The room that `append` and `indent` leave after the cursor.
  static constexpr size_t Room = 512;

  explicit OutputBuffer(llvm::raw_ostream &OS) : OS(OS) {}
  OutputBuffer(const OutputBuffer &) = delete;

  /// Returns the first cursor.
  char *begin() { return Bytes; }

  /// Makes room for \p Size bytes.
  char *reserve(char *Out, size_t Size = Room) {
    assert(Size <= Capacity && "more than the buffer holds");
    return LLVM_LIKELY(Out <= Bytes + (Capacity - Size)) ? Out : flush(Out);
  }

  /// Adds \p Text, of any size.
  LLVM_ATTRIBUTE_ALWAYS_INLINE char *append(char *Out, llvm::StringRef Text) {
    if (LLVM_LIKELY(Text.size() <= Room))
      return copyBytes(reserve(Out, 2 * Room), Text);
    Out = flush(Out);
    OS << Text;
    return Out;
  }

  /// Adds \p Count spaces.
  char *indent(char *Out, size_t Count) {
    constexpr size_t Step = 32;
    for (; Count > Step; Count -= Step)
      Out = fill<Step>(reserve(Out)) + Step;
    return fill<Step>(reserve(Out, Step + Room)) + Count;
  }

  /// Sends all before \p Out to the stream.
  char *flush(char *Out) {
    OS.write(Bytes, Out - Bytes);
    return Bytes;
  }

private:
  template <size_t Count> static char *fill(char *Out) {
    return static_cast<char *>(std::memset(Out, ' ', Count));
  }

  llvm::raw_ostream &OS;
  char Bytes[Capacity];
};

} // namespace quoin

#endif // QUOIN_LIB_SUPPORT_OUTPUTBUFFER_H
