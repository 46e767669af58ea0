//===- MapIndex.cpp - Key order for a map that changes --------------------===//
//
// A full leaf splits in two, and an empty one is dropped; none are ever joined.
// The directory maps the lowest key that a leaf may hold to that leaf, for
// every leaf but the first.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/MapIndex.h"
#include "BinaryFormat/Model/Journal.h"
#include <algorithm>
#include <map>

using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

constexpr unsigned MinLeafCapacity = 8;
constexpr unsigned MaxLeafCapacity = 64;

namespace {
/// Lets a standard container live in the arena, where it needs no destructor.
template <typename T> struct ArenaAllocator {
  using value_type = T;

  ArenaAllocator(Storage &Arena) : Arena(&Arena) {}
  template <typename U>
  ArenaAllocator(const ArenaAllocator<U> &Other) : Arena(Other.Arena) {}

  T *allocate(size_t Count) {
    return static_cast<T *>(Arena->allocate(Count * sizeof(T)));
  }
  void deallocate(T *, size_t) {}

  Storage *Arena;
};

/// A key with its first 16 bytes at hand, which spares most comparisons a trip
/// to wherever its text is.
struct Fence {
  Fence(const DocNode &Key)
      : High(abbreviateKey(Key)), Low(abbreviateKey(Key, 8)), Key(Key) {}

  bool operator<(const Fence &Other) const {
    if (LLVM_UNLIKELY(High == Other.High && Low == Other.Low))
      return compareKeys(Key, Other.Key) < 0;
    return High != Other.High ? High < Other.High : Low < Other.Low;
  }

  uint64_t High, Low;
  DocNode Key;
};

using LeafTree = std::map<Fence, MapLeaf *, std::less<Fence>,
                          ArenaAllocator<std::pair<const Fence, MapLeaf *>>>;
} // namespace

namespace quoin::msgpack::detail {
struct LeafDirectory {
  LeafTree Leaves;
};
} // namespace quoin::msgpack::detail

/// Returns the position of \p Key among \p Count sorted entries, and its entry.
template <typename GetEntryT>
LLVM_ATTRIBUTE_ALWAYS_INLINE static MapCursor
bisect(const DocNode &Key, size_t Count, GetEntryT GetEntry) {
  size_t Low = 0;
  for (size_t High = Count; Low != High;) {
    size_t Middle = (Low + High) / 2;
    MapEntry *Entry = GetEntry(Middle);
    int Order = compareKeys(Key, Entry->first);
    if (Order == 0)
      return {Entry, nullptr, unsigned(Middle)};
    if (Order < 0)
      High = Middle;
    else
      Low = Middle + 1;
  }
  return {nullptr, nullptr, unsigned(Low)};
}

