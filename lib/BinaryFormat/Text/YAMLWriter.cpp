//===- YAMLWriter.cpp - A tree as YAML ------------------------------------===//
//
// The text is that of LLVM's yaml::Output, down to the padding after a key,
// since people compare it with what llvm-readelf prints. It departs only where
// LLVM's text would read back as something else.
//
// Indentation makes block style quadratic in depth, so very deep containers are
// written in flow style. So are containers that are keys.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/Walk.h"
#include "BinaryFormat/Text/ByteTests.h"
#include "BinaryFormat/Text/Scalars.h"
#include "Support/OutputBuffer.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "llvm/Support/Base64.h"
#include "llvm/Support/YAMLTraits.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

constexpr size_t MaxBlockDepth = 1024;
/// YAML allows a key without `?` to be this long, with its tag and quotes.
constexpr size_t MaxImplicitKeySize = 1024;
/// LLVM pads a key to this width, not counting its quotes.
constexpr size_t KeyWidth = 16;

/// Returns whether \p Text is of words that surely need no quotes and no tag.
/// It settles most strings in one pass, where LLVM's rules take several.
static bool isOrdinaryWord(StringRef Text) {
  if (Text.empty() || Text.back() == ' ')
    return false;
  char First = Text[Text.size() > 1 && Text[0] == '.'];
  if ((!isAlpha(First) && First != '_') || !hasOnlyWordBytes(Text))
    return false;
  if (Text.size() > 8)
    return true;

  // Every word with a meaning fits in a number, which is quicker to compare.
  constexpr uint64_t LowerCase = 0x2020202020202020;
  static constexpr char Reserved[][9] = {"true",     "false", "null", "inf",
                                         "infinity", "nan",   ".inf", ".nan"};
  uint64_t Word = getLeadingWord(Text) | LowerCase;
  return none_of(Reserved, [&](const char *Each) {
    return Word == (support::endian::read64be(Each) | LowerCase);
  });
}

namespace {
/// Where a scalar stands, which decides how it must be quoted.
enum class Context : uint8_t { Value, Root, Key, Flow };

class YAMLWriter {
public:
  YAMLWriter(raw_ostream &OS, const DocNode &Root)
      : Buffer(OS), Out(Buffer.begin()),
        HexMode(Root.getDocument() && Root.getDocument()->getHexMode()) {}
  ~YAMLWriter() { Buffer.flush(Out); }

  void writeDocument(const DocNode &Root) {
    write("---\n");
    Tree.run(Root, *this);
    write("\n...\n");
  }

  void writeFlow(const DocNode &Root) {
    FlowDepth = 0;
    IsOneLine = true;
    Tree.run(Root, *this);
  }

  bool visit(const DocNode &Node, size_t ChildCount);
  void leave(bool IsMap);

private:
  static constexpr size_t NotInFlow = SIZE_MAX;

  LLVM_ATTRIBUTE_ALWAYS_INLINE void write(StringRef Text) {
    Out = Buffer.append(Out, Text);
  }
  void startLine(size_t Depth) {
    *Out++ = '\n';
    Out = Buffer.indent(Out, 2 * (Depth - 1));
  }

  void visitFlow(const DocNode &Node, size_t ChildCount);
  void writeBlockKey(const DocNode &Key);
  void writeScalar(const DocNode &Node, Context Where);
  void spell(const DocNode &Node, Context Where);
  void spellString(StringRef Text, Context Where);

  OutputBuffer Buffer;
  char *Out;
  Walk Tree{/*MarksSignedKeys=*/true};
  const bool HexMode;
  /// The depth of the container at which flow style began.
  size_t FlowDepth = NotInFlow;
  /// The spaces that follow the last key, if its value is on the same line.
  size_t Padding = 1;
  bool KeyIsExplicit = false;
  bool FlowKeyIsLong = false;
  bool IsOneLine = false;
  /// The last scalar that `spell` was given, with its tag and quotes.
  SmallString<128> Spelling;
};
} // namespace

void YAMLWriter::spellString(StringRef Text, Context Where) {
  if (!isUTF8(Text)) {
    Spelling.append({"!raw ", encodeBase64(Text)});
    return;
  }
  using yaml::QuotingType;
  bool LooksTyped = inferScalar(Text).Kind != Type::String;
  if (LooksTyped)
    Spelling = "!str ";
  QuotingType Quotes =
      yaml::needsQuotes(Text, LooksTyped || Where != Context::Key);
  // At the start of a line, three dots would end the document.
  if (Quotes == QuotingType::None &&
      (Where == Context::Flow || (Where == Context::Root && Text == "...") ||
       (Where != Context::Value &&
        (Text.starts_with("... ") || Text.starts_with("...\t")))))
    Quotes = QuotingType::Single;

  if (Quotes == QuotingType::None) {
    Spelling += Text;
  } else if (Quotes == QuotingType::Double) {
    Spelling.append(
        {"\"", yaml::escape(Text, /*EscapePrintable=*/false), "\""});
  } else {
    Spelling += '\'';
    for (char C : Text)
      Spelling.append(C == '\'' ? 2 : 1, C);
    Spelling += '\'';
  }
}

static StringRef getNumberTag(const DocNode &Node) {
  if (NodeAccess::getCode(Node) == SignedKeyCode)
    return "!signed ";
  return Node.getKind() == Type::Float && needsNaNTag(Node.getFloat()) ? "!nan "
                                                                       : "";
}

