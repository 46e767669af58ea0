//===- YAMLReader.cpp - YAML, through LLVM's parser -----------------------===//
//
// LLVM's parser makes nodes as they are asked for, so walking it with our own
// stack takes any depth. It also misreads a few things without a word, and
// those are made good or refused here: a top-level scalar runs on through the
// `...` that ends it, an empty item swallows the item or the key after it, an
// empty value loses its tag, a key needs no colon, a dash starts a sequence
// anywhere, commas may repeat, a `?` can make a key of the brackets around it,
// and a bad escape yields some character. See also BlockScalars.h.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Text/BlockScalars.h"
#include "BinaryFormat/Text/Scalars.h"
#include "BinaryFormat/Text/Transcript.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

/// Aliases may add this much MessagePack, and this many times the text's size.
constexpr size_t AliasAllowance = 4 << 20;
constexpr size_t AliasFactor = 16;

static bool endsLine(StringRef Text) {
  return Text.ends_with("\n") || Text.ends_with("\r");
}

static bool startsWithMarker(StringRef Line, StringRef Marker) {
  return Line.consume_front(Marker) && (Line.empty() || isSpace(Line.front()));
}

/// Returns \p Text from its first character that is no space or comment.
static StringRef skipBlanks(StringRef Text) {
  while ((Text = Text.ltrim()).starts_with("#"))
    Text = Text.substr(Text.find_first_of("\r\n"));
  return Text;
}

/// Removes the first document from \p Text and returns it, with its directives
/// and `---`. The result is empty if there are only comments. No scalar may
/// hold a line that starts with a marker, so this needs no parsing.
static StringRef takeDocument(StringRef &Text) {
  const char *Start = Text.begin();
  bool HasBegun = false;
  while (!Text.empty()) {
    StringRef Line = Text.substr(0, Text.find('\n'));
    if (HasBegun && startsWithMarker(Line, "---"))
      break;
    if (startsWithMarker(Line, "...")) {
      Text = Text.drop_front(3);
      return {Start, HasBegun ? size_t(Line.begin() - Start) : 0};
    }
    if (!HasBegun) {
      StringRef Content = Line.ltrim(" \t\r");
      HasBegun = !Content.empty() && Content[0] != '#' && Line[0] != '%';
    }
    Text = Text.substr(Line.size() + 1);
  }
  return {Start, HasBegun ? size_t(Text.begin() - Start) : 0};
}

namespace {
/// Reads one document of a file.
class YAMLReader {
public:
  YAMLReader(MemoryBufferRef File, StringRef Part, Transcript &Out)
      : File(File), PartOffset(Part.begin() - File.getBufferStart()),
        Original(Part), Text(Part),
        IsRewritten(hideIndentationIndicators(Text)), Out(Out) {}

  Error read();

private:
  /// A collection whose items are being read.
  struct Level {
    yaml::Node *Collection;
    size_t Offset;
    uint32_t Count = 0;
    yaml::SequenceNode::iterator Item = {};
    yaml::MappingNode::iterator Entry = {};
    bool HasBegun = false;
    bool IsAtKey = false;
    /// Whether the collection is a key, or part of one.
    bool IsInKey = false;
    /// Whether the items really belong to the level before.
    bool Continues = false;
    /// Whether this sequence has ended, though the parser is still in it.
    bool IsOver = false;
  };

  /// The stretch of the transcript that an anchor names.
  struct Anchored {
    size_t Offset, Size;
  };