MapEntry *quoin::msgpack::detail::bisectRun(const MapData &Map, DocNode Key) {
  return bisect(Key, Map.Size, [&](size_t I) { return Map.Run + I; }).Entry;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE MapCursor
MapIndex::locate(const DocNode &Key) const {
  // Keys often come in order, and then one comparison is enough.
  MapLeaf *Leaf = Map.FirstLeaf;
  MapLeaf *Last = Leaf->Previous;
  if (Last->Count == 0 ||
      compareKeys(Key, Last->entries()[Last->Count - 1]->first) > 0)
    return {nullptr, Last, Last->Count};

  if (Leaf->Next) {
    LeafTree &Leaves = Leaf->Directory->Leaves;
    auto Above = Leaves.upper_bound(Key);
    Leaf = Above == Leaves.end() ? Last : Above->second->Previous;
  }
  MapCursor Place =
      bisect(Key, Leaf->Count, [&](size_t I) { return Leaf->entries()[I]; });
  Place.Leaf = Leaf;
  return Place;
}

MapCursor MapIndex::search(const DocNode &Key) const { return locate(Key); }

LLVM_ATTRIBUTE_ALWAYS_INLINE MapCursor
MapIndex::locateAfter(const DocNode &Key, MapCursor Hint) const {
  if (!isCurrent(Hint))
    return search(Key);
  MapLeaf *Leaf = Hint.Leaf;
  unsigned First = Hint.Position + 1;
  for (unsigned I = First, E = std::min(First + 8, Leaf->Count); I != E; ++I) {
    int Order = compareKeys(Key, Leaf->entries()[I]->first);
    if (Order == 0)
      return {Leaf->entries()[I], Leaf, I};
    if (Order > 0)
      continue;
    if (I != First || compareKeys(Key, Hint.Entry->first) > 0)
      return {nullptr, Leaf, I};
    break;
  }
  return search(Key);
}

MapLeaf *MapIndex::makeLeaf(unsigned Capacity) {
  void *Memory =
      Arena.allocate(sizeof(MapLeaf) + Capacity * sizeof(MapEntry *));
  auto *Leaf = new (Memory) MapLeaf{nullptr, nullptr, nullptr, 0, Capacity};
  Leaf->Previous = Leaf;
  return Leaf;
}

MapLeaf *MapIndex::addLeafAfter(MapLeaf *Leaf, const DocNode &LowestKey) {
  MapLeaf *New = makeLeaf(MaxLeafCapacity);
  New->Previous = Leaf;
  New->Next = std::exchange(Leaf->Next, New);
  (New->Next ? New->Next : Map.FirstLeaf)->Previous = New;

  LeafDirectory *&Directory = Map.FirstLeaf->Directory;
  if (!Directory)
    Directory = new (Arena.allocate(sizeof(LeafDirectory)))
        LeafDirectory{LeafTree(LeafTree::allocator_type(Arena))};
  Directory->Leaves.emplace_hint(Directory->Leaves.end(), LowestKey, New);
  return New;
}

void MapIndex::build() {
  MapEntry *Run = Map.Run;
  MapLeaf *Leaf = makeLeaf(std::clamp<size_t>(
      size_t(Map.Size) + Map.Size / 2, MinLeafCapacity, MaxLeafCapacity));
  Map.FirstLeaf = Leaf;
  Map.Indexed = true;
  for (size_t I = 0; I != Map.Size; ++I) {
    if (Leaf->Count == Leaf->Capacity)
      Leaf = addLeafAfter(Leaf, Run[I].first);
    Leaf->entries()[Leaf->Count++] = Run + I;
  }
}

MapCursor MapIndex::makeRoom(MapLeaf *Full, unsigned Position,
                             const DocNode &Key) {
  auto MoveTail = [Full](unsigned From, MapLeaf *To) {
    To->Count = Full->Count - From;
    std::copy_n(Full->entries() + From, To->Count, To->entries());
    Full->Count = From;
  };
  if (Full->Capacity < MaxLeafCapacity) {
    Map.FirstLeaf = makeLeaf(std::min(3 * Full->Capacity, MaxLeafCapacity));
    MoveTail(0, Map.FirstLeaf);
    return {nullptr, Map.FirstLeaf, Position};
  }
  // Keys that come in order should leave full leaves behind them.
  if (!Full->Next && Position == Full->Count)
    return {nullptr, addLeafAfter(Full, Key), 0};
  unsigned Half = MaxLeafCapacity / 2;
  MoveTail(Half, addLeafAfter(Full, Full->entries()[Half]->first));
  if (Position > Half)
    return {nullptr, Full->Next, Position - Half};
  return {nullptr, Full, Position};
}

LLVM_ATTRIBUTE_ALWAYS_INLINE MapCursor MapIndex::linkAt(MapCursor Place,
                                                        MapEntry &Entry) {
  if (LLVM_UNLIKELY(Place.Leaf->Count == Place.Leaf->Capacity))
    Place = makeRoom(Place.Leaf, Place.Position, Entry.first);
  MapEntry **Slot = Place.Leaf->entries() + Place.Position;
  if (size_t After = Place.Leaf->Count++ - Place.Position; After > 4) {
    std::copy_backward(Slot, Slot + After, Slot + After + 1);
    *Slot = &Entry;
  } else {
    // For so few, this rotation beats a call to memmove.
    MapEntry *Carried = &Entry;
    for (; After != 0; --After)
      std::swap(Carried, *Slot++);
    *Slot = Carried;
  }
  ++Map.Size;
  return {&Entry, Place.Leaf, Place.Position};
}

void MapIndex::link(MapEntry &Entry) { linkAt(search(Entry.first), Entry); }

void MapIndex::unlink(MapEntry &Entry) {
  MapCursor Place = search(Entry.first);
  assert(Place.Entry == &Entry && "the entry is not in this map");
  MapLeaf *Leaf = Place.Leaf;
  MapEntry **Slot = Leaf->entries() + Place.Position;
  std::copy(Slot + 1, Leaf->entries() + Leaf->Count--, Slot);
  if (--Map.Size == 0 || Leaf->Count != 0)
    return;

  LeafDirectory *Directory = Map.FirstLeaf->Directory;
  (Leaf->Next ? Leaf->Next : Map.FirstLeaf)->Previous = Leaf->Previous;
  if (Leaf == Map.FirstLeaf) {
    Map.FirstLeaf = Leaf->Next;
    Map.FirstLeaf->Directory = Directory;
    Directory->Leaves.erase(Directory->Leaves.begin());
  } else {
    Leaf->Previous->Next = Leaf->Next;
    Directory->Leaves.erase(
        std::prev(Directory->Leaves.upper_bound(Entry.first)));
  }
}

LLVM_ATTRIBUTE_ALWAYS_INLINE MapCursor MapIndex::insertAt(MapCursor Place,
                                                          DocNode Key) {
  void *Memory = Arena.FreeEntries;
  if (Memory)
    Arena.FreeEntries = *static_cast<void **>(Memory);
  else
    Memory = Arena.allocate(sizeof(MapEntry));
  auto *Entry =
      new (Memory) MapEntry(Key, NodeAccess::make(Arena, Type::Empty));
  if (Arena.Undo)
    Arena.Undo->noteInsert(Map, *Entry);
  return linkAt(Place, *Entry);
}

MapEntry &MapIndex::getOrInsert(DocNode Key) {
  MapCursor Place = locate(Key);
  return *(Place.Entry ? Place : insertAt(Place, Key)).Entry;
}

void MapIndex::advance(MapCursor &Cursor, DocNode Key) {
  MapCursor Place = locateAfter(Key, Cursor);
  Cursor = Place.Entry ? Place : insertAt(Place, Key);
}

void MapIndex::erase(MapEntry &Entry) {
  unlink(Entry);
  if (Arena.Undo)
    Arena.Undo->noteErase(Map, Entry);
  else
    Arena.FreeEntries = new (&Entry) void *(Arena.FreeEntries);
}
