//===- BlockParser.cpp - A block of lines, as entries ---------------------===//
//
// Each tile goes to the scanner, and to the plain parser if the scanner
// declines it. Only the plain parser words errors.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/BlockParser.h"
#include "ExecutionEngine/Core/Dispatch.h"
#include "ExecutionEngine/Reader/Batch.h"
#include "ExecutionEngine/Reader/Culprit.h"
#include "ExecutionEngine/Reader/Tokens.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

SmallVector<TileScanner *, 2> sparse::getTileScanners() {
#ifdef QUOIN_HAS_AVX2_SCANNER
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
    return {scanTileWithAVX2, scanTilePortably};
#endif
  return {scanTilePortably};
}

bool sparse::parseUnusualToken(const char *Token, size_t Size, double &Value) {
  return parseReal({Token, Size}, Value) == NumberFault::None;
}

bool sparse::parseUnusualToken(const char *Token, size_t Size, int64_t &Value) {
  return parseInteger({Token, Size}, Value) == NumberFault::None;
}

static ValueType chooseParsedType(const Header &Head, ValueType Wanted) {
  // With no values to parse or mirror, there are none to convert either.
  if (Head.Values == Field::Pattern && Head.Mirror == Symmetry::General)
    return Wanted;
  if (Head.Values == Field::Complex)
    return ValueType::C64;
  return Head.Values == Field::Integer || isInteger(Wanted) ? ValueType::I64
                                                            : ValueType::F64;
}

BlockParser::BlockParser(const Header &Head, ValueType Wanted,
                         TileScanner *Scanner)
    : Head(Head), Wanted(Wanted), Scanner(Scanner), Scratch(new TileScratch),
      Entries(Head.DimSizes, chooseParsedType(Head, Wanted)),
      Where(Head.DimSizes.size()) {}

bool BlockParser::fail(StringRef Token, const Twine &Message) {
  if (!First || Token.begin() <= First.Where)
    First = {Token.begin(), Message.str()};
  return false;
}

StringRef BlockParser::findToken(uint64_t Index, unsigned Column) const {
  StringRef Rest = Text, Line = takeContentLine(Rest), Token;
  for (; Index > 0; --Index)
    Line = takeContentLine(Rest);
  for (++Column; Column > 0; --Column)
    Token = takeToken(Line);
  return Token;
}

void BlockParser::blameSurplus(uint64_t Index) {
  fail(findToken(Index, 0), "found more entries than the " + Twine(Head.Count) +
                                " that the header declares");
}

void BlockParser::blame(const Culprit &Found) {
  auto CountCopies = [&](uint64_t Index) -> uint64_t {
    return 1 +
           (Head.Mirror != Symmetry::General &&
            Entries.getCoordinate(0, Index) != Entries.getCoordinate(1, Index));
  };
  uint64_t Index = 0, Left = Found.Index;
  while (Left >= CountCopies(Index))
    Left -= CountCopies(Index++);
  // If one is left, this is the mirror image, whose dimensions are swapped.
  unsigned Column = Found.Dim ? *Found.Dim ^ Left : Head.getNumCoordinates();
  // An array lists no coordinates, and a pattern no value.
  fail(findToken(Index,
                 Column < Head.getNumTokens() && Head.Kind != FileKind::Array
                     ? Column
                     : 0),
       Found.Message);
}

bool BlockParser::parseCoordinate(StringRef Token, unsigned Dim) {
  uint64_t Value = 0, Size = Head.HasShape ? Head.DimSizes[Dim] : UINT64_MAX;
  NumberFault Fault = parseCount(Token, Value);
  if (Fault == NumberFault::Malformed)
    return fail(Token, describeUnexpected("a coordinate", Token));
  if (Fault == NumberFault::TooLarge)
    return fail(Token, "coordinate " + quote(Token) + " does not fit 64 bits");
  if (Value == 0)
    return fail(Token, "coordinates count from 1, but this one is 0");
  if (Value > Size)
    return fail(Token, "coordinate " + Twine(Value) + " is not in 1.." +
                           Twine(Size) + ", the range the header declares");
  Where[Dim] = Value - 1;
  return true;
}

bool BlockParser::parseValue(StringRef Token, unsigned Part, int64_t &Integer,
                             double &Real) {
  bool IsInteger = Entries.getType() == ValueType::I64;
  switch (IsInteger ? parseInteger(Token, Integer) : parseReal(Token, Real)) {
  case NumberFault::None:
    return true;
  case NumberFault::Malformed:
    return fail(Token, describeUnexpected(
                           Part ? "an imaginary part" : "a value", Token));
  case NumberFault::Fraction:
    return fail(Token, describeUnexpected("an integer", Token));
  case NumberFault::TooLarge:
    return fail(Token, "value " + quote(Token) + " does not fit " +
                           (IsInteger ? "i64" : "f64"));
  }
  llvm_unreachable("not a fault");
}

