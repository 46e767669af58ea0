//===- Header.cpp - What a file says before its entries -------------------===//
//
// A banner marks Matrix Market. The two kinds of FROSTT have no mark, but an
// extended file opens with two integers, and the only plain file that can do so
// is a vector, all of whose lines have two numbers.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/Header.h"
#include "ExecutionEngine/Reader/LineSource.h"
#include "ExecutionEngine/Reader/Tokens.h"
#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

constexpr StringLiteral KindNames[] = {"coordinate", "array", "extended",
                                       "plain"};
constexpr StringLiteral FieldNames[] = {"real", "integer", "complex",
                                        "pattern"};
constexpr StringLiteral SymmetryNames[] = {"general", "symmetric",
                                           "skew-symmetric", "hermitian"};

StringRef sparse::getName(FileKind Kind) { return KindNames[unsigned(Kind)]; }
StringRef sparse::getName(Field Values) { return FieldNames[unsigned(Values)]; }
StringRef sparse::getName(Symmetry Mirror) {
  return SymmetryNames[unsigned(Mirror)];
}

static size_t countTokens(StringRef Line) {
  size_t Count = 0;
  while (!takeToken(Line).empty())
    ++Count;
  return Count;
}

/// Returns \p Text from its banner on, if one is among its opening comments.
static std::optional<StringRef> findBanner(StringRef Text) {
  for (;; Text = Text.substr(Text.find('\n'))) {
    Text = Text.ltrim(" \t\r\n");
    if (Text.starts_with_insensitive("%%Matrix") ||
        Text.starts_with_insensitive("%MatrixMarket"))
      return Text;
    if (Text.empty() || !isCommentMark(Text[0]))
      return std::nullopt;
  }
}

namespace {
class HeaderParser {
public:
  explicit HeaderParser(LineSource &Source) : Source(Source) {}
  Expected<Header> parse();

private:
  Error fetch(size_t Longest = MaxLineSize);
  Error nextLine();
  void putLineBack();
  Error errorAt(StringRef Token, const Twine &Message) const;
  Error takeCount(const Twine &What, uint64_t &Value);
  Error takeWord(ArrayRef<StringLiteral> Words, unsigned &Index);
  Error expectEnd(const Twine &After);

  Error parseBanner();
  Error parseMatrixSizes();
  Error parseFROSTT();
  bool opensExtendedFile() const;
  Error parseExtendedSizes();
  Error checkRank(StringRef Token, uint64_t Rank) const;

  uint64_t getLineNumber(const char *Where) const {
    return LinesBefore + locate(Block.Text, Where).Line;
  }

  LineSource &Source;
  TextBlock Block;
  uint64_t LinesBefore = 0;
  /// What remains of the current line, and of the block after that line.
  StringRef Line, Rest;
  bool Ended = false;
  Header Result;
};
} // namespace

/// Replaces the block with one that starts at `Rest`.
Error HeaderParser::fetch(size_t Longest) {
  if (Error E = Source.unread(Rest))
    return E;
  LinesBefore += Block.Text.drop_back(Rest.size()).count('\n');
  Line = Rest = Block.Text = "";
  Expected<bool> Fetched = Source.next(Block, 16 << 10, Longest);
  if (!Fetched)
    return Fetched.takeError();
  Ended = !*Fetched;
  Rest = Block.Text;
  return Error::success();
}

/// Moves to the next line with content, which is empty at the end of the file.
Error HeaderParser::nextLine() {
  while (!Block.IsOverlong && (Line = takeContentLine(Rest)).empty()) {
    if (Error E = fetch())
      return E;
    if (Ended)
      return Error::success();
  }
  return Block.IsOverlong ? errorAt(Block.Text, describeOverlongLine())
                          : Error::success();
}

/// Makes the current line the start of `Rest` again.
void HeaderParser::putLineBack() {
  StringRef Before = Block.Text.take_front(Line.begin() - Block.Text.begin());
  Rest = Block.Text.substr(Before.rtrim(" \t\r").size());
}

Error HeaderParser::errorAt(StringRef Token, const Twine &Message) const {
  return makeBlockError(Source.getName(), Block.Text, LinesBefore + 1,
                        Token.begin(), Message);
}

Error HeaderParser::takeCount(const Twine &What, uint64_t &Value) {
  StringRef Token = takeToken(Line);
  if (Ended)
    return errorAt(Token, "expected " + What + ", found the end of the file");
  NumberFault Fault = parseCount(Token, Value);
  if (Fault == NumberFault::TooLarge)
    return errorAt(Token,
                   What + ", " + quote(Token) + ", does not fit 64 bits");
  return Fault == NumberFault::None
             ? Error::success()
             : errorAt(Token, describeUnexpected(What, Token));
}