  yaml::Node *takeNext();
  void close();
  void add(yaml::Node &Node);
  void addAlias(yaml::AliasNode &Alias);
  void addScalar(yaml::Node &Node, StringRef Value, char Quote, bool IsKey);
  void addFlowScalar(yaml::ScalarNode &Node, bool IsKey);
  void addBlockScalar(yaml::BlockScalarNode &Node, bool IsKey);
  void addEmpty(yaml::Node &Node, bool IsKey);
  void addTagged(StringRef Value, StringRef Tag, StringRef RawTag);
  void open(yaml::Node &Node, Type Kind);
  void endSequence(const yaml::Node &NextEntry);
  /// Returns whether one of \p Marks comes next after the latest scalar.
  bool isFollowedBy(StringRef Marks) const {
    StringRef After = skipBlanks(Original.substr(Passed));
    return !After.empty() && Marks.contains(After.front());
  }
  bool startsWithDash(const yaml::Node &Node) const {
    return startsWithMarker(Original.substr(getTextBefore(Node).size()), "-");
  }
  bool isBesideParent(const yaml::Node &Node) const;
  void checkPunctuation(StringRef Gap);
  void checkDash(const yaml::Node &Sequence);
  void checkEscapes(StringRef Raw);
  void checkUnindented(const yaml::Node &Value);
  bool isExplicitKey(const yaml::Node &Key) const;
  void checkLoneKey(const yaml::Node &Key);
  void checkKeyInKey(yaml::KeyValueNode &Entry);
  void setAnchor(const yaml::Node &Node, size_t Offset);

  static const char *getStart(const yaml::Node &Node) {
    return Node.getSourceRange().Start.getPointer();
  }
  size_t getFileOffset(const char *Where) const {
    bool IsInText = Where >= Text.data() && Where <= Text.data() + Text.size();
    return PartOffset + (IsInText ? Where - Text.data() : Text.size());
  }
  StringRef getTextBefore(const yaml::Node &Node) const {
    return Original.take_front(getFileOffset(getStart(Node)) - PartOffset);
  }
  void fail(const char *Where, const Twine &Message) {
    if (!Fault.empty())
      return;
    FaultOffset = getFileOffset(Where);
    Fault = Message.str();
  }

  MemoryBufferRef File;
  size_t PartOffset;
  StringRef Original;
  /// The parser's copy. It may look at the byte after its input.
  std::string Text;
  bool IsRewritten;
  /// Where in the text the latest scalar ends, or a later dash or empty node
  /// is.
  size_t Passed = 0;
  Transcript &Out;
  SmallVector<Level, 16> Levels;
  StringMap<Anchored> Anchors;
  SmallString<128> Unescaped;
  std::vector<char> Decoded;
  size_t FaultOffset = 0;
  std::string Fault;
};
} // namespace

void YAMLReader::setAnchor(const yaml::Node &Node, size_t Offset) {
  if (!Node.getAnchor().empty())
    Anchors[Node.getAnchor()] = {Offset, Out.size() - Offset};
}

void YAMLReader::addAlias(yaml::AliasNode &Alias) {
  const char *Where = Alias.getName().begin() - 1;
  auto Found = Anchors.find(Alias.getName());
  if (Found == Anchors.end())
    return fail(Where, "no complete value before this has the anchor " +
                           quoin::quote(Alias.getName()));
  size_t Limit = AliasAllowance + AliasFactor * File.getBufferSize();
  if (Out.size() + Found->second.Size > Limit)
    return fail(Where, "aliases expand the document past " + Twine(Limit) +
                           " bytes, the limit for a file of this size");
  Out.addCopy(Found->second.Offset, Found->second.Size);
}

/// Reads the words to which YAML gives a type, and that LLVM therefore quotes
/// when they are string values. It does not when they are keys.
static Object inferPlainValue(StringRef Value) {
  Object Result = inferScalar(Value);
  if (Result.Kind != Type::String || Value.size() > 5)
    return Result;
  if (yaml::isNull(Value)) {
    Result.Kind = Type::Nil;
  } else if (yaml::isNumeric(Value)) {
    // What is left is `.inf` or `.nan`, perhaps with a sign.
    auto [Sign, Word] = Value.split('.');
    Object Special = inferScalar((Sign + Word).str());
    if (Special.Kind == Type::Float)
      return Special;
  }
  return Result;
}

void YAMLReader::addTagged(StringRef Value, StringRef Tag, StringRef RawTag) {
  Object Scalar;
  if (Tag.consume_front("!<"))
    Tag.consume_back(">");
  // YAML's own tag also takes `.inf` and `.nan`, which LLVM's `!float` refuses.
  if (Tag == "tag:yaml.org,2002:float")
    if (Object Plain = inferPlainValue(Value); Plain.Kind == Type::Float)
      return Out.addScalar(Plain);
  if (const char *Message = parseTaggedScalar(Value, Tag, Scalar, Decoded))
    return fail(RawTag.begin(), "cannot read " + quoin::quote(Value) + " as " +
                                    quoin::quote(RawTag) + ": " + Message);
  Out.addScalar(Scalar);
}