static bool isNumber(const DocNode &Node) {
  Type Kind = Node.getKind();
  return (Kind <= Type::Float && Kind != Type::Nil) ||
         NodeAccess::getCode(Node) == SignedKeyCode;
}

void YAMLWriter::spell(const DocNode &Node, Context Where) {
  Spelling.clear();
  if (Node.isString()) {
    spellString(Node.getString(), Where);
  } else if (isNumber(Node)) {
    char Digits[MaxNumberSize];
    StringRef Text(Digits, formatNumber(Digits, Node, HexMode) - Digits);
    StringRef Quote =
        Where == Context::Key && isQuotedNumberKey(Text) ? "'" : "";
    Spelling.append({getNumberTag(Node), Quote, Text, Quote});
  } else if (Node.getKind() == Type::Binary) {
    Spelling.append({"!!binary '", formatPayload(Node), "'"});
  } else if (Node.getKind() == Type::Extension) {
    Spelling.append({"!ext '", formatPayload(Node), "'"});
  } else {
    Spelling = "!nil ''";
  }
}

void YAMLWriter::writeScalar(const DocNode &Node, Context Where) {
  if (Node.isString() && isOrdinaryWord(Node.getString())) {
    write(Node.getString());
  } else if (isNumber(Node) && getNumberTag(Node).empty()) {
    Out = formatNumber(Out, Node, HexMode);
  } else {
    spell(Node, Where);
    write(Spelling);
  }
}

void YAMLWriter::writeBlockKey(const DocNode &Key) {
  StringRef Text = Key.isString() ? Key.getString() : "";
  size_t Width = Text.size();
  if (!isOrdinaryWord(Text)) {
    spell(Key, Context::Key);
    Text = Spelling;
    if (Text.starts_with("!"))
      Width = Text.size();
    else if (!Key.isString())
      Width = Text.trim('\'').size();
  }
  KeyIsExplicit = Text.size() > MaxImplicitKeySize;
  if (KeyIsExplicit)
    write("? ");
  write(Text);
  Padding = Width < KeyWidth ? KeyWidth - Width : 1;
}

void YAMLWriter::visitFlow(const DocNode &Node, size_t ChildCount) {
  ArrayRef<Walk::Level> Levels = Tree.getLevels();
  bool IsKey = false;
  if (Levels.size() > FlowDepth) {
    const Walk::Level &Parent = Levels.back();
    IsKey = Parent.isAtKey();
    bool IsValue = Parent.IsMap && !IsKey;
    // After a key with a `?`, LLVM's parser takes a colon on the same line to
    // end some earlier key.
    if (IsValue && !IsOneLine &&
        (FlowKeyIsLong || !Parent.Children[Parent.Index - 1].isScalar()))
      startLine(FlowDepth + 1);
    if (Parent.Index != 0)
      write(IsValue ? ": " : ", ");
  }
  if (Node.isScalar()) {
    if (Node.isString() && isOrdinaryWord(Node.getString()))
      Spelling = Node.getString();
    else
      spell(Node, Context::Flow);
    FlowKeyIsLong = IsKey && Spelling.size() > MaxImplicitKeySize;
    write(FlowKeyIsLong ? "? " : "");
    write(Spelling);
    return;
  }
  write(IsKey ? "? " : "");
  write(StringRef(Node.isMap() ? "{}" : "[]", ChildCount == 0 ? 2 : 1));
}

bool YAMLWriter::visit(const DocNode &Node, size_t ChildCount) {
  Out = Buffer.reserve(Out);
  if (LLVM_UNLIKELY(FlowDepth != NotInFlow)) {
    visitFlow(Node, ChildCount);
    return true;
  }
  ArrayRef<Walk::Level> Levels = Tree.getLevels();
  size_t Depth = Levels.size();
  bool IsBlock = ChildCount != 0 && Depth < MaxBlockDepth;
  if (Depth != 0) {
    const Walk::Level &Parent = Levels.back();
    if (Parent.IsMap && !Parent.isAtKey()) {
      if (KeyIsExplicit)
        startLine(Depth);
      *Out++ = ':';
      if (!IsBlock)
        Out = Buffer.indent(Out, KeyIsExplicit ? 1 : Padding);
    } else {
      // A first child goes on the line of its parent's dash.
      if (Parent.Index != 0 || (Depth > 1 && Levels[Depth - 2].IsMap))
        startLine(Depth);
      if (!Parent.IsMap) {
        write("- ");
      } else if (Node.isScalar()) {
        writeBlockKey(Node);
        return true;
      } else {
        write("? ");
        KeyIsExplicit = true;
        IsBlock = false;
      }
    }
  }

  if (Node.isScalar()) {
    writeScalar(Node, Depth == 0 ? Context::Root : Context::Value);
  } else if (!IsBlock) {
    if (ChildCount != 0)
      FlowDepth = Depth;
    visitFlow(Node, ChildCount);
  }
  return true;
}

void YAMLWriter::leave(bool IsMap) {
  if (FlowDepth == NotInFlow)
    return;
  write(IsMap ? "}" : "]");
  if (Tree.getLevels().size() == FlowDepth)
    FlowDepth = NotInFlow;
}

std::string quoin::msgpack::detail::toFlowYAML(const DocNode &Node) {
  std::string Text;
  raw_string_ostream OS(Text);
  YAMLWriter(OS, Node).writeFlow(Node);
  return Text;
}

void quoin::msgpack::writeYAML(DocNode Node, raw_ostream &OS) {
  YAMLWriter(OS, Node).writeDocument(Node);
}

void Document::toYAML(raw_ostream &OS) const { writeYAML(Root, OS); }
