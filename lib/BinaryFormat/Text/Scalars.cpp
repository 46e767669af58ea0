//===- Scalars.cpp - Scalars as text --------------------------------------===//
//
// LLVM calls a scalar a number if its integer parser or `strtod` takes all of
// it. Those are slow, so plain decimals are read directly, and text that cannot
// be a number is turned away by its first characters.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Text/Scalars.h"
#include "BinaryFormat/Model/NodeAccess.h"
#include "BinaryFormat/Text/ByteTests.h"
#include "Support/Digits.h"
#include "Support/Numbers.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/YAMLParser.h"
#include <cmath>

using namespace llvm;

namespace quoin::msgpack::detail {

constexpr int LLVMFractionDigits = 6;

static char *copyText(char *Out, StringRef Text) {
  return std::copy(Text.begin(), Text.end(), Out);
}

char *formatFiniteFloat(char *Out, double Value) {
  char *Limit = Out + MaxNumberSize;
  constexpr auto Style = std::chars_format::scientific;
  // A subnormal has so few bits that `%e` can be exact and yet not shortest.
  if (std::fpclassify(Value) == FP_SUBNORMAL) {
    char *End = std::to_chars(Out, Limit, Value, Style, LLVMFractionDigits).ptr;
    double Read;
    if (parseDouble(Out, End, Read) && Read == Value)
      return End;
  }
  // Otherwise an exact `%e` is the shortest digits, padded with zeros.
  char *End = std::to_chars(Out, Limit, Value, Style).ptr;
  char *Point = Out + std::signbit(Value) + 1;
  char *Padded = Point + 1 + LLVMFractionDigits;
  char *Exponent = End[-4] == 'e' ? End - 4 : End - 5;
  if (Exponent >= Padded)
    return End;
  std::copy_backward(Exponent, End, Padded + (End - Exponent));
  std::fill(Exponent, Padded, '0');
  *Point = '.';
  return Padded + (End - Exponent);
}

bool needsNaNTag(double Value) {
  constexpr uint64_t QuietNaN = 0x7ff8000000000000;
  return std::isnan(Value) && bit_cast<uint64_t>(Value) << 1 != QuietNaN << 1;
}

static char *formatHex(char *Out, uint64_t Value) {
  return std::to_chars(copyText(Out, "0x"), Out + MaxNumberSize, Value, 16).ptr;
}

char *formatNumber(char *Out, const DocNode &Node, bool HexMode) {
  switch (Node.getKind()) {
  case Type::UInt:
    if (HexMode && Node.getUInt() != 0)
      return formatHex(Out, Node.getUInt());
    return writeUnsigned(Out, Node.getUInt());
  case Type::Boolean:
    return Node.getBool() ? copyText(Out, "true") : copyText(Out, "false");
  case Type::Float: {
    double Value = Node.getFloat();
    if (std::isfinite(Value))
      return formatFiniteFloat(Out, Value);
    if (needsNaNTag(Value))
      return formatHex(Out, bit_cast<uint64_t>(Value));
    if (std::signbit(Value))
      *Out++ = '-';
    return copyText(Out, std::isnan(Value) ? "nan" : "INF");
  }
  default:
    return writeSigned(Out, NodeAccess::getInt(Node));
  }
}

std::string formatPayload(const DocNode &Node) {
  if (Node.getKind() == Type::Binary)
    return encodeBase64(Node.getBinary().getBuffer());
  ExtensionType Extension = Node.getExtension();
  return itostr(Extension.Type) + ":" + encodeBase64(Extension.Bytes);
}

bool isUTF8(StringRef Text) {

  const UTF8 *Start = Text.bytes_begin();
  return hasOnlyASCII(Text) || isLegalUTF8String(&Start, Text.bytes_end());
}

static bool mayBeNumber(StringRef Text) {
  if (Text.empty())
    return true;
  switch (Text.front()) {
  case '.':
    return Text.size() > 1 && isDigit(Text[1]);
  case 'i':
  case 'I':
    return Text.starts_with_insensitive("inf");
  case 'n':
  case 'N':
    return Text.starts_with_insensitive("nan");
  default:
    return Text.front() <= '9';
  }
}

/// Takes the prefixes `0x`, `0b`, `0o` and `0`. Only `-` makes an Int.
static bool parseInteger(StringRef Text, Object &Result) {
  bool IsNegative = Text.consume_front("-");
  if (Text.empty() || !isDigit(Text.front()))
    return false;
  uint64_t Magnitude;
  bool HasPrefix = Text.size() > 1 && Text[0] == '0';
  if (HasPrefix
          ? Text.getAsInteger(0, Magnitude)
          : parseUnsigned(Text.begin(), Text.end(), Magnitude) != Text.end())
    return false;
  Result.Kind = IsNegative ? Type::Int : Type::UInt;
  if (!IsNegative) {
    Result.UInt = Magnitude;
    return true;
  }
  Result.Int = int64_t(-Magnitude);
  return Result.Int <= 0;
}

static bool parseFloat(StringRef Text, Object &Result) {
  double Value;
  // Only strtod knows a plus sign, leading space, hexadecimal and NaN payloads.
  bool IsPlain = !Text.empty() && Text.back() != ')' &&
                 parseDouble(Text.begin(), Text.end(), Value) == Text.end();
  if (!IsPlain && !to_float(Text, Value))
    return false;
  if (IsPlain && std::isnan(Value))
    Value = std::copysign(Value, Text.front() == '-' ? -1.0 : 1.0);
  Result.Kind = Type::Float;
  Result.Float = Value;
  return true;
}

static const char *setBool(Object &Result, bool Value) {
  Result.Kind = Type::Boolean;
  Result.Bool = Value;
  return nullptr;
}

static const char *setBytes(Object &Result, Type Kind, StringRef Bytes) {
  Result.Kind = Kind;
  Result.Raw = Bytes;
  return nullptr;
}

Object inferScalar(StringRef Text) {
  Object Result;
  if (mayBeNumber(Text) &&
      (parseInteger(Text, Result) || parseFloat(Text, Result)))
    return Result;
  if (Text == "true" || Text == "false")
    setBool(Result, Text == "true");
  else
    setBytes(Result, Type::String, Text);
  return Result;
}

/// Returns whether \p Text is an integer with digits that \p Value has lost.
/// Some writers spell a large double as its shortest digits and then zeros.
static bool isRoundedInteger(StringRef Text, double Value) {
  using Limits = std::numeric_limits<double>;
  StringRef Digits = Text.ltrim('-').rtrim('0');
  if (Digits.size() <= Limits::max_digits10 || !all_of(Digits, isDigit))
    return false;
  char Exact[Limits::max_exponent10 + 2];
  char *End =
      std::to_chars(Exact, std::end(Exact), Value, std::chars_format::fixed, 0)
          .ptr;
  return Text != StringRef(Exact, End - Exact);
}

const char *describeLoss(StringRef Text, double Value) {
  if (LLVM_LIKELY(!(std::fabs(Value) >= 0x1p63)))
    return nullptr;
  if (std::isinf(Value))
    return isDigit(Text.back()) ? "the number is too large for a double"
                                : nullptr;
  return isRoundedInteger(Text, Value)
             ? "the integer fits in neither 64 bits nor a double"
             : nullptr;
}

bool isQuotedNumberKey(StringRef Text) {
  if (!Text.starts_with("-") && !Text.contains('+'))
    return false;
  Object Number = inferScalar(Text);
  DocNode Node;
  if (Number.Kind == Type::Int)
    Node = Number.Int;
  else if (Number.Kind == Type::Float && !std::isnan(Number.Float))
    Node = Number.Float;
  else
    return false;
  char Spelling[MaxNumberSize];
  if (Text !=
      StringRef(Spelling, formatNumber(Spelling, Node, false) - Spelling))
    return false;
  size_t Point = Text.find('.');
  return Point == StringRef::npos ||
         Text[Point + 1 + LLVMFractionDigits] == 'e';
}

static const char *parseBase64(StringRef Text, Type Kind, Object &Result,
                               std::vector<char> &Storage) {
  // Other writers break long base64 into lines.
  std::string Digits = Text.str();
  erase_if(Digits, isSpace);
  if (!isASCII(Digits) || errorToBool(decodeBase64(Digits, Storage)))
    return "invalid base64";
  return setBytes(Result, Kind, {Storage.data(), Storage.size()});
}

static const char *parseExtension(StringRef Text, Object &Result,
                                  std::vector<char> &Storage) {
  int8_t Number;
  if (Text.consumeInteger(10, Number) || !Text.consume_front(":"))
    return "invalid extension; expected a type in -128..127, a colon and "
           "base64";
  if (const char *Fault = parseBase64(Text, Type::Extension, Result, Storage))
    return Fault;
  Result.Extension = {Number, {Storage.data(), Storage.size()}};
  return nullptr;
}

const char *parseTaggedScalar(StringRef Text, StringRef Tag, Object &Result,
                              std::vector<char> &Storage) {
  if (!Tag.consume_front("tag:yaml.org,2002:") && !Tag.consume_front("!!"))
    Tag.consume_front("!");
  if (Tag == "str" || Tag.empty())
    return setBytes(Result, Type::String, Text);
  if (Tag == "nil" || Tag == "null") {
    Result.Kind = Type::Nil;
    return nullptr;
  }
  if (Tag == "int")
    return parseInteger(Text, Result) ? nullptr : "invalid number";
  if (Tag == "signed") {
    Result.Kind = Type::Int;
    return Text.getAsInteger(0, Result.Int) ? "invalid number" : nullptr;
  }
  if (Tag == "bool") {
    std::optional<bool> Value = yaml::parseBool(Text);
    return Value ? setBool(Result, *Value) : "invalid boolean";
  }
  if (Tag == "float")
    return parseFloat(Text, Result) ? nullptr : "invalid floating point number";
  if (Tag == "nan") {
    uint64_t Bits;
    if (Text.getAsInteger(0, Bits) || !std::isnan(bit_cast<double>(Bits)))
      return "invalid NaN; expected its 64 bits";
    Result.Kind = Type::Float;
    Result.Float = bit_cast<double>(Bits);
    return nullptr;
  }
  if (Tag == "binary")
    return parseBase64(Text, Type::Binary, Result, Storage);
  if (Tag == "raw")
    return parseBase64(Text, Type::String, Result, Storage);
  if (Tag == "ext")
    return parseExtension(Text, Result, Storage);
  return "unknown tag; expected !str, !int, !float, !bool, !nil, !!binary, "
         "!ext, !raw, !nan or !signed";
}

} // namespace quoin::msgpack::detail

using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

std::string DocNode::toString() const {
  switch (getKind()) {
  case Type::Empty:
  case Type::Nil:
    return "";
  case Type::String:
    return getString().str();
  case Type::Binary:
  case Type::Extension:
    return formatPayload(*this);
  case Type::Array:
  case Type::Map:
    return toFlowYAML(*this);
  default:
    char Text[MaxNumberSize];
    return {Text, formatNumber(Text, *this, getDocument()->getHexMode())};
  }
}

StringRef DocNode::fromString(StringRef Text, StringRef TypeTag) {
  Object Value;
  std::vector<char> Decoded;
  // LLVM's YAML reader gives this tag to every scalar that has none.
  if (TypeTag.empty() || TypeTag == "tag:yaml.org,2002:str")
    Value = inferScalar(Text);
  else if (const char *Fault = parseTaggedScalar(Text, TypeTag, Value, Decoded))
    return Fault;

  if (Value.Kind == Type::String || Value.Kind == Type::Binary)
    Value.Raw = getDocument()->addString(Value.Raw);
  else if (Value.Kind == Type::Extension)
    Value.Extension.Bytes = getDocument()->addString(Value.Extension.Bytes);
  *this = NodeAccess::make(storage(), Value);
  return "";
}
