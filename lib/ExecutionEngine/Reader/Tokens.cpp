//===- Tokens.cpp - The words and numbers of a line -----------------------===//
//
// A token is taken whole or not at all. Keeping the part that parses is how
// "3,75" becomes 3 in other readers.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/Tokens.h"
#include "Support/Numbers.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

StringRef sparse::takeToken(StringRef &Line) {
  const char *Start = std::find_if_not(Line.begin(), Line.end(), isBlank);
  const char *End = std::find_if(Start, Line.end(), isBlank);
  Line = StringRef(End, Line.end() - End);
  return StringRef(Start, End - Start);
}

StringRef sparse::takeContentLine(StringRef &Text) {
  while (!Text.empty()) {
    StringRef Line = Text.take_front(Text.find('\n'));
    Text = Text.substr(Line.size() + 1);
    Line = Line.drop_while(isBlank);
    while (!Line.empty() && isBlank(Line.back()))
      Line = Line.drop_back();
    if (!Line.empty() && !isCommentMark(Line[0]))
      return Line;
  }
  return {};
}

NumberFault sparse::parseCount(StringRef Token, uint64_t &Value) {
  Token.consume_front("+");
  if (Token.empty() || !all_of(Token, isDigit))
    return NumberFault::Malformed;
  return parseUnsigned(Token.begin(), Token.end(), Value)
             ? NumberFault::None
             : NumberFault::TooLarge;
}

NumberFault sparse::parseReal(StringRef Token, double &Value) {
  if (Token.empty() || (Token.consume_front("+") && Token.starts_with("-")))
    return NumberFault::Malformed;
  const char *Stop = parseDouble(Token.begin(), Token.end(), Value);
  if (Stop && Stop != Token.end() && toLower(*Stop) == 'd') {
    SmallString<64> Respelled(Token);
    Respelled[Stop - Token.begin()] = 'e';
    if (parseDouble(Respelled.begin(), Respelled.end(), Value) ==
        Respelled.end())
      Stop = Token.end();
  }
  if (Stop != Token.end())
    return NumberFault::Malformed;
  return std::isinf(Value) && !isAlpha(Token.back()) ? NumberFault::TooLarge
                                                     : NumberFault::None;
}

NumberFault sparse::parseInteger(StringRef Token, int64_t &Value) {
  double Rounded;
  if (NumberFault Fault = parseReal(Token, Rounded); Fault != NumberFault::None)
    return Fault;
  if (!std::isfinite(Rounded))
    return NumberFault::Fraction;

  // The token is well formed, so what remains is to scale its digits exactly.
  bool IsNegative = Token[0] == '-';
  Token = Token.drop_front(IsNegative || Token[0] == '+');
  StringRef Digits = Token.take_until(isAlpha);
  StringRef Power = Token.substr(Digits.size() + 1);
  bool Divides = Power.starts_with("-");
  uint64_t Places = 0;
  if (!Power.empty() &&
      parseCount(Power.drop_front(Divides), Places) != NumberFault::None)
    Places = UINT64_MAX;
  // No line is long enough for its digits to make up for more than this.
  Places = std::min<uint64_t>(Places, 2 * MaxLineSize);
  int64_t WholeDigits = int64_t(std::min(Digits.find('.'), Digits.size())) +
                        (Divides ? -int64_t(Places) : int64_t(Places));

  uint64_t Magnitude = 0;
  for (char Digit : Digits) {
    if (Digit == '.')
      continue;
    if (WholeDigits-- > 0)
      Magnitude = SaturatingMultiplyAdd<uint64_t>(Magnitude, 10, Digit - '0');
    else if (Digit != '0')
      return NumberFault::Fraction;
  }
  for (; WholeDigits > 0 && Magnitude != 0 && Magnitude != UINT64_MAX;
       --WholeDigits)
    Magnitude = SaturatingMultiply<uint64_t>(Magnitude, 10);
  if (Magnitude > uint64_t(INT64_MAX) + IsNegative)
    return NumberFault::TooLarge;
  Value = int64_t(IsNegative ? 0 - Magnitude : Magnitude);
  return NumberFault::None;
}

std::string sparse::describeUnexpected(const Twine &What, StringRef Token) {
  if (Token.empty())
    return ("expected " + What + ", found the end of the line").str();
  StringRef Cause;
  size_t Sign = Token.find_first_of("+-", 1);
  if (Token.count(',') == 1 && isDigit(Token.back()))
    Cause = "; write a decimal point rather than a decimal comma, and separate "
            "numbers with spaces";
  else if (Token.find_first_of(",;") != StringRef::npos)
    Cause = "; separate numbers with spaces, and put no commas in them";
  else if (Sign != StringRef::npos && isDigit(Token[Sign - 1]))
    Cause = "; an exponent needs its letter, as in 3.5e-114";
  return ("expected " + What + ", found " + quote(Token) + Cause).str();
}

std::string sparse::describeOverlongLine() {
  return "this line is longer than the limit of " + utostr(MaxLineSize >> 20) +
         " MiB";
}

std::string sparse::describeExtra(const Twine &After, StringRef Rest) {
  if (Rest.take_while(isBlank).contains('\r'))
    return "a line ends in a carriage return alone; save the file with LF or "
           "CRLF line ends";
  return describeUnexpected("the end of the line after " + After,
                            takeToken(Rest));
}

Error sparse::makeBlockError(StringRef File, StringRef Text, uint64_t FirstLine,
                             const char *Where, const Twine &Message) {
  return handleErrors(makeTextError({Text, File}, Where, Message),
                      [&](std::unique_ptr<InputError> Info) {
                        Info->Position.Line += FirstLine - 1;
                        return Error(std::move(Info));
                      });
}
