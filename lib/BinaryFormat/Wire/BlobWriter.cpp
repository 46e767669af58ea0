//===- BlobWriter.cpp - A tree as MessagePack -----------------------------===//
//
// MessagePack has no separators and no closing marks, so writing is one loop
// over runs of nodes, with a stack of the runs that a container interrupted.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Wire/BlobWriter.h"
#include "BinaryFormat/Model/Walk.h"
#include "BinaryFormat/Wire/Encoding.h"
#include "Support/OutputBuffer.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/Support/LargeArray.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

static_assert(MaxHeadSize + NodeAccess::MaxShortString <= OutputBuffer::Room);

static char *writePayload(OutputBuffer &Buffer, char *Out,
                          const DocNode &Node) {
  const Payload &Bytes = NodeAccess::getPayload(Node);
  if (Node.isString())
    Out = encodeStringHead(Out, Bytes.Size);
  else if (Node.getKind() == Type::Binary)
    Out = encodeBinaryHead(Out, Bytes.Size);
  else
    Out = encodeExtensionHead(Out, Bytes.Extension, Bytes.Size);
  return Buffer.append(Out, {Bytes.Data, Bytes.Size});
}

void quoin::msgpack::detail::writeTree(const DocNode &Root, raw_ostream &OS,
                                       IntForm Form) {
  struct Run {
    const DocNode *Next, *End;
  };
  OutputBuffer Buffer(OS);
  ChildLists Lists(/*MarksSignedKeys=*/true);
  SmallVector<Run, 16> Interrupted;
  char *Out = Buffer.begin();
  const DocNode *Next = &Root, *End = Next + 1;
  auto Descend = [&](ArrayRef<DocNode> Children) {
    Interrupted.push_back({Next, End});
    Next = Children.begin();
    End = Children.end();
  };

  while (true) {
    while (Next == End) {
      if (Interrupted.empty()) {
        Buffer.flush(Out);
        return;
      }
      Next = Interrupted.back().Next;
      End = Interrupted.pop_back_val().End;
    }
    Out = Buffer.reserve(Out);
    // A copy, since each byte stored could otherwise have changed the node.
    const DocNode Node = *Next++;
    unsigned Code = NodeAccess::getCode(Node);
    if (Code >= NodeAccess::ShortString) {
      StringRef Text = Node.getString();
      Out = copyBytes(encodeStringHead(Out, Text.size()), Text);
    } else if (Code == unsigned(Type::UInt)) {
      Out = encodeUInt(Out, Node.getUInt());
    } else if (Node.isMap()) {
      Descend(Lists.get(NodeAccess::getMap(Node), Interrupted.size()));
      Out = encodeMapHead(Out, (End - Next) / 2);
    } else if (Code == unsigned(Type::Float)) {
      Out = encodeFloat(Out, Node.getFloat());
    } else if (Node.isArray()) {
      Descend(Lists.get(Node, Interrupted.size()));
      Out = encodeArrayHead(Out, End - Next);
    } else if (Code == unsigned(Type::Int) && Form == IntForm::Shortest) {
      Out = encodeInt(Out, Node.getInt());
    } else if (Code == unsigned(Type::Boolean)) {
      Out = encodeBool(Out, Node.getBool());
    } else if (Code == unsigned(Type::Int) || Code == SignedKeyCode) {
      Out = encodeSigned(Out, NodeAccess::getInt(Node));
    } else if (Code == unsigned(Type::Nil) || Node.isEmpty()) {
      Out = encodeByte(Out, FirstByte::Nil);
    } else {
      Out = writePayload(Buffer, Out, Next[-1]);
    }
  }
}

void quoin::msgpack::writeBlob(DocNode Node, raw_ostream &OS) {
  writeTree(Node, OS, IntForm::Shortest);
}

void Document::writeToBlob(std::string &Blob) const {
  Blob.clear();
  Blob.reserve(LargestBlob);
  preferHugePages({Blob.data(), Blob.capacity()});
  raw_string_ostream OS(Blob);
  writeBlob(Root, OS);
}
