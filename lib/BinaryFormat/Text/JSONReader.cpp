//===- JSONReader.cpp - JSON, through RapidJSON ---------------------------===//
//
// RapidJSON is header-only, reports events without building a tree, and can
// parse without recursion. It passes numbers on as text, because its own
// conversion is not always correctly rounded.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Text/Scalars.h"
#include "BinaryFormat/Text/Transcript.h"
#include "Support/Numbers.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"

// A program may have its own copy, of another version.
#define RAPIDJSON_NAMESPACE quoin_rapidjson
// Its stack adds to a null pointer to find out that it must allocate.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), \
                             apply_to = function)
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;
namespace rapidjson = quoin_rapidjson;

constexpr StringLiteral Spaces = " \t\r\n";

namespace {
// NOLINTBEGIN(readability-identifier-naming): RapidJSON names the handlers.
class JSONReader : public rapidjson::BaseReaderHandler<> {
public:
  JSONReader(MemoryBufferRef Text, Transcript &Out)
      : Text(Text), Input(Text.getBufferStart(), Text.getBufferSize()),
        Out(Out) {}

  Error read(bool Multi);

  bool Null() { return add(Type::Nil, {}); }
  bool Bool(bool Value) {
    Object Scalar;
    Scalar.Bool = Value;
    return add(Type::Boolean, Scalar);
  }
  bool RawNumber(const char *Chars, unsigned Size, bool);
  bool String(const char *Chars, unsigned Size, bool) {
    Object Scalar;
    Scalar.Raw = {Chars, Size};
    if (!isUTF8(Scalar.Raw))
      return refuse("the string is not valid Unicode");
    return add(Type::String, Scalar);
  }
  bool Key(const char *Chars, unsigned Size, bool) {
    return String(Chars, Size, true);
  }
  bool StartObject() { return open(Type::Map); }
  bool StartArray() { return open(Type::Array); }
  bool EndObject(unsigned Count) { return close(Count); }
  bool EndArray(unsigned Count) { return close(Count); }

private:
  /// Returns where the token that is being handled starts.
  size_t getTokenOffset() const {
    StringRef Rest = Text.getBuffer().substr(LastTokenEnd).ltrim(" \t\r\n,:");
    return Rest.begin() - Text.getBufferStart();
  }
  void passToken(bool IsBracket) {
    if (Out.wantsOrigin())
      Out.setOrigin(getTokenOffset());
    // A bracket is reported before the stream moves past it.
    LastTokenEnd = Input.Tell() + IsBracket;
  }
  bool add(Type Kind, Object Scalar) {
    passToken(/*IsBracket=*/false);
    Scalar.Kind = Kind;
    Out.addScalar(Scalar);
    return true;
  }
  bool open(Type Kind) {
    passToken(/*IsBracket=*/true);
    Open.push_back(Out.open(Kind));
    return true;
  }
  bool close(unsigned Count) {
    passToken(/*IsBracket=*/true);
    Out.close(Open.pop_back_val(), Count);
    return true;
  }
  bool refuse(const char *Message) {
    Refusal = Message;
    return false;
  }
  Error errorAt(size_t Offset, const Twine &Message) const {
    return quoin::makeTextError(Text, Text.getBufferStart() + Offset, Message);
  }
  Error makeSyntaxError(rapidjson::ParseResult Result) const;

  MemoryBufferRef Text;
  rapidjson::MemoryStream Input;
  Transcript &Out;
  SmallVector<size_t, 16> Open;
  size_t LastTokenEnd = 0;
  const char *Refusal = nullptr;
};
// NOLINTEND(readability-identifier-naming)
} // namespace

bool JSONReader::RawNumber(const char *Chars, unsigned Size, bool) {
  Object Number = inferScalar({Chars, Size});
  if (Number.Kind == Type::Float)
    if (const char *Loss = describeLoss({Chars, Size}, Number.Float))
      return refuse(Loss);
  // No integer has this sign.
  if (Number.Kind == Type::Int && Number.Int == 0) {
    Number.Kind = Type::Float;
    Number.Float = -0.0;
  }
  return add(Number.Kind, Number);
}

Error JSONReader::makeSyntaxError(rapidjson::ParseResult Result) const {
  if (Refusal)
    return errorAt(getTokenOffset(), Refusal);
  StringRef Before = Text.getBuffer().take_front(Result.Offset());
  StringRef Rest = Text.getBuffer().substr(Result.Offset());
  if (Before.consume_back(",") && !Before.empty() && isDigit(Before.back()) &&
      !Rest.empty() && isDigit(Rest.front()))
    return errorAt(Before.size(),
                   "found a decimal comma; JSON numbers use a point");
  std::string Reason =
      StringRef(rapidjson::GetParseError_En(Result.Code())).rtrim('.').lower();
  std::string Found =
      Rest.empty()
          ? "the end of the input"
          : quoin::quote(Rest.take_front(20).split('\n').first.rtrim());
  return errorAt(Result.Offset(),
                 "invalid JSON: " + Reason + "; found " + Found);
}

Error JSONReader::read(bool Multi) {
  constexpr unsigned Flags = rapidjson::kParseIterativeFlag |
                             rapidjson::kParseNumbersAsStringsFlag |
                             rapidjson::kParseStopWhenDoneFlag;
  rapidjson::Reader Parser;
  for (bool IsFirst = true;; IsFirst = false) {
    StringRef Rest = Text.getBuffer().substr(Input.Tell()).ltrim(Spaces);
    size_t Offset = Text.getBufferSize() - Rest.size();
    if (Rest.empty() && IsFirst && !Multi)
      return errorAt(0, "expected a JSON value, found none");
    if (Rest.empty())
      return Error::success();
    if (!IsFirst && !Multi)
      return errorAt(Offset, "expected the end of the input, found more after "
                             "the first value (--multi reads a sequence)");
    rapidjson::ParseResult Result = Parser.Parse<Flags>(Input, *this);
    if (Result.IsError())
      return makeSyntaxError(Result);
  }
}

Error quoin::msgpack::detail::transcribeJSON(MemoryBufferRef Text, bool Multi,
                                             Transcript &Out) {
  return JSONReader(Text, Out).read(Multi);
}
