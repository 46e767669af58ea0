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
#include "SampleContext/Formats/BodyLoader.h"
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

  /// On failure, sets \p Good to the lines before the faulty one.
  Error run(StringRef &Good);

private:
  using Run = ParsedText::Run;

  bool parseLine();
  bool parseHeader();
  bool parseIndented();
  bool parseInlinee(LineLocation Location);
  bool parseTargets(LineLocation Location, std::vector<TargetSample> &Targets);
  bool parseMetadata();
  bool parseCount(StringRef Text, uint64_t &Count);

  /// Makes the last run one that the current line belongs in.
  void joinRun(bool IsMetadata) {
    const Run *R = Out.Runs.empty() ? nullptr : &Out.Runs.back();
    if (!R || (R->HasMetadata && !IsMetadata) ||
        (R->Kind == Run::Resumed ? Indent != R->Indent : Indent <= R->Indent))
      startRun(Run::Resumed);
  }
  void startRun(Run::RunKind Kind) {
    Out.Runs.push_back({Kind, Indent, LineStart, Out.Names.size(),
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
    FaultPlace = Where;
    Fault = Message.str();
    return false;
  }
  LLVM_ATTRIBUTE_NOINLINE bool failExpected(const char *Wanted,
                                            StringRef Found) {
    return fail(Found.data(), Twine("expected ") + Wanted + ", found " +
                                  (Found.empty() ? "nothing" : quote(Found)));
  }

  MemoryBufferRef Buffer;
  const char *At;
  const char *const End;
  const char *LineStart = nullptr;
  size_t Indent = 0;
  ParsedText &Out;

  const char *FaultPlace = nullptr;
  std::string Fault;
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

  bool IsContext = Name.front() == '[';
  startRun(IsContext ? Run::Context : Run::Function);
  Run &R = Out.Runs.back();
  if (!parseCount(Total, R.TotalSamples) || !parseCount(Head, R.HeadSamples))
    return false;
  if (!IsContext) {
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

bool TextParser::parseInlinee(LineLocation Location) {
  StringRef Rest = takeRest();
  auto [Name, Total] = Rest.rsplit(':');
  if (Name.empty() || Name.size() == Rest.size())
    return failExpected("a count, or an inlinee's 'mangled_name:NUM'", Rest);
  startRun(Run::Inlinee);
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
  joinRun(/*IsMetadata=*/true);
  Run &R = Out.Runs.back();
  R.HasMetadata = true;
  StringRef Line = takeRest();
  uint64_t Value = 0;
  if (Line.consume_front("!CFGChecksum:")) {
    if (!parseCount(Line.drop_while(isBlank), Value))
      return false;
    if (Value && R.FunctionHash && Value != R.FunctionHash)
      return fail(LineStart, describeTwoChecksums(R.FunctionHash, Value));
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

bool TextParser::parseIndented() {
  if (*At == '!')
    return parseMetadata();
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
    joinRun(/*IsMetadata=*/false);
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
    return parseInlinee(Location);
  joinRun(/*IsMetadata=*/false);
  At = Rest.data();
  skipBlanks();
  return parseTargets(Location, Out.VTables);
}

/// Parses the line at the cursor, and leaves the cursor at its end.
bool TextParser::parseLine() {
  LineStart = At;
  while (peek() == ' ')
    ++At;
  Indent = At - LineStart;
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
  return Indent ? parseIndented() : parseHeader();
}

Error TextParser::run(StringRef &Good) {
  if (size_t Nul = Good.find('\0'); Nul != StringRef::npos) {
    Good = Good.take_front(Good.rfind('\n', Nul) + 1);
    return makeTextError(Buffer, At + Nul, "expected text, found a NUL byte");
  }
  while (At != End) {
    if (!parseLine()) {
      Good = Good.take_front(LineStart - Good.data());
      return makeTextError(Buffer, FaultPlace, Fault);
    }
    At += At != End;
  }
  startRun(Run::Resumed);
  return Error::success();
}

Error sampleprof::parseText(MemoryBufferRef Buffer, StringRef Piece,
                            ParsedText &Parsed) {
  Error Earliest = Error::success();
  // A fault leaves half a line behind, so the lines before it are parsed anew.
  while (true) {
    Parsed.Names.clear();
    Parsed.Runs.clear();
    Parsed.Lines.clear();
    Parsed.LineStarts.clear();
    Parsed.CallTargets.clear();
    Parsed.VTables.clear();
    Error E = TextParser(Buffer, Piece, Parsed).run(Piece);
    if (!E)
      return Earliest;
    consumeError(std::move(Earliest));
    Earliest = std::move(E);
  }
}
