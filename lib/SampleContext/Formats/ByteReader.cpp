//===- ByteReader.cpp - Input, one number at a time -----------------------===//
//
// What is rare is here, out of the way of the loops that read records.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/ByteReader.h"
#include "quoin/Support/InputError.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace quoin::sampleprof;

uint64_t ByteReader::readLongNumber() {
  uint64_t Value = 0;
  const char *Next = At;
  for (unsigned Shift = 0; Next != End; Shift += 7) {
    uint64_t Byte = uint8_t(*Next++);
    if (Shift == 63 && Byte > 1) {
      fail(tell(), "expected a number of at most 64 bits, found a longer one");
      return 0;
    }
    Value |= (Byte & 127) << Shift;
    if (Byte < 128) {
      At = Next;
      return Value;
    }
  }
  failCut(tell(), "a number");
  return 0;
}

StringRef ByteReader::readBytes(size_t Count) {
  if (Count > remaining()) {
    failCut(tell(), "more bytes");
    return "";
  }
  At += Count;
  return {At - Count, Count};
}

uint64_t ByteReader::readFixed() {
  StringRef Bytes = readBytes(8);
  return Bytes.empty() ? 0 : support::endian::read64le(Bytes.data());
}

StringRef ByteReader::readString() {
  size_t Size = StringRef(At, remaining()).find('\0');
  if (Size != StringRef::npos)
    return readBytes(Size + 1).drop_back();
  failCut(tell(), "a name and a NUL byte");
  return "";
}

void ByteReader::fail(size_t Position, const Twine &Message) {
  At = End;
  if (failed())
    return;
  Fault = Message.str();
  FaultPosition = Position;
}

void ByteReader::failCut(size_t Position, const char *What) {
  fail(Position, Twine("truncated profile: expected ") + What +
                     ", found the end of " + Part);
}

void ByteReader::failNotBelow(size_t Position, const char *What, uint64_t Value,
                              uint64_t Limit) {
  fail(Position, Twine("expected ") + What + " below " + Twine(Limit) +
                     ", found " + Twine(Value));
}

void ByteReader::failTooMany(size_t Position, uint64_t Count,
                             const char *Items) {
  fail(Position, "truncated profile: " + Twine(Count) + " " + Items +
                     " cannot fit in the " + Twine(remaining()) +
                     " bytes left of " + Part);
}

void ByteReader::expectEnd() {
  if (!atEnd())
    fail(tell(), "expected the end of " + Part + ", found " +
                     Twine(remaining()) + " more bytes");
}

Error ByteReader::takeError() const {
  if (!failed())
    return Error::success();
  if (!Unpacked)
    return makeBinaryError(File, Offset + FaultPosition, Fault);
  return makeBinaryError(File, Offset,
                         Fault + ", " + Twine(FaultPosition) +
                             " bytes into the unpacked data of the section");
}
