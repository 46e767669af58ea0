//===- MsgPackWriter.h - MessagePack, one object at a time ------*- C++ -*-===//
//
// A Writer sends each object to its stream at once, in the shortest form that
// loses nothing. The caller writes a container's size, then its contents.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BINARYFORMAT_MSGPACKWRITER_H
#define QUOIN_BINARYFORMAT_MSGPACKWRITER_H

#include "quoin/BinaryFormat/MsgPackReader.h"
#include "llvm/Support/EndianStream.h"
#include "llvm/Support/raw_ostream.h"

namespace quoin::msgpack {

/// Writes objects to a stream, which must outlive it. The format has no way to
/// hold 4 GiB or more in one string, binary or extension: that is fatal.
class Writer {
public:
  /// With \p Compatible, strings avoid the `str 8` form, which readers of the
  /// 2008 format lack. Those cannot read a binary or an extension either.
  Writer(llvm::raw_ostream &OS, bool Compatible = false)
      : OS(OS), Compatible(Compatible) {}
  Writer(const Writer &) = delete;
  Writer &operator=(const Writer &) = delete;

  /// Writes nil.
  void writeNil();
  /// Writes a boolean.
  void write(bool Value);
  /// Writes an integer, in an unsigned form unless it is negative.
  void write(int64_t Value);
  /// Writes an unsigned integer.
  void write(uint64_t Value);
  /// Writes 32 bits if \p Value is exactly a normal `float`, and otherwise 64.
  void write(double Value);
  /// Writes a string, without checking that it is UTF-8.
  void write(llvm::StringRef Value);
  /// Writes a binary.
  void write(llvm::MemoryBufferRef Buffer);
  /// Starts an array. The next \p Size values are its elements.
  void writeArraySize(uint32_t Size);
  /// Starts a map. The next \p Size pairs of values are its keys and values.
  void writeMapSize(uint32_t Size);
  /// Writes an extension.
  void writeExt(int8_t Type, llvm::MemoryBufferRef Buffer);
  /// Writes the timestamp extension.
  void writeTimestamp(Timestamp Value);

private:
  llvm::raw_ostream &OS;
  bool Compatible;
};

} // namespace quoin::msgpack

#endif // QUOIN_BINARYFORMAT_MSGPACKWRITER_H
