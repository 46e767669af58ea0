//===- TextParser.cpp - Text into flat arrays -----------------------------===//
//
// The grammar, in which indentation says which function a line belongs to:
//
//     NAME:TOTAL:HEAD                  or  [NAME:LOC @ ... @ NAME]:TOTAL:HEAD
//      LOC: COUNT NAME:COUNT ...       a line, and what it calls
//      LOC: vtables NAME:COUNT ...
//      LOC: NAME:TOTAL                 an inlinee, with its lines indented more
//      !CFGChecksum: N                 or  !Attributes: N  or  !Flat
//
// Names may hold spaces and colons, so a name ends at the first colon that has
// a whole number after it. Most lines are two short numbers, so the parser does
// not look for a line's end first: it arrives there.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/TextParser.h"
#include "SampleContext/Model/ContextSyntax.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static bool isBlank(char C) { return C == ' ' || C == '\t' || C == '\r'; }

namespace {
/// Each `parse` member returns false after a call to `fail`.
class TextParser {
public:
  TextParser(MemoryBufferRef Buffer, StringRef Piece, ParsedText &Out)
      : Buffer(Buffer), At(Piece.begin()), End(Piece.end()), Out(Out) {}

  Error run();

private:
  using Run = ParsedText::Run;

  bool parseLine();
  bool parseHeader();
  bool parseIndented(size_t Indent);
  bool parseInlinee(LineLocation Location, size_t Indent);
  bool parseTargets(LineLocation Location, std::vector<TargetSample> &Targets);
  bool parseMetadata();
  bool parseCount(StringRef Text, uint64_t &Count);

  void startRun(Run::RunKind Kind, size_t Depth) {
    Out.Runs.push_back({Kind, Depth, LineStart, Out.Names.size(),
                        Out.Lines.size(), Out.CallTargets.size(),
                        Out.VTables.size()});
  }
  NameId addName(StringRef Text, LineLocation CallSite = {}) {
    Out.Names.push_back({Text, NameTable::hash(Text), CallSite});
    return NameId(Out.Names.size() - 1);
  }

  char peek() const { return At == End ? '\n' : *At; }
  void skipBlanks() {
    while (isBlank(peek()))
      ++At;
  }
  /// Returns the rest of the line without trailing blanks, and moves to its
  /// end.
  StringRef takeRest() {
    StringRef Rest(At, End - At);
    Rest = Rest.take_front(Rest.find('\n'));
    At = Rest.end();
    while (!Rest.empty() && isBlank(Rest.back()))
      Rest = Rest.drop_back();
    return Rest;
  }
  LLVM_ATTRIBUTE_NOINLINE bool fail(const char *Where, const Twine &Message) {
    Failure.emplace(makeTextError(Buffer, Where, Message));
    return false;
  }
  LLVM_ATTRIBUTE_NOINLINE bool failExpected(const char *Wanted,
                                            StringRef Found) {
    return fail(Found.data(), Twine("expected ") + Wanted + ", found " +
                                  (Found.empty() ? "nothing" : quote(Found)));
  }

  /// A function whose lines may still follow.
  struct OpenFunction {
    size_t Indent;
    bool HasMetadata;
  };

  MemoryBufferRef Buffer;
  const char *At;
  const char *const End;
  const char *LineStart = nullptr;
  ParsedText &Out;
  SmallVector<OpenFunction, 32> Open;
  bool InContext = false;
  std::optional<Error> Failure;
};
} // namespace

bool TextParser::parseCount(StringRef Text, uint64_t &Count) {
  if (LLVM_LIKELY(parseUnsigned(Text.begin(), End, Count) == Text.end()))
    return true;
  if (!Text.empty() && all_of(Text, isDigit))
    return fail(Text.data(), quote(Text) + " does not fit in 64 bits");
  return failExpected("a whole number", Text);
}

