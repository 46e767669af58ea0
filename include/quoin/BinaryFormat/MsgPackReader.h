//===- MsgPackReader.h - MessagePack, one object at a time ------*- C++ -*-===//
//
// A Reader builds nothing and copies nothing. An array or a map arrives as its
// length alone, and the objects that follow are its contents.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BINARYFORMAT_MSGPACKREADER_H
#define QUOIN_BINARYFORMAT_MSGPACKREADER_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"
#include <cstdint>
#include <optional>

namespace quoin::msgpack {

/// The kinds of value, in the order in which map keys sort.
enum class Type : uint8_t {
  Int,
  UInt,
  Nil,
  Boolean,
  Float,
  String,
  Binary,
  Array,
  Map,
  Extension,
  /// A place in a Document that has no value yet. Never in a blob.
  Empty,
};

/// Bytes whose meaning an application gives them.
struct ExtensionType {
  /// Which extension this is. The format keeps negative numbers for itself.
  int8_t Type;
  /// The payload, borrowed.
  llvm::StringRef Bytes;
};

/// A moment in time: the one extension that the format defines.
struct Timestamp {
  /// The extension number of timestamps.
  static constexpr int8_t ExtensionNumber = -1;

  /// Seconds since the start of 1970, UTC.
  int64_t Seconds;
  /// Nanoseconds after that second; below one billion.
  uint32_t Nanoseconds;

  /// Returns the moment in \p Extension, if it is a well-formed timestamp.
  static std::optional<Timestamp> decode(ExtensionType Extension);
};

/// One scalar, or the head of an array or a map. `Kind` selects the member.
struct Object {
  /// What was read. Int is any signed form, even of a positive number.
  Type Kind = Type::Int;
  union {
    int64_t Int = 0;
    uint64_t UInt;
    bool Bool;
    double Float;
    /// The bytes of a String or a Binary.
    llvm::StringRef Raw;
    /// The elements of an Array, or the entries of a Map, as declared.
    size_t Length;
    ExtensionType Extension;
  };

  /// Makes the Int zero.
  Object() : Int(0) {}
};

/// Reads objects from a buffer, which must outlive the objects.
class Reader {
public:
  /// Reads \p InputBuffer, and names it in errors.
  Reader(llvm::MemoryBufferRef InputBuffer);
  /// Reads \p Input, which has no name.
  Reader(llvm::StringRef Input);
  Reader(const Reader &) = delete;
  Reader &operator=(const Reader &) = delete;

  /// Reads the next object into \p Obj, or returns false at the end. A fault is
  /// an InputError with the offset of the object, and consumes nothing.
  llvm::Expected<bool> read(Object &Obj);

  /// Returns how many bytes have been read.
  size_t getOffset() const { return Next - Input.getBufferStart(); }

private:
  llvm::MemoryBufferRef Input;
  const char *Next;
};

} // namespace quoin::msgpack

#endif // QUOIN_BINARYFORMAT_MSGPACKREADER_H
