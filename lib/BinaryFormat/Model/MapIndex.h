//===- MapIndex.h - Key order for a map that changes ------------*- C++ -*-===//
//
// Callers keep references to entries, so entries cannot shift to make room. The
// first change to a map therefore leaves them where they are, and lists
// pointers to them, in key order, in a chain of leaves. Most maps need one
// small leaf. A large map also gets a search tree over its leaves, so that a
// change takes logarithmic time whatever order the keys come in.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MODEL_MAPINDEX_H
#define QUOIN_LIB_BINARYFORMAT_MODEL_MAPINDEX_H

#include "BinaryFormat/Model/NodeAccess.h"
#include "llvm/ADT/ArrayRef.h"

namespace quoin::msgpack::detail {

struct LeafDirectory;

/// A sorted stretch of a map. Its pointers follow it in memory. No leaf is
/// empty unless the map is, and one that is no longer in use has a Count of 0.
struct MapLeaf {
  /// Null in the last leaf.
  MapLeaf *Next;
  /// In the first leaf, this is the last.
  MapLeaf *Previous;
  /// Set in the first leaf, once there has been a second.
  LeafDirectory *Directory;
  uint32_t Count;
  uint32_t Capacity;

  MapEntry **entries() { return reinterpret_cast<MapEntry **>(this + 1); }
};

/// A view of a map that gives it an index if it has none.
class MapIndex {
public:
  MapIndex(Storage &Arena, MapData &Map) : Arena(Arena), Map(Map) {
    if (!Map.Indexed)
      build();
  }

  /// Returns the place of \p Key. If it is absent, the entry is null and the
  /// place is where it belongs.
  MapCursor search(const DocNode &Key) const;

  /// Returns the entry for \p Key. If there is none, adds one whose value is
  /// Empty, noting that in any journal.
  MapEntry &getOrInsert(DocNode Key);
  /// Moves \p Cursor to that entry, which is quick if it comes soon after.
  void advance(MapCursor &Cursor, DocNode Key);
  /// Removes \p Entry, noting that in any journal.
  void erase(MapEntry &Entry);

  /// Adds or removes an entry and leaves no note.
  void link(MapEntry &Entry);
  void unlink(MapEntry &Entry);

private:
  void build();
  MapLeaf *makeLeaf(unsigned Capacity);
  MapLeaf *addLeafAfter(MapLeaf *Leaf, const DocNode &LowestKey);
  MapCursor locate(const DocNode &Key) const;
  MapCursor locateAfter(const DocNode &Key, MapCursor Hint) const;
  MapCursor makeRoom(MapLeaf *Full, unsigned Position, const DocNode &Key);
  MapCursor linkAt(MapCursor Place, MapEntry &Entry);
  MapCursor insertAt(MapCursor Place, DocNode Key);

  Storage &Arena;
  MapData &Map;
};

MapEntry *bisectRun(const MapData &Map, DocNode Key);

/// Returns the entry for \p Key in a map that has no index, or null.
inline MapEntry *searchRun(const MapData &Map, DocNode Key) {
  if (Key.isString() && Map.canScanFor(Key.getString()))
    return Map.scan(Key.getString());
  return bisectRun(Map, Key);
}

/// Returns whether \p Cursor's leaf still has its entry where it says.
inline bool isCurrent(MapCursor Cursor) {
  return Cursor.Leaf && Cursor.Position < Cursor.Leaf->Count &&
         Cursor.Leaf->entries()[Cursor.Position] == Cursor.Entry;
}

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MODEL_MAPINDEX_H