void YAMLReader::addScalar(yaml::Node &Node, StringRef Value, char Quote,
                           bool IsKey) {
  size_t Offset = Out.size();
  if (StringRef Tag = Node.getRawTag(); !Tag.empty()) {
    bool HasHandle = !Tag.starts_with("!<") && Tag.count('!') > 1;
    addTagged(Value, HasHandle ? StringRef(Node.getVerbatimTag()) : Tag, Tag);
  } else if (Quote && !(IsKey && Quote == '\'' && isQuotedNumberKey(Value))) {
    Object Scalar;
    Scalar.Kind = Type::String;
    Scalar.Raw = Value;
    Out.addScalar(Scalar);
  } else if (IsKey && Value == "<<") {
    return fail(getStart(Node), "the merge key of YAML 1.1 is not supported; "
                                "quote '<<' if it is a string");
  } else {
    Object Scalar = IsKey ? inferScalar(Value) : inferPlainValue(Value);
    if (Scalar.Kind == Type::Float)
      if (const char *Loss = describeLoss(Value, Scalar.Float))
        return fail(getStart(Node), Twine(Loss) + "; quote it if it is text");
    Out.addScalar(Scalar);
  }
  setAnchor(Node, Offset);
}

void YAMLReader::addFlowScalar(yaml::ScalarNode &Node, bool IsKey) {
  StringRef Raw = Node.getRawValue();
  size_t Start = Raw.begin() - Text.data();
  if (IsRewritten)
    std::copy_n(Original.begin() + Start, Raw.size(), Text.begin() + Start);
  StringRef Gap = Original.slice(Passed, Start);
  Passed = Start + Raw.size();
  // The gap is a few bytes, too short to repay a call to memchr.
  if (Gap.size() > 1 && is_contained(Gap, ','))
    checkPunctuation(Gap);
  if (!IsKey && !Gap.ends_with("- ") &&
      (Gap.contains('\n') || Gap.contains('\r')) && isBesideParent(Node))
    checkUnindented(Node);

  char Quote = Raw.starts_with("'") || Raw.starts_with("\"") ? Raw[0] : 0;
  if (Quote == '"')
    checkEscapes(Raw);
  // A single word is its own value, and getValue is slow to see that.
  bool IsVerbatim =
      !Quote && all_of(Raw, [](unsigned char C) { return C > ' '; });
  if (IsKey && !IsVerbatim && Raw.contains('\n') && !isExplicitKey(Node))
    fail(Raw.begin(), "invalid YAML: expected a colon on the line of the key");
  Unescaped.clear();
  addScalar(Node, IsVerbatim ? Raw : Node.getValue(Unescaped), Quote, IsKey);
}

void YAMLReader::addBlockScalar(yaml::BlockScalarNode &Node, bool IsKey) {
  StringRef Before = getTextBefore(Node);
  size_t End = Node.getSourceRange().End.getPointer() - Text.data();
  Unescaped.clear();
  if (const char *Message =
          readBlockScalar(Before, std::exchange(Passed, End),
                          Original.slice(Before.size(), End), Unescaped))
    return fail(Text.data() + Before.rtrim().size() - 1, Message);
  addScalar(Node, Unescaped, '|', IsKey);
}

/// The parser drops the tag and the anchor of an empty node. They are the last
/// words before it.
void YAMLReader::addEmpty(yaml::Node &Node, bool IsKey) {
  if (!IsKey && !Levels.empty() &&
      isa<yaml::MappingNode>(Levels.back().Collection))
    checkLoneKey(*Levels.back().Entry->getKey());
  size_t End = std::max(Passed, getTextBefore(Node).size());
  StringRef Gap = StringRef(Text).slice(std::exchange(Passed, End), End);
  StringRef Tag, Anchor;
  while (!(Gap = skipBlanks(Gap)).empty()) {
    if (Gap.front() != '!' && Gap.front() != '&') {
      Tag = Anchor = {};
      Gap = Gap.drop_front();
      continue;
    }
    StringRef Word = Gap.take_until(isSpace);
    (Word.front() == '!' ? Tag : Anchor) = Word;
    Gap = Gap.drop_front(Word.size());
  }
  size_t Offset = Out.size();
  if (Tag.empty())
    Out.addNil();
  else
    addTagged("", Tag, Tag);
  if (!Anchor.empty())
    Anchors[Anchor.drop_front()] = {Offset, Out.size() - Offset};
}

