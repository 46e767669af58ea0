//===- Encoding.h - One object to bytes and back ----------------*- C++ -*-===//
//
// The only code that knows every form of the format. It is inline so that the
// loops over whole documents can share it with Reader and Writer at no cost.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_WIRE_ENCODING_H
#define QUOIN_LIB_BINARYFORMAT_WIRE_ENCODING_H

#include "quoin/BinaryFormat/MsgPack.h"
#include "quoin/BinaryFormat/MsgPackReader.h"
#include "llvm/Support/Endian.h"
#include <cfloat>
#include <cmath>

namespace quoin::msgpack::detail {

/// The most bytes that an object takes, less the payload that follows its head.
constexpr size_t MaxHeadSize = 9;

/// Decodes the fields after a first byte. Each method returns the place after
/// the object, or null if the input ends first.
struct FieldDecoder {
  const char *Next;
  const char *End;
  Object &Result;

  template <typename T> bool take(T &Field) {
    if (LLVM_UNLIKELY(size_t(End - Next) < sizeof(T)))
      return false;
    Field = llvm::support::endian::read<T, Endianness>(Next);
    Next += sizeof(T);
    return true;
  }

  template <typename T> const char *number() {
    T Value;
    if (!take(Value))
      return nullptr;
    if constexpr (std::is_floating_point_v<T>) {
      Result.Kind = Type::Float;
      Result.Float = Value;
    } else if constexpr (std::is_signed_v<T>) {
      Result.Kind = Type::Int;
      Result.Int = int64_t(Value);
    } else {
      Result.Kind = Type::UInt;
      Result.UInt = Value;
    }
    return Next;
  }

  LLVM_ATTRIBUTE_ALWAYS_INLINE const char *sized(Type Kind, size_t Size) {
    Result.Kind = Kind;
    if (Kind == Type::Array || Kind == Type::Map) {
      Result.Length = Size;
      return Next;
    }
    int8_t Number = 0;
    if ((Kind == Type::Extension && !take(Number)) || Size > size_t(End - Next))
      return nullptr;
    if (Kind == Type::Extension)
      Result.Extension = {Number, {Next, Size}};
    else
      Result.Raw = {Next, Size};
    return Next + Size;
  }

  template <typename T>
  LLVM_ATTRIBUTE_ALWAYS_INLINE const char *sized(Type Kind) {
    T Size;
    return take(Size) ? sized(Kind, Size) : nullptr;
  }
};

/// Decodes the object at \p Next and returns the place after it, or null.
LLVM_ATTRIBUTE_ALWAYS_INLINE const char *
decodeObject(const char *Next, const char *End, Object &Result) {
  if (LLVM_UNLIKELY(Next == End))
    return nullptr;
  uint8_t First = *Next;
  if (First <= FixMax::PositiveInt)
    return FieldDecoder{Next, End, Result}.number<uint8_t>();
  FieldDecoder Fields{Next + 1, End, Result};
  if (First < FirstByte::Nil) {
    if (First >= FixBits::String)
      return Fields.sized(Type::String, First - FixBits::String);
    if (First >= FixBits::Array)
      return Fields.sized(Type::Array, First - FixBits::Array);
    return Fields.sized(Type::Map, First - FixBits::Map);
  }
  if (First >= FixBits::NegativeInt)
    return FieldDecoder{Next, End, Result}.number<int8_t>();

  // clang-format off
  switch (First) {
  case FirstByte::UInt8:    return Fields.number<uint8_t>();
  case FirstByte::UInt16:   return Fields.number<uint16_t>();
  case FirstByte::UInt32:   return Fields.number<uint32_t>();
  case FirstByte::UInt64:   return Fields.number<uint64_t>();
  case FirstByte::Int8:     return Fields.number<int8_t>();
  case FirstByte::Int16:    return Fields.number<int16_t>();
  case FirstByte::Int32:    return Fields.number<int32_t>();
  case FirstByte::Int64:    return Fields.number<int64_t>();
  case FirstByte::Float32:  return Fields.number<float>();
  case FirstByte::Float64:  return Fields.number<double>();
  case FirstByte::Str8:     return Fields.sized<uint8_t>(Type::String);
  case FirstByte::Str16:    return Fields.sized<uint16_t>(Type::String);
  case FirstByte::Str32:    return Fields.sized<uint32_t>(Type::String);
  case FirstByte::Bin8:     return Fields.sized<uint8_t>(Type::Binary);
  case FirstByte::Bin16:    return Fields.sized<uint16_t>(Type::Binary);
  case FirstByte::Bin32:    return Fields.sized<uint32_t>(Type::Binary);
  case FirstByte::Array16:  return Fields.sized<uint16_t>(Type::Array);
  case FirstByte::Array32:  return Fields.sized<uint32_t>(Type::Array);
  case FirstByte::Map16:    return Fields.sized<uint16_t>(Type::Map);
  case FirstByte::Map32:    return Fields.sized<uint32_t>(Type::Map);
  case FirstByte::Ext8:     return Fields.sized<uint8_t>(Type::Extension);
  case FirstByte::Ext16:    return Fields.sized<uint16_t>(Type::Extension);
  case FirstByte::Ext32:    return Fields.sized<uint32_t>(Type::Extension);
  // clang-format on
  case FirstByte::FixExt1:
  case FirstByte::FixExt2:
  case FirstByte::FixExt4:
  case FirstByte::FixExt8:
  case FirstByte::FixExt16:
    return Fields.sized(Type::Extension, size_t(1)
                                             << (First - FirstByte::FixExt1));
  case FirstByte::Nil:
    Result.Kind = Type::Nil;
    return Fields.Next;
  case FirstByte::False:
  case FirstByte::True:
    Result.Kind = Type::Boolean;
    Result.Bool = First == FirstByte::True;
    return Fields.Next;
  default:
    return nullptr;
  }
}

/// What each first byte says about the integer that it starts.
struct IntegerFormTable {
  /// The bytes of the whole object, or 0 if it is not an integer.
  uint8_t Sizes[256] = {};
  /// The bits of a word that the value does not fill.
  uint8_t Shifts[256] = {};
  Type Kinds[256] = {};

