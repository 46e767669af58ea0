//===- Dictionary.cpp - Attributes by name --------------------------------===//
//
// Building a dictionary is mostly comparing names, and most dictionaries have a
// handful. So names are compared by their first word, which settles nearly
// every pair without a call, and short lists are sorted by insertion.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Dictionary.h"
#include "IR/Core/Uniquer.h"
#include "Support/RadixSort.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace quoin::ir {

/// Returns the first eight bytes of a name, as a number that sorts as they do.
static uint64_t getPrefix(StringRef Name) {
  // A node's bytes are padded with zeros to a whole word.
  return Name.empty() ? 0 : support::endian::read64be(Name.data());
}

static bool isBefore(const NamedAttribute &L, const NamedAttribute &R) {
  StringRef A = L.getName().getValue(), B = R.getName().getValue();
  uint64_t PrefixA = getPrefix(A), PrefixB = getPrefix(B);
  return PrefixA != PrefixB ? PrefixA < PrefixB : A < B;
}

/// Returns the first entry that does not come strictly before the next.
static const NamedAttribute *findDisorder(ArrayRef<NamedAttribute> Entries) {
  for (size_t I = 1; I < Entries.size(); ++I)
    if (!isBefore(Entries[I - 1], Entries[I]))
      return &Entries[I - 1];
  return nullptr;
}

/// Returns the first entry for \p Name, or else the place where it belongs.
static const NamedAttribute *findPlace(ArrayRef<NamedAttribute> Entries,
                                       StringRef Name, bool IsSorted) {
  if (IsSorted)
    return partition_point(Entries, [&](const NamedAttribute &Entry) {
      return Entry.getName().getValue() < Name;
    });
  return find_if(Entries, [&](const NamedAttribute &Entry) {
    return Entry.getName().getValue() == Name;
  });
}

static const NamedAttribute *findEntry(ArrayRef<NamedAttribute> Entries,
                                       StringRef Name, bool IsSorted) {
  const NamedAttribute *Place = findPlace(Entries, Name, IsSorted);
  bool Found = Place != Entries.end() && Place->getName().getValue() == Name;
  return Found ? Place : nullptr;
}

namespace {
/// Orders the entries of one list by name, and then by their place in it.
struct EntryOrder {
  using Entry = const NamedAttribute *;

  bool operator()(Entry L, Entry R) const {
    return L < R ? !isBefore(*R, *L) : isBefore(*L, *R);
  }
  static uint64_t getWord(Entry E, size_t Level) {
    return getPrefix(E->getName().getValue().substr(8 * Level));
  }
  static const void *getHolder(Entry E) { return E; }
  static const void *getText(Entry E) { return E->getName().getImpl(); }
};
} // namespace

static void sortMany(MutableArrayRef<NamedAttribute> Entries) {
  std::vector<NamedAttribute> Unsorted = Entries.vec();
  auto Order = to_vector(make_pointer_range(std::as_const(Unsorted)));
  radixSort<EntryOrder::Entry>(Order, EntryOrder());
  copy(make_pointee_range(Order), Entries.begin());
}

bool DictionaryAttr::sortInPlace(SmallVectorImpl<NamedAttribute> &Entries) {
  if (Entries.size() > 16) {
    if (is_sorted(Entries, isBefore))
      return false;
    sortMany(Entries);
    return true;
  }
  bool Moved = false;
  for (size_t I = 1; I < Entries.size(); ++I) {
    NamedAttribute Entry = Entries[I];
    size_t Place = I;
    for (; Place && isBefore(Entry, Entries[Place - 1]); --Place)
      Entries[Place] = Entries[Place - 1];
    Entries[Place] = Entry;
    Moved |= Place != I;
  }
  return Moved;
}

bool DictionaryAttr::sort(ArrayRef<NamedAttribute> Entries,
                          SmallVectorImpl<NamedAttribute> &Sorted) {
  Sorted.assign(Entries.begin(), Entries.end());
  return sortInPlace(Sorted);
}

