//===- Walk.cpp - Gathering the entries of a map --------------------------===//
//
// This is the one place that decides which entries of a map count when it is
// written, compared or copied.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/Walk.h"
#include "BinaryFormat/Model/MapIndex.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

/// Marks each Int key that is also there as a UInt. Both kinds are sorted, and
/// the UInts follow the Ints, so one pass finds them all.
static void markSignedKeys(MutableArrayRef<DocNode> Children) {
  auto IsKey = [&](size_t I, Type Kind) {
    return I != Children.size() && Children[I].getKind() == Kind;
  };
  size_t IntEnd = 0;
  while (IsKey(IntEnd, Type::Int))
    IntEnd += 2;
  for (size_t I = 0, U = IntEnd; I != IntEnd && IsKey(U, Type::UInt);) {
    int64_t Signed = Children[I].getInt();
    int Order = Signed < 0
                    ? -1
                    : compareValues(uint64_t(Signed), Children[U].getUInt());
    if (Order == 0)
      NodeAccess::setCode(Children[I], SignedKeyCode);
    (Order <= 0 ? I : U) += 2;
  }
}

ArrayRef<DocNode> ChildLists::gather(const MapData &Map, size_t Depth) {
  if (Depth >= Scratch.size())
    Scratch.resize(Depth + 1);
  std::vector<DocNode> &List = Scratch[Depth];
  if (List.size() < 2 * size_t(Map.Size))
    List.resize(2 * size_t(Map.Size));

  DocNode *Out = List.data();
  auto Add = [&Out](const MapEntry &Entry) {
    if (Entry.second.isEmpty())
      return;
    *Out++ = Entry.first;
    *Out++ = Entry.second;
  };
  if (Map.Indexed) {
    for (MapLeaf *Leaf = Map.FirstLeaf; Leaf; Leaf = Leaf->Next)
      for (const MapEntry *Entry : ArrayRef(Leaf->entries(), Leaf->Count))
        Add(*Entry);
  } else {
    for (const MapEntry &Entry : ArrayRef(Map.Run, Map.Size))
      Add(Entry);
  }

  MutableArrayRef<DocNode> Children(List.data(), Out);
  if (MarksSignedKeys)
    markSignedKeys(Children);
  return Children;
}
