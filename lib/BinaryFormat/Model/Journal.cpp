//===- Journal.cpp - Undoing a merge --------------------------------------===//
//
// Changes are undone last to first, so each finds the state that it left.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/Journal.h"
#include "BinaryFormat/Model/MapIndex.h"
#include "llvm/ADT/STLExtras.h"

using namespace quoin::msgpack::detail;

Journal::~Journal() {
  Arena.Undo = Outer;
  for (const Change &C : llvm::reverse(Changes)) {
    switch (C.Kind) {
    case Change::Assigned:
      *C.Slot = C.OldValue;
      break;
    case Change::Resized:
      *C.Array = C.OldHeader;
      break;
    case Change::Inserted:
      MapIndex(Arena, *C.Map).unlink(*C.Entry);
      break;
    case Change::Erased:
      MapIndex(Arena, *C.Map).link(*C.Entry);
      break;
    }
  }
}

void Journal::commit() {
  if (Outer)
    Outer->Changes.append(Changes);
  Changes.clear();
}

void Journal::noteElements(ArrayData &Array) {
  // Once is enough: elements that come later go when the header is put back.
  if (NotedArrays.insert(&Array).second)
    for (size_t I = 0; I != Array.Size; ++I)
      noteValue(Array.Elements[I]);
}
