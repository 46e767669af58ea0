//===- BlockScalars.cpp - YAML's `|` and `>` scalars ----------------------===//
//
// This follows section 8.1 of YAML 1.2, except that a last line with no line
// break counts as having one.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Text/BlockScalars.h"
#include "llvm/ADT/StringExtras.h"
#include <optional>

using namespace llvm;

namespace quoin::msgpack::detail {

/// Removes the first line from \p Text, and returns it without its break.
static StringRef takeLine(StringRef &Text) {
  StringRef Line =
      Text.take_until([](char C) { return C == '\n' || C == '\r'; });
  Text = Text.substr(Line.size());
  Text.consume_front("\r");
  Text.consume_front("\n");
  return Line;
}

static size_t getIndent(StringRef Line) {
  return Line.size() - Line.ltrim(' ').size();
}

/// Returns the first word of \p Line from \p From on, if any, that could be the
/// header of a block scalar.
static StringRef findHeader(StringRef Line, size_t From) {
  for (size_t At = From; At < Line.size(); ++At) {
    if (At != 0 && !isSpace(Line[At - 1]))
      continue;
    if (Line[At] == '#')
      break;
    if (Line[At] != '|' && Line[At] != '>')
      continue;
    StringRef Header =
        Line.slice(At, Line.find_first_not_of("+-123456789", At + 1));
    StringRef After = Line.substr(At + Header.size()).ltrim(" \t");
    if (After.empty() || After.front() == '#')
      return Header;
  }
  return {};
}

/// Returns the indentation indicator of \p Header, or 0.
static size_t getIndicator(StringRef Header) {
  size_t At = Header.find_if(isDigit);
  return At == StringRef::npos ? 0 : Header[At] - '0';
}

/// Returns the column of the key or the dash that \p Header is the value of, if
/// its line shows that.
static std::optional<size_t> getParentColumn(StringRef Line, StringRef Header) {
  StringRef Lead = Line.take_front(Header.begin() - Line.begin());
  if (Lead.empty() || Lead.starts_with("--- "))
    return 0;
  std::optional<size_t> Column;
  StringRef Rest = Lead.ltrim(' ');
  for (; Rest.size() > 1 && StringRef("-?:").contains(Rest[0]) &&
         isSpace(Rest[1]);
       Rest = Rest.drop_front().ltrim())
    Column = Rest.begin() - Line.begin();
  if (Rest.contains(": ") || Rest.contains(":\t"))
    return Rest.begin() - Line.begin();
  if (Rest.empty() || Rest.front() == '!' || Rest.front() == '&')
    return Column;
  return std::nullopt;
}

bool hideIndentationIndicators(std::string &Text) {
  if (!StringRef(Text).contains('|') && !StringRef(Text).contains('>'))
    return false;
  bool HasChanged = false;
  for (StringRef Rest = Text; !Rest.empty();) {
    StringRef Line = takeLine(Rest), Header = findHeader(Line, 0);
    if (getIndicator(Header) == 0)
      continue;
    std::optional<size_t> Parent = getParentColumn(Line, Header);
    if (!Parent)
      continue;
    HasChanged = true;
    std::fill_n(&Text[Header.begin() + 1 - Text.data()], Header.size() - 1,
                ' ');
    // The parser takes the indentation from the first line that has text.
    for (StringRef Body = Rest; !Body.empty();) {
      StringRef First = takeLine(Body);
      if (getIndent(First) > *Parent + 1)
        Text[First.begin() - Text.data() + *Parent + 1] = 'x';
      if (getIndent(First) != First.size())
        break;
    }
  }
  return HasChanged;
}

const char *readBlockScalar(StringRef Before, size_t Known, StringRef Body,
                            SmallVectorImpl<char> &Value) {
  // With no line after the header, the parser gives part of it as the body.
  if (!Before.consume_back("\n") && !Before.ends_with("\r"))
    return nullptr;
  Before.consume_back("\r");
  size_t LineStart = Before.find_last_of("\r\n") + 1;
  StringRef HeaderLine = Before.substr(LineStart);
  StringRef Header =
      findHeader(HeaderLine, std::max(Known, LineStart) - LineStart);
  if (Header.empty())
    return "invalid YAML: expected a space before the | or > of a block scalar";

  std::optional<size_t> Indent;
  if (size_t Indicator = getIndicator(Header)) {
    std::optional<size_t> Parent = getParentColumn(HeaderLine, Header);
    if (!Parent || findHeader(HeaderLine, 0).begin() != Header.begin())
      return "an indentation indicator is supported only on the line of a dash "
             "or a simple key";
    Indent = *Parent + Indicator;
  }

  size_t Breaks = 0;
  bool WasFoldable = false, IsOver = false;
  while (!Body.empty()) {
    StringRef Line = takeLine(Body);
    size_t Spaces = getIndent(Line);
    if (Spaces == Line.size() && (!Indent || Spaces <= *Indent)) {
      // The body may stop within the indentation of the line after it.
      Breaks += !IsOver && Line.end() != Body.end();
      continue;
    }
    if (!Indent)
      Indent = Spaces;
    if (IsOver || Spaces < *Indent) {
      if (Spaces != Line.size() && Line[Spaces] != '#')
        return "invalid YAML: a line is indented less than its block scalar";
      IsOver = true;
      continue;
    }
    Line = Line.drop_front(*Indent);
    bool IsFoldable = Header.front() == '>' && !isSpace(Line.front());
    if (std::exchange(WasFoldable, IsFoldable) && IsFoldable && --Breaks == 0)
      Value.push_back(' ');
    Value.append(std::exchange(Breaks, 1), '\n');
    Value.append(Line.begin(), Line.end());
  }
  if (Header.contains('+'))
    Value.append(Breaks, '\n');
  else if (!Header.contains('-') && !Value.empty())
    Value.push_back('\n');
  return nullptr;
}

} // namespace quoin::msgpack::detail
