//===- JSONWriter.cpp - A tree as JSON ------------------------------------===//
//
// One walk looks for anything that JSON cannot hold, so that a refusal comes
// before any output. A second writes. A float always has a point or an
// exponent, so that it reads back as a float.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/Walk.h"
#include "BinaryFormat/Text/ByteTests.h"
#include "BinaryFormat/Text/Describe.h"
#include "BinaryFormat/Text/Scalars.h"
#include "Support/OutputBuffer.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>
#include <cmath>

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

/// Deeper lines get no more indentation, which keeps the output linear in size.
constexpr size_t MaxIndentedDepth = 64;

namespace {
struct JSONChecker {
  Walk Tree;
  std::string Obstacle;

  bool visit(const DocNode &Node, size_t) {
    Type Kind = Node.getKind();
    if (Kind == Type::String) {
      if (!isUTF8(Node.getString()))
        Obstacle = "a string that is not UTF-8";
    } else if (!Tree.getLevels().empty() && Tree.getLevels().back().isAtKey()) {
      Obstacle = "a key that is not a string (" + describe(Node) + ")";
    } else if (Kind == Type::Binary || Kind == Type::Extension) {
      Obstacle = describe(Node);
    } else if (Kind == Type::Float && !std::isfinite(Node.getFloat())) {
      Obstacle = std::isnan(Node.getFloat()) ? "a NaN" : "an infinity";
    }
    return Obstacle.empty();
  }
  void leave(bool) {}

  std::string describePlace(Document &Doc) const {
    SmallVector<DocNode> Path;
    for (const Walk::Level &L : Tree.getLevels()) {
      if (!L.IsMap)
        Path.push_back(Doc.getNode(uint64_t(L.Index)));
      else if (!L.isAtKey())
        Path.push_back(L.Children[L.Index - 1]);
    }
    return describePath(Path);
  }
};

class JSONWriter {
public:
  explicit JSONWriter(raw_ostream &OS) : Buffer(OS), Out(Buffer.begin()) {}

  void writeDocument(const DocNode &Root) {
    Tree.run(Root, *this);
    write("\n");
    Buffer.flush(Out);
  }

  bool visit(const DocNode &Node, size_t ChildCount) {
    if (!Tree.getLevels().empty()) {
      const Walk::Level &Parent = Tree.getLevels().back();
      if (Parent.IsMap && !Parent.isAtKey())
        write(": ");
      else
        startLine(/*AfterSibling=*/Parent.Index != 0);
    }
    if (!Node.isScalar())
      write(StringRef(Node.isMap() ? "{}" : "[]", ChildCount == 0 ? 2 : 1));
    else if (Node.isString())
      writeString(Node.getString());
    else if (Node.getKind() == Type::Float)
      writeFloat(Node.getFloat());
    else if (Node.getKind() == Type::Nil || Node.isEmpty())
      write("null");
    else
      Out = formatNumber(Out, Node, /*HexMode=*/false);
    return true;
  }

  void leave(bool IsMap) {
    startLine(/*AfterSibling=*/false);
    *Out++ = IsMap ? '}' : ']';
  }

private:
  LLVM_ATTRIBUTE_ALWAYS_INLINE void write(StringRef Text) {
    Out = Buffer.append(Out, Text);
  }

  void startLine(bool AfterSibling) {
    if (AfterSibling)
      *Out++ = ',';
    *Out++ = '\n';
    Out = Buffer.indent(
        Out, 2 * std::min(Tree.getLevels().size(), MaxIndentedDepth));
  }

  void writeFloat(double Value) {
    char *Start = Out;
    Out = std::to_chars(Out, Out + MaxNumberSize, Value).ptr;
    if (std::none_of(Start, Out, [](char C) { return C == '.' || C == 'e'; }))
      write(".0");
  }

  void writeCharacter(unsigned char C) {
    Out = Buffer.reserve(Out);
    if (C >= ' ' && C != '"' && C != '\\') {
      *Out++ = char(C);
      return;
    }
    *Out++ = '\\';
    size_t Short = StringRef("\"\\\n\r\t").find(char(C));
    if (Short != StringRef::npos) {
      *Out++ = "\"\\nrt"[Short];
      return;
    }
    write("u00");
    *Out++ = hexdigit(C / 16, /*LowerCase=*/true);
    *Out++ = hexdigit(C % 16, /*LowerCase=*/true);
  }

  void writeString(StringRef Text) {
    *Out++ = '"';
    if (needsNoEscape(Text))
      write(Text);
    else
      for (char C : Text)
        writeCharacter(C);
    *Out++ = '"';
  }

  OutputBuffer Buffer;
  char *Out;
  Walk Tree;
};
} // namespace

Error quoin::msgpack::writeJSON(DocNode Node, raw_ostream &OS, StringRef Name) {
  JSONChecker Checker;
  if (!Checker.Tree.run(Node, Checker))
    return makeFileError(Name, "JSON cannot hold " + Checker.Obstacle +
                                   ", found at " +
                                   Checker.describePlace(*Node.getDocument()) +
                                   "; YAML and MessagePack can");
  JSONWriter(OS).writeDocument(Node);
  return Error::success();
}

Error Document::toJSON(raw_ostream &OS) const { return writeJSON(Root, OS); }
