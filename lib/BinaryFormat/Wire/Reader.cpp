//===- Reader.cpp - MessagePack, one object at a time ---------------------===//
//
// A thin layer on the decoder, and the words for what the decoder refuses.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Wire/Encoding.h"
#include "quoin/BinaryFormat/MsgPackReader.h"
#include "quoin/Support/InputError.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

const char *quoin::msgpack::detail::describeFault(const char *Where,
                                                  const char *End) {
  if (Where == End)
    return "expected a value, found the end of the input";
  uint8_t First = *Where;
  if (First < FirstByte::Nil ||
      (First >= FirstByte::Str8 && First <= FirstByte::Str32))
    return "the input ends inside the string";
  if (First < FirstByte::Bin8)
    return "expected a value, found the reserved byte 0xc1";
  if (First <= FirstByte::Bin32)
    return "the input ends inside the binary";
  if (First >= FirstByte::Array16)
    return "the input ends inside the size of the container";
  if (First >= FirstByte::Float32 && First <= FirstByte::Int64)
    return "the input ends inside the number";
  return "the input ends inside the extension";
}

Reader::Reader(MemoryBufferRef InputBuffer)
    : Input(InputBuffer), Next(InputBuffer.getBufferStart()) {}

Reader::Reader(StringRef Input) : Reader(MemoryBufferRef(Input, "")) {}

Expected<bool> Reader::read(Object &Obj) {
  const char *End = Input.getBufferEnd();
  if (Next == End)
    return false;
  const char *After = decodeObject(Next, End, Obj);
  if (LLVM_UNLIKELY(!After))
    return makeBinaryError(Input.getBufferIdentifier(), getOffset(),
                           describeFault(Next, End));
  Next = After;
  return true;
}
