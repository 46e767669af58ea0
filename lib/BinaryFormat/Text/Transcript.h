//===- Transcript.h - Text, rewritten as a blob -----------------*- C++ -*-===//
//
// The YAML and JSON readers build no nodes. They write what they parse as
// MessagePack, which is then merged like any other blob. No positions are kept:
// if the merge fails, the text is parsed again to see where that offset came
// from.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_TEXT_TRANSCRIPT_H
#define QUOIN_LIB_BINARYFORMAT_TEXT_TRANSCRIPT_H

#include "BinaryFormat/Wire/Encoding.h"
#include "llvm/ADT/SmallVector.h"

namespace quoin::msgpack::detail {

class Transcript {
public:
  /// \p Sought is the offset of the object whose origin is wanted, if any.
  explicit Transcript(size_t Sought = 0) : Sought(Sought) {}

  llvm::StringRef getBytes() const { return {Bytes.data(), Bytes.size()}; }
  size_t size() const { return Bytes.size(); }

  /// Returns whether the next object could be the one that is sought.
  bool wantsOrigin() const { return size() <= Sought; }
  /// Says where in the text the next object starts, if `wantsOrigin`.
  void setOrigin(size_t TextOffset) { Origin = TextOffset; }
  size_t getSoughtOrigin() const { return Origin; }

  void addScalar(const Object &Scalar);
  void addNil() { Bytes.push_back(char(FirstByte::Nil)); }
  /// Adds the object that was written at \p Offset again.
  void addCopy(size_t Offset, size_t Size);

  /// Starts a container, and returns what `close` needs to find it.
  size_t open(Type Kind);
  /// Gives a container its number of elements or entries.
  void close(size_t Offset, uint32_t Count) {
    llvm::support::endian::write32be(&Bytes[Offset + 1], Count);
  }

private:
  llvm::SmallVector<char, 0> Bytes;
  size_t Sought;
  size_t Origin = 0;
};

/// Adds the value in \p Text to \p Out, or with \p Multi, any number of values.
using Transcriber = llvm::Error (*)(llvm::MemoryBufferRef Text, bool Multi,
                                    Transcript &Out);

llvm::Error transcribeYAML(llvm::MemoryBufferRef Text, bool Multi,
                           Transcript &Out);
llvm::Error transcribeJSON(llvm::MemoryBufferRef Text, bool Multi,
                           Transcript &Out);

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_TEXT_TRANSCRIPT_H
