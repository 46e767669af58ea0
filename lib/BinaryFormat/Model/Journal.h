//===- Journal.h - What it takes to undo a merge ----------------*- C++ -*-===//
//
// While a Journal lives, each change to its document is noted in it first. The
// arena never frees, so undoing an array's growth is putting its header back,
// and references to the old elements are good again. A callback may write
// through any reference that it gets, so handing one out counts as a change.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MODEL_JOURNAL_H
#define QUOIN_LIB_BINARYFORMAT_MODEL_JOURNAL_H

#include "BinaryFormat/Model/MapPlan.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVector.h"

namespace quoin::msgpack::detail {

/// Undoes its changes when destroyed, unless they were committed. Journals
/// nest, since a callback may start a read of its own.
class Journal {
public:
  explicit Journal(Storage &Arena) : Arena(Arena), Outer(Arena.Undo) {
    if (Outer)
      Outer->Plan.withdraw(Arena);
    Arena.Undo = this;
  }
  Journal(const Journal &) = delete;
  Journal &operator=(const Journal &) = delete;
  ~Journal();

  void commit();

  void noteValue(DocNode &Slot) { Changes.emplace_back(Slot, Slot); }
  void noteHeader(ArrayData &Array) { Changes.emplace_back(Array); }
  void noteElements(ArrayData &Array);
  void noteInsert(MapData &Map, MapEntry &Entry) {
    Changes.emplace_back(Change::Inserted, Map, Entry);
  }
  void noteErase(MapData &Map, MapEntry &Entry) {
    Changes.emplace_back(Change::Erased, Map, Entry);
  }

  /// Notes that \p Slot held \p Old when the journal had \p Count notes, unless
  /// it still does. Most callbacks change nothing, and then cost nothing here.
  void noteEarlierValue(DocNode &Slot, DocNode Old, size_t Count) {
    if (LLVM_UNLIKELY(Changes.size() != Count))
      Changes.insert(Changes.begin() + Count, Change(Slot, Old));
    else if (!NodeAccess::areIdentical(Slot, Old))
      Changes.emplace_back(Slot, Old);
  }
  size_t size() const { return Changes.size(); }

  /// Only the innermost journal has a plan.
  MapPlan Plan;

private:
  struct Change {
    enum Action : uint8_t { Assigned, Resized, Inserted, Erased };

    Change(DocNode &Slot, DocNode Old)
        : Kind(Assigned), Slot(&Slot), OldValue(Old) {}
    explicit Change(ArrayData &Array)
        : Kind(Resized), Array(&Array), OldHeader(Array) {}
    Change(Action Kind, MapData &Map, MapEntry &Entry)
        : Kind(Kind), Map(&Map), Entry(&Entry) {}

    Action Kind;
    union {
      DocNode *Slot;
      ArrayData *Array;
      MapData *Map;
    };
    union {
      DocNode OldValue;
      ArrayData OldHeader;
      MapEntry *Entry;
    };
  };

  Storage &Arena;
  Journal *Outer;
  llvm::SmallVector<Change, 32> Changes;
  llvm::SmallPtrSet<ArrayData *, 4> NotedArrays;
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MODEL_JOURNAL_H
