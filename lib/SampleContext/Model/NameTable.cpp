//===- NameTable.cpp - Each function name, stored once --------------------===//
//
// MD5 is slow, and most profiles never need it. So names are found by a fast
// hash, and get an MD5 only once some name arrives as nothing else.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/NameTable.h"
#include "Support/Bytes.h"
#include "Support/RadixSort.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace quoin::sampleprof;

uint64_t NameTable::hash(StringRef Name) { return xxh3_64bits(Name); }

/// A file chooses its MD5s freely, so their high bits may not be mixed.
static uint64_t hashMD5(uint64_t MD5) { return MD5 * 0x9e3779b97f4a7c15; }

std::optional<uint64_t> NameTable::parseMD5(StringRef Name) {
  uint64_t Value = 0;
  if (Name.size() < 10 || Name[0] < '1' || Name[0] > '9' ||
      Name.getAsInteger(10, Value) || Value <= UINT32_MAX)
    return std::nullopt;
  return Value;
}

NameId NameTable::findText(StringRef Name, uint64_t Hash) const {
  return NameId(
      ByText.find(Hash, [&](uint32_t Index) { return Texts[Index] == Name; }));
}

NameId NameTable::findMD5(uint64_t MD5) const {
  return NameId(ByMD5.find(hashMD5(MD5),
                           [&](uint32_t Index) { return MD5s[Index] == MD5; }));
}

NameId NameTable::addEntry() {
  Texts.emplace_back();
  return NameId(Texts.size() - 1);
}

void NameTable::recordMD5(NameId Id, uint64_t MD5) {
  MD5s.push_back(MD5);
  ByMD5.insert(hashMD5(MD5), uint32_t(Id));
}

void NameTable::reserve(size_t Count) {
  Texts.reserve(Count);
  ByText.reserve(Count);
}

NameId NameTable::intern(StringRef Name, uint64_t Hash) {
  NameId Id = findText(Name, Hash);
  if (LLVM_LIKELY(Id != NameId::None))
    return Id;
  if (std::optional<uint64_t> MD5 = parseMD5(Name))
    return internMD5(*MD5);

  if (hasMD5Names()) {
    uint64_t MD5 = MD5Hash(Name);
    Id = findMD5(MD5);
    if (Id == NameId::None || isSpelled(Id))
      recordMD5(Id = addEntry(), MD5);
  } else {
    Id = addEntry();
  }
  char *Copy = Storage.Allocate<char>(Name.size());
  llvm::copy(Name, Copy);
  Texts[uint32_t(Id)] = {Copy, Name.size()};
  ByText.insert(Hash, uint32_t(Id));
  return Id;
}

NameId NameTable::internMD5(uint64_t MD5) {
  for (size_t Index = MD5s.size(); Index < size(); ++Index)
    recordMD5(NameId(Index), MD5Hash(Texts[Index]));
  NameId Id = findMD5(MD5);
  if (Id == NameId::None)
    recordMD5(Id = addEntry(), MD5);
  return Id;
}

/// Another table's names are mostly looked up in the order of their ids.
void NameTable::prefetchAfter(const NameTable &Other, NameId Id) const {
  if (size_t Later = size_t(Id) + PrefetchDistance; Later < Other.size())
    prefetch(hash(Other.Texts[Later]));
}

NameId NameTable::intern(const NameTable &Other, NameId Id) {
  prefetchAfter(Other, Id);
  return Other.isSpelled(Id) ? intern(Other.getText(Id))
                             : internMD5(Other.getMD5(Id));
}

NameId NameTable::find(StringRef Name) const {
  NameId Id = findText(Name, hash(Name));
  if (Id != NameId::None || !hasMD5Names())
    return Id;
  if (std::optional<uint64_t> MD5 = parseMD5(Name))
    return findMD5(*MD5);
  Id = findMD5(MD5Hash(Name));
  return Id == NameId::None || isSpelled(Id) ? NameId::None : Id;
}

NameId NameTable::find(const NameTable &Other, NameId Id) const {
  prefetchAfter(Other, Id);
  return Other.isSpelled(Id) ? find(Other.getText(Id))
                             : findMD5(Other.getMD5(Id));
}

uint64_t NameTable::getMD5(NameId Id) const {
  return hasMD5Names() ? MD5s[uint32_t(Id)] : MD5Hash(getText(Id));
}

std::string NameTable::str(NameId Id) const {
  return isSpelled(Id) ? getText(Id).str() : utostr(getMD5(Id));
}

void NameTable::print(raw_ostream &OS, NameId Id) const {
  if (isSpelled(Id))
    OS << getText(Id);
  else
    OS << getMD5(Id);
}

bool NameTable::isBefore(NameId A, NameId B) const {
  if (isSpelled(A) != isSpelled(B))
    return isSpelled(B);
  return isSpelled(A) ? getText(A) < getText(B) : getMD5(A) < getMD5(B);
}

void NameTable::sort(MutableArrayRef<NameId> Ids) const {
  /// A name's words are whether it is spelled, and then its MD5 or its text.
  struct Order {
    const NameTable &Table;

    bool operator()(NameId A, NameId B) const { return Table.isBefore(A, B); }
    uint64_t getWord(NameId Id, size_t Level) const {
      if (Level == 0)
        return Table.isSpelled(Id);
      return Table.isSpelled(Id)
                 ? getLeadingWord(Table.getText(Id).substr((Level - 1) * 8))
                 : Table.getMD5(Id);
    }
    const void *getHolder(NameId Id) const { return &Table.Texts[size_t(Id)]; }
    const void *getText(NameId Id) const { return Table.getText(Id).data(); }
  };
  // A binary file lists its names in order.
  if (!llvm::is_sorted(Ids, Order{*this}))
    radixSort(Ids, Order{*this});
}
