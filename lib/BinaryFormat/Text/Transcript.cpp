//===- Transcript.cpp - Text, rewritten as a blob -------------------------===//
//
// A container's size is not known until its end, so it always gets the 32-bit
// form. An Int always gets a signed form, so that it stays an Int.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Text/Transcript.h"
#include "Support/Bytes.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

static char *encodeScalar(char *Out, const Object &Scalar) {
  switch (Scalar.Kind) {
  case Type::Int:
    return encodeSigned(Out, Scalar.Int);
  case Type::UInt:
    return encodeUInt(Out, Scalar.UInt);
  case Type::Boolean:
    return encodeBool(Out, Scalar.Bool);
  case Type::Float:
    return encodeFloat(Out, Scalar.Float);
  case Type::String:
    return encodeStringHead(Out, Scalar.Raw.size());
  case Type::Binary:
    return encodeBinaryHead(Out, Scalar.Raw.size());
  case Type::Extension:
    return encodeExtensionHead(Out, Scalar.Extension.Type,
                               Scalar.Extension.Bytes.size());
  default:
    return encodeByte(Out, FirstByte::Nil);
  }
}

void Transcript::addScalar(const Object &Scalar) {
  StringRef Payload;
  if (Scalar.Kind == Type::String || Scalar.Kind == Type::Binary)
    Payload = Scalar.Raw;
  else if (Scalar.Kind == Type::Extension)
    Payload = Scalar.Extension.Bytes;
  size_t Start = size();
  Bytes.resize_for_overwrite(Start + MaxHeadSize + Payload.size());
  char *End = copyBytes(encodeScalar(&Bytes[Start], Scalar), Payload);
  Bytes.truncate(End - Bytes.data());
}

void Transcript::addCopy(size_t Offset, size_t Size) {
  Bytes.resize_for_overwrite(size() + Size);
  std::copy_n(&Bytes[Offset], Size, Bytes.end() - Size);
}

size_t Transcript::open(Type Kind) {
  size_t Start = size();
  Bytes.resize_for_overwrite(Start + 1 + sizeof(uint32_t));
  encodeByte(&Bytes[Start],
             Kind == Type::Map ? FirstByte::Map32 : FirstByte::Array32);
  return Start;
}
