//===- Containers.cpp - Methods of maps and arrays ------------------------===//
//
// These are the paths that the inline methods leave out: maps with an index,
// growth, and any access during a merge, which the journal must hear of.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/Journal.h"
#include "BinaryFormat/Model/MapIndex.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include <memory>

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

/// Must come before a caller sees which keys \p Map has.
static void withdrawPlan(Storage &Arena, const MapData &Map) {
  if (LLVM_UNLIKELY(Arena.Undo) && Arena.Undo->Plan.isFor(Map))
    Arena.Undo->Plan.withdraw(Arena);
}

/// Returns \p Cursor, ready for a caller who may write to its entry.
static MapCursor handOut(MapCursor Cursor) {
  if (Cursor.Entry)
    if (Journal *Undo = NodeAccess::getStorage(Cursor.Entry->first).Undo)
      Undo->noteValue(Cursor.Entry->second);
  return Cursor;
}

static MapCursor handOut(MapLeaf *Leaf, unsigned Position) {
  if (!Leaf || Position == Leaf->Count)
    return {};
  return handOut({Leaf->entries()[Position], Leaf, Position});
}

/// Returns \p Cursor with its place in the index, which changes may have moved.
static MapCursor refresh(MapData &Map, MapCursor Cursor) {
  const DocNode &Key = Cursor.Entry->first;
  withdrawPlan(NodeAccess::getStorage(Key), Map);
  if (LLVM_LIKELY(isCurrent(Cursor)))
    return Cursor;
  return MapIndex(NodeAccess::getStorage(Key), Map).search(Key);
}

MapCursor MapData::getNext(MapCursor Cursor) {
  Cursor = refresh(*this, Cursor);
  if (Cursor.Position + 1 == Cursor.Leaf->Count)
    return handOut(Cursor.Leaf->Next, 0);
  return handOut(Cursor.Leaf, Cursor.Position + 1);
}

MapCursor MapData::getPrevious(MapCursor Cursor) {
  if (!Indexed)
    return handOut({(Cursor.Entry ? Cursor.Entry : Run + Size) - 1});
  withdrawPlan(NodeAccess::getStorage(FirstLeaf->entries()[0]->first), *this);
  Cursor =
      Cursor.Entry ? refresh(*this, Cursor) : MapCursor{nullptr, FirstLeaf};
  if (Cursor.Position == 0)
    return handOut(Cursor.Leaf->Previous, Cursor.Leaf->Previous->Count - 1);
  return handOut(Cursor.Leaf, Cursor.Position - 1);
}

size_t MapDocNode::getSizeInMerge() const {
  withdrawPlan(storage(), *Map);
  return Map->Size;
}

MapCursor MapDocNode::getFirst() const {
  withdrawPlan(storage(), *Map);
  // With an index, each later step of the iterator comes here too.
  MapIndex Index(storage(), *Map);
  return handOut(Map->FirstLeaf, 0);
}

MapCursor MapDocNode::search(DocNode Key) const {
  if (isPlainRun())
    return {searchRun(*Map, Key)};
  withdrawPlan(storage(), *Map);
  return handOut(MapIndex(storage(), *Map).search(Key));
}

MapCursor MapDocNode::search(StringRef Key) const {
  if (Key.size() <= MaxShortString)
    return search(NodeAccess::makeShortString(storage(), Key));
  Payload Bytes = {Key.data(), Key.size(), 0};
  return search(NodeAccess::make(storage(), Type::String, &Bytes));
}

DocNode &MapDocNode::operator[](DocNode Key) {
  assert(!Key.isEmpty() && "a key must have a value");
  withdrawPlan(storage(), *Map);
  // A key that must first be copied may turn out not to be needed. And a lookup
  // alone should not give a map an index.
  bool IsForeign = &Key.storage() != &storage();
  if (IsForeign || (isPlainRun() && !empty()))
    if (MapEntry *Entry = search(Key).Entry)
      return Entry->second;
  if (LLVM_UNLIKELY(IsForeign))
    Key = getDocument()->copyNode(Key);
  return handOut({&MapIndex(storage(), *Map).getOrInsert(Key)}).Entry->second;
}

DocNode &MapDocNode::getOrInsert(StringRef Key) {
  if (LLVM_LIKELY(Key.size() <= MaxShortString))
    return (*this)[NodeAccess::makeShortString(storage(), Key)];
  // A long key takes memory, which a mere lookup should not.
  if (MapEntry *Entry = search(Key).Entry)
    return Entry->second;
  return (*this)[NodeAccess::makeLong(storage(), Type::String, Key, 0)];
}

MapTypes::iterator MapDocNode::erase(MapTy::const_iterator Where) {
  withdrawPlan(storage(), *Map);
  MapIndex Index(storage(), *Map);
  MapCursor Place = Index.search(Where->first);
  MapCursor After = Map->getNext(Place);
  Index.erase(*Place.Entry);
  return {Map, After};
}

MapTypes::iterator MapDocNode::erase(MapTy::const_iterator First,
                                     MapTy::const_iterator Last) {
  while (First != Last)
    First = erase(First);
  return Last == end() ? end() : find(Last->first);
}

size_t MapDocNode::erase(DocNode Key) {
  MapEntry *Entry = search(Key).Entry;
  if (!Entry)
    return 0;
  MapIndex(storage(), *Map).erase(*Entry);
  return 1;
}

bool quoin::msgpack::detail::reserveElements(Storage &Arena, ArrayData &Array,
                                             size_t Count) {
  if (Count > UINT32_MAX)
    return false;
  if (Arena.Undo)
    Arena.Undo->noteHeader(Array);
  if (Count <= Array.Capacity)
    return true;
  size_t Capacity = std::clamp<size_t>(2 * size_t(Array.Capacity),
                                       std::max<size_t>(Count, 4), UINT32_MAX);
  void *Elements =
      Arena.enlarge(Array.Elements, Array.Capacity * sizeof(DocNode),
                    Capacity * sizeof(DocNode));
  if (!Elements)
    return false;
  Array.Elements = static_cast<DocNode *>(Elements);
  Array.Capacity = Capacity;
  return true;
}

DocNode &ArrayDocNode::reach(size_t Index) {
  if (Index < size()) {
    storage().Undo->noteValue(Array->Elements[Index]);
    return Array->Elements[Index];
  }
  if (Index >= UINT32_MAX || !reserveElements(storage(), *Array, Index + 1))
    report_bad_alloc_error("no room for a MessagePack array");
  std::uninitialized_fill(Array->Elements + size(), Array->Elements + Index + 1,
                          NodeAccess::make(storage(), Type::Empty));
  Array->Size = Index + 1;
  return Array->Elements[Index];
}

void ArrayDocNode::noteElements() const {
  storage().Undo->noteElements(*Array);
}