/// Returns whether \p Node starts a line in the same column as the collection
/// that it is supposedly in.
bool YAMLReader::isBesideParent(const yaml::Node &Node) const {
  if (Levels.empty())
    return false;
  StringRef Before = getTextBefore(Node), EarlierLines = Before.rtrim(' ');
  if (!endsLine(EarlierLines))
    return false;
  size_t Column = Before.size() - EarlierLines.size();
  StringRef Outer =
      getTextBefore(*Levels.back().Collection).take_back(Column + 1);
  return Outer.size() - (Outer.find_last_of("\r\n") + 1) == Column;
}

void YAMLReader::open(yaml::Node &Node, Type Kind) {
  StringRef Tag = Node.getRawTag(), Anchor = Node.getAnchor();
  bool HasProperties = !Tag.empty() || !Anchor.empty();
  bool HasDash = Kind == Type::Array && startsWithDash(Node);
  if (HasDash)
    checkDash(Node);
  // What starts beside an item, or beside a key, cannot be its value.
  bool Continues = false;
  if (!Levels.empty() && (HasDash || Kind == Type::Map)) {
    const yaml::Node &Parent = *Levels.back().Collection;
    Continues = (isa<yaml::SequenceNode>(Parent)
                     ? startsWithDash(Parent)
                     : !HasDash && HasProperties &&
                           !getTextBefore(Node).rtrim().ends_with("{")) &&
                isBesideParent(Node);
  }
  if (Continues && HasProperties)
    return fail(Tag.empty() ? Anchor.begin() - 1 : Tag.begin(),
                "expected a value after the anchor or tag; write '' or null");
  if (!Tag.empty() && Tag != "!" &&
      Node.getVerbatimTag() != (Kind == Type::Map ? "tag:yaml.org,2002:map"
                                                  : "tag:yaml.org,2002:seq"))
    return fail(Tag.begin(),
                "unknown tag " + quoin::quote(Tag) +
                    " on a collection; expected none, !!map or !!seq");
  Level New{&Node, Out.size()};
  New.Continues = Continues;
  New.IsInKey =
      !Levels.empty() && (Levels.back().IsAtKey || Levels.back().IsInKey);
  if (Continues)
    Out.addNil();
  else
    Out.open(Kind);
  if (Continues && Kind == Type::Map)
    endSequence(Node);
  Levels.push_back(New);
}

/// Ends the innermost sequence, whose empty last item the parser took
/// \p NextEntry for. That entry counts for the map around the sequence.
void YAMLReader::endSequence(const yaml::Node &NextEntry) {
  uint32_t Count = 0;
  auto Sequence = Levels.rbegin();
  for (;; ++Sequence) {
    Count += std::exchange(Sequence->Count, 0);
    Sequence->IsOver = true;
    if (!std::exchange(Sequence->Continues, true))
      break;
  }
  Out.close(Sequence->Offset, Count);
  setAnchor(*Sequence->Collection, Sequence->Offset);
  auto Map = std::next(Sequence);
  if (Map == Levels.rend() || Map->IsAtKey ||
      !isa<yaml::MappingNode>(Map->Collection))
    fail(getStart(NextEntry), "invalid YAML: expected an item, found a key");
}

/// Refuses a sequence that starts in the middle of a line, as in `key: -`.
void YAMLReader::checkDash(const yaml::Node &Sequence) {
  StringRef Before = getTextBefore(Sequence).rtrim(" \t");
  size_t Dash = getTextBefore(Sequence).size();
  checkPunctuation(Original.slice(std::exchange(Passed, Dash), Dash + 1));
  if (Before.ends_with("-"))
    return;
  Before = Before.rtrim(" \t-?:");
  if (!Before.empty() && !endsLine(Before))
    fail(getStart(Sequence), "invalid YAML: a sequence cannot start here; "
                             "quote the dash if it is text");
}

