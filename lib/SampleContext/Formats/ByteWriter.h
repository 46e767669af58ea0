//===- ByteWriter.h - Output, a few bytes at a time -------------*- C++ -*-===//
//
// A profile is written as millions of numbers of a byte or two. raw_ostream
// checks its buffer for each byte of one; this checks once, and formats in
// place.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_BYTEWRITER_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_BYTEWRITER_H

#include "Support/Digits.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Endian.h"

namespace quoin::sampleprof {

/// A growing run of bytes.
class ByteWriter {
public:
  llvm::StringRef str() const { return {Bytes.data(), Bytes.size()}; }
  size_t size() const { return Bytes.size(); }
  void clear() { Bytes.clear(); }
  void reserve(size_t Size) { Bytes.reserve(Size); }

  void write(char C) { Bytes.push_back(C); }
  void write(llvm::StringRef Text) { Bytes.append(Text.begin(), Text.end()); }

  void writeDecimal(uint64_t Value) {
    keepUpTo(writeUnsigned(makeRoom(MaxDigits), Value));
  }
  /// Writes each of \p Values as ULEB128.
  template <typename... Integers> void writeNumbers(Integers... Values) {
    char *To = makeRoom(10 * sizeof...(Values));
    ((To = encode(To, Values)), ...);
    keepUpTo(To);
  }
  /// Writes eight bytes, the lowest first.
  void writeFixed(uint64_t Value) {
    char *To = makeRoom(8);
    llvm::support::endian::write64le(To, Value);
    keepUpTo(To + 8);
  }

protected:
  char *makeRoom(size_t Count) {
    Bytes.resize_for_overwrite(Bytes.size() + Count);
    return Bytes.end() - Count;
  }
  void keepUpTo(const char *End) { Bytes.truncate(End - Bytes.data()); }

private:
  static char *encode(char *To, uint64_t Value) {
    for (; Value >= 128; Value >>= 7)
      *To++ = char(Value | 128);
    *To++ = char(Value);
    return To;
  }

  llvm::SmallVector<char, 0> Bytes;
};

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_BYTEWRITER_H