Error HeaderParser::takeWord(ArrayRef<StringLiteral> Words, unsigned &Index) {
  StringRef Token = takeToken(Line), Word = Token;
  // These two are not in the specification, but SciPy and others write them.
  if (Word.equals_insensitive("double"))
    Word = "real";
  else if (Word.equals_insensitive("unsigned-integer"))
    Word = "integer";
  for (Index = 0; Index < Words.size(); ++Index)
    if (Word.equals_insensitive(Words[Index]))
      return Error::success();
  return errorAt(Token,
                 describeUnexpected("'" + join(Words, "' or '") + "'", Token));
}

Error HeaderParser::expectEnd(const Twine &After) {
  StringRef Extra = Line.drop_while(isBlank);
  return Extra.empty() ? Error::success()
                       : errorAt(Extra, describeExtra(After, Line));
}

Error HeaderParser::parseBanner() {
  StringRef Banner = Line, Mark = takeToken(Line);
  if (!Mark.ltrim('%').equals_insensitive("MatrixMarket") || Mark[0] != '%')
    return errorAt(Mark,
                   describeUnexpected("the banner '%%MatrixMarket'", Mark));
  unsigned Object, Kind, Values, Mirror;
  if (Error E = takeWord({StringLiteral("matrix")}, Object))
    return E;
  if (Error E = takeWord(ArrayRef(KindNames).take_front(2), Kind))
    return E;
  if (Error E = takeWord(FieldNames, Values))
    return E;
  if (Error E = takeWord(SymmetryNames, Mirror))
    return E;
  Result.Kind = FileKind(Kind);
  Result.Values = Field(Values);
  Result.Mirror = Symmetry(Mirror);
  Result.FieldLine = getLineNumber(Banner.begin());
  if (Result.Values == Field::Pattern && Result.Kind == FileKind::Array)
    return errorAt(Banner, "an array lists values, so it cannot be a pattern");
  if (Result.Values == Field::Pattern &&
      Result.Mirror == Symmetry::SkewSymmetric)
    return errorAt(
        Banner,
        "a pattern has no values to negate, so it cannot be skew-symmetric");
  return expectEnd("the symmetry");
}

Error HeaderParser::parseMatrixSizes() {
  if (Error E = nextLine())
    return E;
  StringRef Sizes = Line;
  Result.CountLine = Result.SizeLine = getLineNumber(Sizes.begin());
  uint64_t Rows = 0, Columns = 0;
  if (Error E = takeCount("the number of rows", Rows))
    return E;
  if (Error E = takeCount("the number of columns", Columns))
    return E;
  Result.DimSizes = {Rows, Columns};
  if (Result.Mirror != Symmetry::General && Rows != Columns)
    return errorAt(Sizes, "a " + getName(Result.Mirror) +
                              " matrix must be square, not " + Twine(Rows) +
                              "x" + Twine(Columns));
  if (Result.Kind == FileKind::Coordinate) {
    if (Error E = takeCount("the number of entries", Result.Count))
      return E;
    return expectEnd("the number of entries");
  }

  if (__builtin_mul_overflow(Rows, Columns, &Result.Count))
    return errorAt(Sizes,
                   "the number of values in this array does not fit 64 bits");
  if (Result.Mirror != Symmetry::General)
    Result.Count = (Result.Count - Rows) / 2 +
                   (Result.Mirror == Symmetry::SkewSymmetric ? 0 : Rows);
  return expectEnd("the number of columns");
}

Error HeaderParser::checkRank(StringRef Token, uint64_t Rank) const {
  if (Rank <= MaxRank)
    return Error::success();
  return errorAt(Token, "rank " + Twine(Rank) + " is above the limit of " +
                            Twine(MaxRank));
}

/// Tells an extended file from a plain one by its first lines, of which `Line`
/// is the first and the block holds as many as it can.
bool HeaderParser::opensExtendedFile() const {
  StringRef First = Line, Later = Rest;
  uint64_t Rank, Count;
  if (parseCount(takeToken(First), Rank) != NumberFault::None || Rank == 0 ||
      parseCount(takeToken(First), Count) == NumberFault::Malformed ||
      !First.empty())
    return false;
  unsigned NumPairs = 0;
  for (StringRef Next; NumPairs < 8 && !(Next = takeContentLine(Later)).empty();
       ++NumPairs)
    if (!isDigit(Next[0]) || countTokens(Next) != 2)
      return true;
  // What could be a header that lost its body is better refused than misread.
  return NumPairs == 0 || (NumPairs == 1 && Rank == 2);
}

