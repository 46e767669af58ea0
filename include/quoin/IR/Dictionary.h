//===- Dictionary.h - Attributes by name ------------------------*- C++ -*-===//
//
// A DictionaryAttr is sorted by the bytes of its names and never holds a name
// twice. A NamedAttrList is the list that one is built from: it may be unsorted
// and may have duplicates, and it remembers what it has found out about itself.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_DICTIONARY_H
#define QUOIN_IR_DICTIONARY_H

#include "quoin/IR/Attributes.h"
#include "llvm/ADT/SmallVector.h"

namespace quoin::ir {

/// A name and its value.
class NamedAttribute {
public:
  NamedAttribute(StringAttr Name, Attribute Value) : Name(Name), Value(Value) {}
  /// Makes the name in the context of \p Value.
  NamedAttribute(llvm::StringRef Name, Attribute Value)
      : Name(StringAttr::get(Value.getContext(), Name)), Value(Value) {}

  StringAttr getName() const { return Name; }
  Attribute getValue() const { return Value; }

  friend bool operator==(NamedAttribute L, NamedAttribute R) {
    return L.Name == R.Name && L.Value == R.Value;
  }
  friend bool operator!=(NamedAttribute L, NamedAttribute R) {
    return !(L == R);
  }

private:
  StringAttr Name;
  Attribute Value;
};

/// `{a = 1, b}`.
class DictionaryAttr : public Attribute {
public:
  using Attribute::Attribute;

  /// Takes \p Entries in any order. Fails if a name is repeated, is empty or
  /// has a type, or if a value is null.
  static llvm::Expected<DictionaryAttr>
  get(Context &Ctx, llvm::ArrayRef<NamedAttribute> Entries);
  /// Returns the empty dictionary.
  static DictionaryAttr get(Context &Ctx);
  /// Like get(), but also fails if \p Entries are not sorted.
  static llvm::Expected<DictionaryAttr>
  getWithSorted(Context &Ctx, llvm::ArrayRef<NamedAttribute> Entries);

  /// Sets \p Sorted to \p Entries in order, equal names staying as they were.
  /// Returns true if that differs from the order they had.
  static bool sort(llvm::ArrayRef<NamedAttribute> Entries,
                   llvm::SmallVectorImpl<NamedAttribute> &Sorted);
  /// Like sort(), in place.
  static bool sortInPlace(llvm::SmallVectorImpl<NamedAttribute> &Entries);
  /// Returns the first entry with the least name that occurs twice, if any.
  /// Sorts \p Entries first unless \p IsSorted.
  static std::optional<NamedAttribute>
  findDuplicate(llvm::SmallVectorImpl<NamedAttribute> &Entries, bool IsSorted);

  llvm::ArrayRef<NamedAttribute> getValue() const {
    return children<NamedAttribute>();
  }
  const NamedAttribute *begin() const { return getValue().begin(); }
  const NamedAttribute *end() const { return getValue().end(); }
  size_t size() const { return getValue().size(); }
  bool empty() const { return getValue().empty(); }

  /// Returns the value of \p Name, or null.
  Attribute get(llvm::StringRef Name) const;
  /// Returns the value of \p Name if it is a \p T, or null.
  template <typename T> T getAs(llvm::StringRef Name) const {
    return llvm::dyn_cast_if_present<T>(get(Name));
  }
  bool contains(llvm::StringRef Name) const { return bool(get(Name)); }

  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::DictionaryAttr;
  }
};

/// Entries on their way to a dictionary. Not for sharing between threads.
class NamedAttrList {
public:
  NamedAttrList() = default;
  NamedAttrList(llvm::ArrayRef<NamedAttribute> Entries)
      : Entries(Entries), Sorted(Entries.size() < 2) {}
  NamedAttrList(DictionaryAttr Dictionary) : Entries(Dictionary.getValue()) {}

  /// Adds an entry at the end, even if its name is already there.
  void push_back(NamedAttribute Entry);
  void append(StringAttr Name, Attribute Value) { push_back({Name, Value}); }
  void append(llvm::StringRef Name, Attribute Value) {
    push_back({Name, Value});
  }
  /// Replaces the value of \p Name or adds it. Returns the old value, or null.
  Attribute set(llvm::StringRef Name, Attribute Value);
  /// Removes the first entry for \p Name. Returns its value, or null.
  Attribute erase(llvm::StringRef Name);
  void clear() {
    Entries.clear();
    Sorted = true;
  }

  /// Returns the first value of \p Name, or null.
  Attribute get(llvm::StringRef Name) const;
  /// Returns an entry whose name occurs twice, if any. Sorts the list if it is
  /// not known to be sorted.
  std::optional<NamedAttribute> findDuplicate();
  /// Whether the list is known to be sorted.
  bool isSorted() const { return Sorted; }
  /// Sorts the list and returns it as a dictionary. Fails as
  /// DictionaryAttr::get does.
  llvm::Expected<DictionaryAttr> getDictionary(Context &Ctx);

  llvm::ArrayRef<NamedAttribute> getAttrs() const { return Entries; }
  const NamedAttribute *begin() const { return Entries.begin(); }
  const NamedAttribute *end() const { return Entries.end(); }
  size_t size() const { return Entries.size(); }
  bool empty() const { return Entries.empty(); }

private:
  llvm::SmallVector<NamedAttribute, 8> Entries;
  bool Sorted = true;
};

} // namespace quoin::ir

#endif // QUOIN_IR_DICTIONARY_H