/// Refuses a stray comma or dash in brackets. \p Gap has no scalar in it.
void YAMLReader::checkPunctuation(StringRef Gap) {
  for (char Last = 0; !(Gap = skipBlanks(Gap)).empty();
       Gap = Gap.drop_front()) {
    if ((Last == ',' || Last == '[' || Last == '{') &&
        (Gap.front() == ',' || Gap.front() == '-'))
      return fail(Text.data() + (Gap.begin() - Original.begin()),
                  "invalid YAML: expected a value, found " +
                      quoin::quote(Gap.take_front()));
    Last = Gap.front();
  }
}

/// \p Raw is a scalar in double quotes.
void YAMLReader::checkEscapes(StringRef Raw) {
  for (size_t At = 0; (At = Raw.find('\\', At)) < Raw.size() - 1; At += 2) {
    // The parser would make a space of the blank line.
    if (StringRef Rest = Raw.substr(At + 1);
        (Rest.consume_front("\r\n") || Rest.consume_front("\n")) &&
        endsLine(Rest.ltrim(" \t").take_front()))
      return fail(Raw.begin() + At, "a blank line after an escaped line break "
                                    "is not supported; write \\n");
    size_t Form = StringRef("xuU").find(Raw[At + 1]);
    if (Form == StringRef::npos)
      continue;
    StringRef Escape = Raw.substr(At, 2 + (2 << Form));
    unsigned Code;
    char Bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *Next = Bytes;
    if (Escape.drop_front(2).getAsInteger(16, Code) ||
        !ConvertCodePointToUTF8(Code, Next))
      return fail(Escape.begin(),
                  "expected the code of a whole Unicode character, found " +
                      quoin::quote(Escape));
  }
}

/// Returns whether \p Key follows a `?`.
bool YAMLReader::isExplicitKey(const yaml::Node &Key) const {
  StringRef Before = getTextBefore(Key);
  for (StringRef Property : {Key.getRawTag(), Key.getAnchor()})
    if (!Property.empty())
      Before = Before.take_front(Property.begin() - Text.data());
  return Before.rtrim(" \t\r\n&").ends_with("?");
}

/// Refuses a key with no colon, as in a file that was cut short, unless it is
/// in brackets or explicit.
void YAMLReader::checkLoneKey(const yaml::Node &Key) {
  if (isa<yaml::ScalarNode>(Key) && !isFollowedBy(":,]}") &&
      !isExplicitKey(Key))
    fail(getStart(Key), "invalid YAML: expected a colon after the key");
}

/// The parser gives the colon of a `?` key to a bracket on the same line, if
/// that could start a key. Whether \p Entry is really inside a key is then
/// unknown.
void YAMLReader::checkKeyInKey(yaml::KeyValueNode &Entry) {
  size_t Start = getTextBefore(Entry).size();
  if (!startsWithMarker(Original.substr(Start), "?") || !Entry.getValue())
    return;
  StringRef Key = getTextBefore(*Entry.getValue()).substr(Start);
  if (!Key.substr(Key.find_last_of("\r\n") + 1).ltrim().starts_with(":"))
    fail(getStart(Entry), "a '?' is supported here only if the key's colon "
                          "starts a line; leave the '?' out");
}

/// Refuses a scalar in its parent's column, unless both are in brackets.
void YAMLReader::checkUnindented(const yaml::Node &Value) {
  const yaml::Node &Parent = *Levels.back().Collection;
  if (isa<yaml::SequenceNode>(Parent) ? startsWithDash(Parent)
                                      : !isFollowedBy(",]}"))
    fail(getStart(Value),
         "invalid YAML: expected a key, a dash or more indentation");
}

void YAMLReader::close() {
  Level Done = Levels.pop_back_val();
  if (Done.Continues) {
    Levels.back().Count += Done.Count;
    return;
  }
  Out.close(Done.Offset, Done.Count);
  setAnchor(*Done.Collection, Done.Offset);
}

