//===- ExpectedDiagnostics.cpp - --verify-diagnostics ---------------------===//
//
// WHERE is `+N` or `-N` lines, `above` or `below` for the nearest line that has
// no such comment, or `unknown`; without it, the comment's own line. TEXT must
// occur in the message. After `expected-error-re`, `{{...}}` within it is a
// regular expression.
//
//===----------------------------------------------------------------------===//

#include "ExpectedDiagnostics.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace quoin::ir {
namespace {

struct Expectation {
  StringRef Severity, Text;
  /// What a message has to match.
  Regex Pattern;
  const char *Loc;
  /// The line in the file, or 0 for an error that has none.
  int64_t Line;
  bool IsMet = false;
};

} // namespace

static std::string makePattern(StringRef Text, bool HasRegexes) {
  std::string Pattern;
  while (HasRegexes && Text.contains("{{")) {
    auto [Literal, Rest] = Text.split("{{");
    auto [Expression, After] = Rest.split("}}");
    Pattern += Regex::escape(Literal) + "(" + Expression.str() + ")";
    Text = After;
  }
  return Pattern + Regex::escape(Text);
}

static std::vector<Expectation> findExpectations(const SourcePart &Part) {
  Regex Comment(
      "expected-(error|note|remark|warning)(-re)? *"
      "(@([+-][0-9]+|above|below|unknown))? *[{][{](.*)[}][}][ \t\r]*$");
  std::vector<Expectation> All;
  SmallVector<size_t> WaitingForBelow;
  auto Number = static_cast<int64_t>(Part.FirstLine);
  StringRef Rest = Part.Text;
  for (int64_t LastPlain = 0; !Rest.empty(); ++Number) {
    StringRef Line;
    std::tie(Line, Rest) = Rest.split('\n');
    SmallVector<StringRef, 6> Groups;
    if (!Line.contains("expected-") || !Comment.match(Line, &Groups)) {
      LastPlain = Number;
      for (size_t Index : std::exchange(WaitingForBelow, {}))
        All[Index].Line = Number;
      continue;
    }
    StringRef Where = Groups[4];
    int64_t Target = Where == "unknown" ? 0 : Number;
    int Offset;
    if (Where == "above")
      Target = LastPlain;
    else if (Where == "below")
      WaitingForBelow.push_back(All.size());
    else if (!Where.ltrim('+').getAsInteger(10, Offset))
      Target += Offset;
    All.push_back({Groups[1], Groups[5],
                   Regex("()" + makePattern(Groups[5], !Groups[2].empty())),
                   Groups[0].data(), Target});
  }
  return All;
}

Error checkExpectedDiagnostics(const SourcePart &Part, Error Actual) {
  std::vector<Expectation> Expected = findExpectations(Part);
  Error Differences = Error::success();
  auto Add = [&](Error E) {
    Differences = joinErrors(std::move(Differences), std::move(E));
  };
  auto Match = [&](StringRef Severity, InputError Found) {
    for (Expectation &E : Expected) {
      if (E.Severity == Severity && uint64_t(E.Line) == Found.Position.Line &&
          E.Pattern.match(Found.Message)) {
        E.IsMet = true;
        return;
      }
    }
    Found.Message = ("unexpected " + Severity + ": " + Found.Message).str();
    Add(make_error<InputError>(std::move(Found)));
  };
  Add(handleErrors(
      std::move(Actual),
      [&](const ParseError &Fault) {
        Match("error", Fault);
        for (const InputError &Note : Fault.Notes)
          Match("note", Note);
      },
      [&](const InputError &Fault) { Match("error", Fault); }));

  for (const Expectation &E : Expected)
    if (!E.IsMet)
      Add(make_error<InputError>(
          Part.makeError(E.Loc, "expected " + E.Severity + " \"" + E.Text +
                                    "\" was not produced")));
  return Differences;
}

} // namespace quoin::ir