  constexpr IntegerFormTable() {
    for (unsigned First = 0; First != 256; ++First) {
      bool IsFixed =
          First <= FixMax::PositiveInt || First >= FixBits::NegativeInt;
      if (!IsFixed && (First < FirstByte::UInt8 || First > FirstByte::Int64))
        continue;
      unsigned Width = IsFixed ? 1 : 1 << First % 4;
      Sizes[First] = Width + !IsFixed;
      Shifts[First] = 64 - 8 * Width;
      Kinds[First] = First >= FirstByte::Int8 ? Type::Int : Type::UInt;
    }
  }
};
inline constexpr IntegerFormTable IntegerForms;

/// Returns the size of the integer at \p Next. It is 0 if there is none, or if
/// the input ends too soon after it for `decodeInteger`.
inline size_t measureInteger(const char *Next, const char *End) {
  return size_t(End - Next) >= MaxHeadSize ? IntegerForms.Sizes[uint8_t(*Next)]
                                           : 0;
}

/// Returns the kind and the bits of the integer at \p Next, without a branch.
inline std::pair<Type, uint64_t> decodeInteger(const char *Next) {
  uint8_t First = *Next;
  Type Kind = IntegerForms.Kinds[First];
  unsigned Shift = IntegerForms.Shifts[First];
  uint64_t Word =
      llvm::support::endian::read64be(Next + (IntegerForms.Sizes[First] != 1));
  uint64_t SignMask = -uint64_t(Kind == Type::Int);
  return {Kind, Word >> Shift | (uint64_t(int64_t(Word) >> Shift) & SignMask)};
}

/// Says why `decodeObject` failed at \p Where.
const char *describeFault(const char *Where, const char *End);

// Each encoder needs MaxHeadSize bytes of room, whatever it goes on to use, and
// returns the place after what it wrote.

inline char *encodeByte(char *Out, unsigned Byte) {
  *Out = char(Byte);
  return Out + 1;
}

template <typename T> char *encodeField(char *Out, uint8_t First, T Field) {
  llvm::support::endian::write(encodeByte(Out, First), Field, Endianness);
  return Out + 1 + sizeof(T);
}

/// Writes the fewest of 1, 2, 4 and 8 bytes that hold the bits \p Significant,
/// after the matching one of four first bytes that start at \p First.
inline char *encodeNarrowest(char *Out, uint8_t First, uint64_t Value,
                             uint64_t Significant) {
  // Widths vary from one number to the next, so branches would mispredict.
  unsigned Step = unsigned(Significant > UINT8_MAX) +
                  (Significant > UINT16_MAX) + (Significant > UINT32_MAX);
  encodeField(Out, First + Step, Value << (64 - (8U << Step)));
  return Out + 1 + (1U << Step);
}

inline char *encodeUInt(char *Out, uint64_t Value) {
  if (Value <= FixMax::PositiveInt)
    return encodeByte(Out, Value);
  return encodeNarrowest(Out, FirstByte::UInt8, Value, Value);
}

/// Writes \p Value so that it reads back as an Int even if it is positive.
inline char *encodeSigned(char *Out, int64_t Value) {
  if (Value < 0 && Value >= FixMin::NegativeInt)
    return encodeByte(Out, uint8_t(Value));
  uint64_t Magnitude = Value < 0 ? ~Value : Value;
  return encodeNarrowest(Out, FirstByte::Int8, Value, Magnitude << 1);
}

inline char *encodeInt(char *Out, int64_t Value) {
  return Value < 0 ? encodeSigned(Out, Value) : encodeUInt(Out, Value);
}

inline char *encodeBool(char *Out, bool Value) {
  return encodeByte(Out, Value ? FirstByte::True : FirstByte::False);
}

inline char *encodeFloat(char *Out, double Value) {
  // A double is a float if the 29 extra bits of its fraction are clear and its
  // exponent is in range. LLVM keeps zero and subnormal floats wide.
  auto Bits = llvm::bit_cast<uint64_t>(Value);
  if (Bits % (1 << 29) == 0 && std::fabs(Value) >= FLT_MIN &&
      std::fabs(Value) <= FLT_MAX)
    return encodeField(Out, FirstByte::Float32,
                       llvm::bit_cast<uint32_t>(float(Value)));
  return encodeField(Out, FirstByte::Float64, Bits);
}

/// Writes a length of 16 or 32 bits, whose first bytes are neighbours.
inline char *encodeWideLength(char *Out, uint8_t First16, size_t Size) {
  if (Size <= UINT16_MAX)
    return encodeField(Out, First16, uint16_t(Size));
  if (LLVM_UNLIKELY(Size > UINT32_MAX))
    llvm::report_fatal_error("MessagePack cannot hold a value of 4 GiB");
  return encodeField(Out, First16 + 1, uint32_t(Size));
}

/// Writes a length of 8, 16 or 32 bits, whose first bytes are neighbours.
inline char *encodeLength(char *Out, uint8_t First8, size_t Size) {
  if (Size <= UINT8_MAX)
    return encodeField(Out, First8, uint8_t(Size));
  return encodeWideLength(Out, First8 + 1, Size);
}

inline char *encodeStringHead(char *Out, size_t Size, bool Compatible = false) {
  if (Size <= FixMax::String)
    return encodeByte(Out, FixBits::String + Size);
  if (Compatible)
    return encodeWideLength(Out, FirstByte::Str16, Size);
  return encodeLength(Out, FirstByte::Str8, Size);
}

inline char *encodeBinaryHead(char *Out, size_t Size) {
  return encodeLength(Out, FirstByte::Bin8, Size);
}

inline char *encodeExtensionHead(char *Out, int8_t Number, size_t Size) {
  if (llvm::has_single_bit(Size) && Size <= FixLen::Ext16)
    Out = encodeByte(Out, FirstByte::FixExt1 + llvm::countr_zero(Size));
  else
    Out = encodeLength(Out, FirstByte::Ext8, Size);
  return encodeByte(Out, uint8_t(Number));
}

inline char *encodeArrayHead(char *Out, size_t Size) {
  if (Size <= FixMax::Array)
    return encodeByte(Out, FixBits::Array + Size);
  return encodeWideLength(Out, FirstByte::Array16, Size);
}

inline char *encodeMapHead(char *Out, size_t Size) {
  if (Size <= FixMax::Map)
    return encodeByte(Out, FixBits::Map + Size);
  return encodeWideLength(Out, FirstByte::Map16, Size);
}

/// The payload of a timestamp, in the shortest of its three forms.
class TimestampPayload {
public:
  explicit TimestampPayload(Timestamp Value);
  llvm::StringRef getBytes() const { return {Bytes, Size}; }

private:
  char Bytes[12];
  size_t Size;
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_WIRE_ENCODING_H
