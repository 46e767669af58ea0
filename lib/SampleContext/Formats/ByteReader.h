//===- ByteReader.h - Input, one number at a time ---------------*- C++ -*-===//
//
// An Error for each number would cost more than reading it. So the first fault
// is remembered and ends the input: every later read gives zero, every loop
// over a count stops, and the caller asks once whether all went well.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_BYTEREADER_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_BYTEREADER_H

#include "quoin/SampleContext/FunctionSamples.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace quoin::sampleprof {

/// A cursor over part of a binary profile.
class ByteReader {
public:
  /// \p Bytes start at \p Offset of \p File and make up its \p Part, such as
  /// "the header". If \p Unpacked, they were inflated from that offset.
  ByteReader(llvm::StringRef Bytes, llvm::StringRef File, uint64_t Offset,
             llvm::StringRef Part, bool Unpacked = false)
      : Begin(Bytes.begin()), At(Begin), End(Bytes.end()), File(File),
        Part(Part), Offset(Offset), Unpacked(Unpacked) {}

  bool atEnd() const { return At == End; }
  size_t tell() const { return At - Begin; }
  size_t size() const { return End - Begin; }
  size_t remaining() const { return End - At; }
  /// Moves to \p Position, which is within the bytes.
  void seek(size_t Position) { At = failed() ? End : Begin + Position; }

  uint64_t readNumber() {
    if (LLVM_LIKELY(At != End && uint8_t(*At) < 128))
      return uint8_t(*At++);
    return readLongNumber();
  }
  /// Reads a number below \p Limit; \p What names it, such as "a name index".
  uint64_t readBelow(uint64_t Limit, const char *What) {
    size_t Start = tell();
    uint64_t Value = readNumber();
    if (LLVM_LIKELY(Value < Limit))
      return Value;
    failNotBelow(Start, What, Value, Limit);
    return 0;
  }
  /// Reads how many items follow, each of at least \p ItemSize bytes.
  uint64_t readCount(size_t ItemSize, const char *Items) {
    size_t Start = tell();
    return checkCount(Start, readNumber(), ItemSize, Items);
  }
  uint64_t checkCount(size_t Start, uint64_t Count, size_t ItemSize,
                      const char *Items) {
    if (LLVM_LIKELY(Count <= remaining() / ItemSize))
      return Count;
    failTooMany(Start, Count, Items);
    return 0;
  }
  LineLocation readLocation() {
    auto Line = uint32_t(readBelow(MaxLineOffset + 1, "a line offset"));
    return {Line, uint32_t(readBelow(uint64_t(1) << 32, "a discriminator"))};
  }
  uint64_t readFixed();
  llvm::StringRef readBytes(size_t Count);
  /// Reads text and the NUL after it.
  llvm::StringRef readString();

  /// Records a fault at \p Position, unless there is one already.
  void fail(size_t Position, const llvm::Twine &Message);
  bool failed() const { return !Fault.empty(); }
  /// Fails unless every byte has been read.
  void expectEnd();
  /// Returns the fault, if there was one.
  llvm::Error takeError() const;

private:
  uint64_t readLongNumber();
  void failCut(size_t Position, const char *What);
  void failNotBelow(size_t Position, const char *What, uint64_t Value,
                    uint64_t Limit);
  void failTooMany(size_t Position, uint64_t Count, const char *Items);

  const char *Begin;
  const char *At;
  const char *End;
  llvm::StringRef File;
  llvm::StringRef Part;
  uint64_t Offset;
  bool Unpacked;
  std::string Fault;
  size_t FaultPosition = 0;
};

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_BYTEREADER_H