void YAMLReader::add(yaml::Node &Node) {
  if (Out.wantsOrigin())
    Out.setOrigin(getFileOffset(getStart(Node)));
  bool IsKey = !Levels.empty() && Levels.back().IsAtKey;
  if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&Node))
    addFlowScalar(*Scalar, IsKey);
  else if (isa<yaml::MappingNode>(Node))
    open(Node, Type::Map);
  else if (isa<yaml::SequenceNode>(Node))
    open(Node, Type::Array);
  else if (auto *Block = dyn_cast<yaml::BlockScalarNode>(&Node))
    addBlockScalar(*Block, IsKey);
  else if (auto *Alias = dyn_cast<yaml::AliasNode>(&Node))
    addAlias(*Alias);
  else
    addEmpty(Node, IsKey);
}

/// Returns the next child of the innermost collection, or null after the last.
yaml::Node *YAMLReader::takeNext() {
  Level &Top = Levels.back();
  bool HadBegun = std::exchange(Top.HasBegun, true);
  if (auto *Sequence = dyn_cast<yaml::SequenceNode>(Top.Collection)) {
    Top.Item = HadBegun ? ++Top.Item : Sequence->begin();
    if (Top.Item == Sequence->end())
      return nullptr;
    if (Top.IsOver) {
      fail(getStart(*Top.Item), "invalid YAML: expected a key, found an item");
      return nullptr;
    }
    ++Top.Count;
    return &*Top.Item;
  }
  if (std::exchange(Top.IsAtKey, false)) {
    if (Top.IsInKey)
      checkKeyInKey(*Top.Entry);
    return Top.Entry->getValue();
  }
  auto *Mapping = cast<yaml::MappingNode>(Top.Collection);
  Top.Entry = HadBegun ? ++Top.Entry : Mapping->begin();
  if (Top.Entry == Mapping->end())
    return nullptr;
  ++Top.Count;
  Top.IsAtKey = true;
  return Top.Entry->getKey();
}

Error YAMLReader::read() {
  SourceMgr Sources;
  Sources.setDiagHandler(
      [](const SMDiagnostic &Diagnostic, void *Self) {
        std::string Message = Diagnostic.getMessage().rtrim(".!").str();
        static_cast<YAMLReader *>(Self)->fail(Diagnostic.getLoc().getPointer(),
                                              "invalid YAML: " + Message);
      },
      this);
  yaml::Stream Stream(Text, Sources);
  yaml::document_iterator Document = Stream.begin();
  if (yaml::Node *Root = Document->getRoot(); Root && Fault.empty())
    add(*Root);
  while (!Levels.empty() && Fault.empty()) {
    if (yaml::Node *Node = takeNext())
      add(*Node);
    else
      close();
  }
  if (Fault.empty() && ++Document != Stream.end()) {
    yaml::Node *Extra = Document->getRoot();
    fail(Extra ? getStart(*Extra) : nullptr,
         "invalid YAML: expected the end of the document");
  }
  if (Stream.failed())
    fail(nullptr, "invalid YAML");
  if (Fault.empty())
    return Error::success();
  return quoin::makeTextError(File, File.getBufferStart() + FaultOffset, Fault);
}

Error quoin::msgpack::detail::transcribeYAML(MemoryBufferRef Text, bool Multi,
                                             Transcript &Out) {
  StringRef Rest = Text.getBuffer();
  if (const UTF8 *Bad = Rest.bytes_begin();
      !isUTF8(Rest) && !isLegalUTF8String(&Bad, Rest.bytes_end()))
    return makeTextError(Text, reinterpret_cast<const char *>(Bad),
                         "expected UTF-8, found a byte of some other encoding");
  while (!Rest.empty()) {
    StringRef Part = takeDocument(Rest);
    if (Part.empty())
      continue;
    if (Out.size() != 0 && !Multi)
      return makeTextError(Text, Part.ltrim().begin(),
                           "expected one YAML document, found a second "
                           "(--multi reads a sequence)");
    if (Error E = YAMLReader(Text, Part, Out).read())
      return E;
  }
  if (Out.size() == 0 && !Multi)
    return makeTextError(Text, Text.getBufferStart(),
                         "expected a YAML document, found none");
  return Error::success();
}