bool TextParser::parseHeader() {
  StringRef Line = takeRest();
  auto [Front, Head] = Line.rsplit(':');
  auto [Name, Total] = Front.rsplit(':');
  if (Line.contains('\r'))
    return fail(Line.data() + Line.find('\r'),
                "expected lines to end in LF or CRLF, found a lone CR");
  if (Name.empty() || Name.size() == Front.size())
    return failExpected("'mangled_name:NUM:NUM'", Line);

  InContext = Name.front() == '[';
  startRun(InContext ? Run::Context : Run::Function, 0);
  Open.assign(1, {0, false});
  Run &R = Out.Runs.back();
  if (!parseCount(Total, R.TotalSamples) || !parseCount(Head, R.HeadSamples))
    return false;
  if (!InContext) {
    addName(Name);
  } else if (Name.back() != ']') {
    return fail(Name.end(), "expected ']' at the end of the context");
  } else {
    FrameParser Frames(Name.drop_front().drop_back());
    while (Frames.next())
      addName(Frames.Name, Frames.CallSite);
    if (Frames.failed())
      return fail(Frames.Name.data(), Frames.explain());
  }
  R.NumFrames = Out.Names.size() - R.FirstName;
  return true;
}

bool TextParser::parseInlinee(LineLocation Location, size_t Indent) {
  StringRef Rest = takeRest();
  auto [Name, Total] = Rest.rsplit(':');
  if (Name.empty() || Name.size() == Rest.size())
    return failExpected("a count, or an inlinee's 'mangled_name:NUM'", Rest);
  // Within a context LLVM writes brackets around an inlinee's name too.
  if (InContext && Name.size() > 2 && Name.front() == '[' && Name.back() == ']')
    Name = Name.drop_front().drop_back();
  startRun(Run::Inlinee, Open.size());
  Open.push_back({Indent, false});
  addName(Name, Location);
  Out.Runs.back().NumFrames = 1;
  return parseCount(Total, Out.Runs.back().TotalSamples);
}

bool TextParser::parseTargets(LineLocation Location,
                              std::vector<TargetSample> &Targets) {
  for (StringRef Rest = takeRest(); !Rest.empty();) {
    size_t Colon = 0, Stop = 0;
    do {
      Colon = Rest.find(':', Colon + 1);
      if (Colon == StringRef::npos)
        return failExpected("a target's 'mangled_name:NUM'", Rest);
      for (Stop = Colon + 1; Stop < Rest.size() && isDigit(Rest[Stop]);)
        ++Stop;
    } while (Stop == Colon + 1 || (Stop < Rest.size() && !isBlank(Rest[Stop])));

    uint64_t Count = 0;
    if (!parseCount(Rest.slice(Colon + 1, Stop), Count))
      return false;
    Targets.push_back({Location, addName(Rest.take_front(Colon)), Count});
    while (Stop < Rest.size() && isBlank(Rest[Stop]))
      ++Stop;
    Rest = Rest.drop_front(Stop);
  }
  return true;
}

bool TextParser::parseMetadata() {
  Open.back().HasMetadata = true;
  Run &R = Out.Runs.back();
  StringRef Line = takeRest();
  uint64_t Value = 0;
  if (Line.consume_front("!CFGChecksum:")) {
    if (!parseCount(Line.drop_while(isBlank), Value))
      return false;
    if (Value && R.FunctionHash && Value != R.FunctionHash) {
      Failure.emplace(
          makeChecksumError(Buffer, LineStart, R.FunctionHash, Value));
      return false;
    }
    if (Value) {
      R.FunctionHash = Value;
      R.FunctionHashLine = LineStart;
    }
    return true;
  }
  if (Line.consume_front("!Attributes:")) {
    Line = Line.drop_while(isBlank);
    if (!parseCount(Line, Value))
      return false;
    R.Attributes = Value;
    return Value <= UINT32_MAX ||
           fail(Line.data(),
                "attributes " + quote(Line) + " do not fit in 32 bits");
  }
  return Line == "!Flat" ||
         failExpected("'!CFGChecksum: NUM', '!Attributes: NUM' or '!Flat'",
                      Line);
}