std::optional<NamedAttribute>
DictionaryAttr::findDuplicate(SmallVectorImpl<NamedAttribute> &Entries,
                              bool IsSorted) {
  if (!IsSorted)
    sortInPlace(Entries);
  for (size_t I = 1; I < Entries.size(); ++I) {
    StringRef A = Entries[I - 1].getName().getValue();
    StringRef B = Entries[I].getName().getValue();
    if (getPrefix(A) == getPrefix(B) && A == B)
      return Entries[I - 1];
  }
  return std::nullopt;
}

DictionaryAttr DictionaryAttr::get(Context &Ctx) {
  return detail::unique<DictionaryAttr>(Ctx, detail::Kind::DictionaryAttr);
}

Expected<DictionaryAttr>
DictionaryAttr::getWithSorted(Context &Ctx, ArrayRef<NamedAttribute> Entries) {
  for (const NamedAttribute &Entry : Entries) {
    const detail::Storage *Name = Entry.getName().getImpl();
    if (!Name->NumBytes || Name->NumChildren)
      return makeError("expected valid attribute name");
    if (!Entry.getValue())
      return makeError("attribute '" + Name->getBytes() + "' has no value");
  }
  if (const NamedAttribute *Entry = findDisorder(Entries)) {
    StringRef Name = Entry->getName().getValue();
    if (Entry[0].getName() == Entry[1].getName())
      return makeError("duplicate key '" + Name + "' in dictionary attribute");
    return makeError("expected sorted attributes, but '" + Name +
                     "' comes before '" + Entry[1].getName().getValue() + "'");
  }
  return detail::unique<DictionaryAttr>(Ctx, detail::Kind::DictionaryAttr,
                                        detail::asChildren(Entries));
}

Expected<DictionaryAttr> DictionaryAttr::get(Context &Ctx,
                                             ArrayRef<NamedAttribute> Entries) {
  SmallVector<NamedAttribute, 16> Sorted;
  sort(Entries, Sorted);
  return getWithSorted(Ctx, Sorted);
}

Attribute DictionaryAttr::get(StringRef Name) const {
  const NamedAttribute *Entry = findEntry(getValue(), Name, /*IsSorted=*/true);
  return Entry ? Entry->getValue() : Attribute();
}

void NamedAttrList::push_back(NamedAttribute Entry) {
  if (Sorted && !Entries.empty())
    Sorted = !isBefore(Entry, Entries.back());
  Entries.push_back(Entry);
}

Attribute NamedAttrList::set(StringRef Name, Attribute Value) {
  size_t Index = findPlace(Entries, Name, Sorted) - Entries.begin();
  if (Index == size() || Entries[Index].getName().getValue() != Name) {
    Entries.insert(Entries.begin() + Index, {Name, Value});
    return {};
  }
  NamedAttribute Old = Entries[Index];
  Entries[Index] = {Old.getName(), Value};
  return Old.getValue();
}

Attribute NamedAttrList::erase(StringRef Name) {
  const NamedAttribute *Entry = findEntry(Entries, Name, Sorted);
  if (!Entry)
    return {};
  Attribute Old = Entry->getValue();
  Entries.erase(Entry);
  return Old;
}

Attribute NamedAttrList::get(StringRef Name) const {
  const NamedAttribute *Entry = findEntry(Entries, Name, Sorted);
  return Entry ? Entry->getValue() : Attribute();
}

std::optional<NamedAttribute> NamedAttrList::findDuplicate() {
  return DictionaryAttr::findDuplicate(Entries, std::exchange(Sorted, true));
}

Expected<DictionaryAttr> NamedAttrList::getDictionary(Context &Ctx) {
  if (!std::exchange(Sorted, true))
    DictionaryAttr::sortInPlace(Entries);
  return DictionaryAttr::getWithSorted(Ctx, Entries);
}

} // namespace quoin::ir
