//===- Writer.cpp - MessagePack, one object at a time ---------------------===//
//
// Each object's head is encoded on the stack and reaches the stream in one
// write.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Wire/Encoding.h"
#include "quoin/BinaryFormat/MsgPackWriter.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

template <auto Encode, typename... ArgumentsT>
static raw_ostream &writeHead(raw_ostream &OS, ArgumentsT... Arguments) {
  char Head[MaxHeadSize];
  return OS << StringRef(Head, Encode(Head, Arguments...) - Head);
}

void Writer::writeNil() { OS << char(FirstByte::Nil); }
void Writer::write(bool Value) { writeHead<encodeBool>(OS, Value); }
void Writer::write(int64_t Value) { writeHead<encodeInt>(OS, Value); }
void Writer::write(uint64_t Value) { writeHead<encodeUInt>(OS, Value); }
void Writer::write(double Value) { writeHead<encodeFloat>(OS, Value); }

void Writer::write(StringRef Value) {
  writeHead<encodeStringHead>(OS, Value.size(), Compatible) << Value;
}

void Writer::write(MemoryBufferRef Buffer) {
  writeHead<encodeBinaryHead>(OS, Buffer.getBufferSize()) << Buffer.getBuffer();
}

void Writer::writeArraySize(uint32_t Size) {
  writeHead<encodeArrayHead>(OS, Size);
}

void Writer::writeMapSize(uint32_t Size) { writeHead<encodeMapHead>(OS, Size); }

void Writer::writeExt(int8_t Type, MemoryBufferRef Buffer) {
  writeHead<encodeExtensionHead>(OS, Type, Buffer.getBufferSize())
      << Buffer.getBuffer();
}

void Writer::writeTimestamp(Timestamp Value) {
  writeExt(Timestamp::ExtensionNumber,
           MemoryBufferRef(TimestampPayload(Value).getBytes(), ""));
}
