//===- Describe.cpp - Nodes and paths in messages -------------------------===//
//
// Each result is a noun phrase, so that it fits anywhere in a sentence.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Text/Describe.h"
#include "Support/Printable.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/Support/InputError.h"

using namespace llvm;
using namespace quoin::msgpack;

std::string quoin::msgpack::detail::describe(const DocNode &Node) {
  switch (Node.getKind()) {
  case Type::Empty:
    return "nothing";
  case Type::Nil:
    return "nil";
  case Type::String:
    return quote(Node.getString());
  case Type::Binary:
    return "a binary";
  case Type::Extension:
    return "an extension";
  case Type::Array:
    return "an array";
  case Type::Map:
    return "a map";
  default:
    return Node.toString();
  }
}

std::string quoin::msgpack::detail::describePath(ArrayRef<DocNode> Path) {
  // The end of a long path says the most, and quote would cut that off.
  std::string Pointer = formatPointer(Path);
  if (Pointer.empty())
    return "the root";
  constexpr size_t MaxShown = 200;
  return (Pointer.size() > MaxShown ? "'..." : "'") +
         makePrintable(StringRef(Pointer).take_back(MaxShown)) + "'";
}
