//===- Document.cpp - Making and copying nodes ----------------------------===//
//
// Nodes point to the arena, and only the arena points to the Document, so
// moving a document is changing that one pointer.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/Walk.h"
#include "BinaryFormat/Wire/Encoding.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

DocNode NodeAccess::makeLong(Storage &Arena, Type Kind, StringRef Bytes,
                             int8_t Extension) {
  return make(Arena, Kind,
              new (Arena.allocate(sizeof(Payload)))
                  Payload{Bytes.data(), Bytes.size(), Extension});
}

DocNode &DocNode::setPayload(Type Kind, StringRef Bytes, int8_t Extension) {
  return *this = NodeAccess::makeLong(storage(), Kind, Bytes, Extension);
}

std::optional<Timestamp> DocNode::getTimestamp() const {
  return is(Type::Extension) ? Timestamp::decode(getExtension()) : std::nullopt;
}

Document::Document() : Arena(Storage::create(*this)), Root(getEmptyNode()) {}

Document::Document(Document &&Other) noexcept : Document() { swap(Other); }

Document &Document::operator=(Document &&Other) noexcept {
  Document(std::move(Other)).swap(*this);
  return *this;
}

Document::~Document() { Arena->destroy(); }

void Document::swap(Document &Other) {
  std::swap(Arena, Other.Arena);
  std::swap(Root, Other.Root);
  std::swap(LargestBlob, Other.LargestBlob);
  std::swap(HexMode, Other.HexMode);
  Arena->Owner = this;
  Other.Arena->Owner = &Other;
}

StringRef Document::addString(StringRef Text) {
  auto *Copy = static_cast<char *>(Arena->allocate(alignTo(Text.size(), 8)));
  std::copy(Text.begin(), Text.end(), Copy);
  return {Copy, Text.size()};
}

DocNode Document::getNode(MemoryBufferRef Value, bool Copy) {
  StringRef Bytes = Value.getBuffer();
  return getNode().setPayload(Type::Binary, Copy ? addString(Bytes) : Bytes);
}

DocNode Document::getNode(ExtensionType Value, bool Copy) {
  return getNode().setPayload(
      Type::Extension, Copy ? addString(Value.Bytes) : Value.Bytes, Value.Type);
}

DocNode Document::getNode(Timestamp Value) {
  return getNode(ExtensionType{Timestamp::ExtensionNumber,
                               TimestampPayload(Value).getBytes()},
                 /*Copy=*/true);
}

namespace {
/// Fills runs of new nodes in the order in which a Walk visits the old ones.
struct Copier {
  Document &Doc;
  Storage &Arena;
  DocNode *Out;
  SmallVector<DocNode *, 16> Resumes = {};

  DocNode copy(DocNode Node, DocNode *Children, size_t ChildCount) {
    switch (Node.getKind()) {
    case Type::String:
      return Doc.getNode(Node.getString(), /*Copy=*/true);
    case Type::Binary:
      return Doc.getNode(Node.getBinary(), /*Copy=*/true);
    case Type::Extension:
      return Doc.getNode(Node.getExtension(), /*Copy=*/true);
    case Type::Array:
      Node = Doc.getArrayNode();
      NodeAccess::getArray(Node) = {Children, uint32_t(ChildCount),
                                    uint32_t(ChildCount)};
      return Node;
    case Type::Map:
      Node = Doc.getMapNode();
      NodeAccess::getMap(Node) = {{reinterpret_cast<MapEntry *>(Children)},
                                  uint32_t(ChildCount / 2),
                                  /*Indexed=*/false};
      return Node;
    default:
      return NodeAccess::rehome(Arena, Node);
    }
  }

  bool visit(const DocNode &Node, size_t ChildCount) {
    auto *Children =
        static_cast<DocNode *>(Arena.allocate(ChildCount * sizeof(DocNode)));
    new (Out++) DocNode(copy(Node, Children, ChildCount));
    if (ChildCount != 0)
      Resumes.push_back(std::exchange(Out, Children));
    return true;
  }

  void leave(bool) { Out = Resumes.pop_back_val(); }
};
} // namespace

DocNode Document::copyNode(DocNode Source) {
  DocNode Result;
  Copier Visitor{*this, *Arena, &Result};
  Walk().run(Source, Visitor);
  return Result;
}
