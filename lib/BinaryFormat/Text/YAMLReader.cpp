//===- YAMLReader.cpp - YAML, through LLVM's parser -----------------------===//
//
// LLVM's parser makes nodes as they are asked for, so walking it with our own
// stack takes any depth. It also misreads a few things without a word, and
// those are made good or refused here: a top-level scalar runs on through the
// `...` that ends it, an empty item swallows the items after it, a last key
// needs no colon, and a bad escape yields some character.
//
//===----------------------------------------------------------------------===//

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

static bool startsWithMarker(StringRef Line, StringRef Marker) {
  return Line.consume_front(Marker) && (Line.empty() || isSpace(Line.front()));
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
        Text(Part), Out(Out) {}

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
    /// Whether the items really belong to the level before.
    bool Continues = false;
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
  void open(yaml::Node &Node, Type Kind);
  bool isBesideParent(const yaml::Node &Node) const;
  void checkEscapes(StringRef Raw);
  void checkLoneKey(const yaml::Node &Key);
  void setAnchor(const yaml::Node &Node, size_t Offset);

  static const char *getStart(const yaml::Node &Node) {
    return Node.getSourceRange().Start.getPointer();
  }
  size_t getFileOffset(const char *Where) const {
    bool IsInText = Where >= Text.data() && Where <= Text.data() + Text.size();
    return PartOffset + (IsInText ? Where - Text.data() : Text.size());
  }
  StringRef getTextBefore(const yaml::Node &Node) const {
    return {Text.data(), getFileOffset(getStart(Node)) - PartOffset};
  }
  void fail(const char *Where, const Twine &Message) {
    if (!Fault.empty())
      return;
    FaultOffset = getFileOffset(Where);
    Fault = Message.str();
  }

  MemoryBufferRef File;
  size_t PartOffset;
  /// A copy, because the parser may look at the byte after its input.
  const std::string Text;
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

void YAMLReader::addScalar(yaml::Node &Node, StringRef Value, char Quote,
                           bool IsKey) {
  Object Scalar;
  if (StringRef Tag = Node.getRawTag(); !Tag.empty()) {
    std::string Resolved;
    if (Tag.consume_front("!<"))
      Tag.consume_back(">");
    else if (Tag.count('!') > 1)
      Tag = Resolved = Node.getVerbatimTag();
    if (const char *Message = parseTaggedScalar(Value, Tag, Scalar, Decoded))
      return fail(Node.getRawTag().begin(),
                  "cannot read " + quoin::quote(Value) + " as " +
                      quoin::quote(Node.getRawTag()) + ": " + Message);
  } else if (Quote && !(IsKey && Quote == '\'' && isQuotedNumberKey(Value))) {
    Scalar.Kind = Type::String;
    Scalar.Raw = Value;
  } else if (IsKey && Value == "<<") {
    return fail(getStart(Node), "the merge key of YAML 1.1 is not supported; "
                                "quote '<<' if it is a string");
  } else {
    Scalar = IsKey ? inferScalar(Value) : inferPlainValue(Value);
  }
  size_t Offset = Out.size();
  Out.addScalar(Scalar);
  setAnchor(Node, Offset);
}

/// Returns whether \p Node starts a line in the same column as the collection
/// that it is supposedly in, and which is of its kind.
bool YAMLReader::isBesideParent(const yaml::Node &Node) const {
  if (Levels.empty() || Levels.back().Collection->getType() != Node.getType())
    return false;
  StringRef Before = getTextBefore(Node), EarlierLines = Before.rtrim(' ');
  if (!EarlierLines.ends_with("\n"))
    return false;
  size_t Column = Before.size() - EarlierLines.size();
  StringRef Outer =
      getTextBefore(*Levels.back().Collection).take_back(Column + 1);
  return Outer.size() - (Outer.rfind('\n') + 1) == Column;
}

void YAMLReader::open(yaml::Node &Node, Type Kind) {
  StringRef Tag = Node.getRawTag(), Anchor = Node.getAnchor();
  if ((!Tag.empty() || !Anchor.empty()) && isBesideParent(Node))
    return fail(Tag.empty() ? Anchor.begin() - 1 : Tag.begin(),
                "expected a value after the anchor or tag; write '' or null");
  if (!Tag.empty() && Tag != "!" &&
      Node.getVerbatimTag() != (Kind == Type::Map ? "tag:yaml.org,2002:map"
                                                  : "tag:yaml.org,2002:seq"))
    return fail(Tag.begin(),
                "unknown tag " + quoin::quote(Tag) +
                    " on a collection; expected none, !!map or !!seq");
  Level New{&Node, Out.size()};
  New.Continues =
      Kind == Type::Array &&
      startsWithMarker(StringRef(Text).substr(getTextBefore(Node).size()),
                       "-") &&
      isBesideParent(Node);
  if (New.Continues)
    Out.addNil();
  else
    Out.open(Kind);
  Levels.push_back(New);
}

/// \p Raw is a scalar in double quotes.
void YAMLReader::checkEscapes(StringRef Raw) {
  for (size_t At = 0; (At = Raw.find('\\', At)) < Raw.size() - 1; At += 2) {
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

/// Refuses a last line that has only a key, as in a file that was cut short.
void YAMLReader::checkLoneKey(const yaml::Node &Key) {
  const auto *Scalar = dyn_cast<yaml::ScalarNode>(&Key);
  if (!Scalar)
    return;
  StringRef Before = getTextBefore(Key).rtrim(' ');
  StringRef After =
      StringRef(Text).substr(Scalar->getRawValue().end() - Text.data()).ltrim();
  if (Before.ends_with("\n") && After.empty())
    fail(getStart(Key), "invalid YAML: expected a colon after the key");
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
  if (auto *Scalar = dyn_cast<yaml::ScalarNode>(&Node)) {
    StringRef Raw = Scalar->getRawValue();
    char Quote = Raw.starts_with("'") || Raw.starts_with("\"") ? Raw[0] : 0;
    if (Quote == '"')
      checkEscapes(Raw);
    // A single word is its own value, and getValue is slow to see that.
    bool IsVerbatim =
        !Quote && all_of(Raw, [](unsigned char C) { return C > ' '; });
    Unescaped.clear();
    addScalar(Node, IsVerbatim ? Raw : Scalar->getValue(Unescaped), Quote,
              IsKey);
  } else if (isa<yaml::MappingNode>(Node)) {
    open(Node, Type::Map);
  } else if (isa<yaml::SequenceNode>(Node)) {
    open(Node, Type::Array);
  } else if (auto *Block = dyn_cast<yaml::BlockScalarNode>(&Node)) {
    addScalar(Node, Block->getValue(), '|', IsKey);
  } else if (auto *Alias = dyn_cast<yaml::AliasNode>(&Node)) {
    addAlias(*Alias);
  } else {
    if (!IsKey && !Levels.empty() &&
        isa<yaml::MappingNode>(Levels.back().Collection))
      checkLoneKey(*Levels.back().Entry->getKey());
    Out.addNil();
  }
}

/// Returns the next child of the innermost collection, or null after the last.
yaml::Node *YAMLReader::takeNext() {
  Level &Top = Levels.back();
  bool HadBegun = std::exchange(Top.HasBegun, true);
  if (auto *Sequence = dyn_cast<yaml::SequenceNode>(Top.Collection)) {
    Top.Item = HadBegun ? ++Top.Item : Sequence->begin();
    if (Top.Item == Sequence->end())
      return nullptr;
    ++Top.Count;
    return &*Top.Item;
  }
  if (std::exchange(Top.IsAtKey, false))
    return Top.Entry->getValue();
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
