//===- IndexTable.cpp - A hash table of indices ---------------------------===//
//
// A slot's tag is also what places it, so growing needs neither keys nor
// hashes, and fills the new table from front to back.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/IndexTable.h"
#include "quoin/Support/LargeArray.h"
#include "llvm/Support/ErrorHandling.h"
#include <algorithm>

using namespace llvm;
using namespace quoin::sampleprof;

void IndexTable::place(Slot New) {
  size_t At = home(New.Tag);
  while (Slots[At].Index != NotFound)
    At = next(At);
  Slots[At] = New;
}

void IndexTable::reserve(size_t Count) {
  if (Count <= Slots.size() - Slots.size() / 3)
    return;
  if (Count > size_t(1) << 31)
    report_bad_alloc_error("a profile has more than 2^31 names or nodes");
  size_t NumSlots = std::clamp<uint64_t>(std::max(Count, Slots.size()) * 2, 64,
                                         uint64_t(1) << 32);
  std::vector<Slot> Old = std::exchange(Slots, {});
  // Each lookup would otherwise wait for the page table as well as the slot.
  Slots.reserve(NumSlots);
  preferHugePages(
      {reinterpret_cast<char *>(Slots.data()), NumSlots * sizeof(Slot)});
  Slots.resize(NumSlots);
  for (Slot S : Old)
    if (S.Index != NotFound)
      place(S);
}

void IndexTable::insert(uint64_t Hash, uint32_t Index) {
  reserve(++Size);
  place({uint32_t(Hash >> 32), Index});
}

void IndexTable::erase(uint64_t Hash, uint32_t Index) {
  size_t Hole = home(Hash >> 32);
  while (Slots[Hole].Index != Index)
    Hole = next(Hole);
  // A lookup stops at an empty slot, so whatever probed past this one moves up.
  auto Distance = [&](size_t From, size_t To) {
    return To >= From ? To - From : To + Slots.size() - From;
  };
  for (size_t At = next(Hole); Slots[At].Index != NotFound; At = next(At)) {
    if (Distance(home(Slots[At].Tag), At) >= Distance(Hole, At)) {
      Slots[Hole] = Slots[At];
      Hole = At;
    }
  }
  Slots[Hole] = Slot();
  --Size;
}