Error BlockParser::parseLine(StringRef Line) {
  // A line that is one short has lost a coordinate if its last token is no
  // coordinate, and saying so is clearer than finding fault with that token.
  unsigned NumCoordinates = Head.getNumCoordinates();
  for (unsigned Dim = 0; Dim < NumCoordinates; ++Dim) {
    StringRef Token = takeToken(Line);
    if (parseCoordinate(Token, Dim))
      continue;
    if (Line.empty() && Token.contains('.') && Head.getNumValues() != 0)
      fail(Token, "expected " + Twine(NumCoordinates) +
                      " coordinates before the value, found " + Twine(Dim));
    return Error::success();
  }
  int64_t Integer = 0;
  double Parts[2] = {};
  for (unsigned Part = 0; Part < Head.getNumValues(); ++Part)
    if (!parseValue(takeToken(Line), Part, Integer, Parts[Part]))
      return Error::success();
  if (!Line.empty()) {
    fail(Line.drop_while(isBlank),
         describeExtra(Head.getNumValues() ? "the value" : "the column", Line));
    return Error::success();
  }

  if (!Head.HasShape && *max_element(Where) > UINT32_MAX &&
      Entries.getCoordinateSize() == 4)
    if (Error E = Entries.setDimSizes(
            std::vector<uint64_t>(Where.size(), UINT64_MAX)))
      return E;
  // An empty array has nowhere to hold a stray value until the count is
  // checked.
  if (Head.Kind == FileKind::Array && Head.Count == 0) {
    blameSurplus(0);
    return Error::success();
  }
  if (Head.Values == Field::Pattern)
    return withValueType(Entries.getType(), [&](auto Zero) {
      return Entries.add(Where, decltype(Zero)(1));
    });
  if (Entries.getType() == ValueType::C64)
    return Entries.add(Where, std::complex<double>(Parts[0], Parts[1]));
  return Entries.getType() == ValueType::I64 ? Entries.add(Where, Integer)
                                             : Entries.add(Where, Parts[0]);
}

Error BlockParser::parsePlainly(StringRef Tile) {
  NumLines += Tile.count('\n');
  for (StringRef Line; !First && !(Line = takeContentLine(Tile)).empty();)
    if (Error E = parseLine(Line))
      return E;
  return Error::success();
}

Error BlockParser::scanTile(StringRef Tile, bool &Scanned) {
  size_t Start = Entries.size();
  if (Error E = Entries.resizeForOverwrite(
          Start + Tile.size() / (2 * Head.getNumTokens()) + 1))
    return E;
  SmallVector<char *, 8> Columns;
  for (unsigned Dim = 0; Dim < Entries.getRank(); ++Dim)
    Columns.push_back(Entries.getCoordinateData(Dim) +
                      Start * Entries.getCoordinateSize());
  char *Values =
      Entries.getValueData() + Start * getValueSize(Entries.getType());
  auto *Integers = Entries.getType() == ValueType::I64
                       ? reinterpret_cast<int64_t *>(Values)
                       : nullptr;
  auto *Reals = Integers ? nullptr : reinterpret_cast<double *>(Values);

  TileCounts Counts;
  Scanned = Scanner({Tile.data(), Tile.size(), Head.getNumCoordinates(),
                     Entries.getDimSizes().data(), Columns.data(),
                     Entries.getCoordinateSize(), Head.getNumValues(), Integers,
                     Reals},
                    *Scratch, Counts);
  if (!Scanned)
    Counts = {0, 0};
  if (Head.Values == Field::Pattern)
    fillWithOnes(Values, Counts.Entries, Entries.getType());
  Entries.truncate(Start + Counts.Entries);
  NumLines += Counts.Lines;
  return Error::success();
}

void BlockParser::checkValues() {
  unsigned Column = Head.getNumCoordinates();
  bool IsSkew = Head.Mirror == Symmetry::SkewSymmetric;
  if (std::optional<Misfit> Found = findMisfit(Entries, Wanted, IsSkew)) {
    StringRef Token = findToken(Found->Index, Column + Found->Part);
    fail(Token, (Found->OnlyNegated ? "the negation of " : "value ") +
                    quote(Token) + " does not fit " + getValueTypeName(Wanted));
  }
  if (IsSkew && Head.Kind == FileKind::Coordinate)
    if (std::optional<uint64_t> Index = findNonzeroOnDiagonal(Entries))
      fail(findToken(*Index, 0),
           "the diagonal of a skew-symmetric matrix is zero, but this entry "
           "is not");
}

/// Shrinks the sizes of a block with no header to its largest coordinates.
Error BlockParser::fitSizes() {
  withCoordinateType(Entries, [&](auto Zero) {
    for (auto [Dim, Size] : enumerate(Where)) {
      auto Largest = Zero;
      for (auto Coordinate : Entries.getCoordinates<decltype(Zero)>(Dim))
        Largest = std::max(Largest, Coordinate);
      Size = Entries.size() ? uint64_t(Largest) + 1 : 0;
    }
  });
  return Entries.setDimSizes(Where);
}

Error BlockParser::parse(StringRef Lines) {
  Text = Lines;
  First = {};
  NumLines = 0;
  Entries.truncate(0);
  if (!Head.HasShape)
    if (Error E = Entries.setDimSizes(
            std::vector<uint64_t>(Where.size(), uint64_t(1) << 32)))
      return E;

  while (!Lines.empty() && !First) {
    size_t Size = Lines.take_front(MaxTileBytes).rfind('\n') + 1;
    bool Scanned = false;
    if (Size == 0)
      Size = Lines.find('\n') + 1;
    else if (Error E = Scanner ? scanTile(Lines.take_front(Size), Scanned)
                               : Error::success())
      return E;
    if (!Scanned)
      if (Error E = parsePlainly(Lines.take_front(Size)))
        return E;
    Lines = Lines.drop_front(Size);
  }
  checkValues();
  return Head.HasShape ? Error::success() : fitSizes();
}
