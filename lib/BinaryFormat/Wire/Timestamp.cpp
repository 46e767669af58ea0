//===- Timestamp.cpp - The timestamp extension ----------------------------===//
//
// A timestamp is 32 bits of seconds; or 30 bits of nanoseconds and 34 of
// seconds; or 32 bits of nanoseconds and 64 of signed seconds.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Wire/Encoding.h"

using namespace llvm::support::endian;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

constexpr unsigned PackedSecondBits = 34;
constexpr uint32_t NanosecondsPerSecond = 1'000'000'000;

std::optional<Timestamp> Timestamp::decode(ExtensionType Extension) {
  if (Extension.Type != ExtensionNumber)
    return std::nullopt;
  const char *Bytes = Extension.Bytes.data();
  Timestamp Result;
  switch (Extension.Bytes.size()) {
  case 4:
    Result = {read32be(Bytes), 0};
    break;
  case 8:
    Result = {int64_t(read64be(Bytes) % (uint64_t(1) << PackedSecondBits)),
              uint32_t(read64be(Bytes) >> PackedSecondBits)};
    break;
  case 12:
    Result = {int64_t(read64be(Bytes + 4)), read32be(Bytes)};
    break;
  default:
    return std::nullopt;
  }
  if (Result.Nanoseconds >= NanosecondsPerSecond)
    return std::nullopt;
  return Result;
}

TimestampPayload::TimestampPayload(Timestamp Value) {
  assert(Value.Nanoseconds < NanosecondsPerSecond && "too many nanoseconds");
  auto Seconds = uint64_t(Value.Seconds);
  if (Seconds <= UINT32_MAX && Value.Nanoseconds == 0) {
    Size = 4;
    write<uint32_t>(Bytes, Seconds, Endianness);
  } else if (Seconds >> PackedSecondBits == 0) {
    Size = 8;
    write<uint64_t>(Bytes,
                    uint64_t(Value.Nanoseconds) << PackedSecondBits | Seconds,
                    Endianness);
  } else {
    Size = 12;
    write<uint32_t>(Bytes, Value.Nanoseconds, Endianness);
    write<uint64_t>(Bytes + 4, Seconds, Endianness);
  }
}
