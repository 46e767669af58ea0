//===- MsgPack.h - Constants of the MessagePack format ----------*- C++ -*-===//
//
// The first byte of a value says what it is. It is either one of the named
// bytes here, or a few fixed bits followed by a small value or length.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BINARYFORMAT_MSGPACK_H
#define QUOIN_BINARYFORMAT_MSGPACK_H

#include "llvm/Support/Endian.h"
#include <cstdint>

namespace quoin::msgpack {

/// The byte order of every number in the format.
constexpr llvm::endianness Endianness = llvm::endianness::big;

/// First bytes that stand for one form each.
namespace FirstByte {
constexpr uint8_t Nil = 0xc0, False = 0xc2, True = 0xc3;
constexpr uint8_t Bin8 = 0xc4, Bin16 = 0xc5, Bin32 = 0xc6;
constexpr uint8_t Ext8 = 0xc7, Ext16 = 0xc8, Ext32 = 0xc9;
constexpr uint8_t Float32 = 0xca, Float64 = 0xcb;
constexpr uint8_t UInt8 = 0xcc, UInt16 = 0xcd, UInt32 = 0xce, UInt64 = 0xcf;
constexpr uint8_t Int8 = 0xd0, Int16 = 0xd1, Int32 = 0xd2, Int64 = 0xd3;
constexpr uint8_t FixExt1 = 0xd4, FixExt2 = 0xd5, FixExt4 = 0xd6;
constexpr uint8_t FixExt8 = 0xd7, FixExt16 = 0xd8;
constexpr uint8_t Str8 = 0xd9, Str16 = 0xda, Str32 = 0xdb;
constexpr uint8_t Array16 = 0xdc, Array32 = 0xdd;
constexpr uint8_t Map16 = 0xde, Map32 = 0xdf;
} // namespace FirstByte

/// The fixed bits of the forms that keep a value in their first byte.
namespace FixBits {
constexpr uint8_t PositiveInt = 0x00, Map = 0x80, Array = 0x90, String = 0xa0;
constexpr uint8_t NegativeInt = 0xe0;
} // namespace FixBits

/// Which bits of those forms are fixed.
namespace FixBitsMask {
constexpr uint8_t PositiveInt = 0x80, Map = 0xf0, Array = 0xf0, String = 0xe0;
constexpr uint8_t NegativeInt = 0xe0;
} // namespace FixBitsMask

/// The largest value or length that fits in a first byte.
namespace FixMax {
constexpr uint8_t PositiveInt = 127, Map = 15, Array = 15, String = 31;
} // namespace FixMax

/// The smallest value that fits in a first byte.
namespace FixMin {
constexpr int8_t NegativeInt = -32;
} // namespace FixMin

/// The sizes of extension that need no length field.
namespace FixLen {
constexpr uint8_t Ext1 = 1, Ext2 = 2, Ext4 = 4, Ext8 = 8, Ext16 = 16;
} // namespace FixLen

} // namespace quoin::msgpack

#endif // QUOIN_BINARYFORMAT_MSGPACK_H