bool TextParser::parseIndented(size_t Indent) {
  if (Open.empty())
    return failExpected("'mangled_name:NUM:NUM' before any indented line",
                        takeRest());
  while (Open.back().Indent >= Indent)
    Open.pop_back();
  auto Resume = [&] {
    if (Out.Runs.back().Depth != Open.size() - 1)
      startRun(Run::Resumed, Open.size() - 1);
  };
  if (*At == '!') {
    Resume();
    return parseMetadata();
  }
  if (Open.back().HasMetadata)
    return fail(At, "found non-metadata after metadata; a function's '!' lines "
                    "come last");

  LineLocation Location;
  const char *Next = parseLocation(At, End, Location);
  if (LLVM_UNLIKELY(!Next || Next == End || *Next != ':')) {
    StringRef Line = takeRest();
    if (Line.contains(':'))
      return fail(Line.data(), explainBadLocation(Line.split(':').first));
    return failExpected("'NUM[.NUM]: NUM[ mangled_name:NUM]*'", Line);
  }
  At = Next + 1;
  skipBlanks();

  // Digits are a count only if they end a word: an MD5 name is digits too.
  uint64_t Count = 0;
  Next = parseUnsigned(At, End, Count);
  if (Next && (Next == End || *Next == '\n' || isBlank(*Next))) {
    Resume();
    Out.Lines.push_back({Location, Count});
    Out.LineStarts.push_back(LineStart);
    At = Next;
    skipBlanks();
    return peek() == '\n' || parseTargets(Location, Out.CallTargets);
  }
  StringRef Rest(At, End - At);
  if (isDigit(peek())) {
    StringRef Word = Rest.take_until(isSpace);
    if (!Word.contains(':') &&
        Word.find_first_not_of("0123456789.,") == StringRef::npos)
      return parseCount(Word, Count);
  }
  if (!Rest.consume_front("vtables "))
    return parseInlinee(Location, Indent);
  Resume();
  At = Rest.data();
  skipBlanks();
  return parseTargets(Location, Out.VTables);
}

/// Parses the line at the cursor, and leaves the cursor at its end.
bool TextParser::parseLine() {
  LineStart = At;
  while (peek() == ' ')
    ++At;
  size_t Indent = At - LineStart;
  if (LLVM_UNLIKELY(!isDigit(peek()))) {
    skipBlanks();
    if (peek() == '\n' || peek() == '#') {
      takeRest();
      return true;
    }
    if (At != LineStart + Indent)
      return fail(LineStart + Indent,
                  "expected spaces as indentation, found " +
                      Twine(LineStart[Indent] == '\t' ? "a tab" : "a lone CR"));
  }
  return Indent ? parseIndented(Indent) : parseHeader();
}

Error TextParser::run() {
  if (const void *Nul = memchr(At, 0, End - At))
    return makeTextError(Buffer, static_cast<const char *>(Nul),
                         "expected text, found a NUL byte");
  while (At != End) {
    if (!parseLine())
      return std::move(*Failure);
    At += At != End;
  }
  startRun(Run::Resumed, 0);
  return Error::success();
}

Error sampleprof::parseText(MemoryBufferRef Buffer, StringRef Piece,
                            ParsedText &Parsed) {
  Parsed.Names.clear();
  Parsed.Runs.clear();
  Parsed.Lines.clear();
  Parsed.LineStarts.clear();
  Parsed.CallTargets.clear();
  Parsed.VTables.clear();
  return TextParser(Buffer, Piece, Parsed).run();
}

Error sampleprof::makeChecksumError(MemoryBufferRef Buffer, const char *Where,
                                    uint64_t Old, uint64_t New) {
  return makeTextError(Buffer, Where,
                       "expected one checksum for a function, found " +
                           Twine(New) + " after " + Twine(Old));
}
