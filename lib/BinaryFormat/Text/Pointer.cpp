//===- Pointer.cpp - Paths as JSON Pointers -------------------------------===//
//
// Errors give a path in the same form that a lookup takes, so that a user can
// paste one into the other.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/NodeAccess.h"
#include "BinaryFormat/Text/Describe.h"
#include "BinaryFormat/Text/Scalars.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

std::string quoin::msgpack::formatPointer(ArrayRef<DocNode> Path) {
  std::string Pointer;
  for (const DocNode &Step : Path) {
    Pointer += '/';
    // An index is decimal even in hex mode.
    bool IsUInt = Step.getKind() == Type::UInt;
    for (char C : IsUInt ? utostr(Step.getUInt()) : Step.toString()) {
      if (C == '~' || C == '/')
        Pointer += C == '~' ? "~0" : "~1";
      else
        Pointer += C;
    }
  }
  return Pointer;
}

static std::optional<std::string> unescape(StringRef Token) {
  std::string Step;
  while (!Token.empty()) {
    if (Token.consume_front("~0")) {
      Step += '~';
    } else if (Token.consume_front("~1")) {
      Step += '/';
    } else if (Token.front() == '~') {
      return std::nullopt;
    } else {
      Step += Token.front();
      Token = Token.drop_front();
    }
  }
  return Step;
}

/// Returns the entry that \p Step names, or `end()`.
static DocNode::MapTy::iterator findStep(MapDocNode Map, StringRef Step) {
  auto Entry = Map.find(Step);
  Object Key = inferScalar(Step);
  if (Entry != Map.end() || Key.Kind == Type::String || Step.empty())
    return Entry;
  Entry = Map.find(NodeAccess::make(NodeAccess::getStorage(Map), Key));
  if (Entry == Map.end() && Key.Kind == Type::UInt && Key.UInt <= INT64_MAX)
    return Map.find(Map.getDocument()->getNode(int64_t(Key.UInt)));
  return Entry;
}

Expected<DocNode> quoin::msgpack::lookUpPointer(DocNode Root, StringRef Pointer,
                                                StringRef Name) {
  if (!Pointer.empty() && Pointer.front() != '/')
    return makeFileError(Name, "the pointer " + quote(Pointer) +
                                   " must be empty or start with '/'");
  SmallVector<DocNode> Path;
  DocNode Node = Root;
  while (Pointer.consume_front("/")) {
    StringRef Token = Pointer.split('/').first;
    Pointer = Pointer.drop_front(Token.size());
    std::optional<std::string> Step = unescape(Token);
    if (!Step)
      return makeFileError(Name, "the step " + quote(Token) +
                                     " has a '~' that is not '~0' or '~1'");
    auto Missing = [&](const Twine &What) {
      return makeFileError(Name, "cannot find " + quote(*Step) + " in " +
                                     describePath(Path) + ", which is " + What);
    };
    if (Node.isScalar())
      return Missing(describe(Node));
    if (Node.isMap()) {
      auto Entry = findStep(Node.getMap(), *Step);
      if (Entry == Node.getMap().end() || Entry->second.isEmpty())
        return Missing("a map without that key");
      Path.push_back(Entry->first);
      Node = Entry->second;
      continue;
    }
    uint64_t Index;
    size_t Size = Node.getArray().size();
    if (Token.getAsInteger(10, Index) || utostr(Index) != Token ||
        Index >= Size)
      return Missing("an array of size " + Twine(Size));
    Path.push_back(Node.getDocument()->getNode(Index));
    Node = Node.getArray()[Index];
  }
  return Node;
}