Error HeaderParser::parseExtendedSizes() {
  Result.Kind = FileKind::ExtendedFROSTT;
  StringRef First = Line;
  Result.CountLine = getLineNumber(First.begin());
  uint64_t Rank = 0;
  if (Error E = takeCount("the rank", Rank))
    return E;
  if (Error E = checkRank(First, Rank))
    return E;
  if (Error E = takeCount("the number of entries", Result.Count))
    return E;
  if (Error E = nextLine())
    return E;
  Result.SizeLine = getLineNumber(Line.begin());
  Result.DimSizes.resize(Rank);
  for (auto [Dim, Size] : enumerate(Result.DimSizes))
    if (Error E =
            takeCount("size " + Twine(Dim + 1) + " of " + Twine(Rank), Size))
      return E;
  if (Error E = expectEnd("the last size"))
    return E;

  // Only the first entry shows whether values are complex. The search for it is
  // short, and any fault belongs to the body, whose reader will meet it again.
  if (errorToBool(fetch(/*Longest=*/1 << 20)) || Block.IsOverlong ||
      (Line = takeContentLine(Rest)).empty())
    return Error::success();
  Result.FieldLine = getLineNumber(Line.begin());
  if (countTokens(Line) == Rank + 2)
    Result.Values = Field::Complex;
  putLineBack();
  return Error::success();
}

Error HeaderParser::parseFROSTT() {
  if (Error E = nextLine())
    return E;
  if (Ended)
    return errorAt(Line, "expected a Matrix Market banner or FROSTT entries, "
                         "found the end of the file");
  // Starting a block at this line puts as many of the next ones in view as it
  // can.
  putLineBack();
  if (Error E = fetch())
    return E;
  if (Error E = nextLine())
    return E;
  if (opensExtendedFile())
    return parseExtendedSizes();

  StringRef Entry = Line, First = takeToken(Entry);
  uint64_t Rank = countTokens(Entry), Coordinate;
  if (parseCount(First, Coordinate) == NumberFault::Malformed)
    return errorAt(
        First,
        describeUnexpected("a Matrix Market banner or FROSTT entries", First));
  if (Rank == 0)
    return errorAt(Entry, describeUnexpected("a value", Entry));
  if (Error E = checkRank(First, Rank))
    return E;
  Result.Kind = FileKind::PlainFROSTT;
  Result.DimSizes.resize(Rank);
  Result.HasShape = false;
  putLineBack();
  return Error::success();
}

Expected<Header> HeaderParser::parse() {
  if (Error E = fetch())
    return E;
  if (StringRef Other = describeForeignFile(Rest); !Other.empty())
    return makeTextError(Source.getName(), {1, 1},
                         "expected Matrix Market or FROSTT text, found " +
                             (Other.starts_with("gzip")
                                  ? "gzip data inside gzip; decompress it once"
                                  : Other));
  if (Error E = getText({Rest, Source.getName()}).moveInto(Rest))
    return E;
  // With such line ends the whole file is one line, and may be one comment.
  StringRef FirstLine = Rest.take_front(Rest.find('\n')).trim(" \t\r");
  if (size_t Return = FirstLine.find('\r'); Return != StringRef::npos)
    return errorAt(FirstLine.substr(Return), describeExtra("", "\r"));
  if (Block.IsOverlong)
    return errorAt(Rest, describeOverlongLine());

  // Without its banner a matrix would pass for plain FROSTT, with its sizes as
  // an entry. So a file that is named as Matrix Market must have one.
  std::optional<StringRef> Banner = findBanner(Rest);
  if (Banner || getFormatOfPath(Source.getName()) == FileFormat::MatrixMarket) {
    StringRef Start = Banner.value_or(Rest.ltrim(" \t\r\n"));
    if (Start.empty())
      return errorAt(
          Rest,
          "expected the banner '%%MatrixMarket', found the end of the file");
    Line = Start.take_front(Start.find('\n'));
    Rest = Start.substr(Line.size() + 1);
    if (Error E = parseBanner())
      return E;
    if (Error E = parseMatrixSizes())
      return E;
  } else if (Error E = parseFROSTT()) {
    return E;
  }

  Result.BodyLine = getLineNumber(Rest.begin());
  if (Error E = Source.unread(Rest))
    return E;
  Result.BodyOffset = Source.tell();
  return std::move(Result);
}

Expected<Header> sparse::readHeader(LineSource &Source) {
  return HeaderParser(Source).parse();
}
