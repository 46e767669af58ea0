//===- MapPlan.cpp - Entries found ahead of a merge -----------------------===//
//
// Both adding and withdrawing go through the index, so the journal hears of
// them and a failed merge undoes either.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/MapPlan.h"
#include "BinaryFormat/Model/MapIndex.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

void MapPlan::make(Storage &Arena, MapData &Target,
                   ArrayRef<DocNode> KeysAndTurns) {
  Map = &Target;
  Pending.resize(KeysAndTurns.size() / 2);
  MapIndex Index(Arena, Target);
  MapCursor Cursor;
  for (size_t I = 0; I != KeysAndTurns.size(); I += 2) {
    if (size_t Ahead = I + 2 * PrefetchDistance;
        Ahead < KeysAndTurns.size() && KeysAndTurns[Ahead].isString()) {
      // A key may lie across two cache lines.
      __builtin_prefetch(KeysAndTurns[Ahead].getString().begin());
      __builtin_prefetch(KeysAndTurns[Ahead].getString().end());
    }
    size_t OldSize = Target.Size;
    Index.advance(Cursor, KeysAndTurns[I]);
    Pending[Pending.size() - 1 - KeysAndTurns[I + 1].getUInt()] = {
        Cursor.Entry, Target.Size != OldSize};
  }
}

void MapPlan::withdraw(Storage &Arena) {
  for (auto Entry : Pending)
    if (Entry.getInt())
      MapIndex(Arena, *Map).erase(*Entry.getPointer());
  Pending.clear();
}
