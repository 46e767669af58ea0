//===- MsgPackNode.h - The values in a Document -----------------*- C++ -*-===//
//
// A node is 16 bytes and is passed by value. It holds a scalar itself, and
// points to a container, so copies of an array or a map node share their
// contents.
//
// A map that was read is one sorted run of entries. Entries never move: the
// first insert or erase adds an ordered index beside them (see
// Model/MapIndex.h).
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BINARYFORMAT_MSGPACKNODE_H
#define QUOIN_BINARYFORMAT_MSGPACKNODE_H

#include "quoin/BinaryFormat/MsgPackReader.h"
#include "quoin/BinaryFormat/MsgPackStorage.h"
#include <cassert>
#include <cstring>
#include <iterator>
#include <string>
#include <utility>

namespace quoin::msgpack {
class ArrayDocNode;
class DocNode;
class MapDocNode;

namespace detail {
struct MapLeaf;
struct NodeAccess;
template <typename NodeT> class ArrayIterator;
template <typename EntryT> class MapIterator;

using MapEntry = std::pair<const DocNode, DocNode>;

/// The bytes of a binary, an extension or a long string.
struct Payload {
  const char *Data;
  size_t Size;
  int8_t Extension;
};

/// As `memcmp`, whose call would cost more than comparing a short key.
inline bool startsWith(const char *Chars, llvm::StringRef Key) {
  auto EndsMatch = [&](auto Width) {
    size_t Tail = Key.size() - Width;
    return std::memcmp(Chars, Key.data(), Width) == 0 &&
           std::memcmp(Chars + Tail, Key.data() + Tail, Width) == 0;
  };
  if (Key.size() >= 4 && Key.size() <= 8)
    return EndsMatch(std::integral_constant<size_t, 4>());
  if (Key.size() >= 8 && Key.size() <= 16)
    return EndsMatch(std::integral_constant<size_t, 8>());
  if (Key.size() >= 16 && Key.size() <= 32)
    return EndsMatch(std::integral_constant<size_t, 16>());
  return llvm::StringRef(Chars, Key.size()) == Key;
}

/// The member types of a standard container.
template <typename ValueT, template <typename> class IteratorT>
struct ContainerTypes {
  using value_type = ValueT;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using reference = ValueT &;
  using const_reference = const ValueT &;
  using pointer = ValueT *;
  using const_pointer = const ValueT *;
  using iterator = IteratorT<ValueT>;
  using const_iterator = IteratorT<const ValueT>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
};

struct MapTypes : ContainerTypes<MapEntry, MapIterator> {
  using key_type = DocNode;
  using mapped_type = DocNode;
};

struct ArrayData {
  DocNode *Elements;
  uint32_t Size;
  uint32_t Capacity;
};

/// An entry, or null for the end, and where the index last held it.
struct MapCursor {
  MapEntry *Entry = nullptr;
  MapLeaf *Leaf = nullptr;
  unsigned Position = 0;
};

struct MapData {
  MapCursor getNext(MapCursor Cursor);
  MapCursor getPrevious(MapCursor Cursor);
  bool canScanFor(llvm::StringRef Key) const;
  MapEntry *scan(llvm::StringRef Key) const;

  union {
    MapEntry *Run;
    MapLeaf *FirstLeaf;
  };
  uint32_t Size;
  bool Indexed;
};
} // namespace detail

/// A value in a Document, which must outlive it.
class DocNode {
public:
  /// Names the member types of maps, such as `iterator`, as `std::map` does.
  using MapTy = detail::MapTypes;
  /// Names the member types of arrays, as `std::vector` does.
  using ArrayTy = detail::ContainerTypes<DocNode, detail::ArrayIterator>;

  /// Makes an Empty node that has no document, so that only another node can be
  /// assigned to it.
  DocNode() : DocNode(uintptr_t(Type::Empty)) {}

  /// Returns what kind of value this is.
  Type getKind() const { return isShortString() ? Type::String : Type(code()); }
  /// Returns the document that made this node, or null.
  Document *getDocument() const {
    return Tag < detail::Storage::Alignment ? nullptr : storage().Owner;
  }

  /// \name Tests of the kind. Empty, which is the lack of a value, is not Nil.
  /// @{
  bool isEmpty() const { return is(Type::Empty); }
  bool isMap() const { return is(Type::Map); }
  bool isArray() const { return is(Type::Array); }
  bool isScalar() const { return !isMap() && !isArray(); }
  bool isString() const { return isShortString() || is(Type::String); }
  /// @}

  /// \name The value of a scalar, which must be of the kind that is asked for.
  /// @{
  int64_t &getInt() { return expect(Type::Int), Int; }
  uint64_t &getUInt() { return expect(Type::UInt), UInt; }
  bool &getBool() { return expect(Type::Boolean), Bool; }
  double &getFloat() { return expect(Type::Float), Float; }
  int64_t getInt() const { return expect(Type::Int), Int; }
  uint64_t getUInt() const { return expect(Type::UInt), UInt; }
  bool getBool() const { return expect(Type::Boolean), Bool; }
  double getFloat() const { return expect(Type::Float), Float; }
  llvm::StringRef getString() const {
    expect(Type::String);
    if (LLVM_LIKELY(isShortString()))
      return {Chars, size_t(code() - ShortString)};
    return {Long->Data, Long->Size};
  }
  llvm::MemoryBufferRef getBinary() const {
    expect(Type::Binary);
    return {{Long->Data, Long->Size}, ""};
  }
  ExtensionType getExtension() const {
    expect(Type::Extension);
    return {Long->Extension, {Long->Data, Long->Size}};
  }
  /// @}

  /// Returns the moment that this node holds, if it is a timestamp.
  std::optional<Timestamp> getTimestamp() const;

  /// Returns this node as an array. With \p Convert, a node of another kind
  /// first becomes a new array; without, it must be one.
  ArrayDocNode &getArray(bool Convert = false);
  /// Returns this node as a map, as `getArray` does.
  MapDocNode &getMap(bool Convert = false);
  /// Returns a handle to this array.
  ArrayDocNode getArray() const;
  /// Returns a handle to this map.
  MapDocNode getMap() const;

  /// Returns a negative number, zero or a positive number as this node sorts
  /// before, with or after \p Other, which may be of another document.
  ///
  /// Empty is first, and other kinds go in the order of Type, so Int 1 is not
  /// UInt 1. NaNs follow the other floats, and equal only the same bits.
  /// Containers go by size, then by contents; Empty map values do not count.
  int compare(const DocNode &Other) const;

  /// \name Comparison by value, as by `compare`.
  /// @{
  friend bool operator<(const DocNode &A, const DocNode &B) {
    return A.compare(B) < 0;
  }
  friend bool operator==(const DocNode &A, const DocNode &B) {
    return A.compare(B) == 0;
  }
  friend bool operator!=(const DocNode &A, const DocNode &B) {
    return A.compare(B) != 0;
  }
  /// @}

  /// Returns a scalar as text, with no tag or quotes; nil is empty text. A
  /// container gives YAML in flow style.
  std::string toString() const;

  /// Sets this node from \p Text, which is copied. \p TypeTag is a YAML tag
  /// such as `!int`, or empty to go by how the text looks. Returns an empty
  /// string, or else a message and leaves the node as it was.
  llvm::StringRef fromString(llvm::StringRef Text,
                             llvm::StringRef TypeTag = "");

  /// \name Assignment to a node that has a document. Bytes are borrowed.
  /// @{
  DocNode &operator=(const char *Value) {
    return *this = llvm::StringRef(Value);
  }
  DocNode &operator=(llvm::StringRef Value) {
    if (LLVM_UNLIKELY(Value.size() > MaxShortString))
      return setPayload(Type::String, Value);
    Chars = Value.data();
    return setCode(ShortString + Value.size());
  }
  DocNode &operator=(llvm::MemoryBufferRef Value) {
    return setPayload(Type::Binary, Value.getBuffer());
  }
  DocNode &operator=(bool Value) {
    UInt = 0;
    Bool = Value;
    return setKind(Type::Boolean);
  }
  DocNode &operator=(int Value) { return *this = int64_t(Value); }
  DocNode &operator=(unsigned Value) { return *this = uint64_t(Value); }
  DocNode &operator=(int64_t Value) {
    Int = Value;
    return setKind(Type::Int);
  }
  DocNode &operator=(uint64_t Value) {
    UInt = Value;
    return setKind(Type::UInt);
  }
  DocNode &operator=(double Value) {
    Float = Value;
    return setKind(Type::Float);
  }
  /// @}

private:
  friend ArrayDocNode;
  friend Document;
  friend MapDocNode;
  friend detail::MapData;
  friend detail::NodeAccess;

  // The low byte of Tag is a Type, or ShortString plus a string's length.
  static constexpr unsigned ShortString = 16;
  static constexpr size_t MaxShortString = UINT8_MAX - ShortString;

  explicit DocNode(uintptr_t Tag) : Tag(Tag), UInt(0) {}

  uint8_t code() const { return uint8_t(Tag); }
  bool is(Type Kind) const { return code() == uint8_t(Kind); }
  bool isShortString() const { return code() >= ShortString; }
  void expect([[maybe_unused]] Type Kind) const {
    assert(getKind() == Kind && "node is of another kind");
  }
  detail::Storage &storage() const {
    return *reinterpret_cast<detail::Storage *>(Tag - code());
  }
  DocNode &setCode(size_t Code) {
    Tag = Tag - code() + Code;
    return *this;
  }
  DocNode &setKind(Type Kind) { return setCode(size_t(Kind)); }
  DocNode &setPayload(Type Kind, llvm::StringRef Bytes, int8_t Extension = 0);
  DocNode &setNewArray() {
    Array = new (storage().allocate(sizeof(*Array))) detail::ArrayData();
    return setKind(Type::Array);
  }
  DocNode &setNewMap() {
    Map = new (storage().allocate(sizeof(*Map))) detail::MapData();
    return setKind(Type::Map);
  }

  uintptr_t Tag;
  union {
    int64_t Int;
    uint64_t UInt;
    bool Bool;
    double Float;
    const char *Chars;
    const detail::Payload *Long;
    detail::ArrayData *Array;
    detail::MapData *Map;
  };
};

/// Walks an array. It converts to a pointer, by which it is compared and
/// indexed, but unlike one it allows `--Array.end()`.
template <typename NodeT> class detail::ArrayIterator {
public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = DocNode;
  using difference_type = ptrdiff_t;
  using pointer = NodeT *;
  using reference = NodeT &;

  explicit ArrayIterator(NodeT *Place = nullptr) : Place(Place) {}
  template <typename OtherT,
            typename = std::enable_if_t<std::is_same_v<const OtherT, NodeT>>>
  ArrayIterator(ArrayIterator<OtherT> Other) : Place(Other) {}

  operator NodeT *() const { return Place; }
  NodeT *operator->() const { return Place; }

  ArrayIterator &operator+=(ptrdiff_t N) { return Place += N, *this; }
  ArrayIterator &operator-=(ptrdiff_t N) { return *this += -N; }
  ArrayIterator &operator++() { return *this += 1; }
  ArrayIterator &operator--() { return *this -= 1; }
  ArrayIterator operator++(int) { return ArrayIterator(Place++); }
  ArrayIterator operator--(int) { return ArrayIterator(Place--); }
  friend ArrayIterator operator+(ArrayIterator I, ptrdiff_t N) {
    return I += N;
  }
  friend ArrayIterator operator+(ptrdiff_t N, ArrayIterator I) {
    return I += N;
  }
  friend ArrayIterator operator-(ArrayIterator I, ptrdiff_t N) {
    return I -= N;
  }

private:
  NodeT *Place;
};

/// Walks a map in key order. As with `std::map`, it stays valid until its own
/// entry is erased.
template <typename EntryT> class detail::MapIterator {
public:
  using iterator_category = std::bidirectional_iterator_tag;
  using value_type = MapEntry;
  using difference_type = ptrdiff_t;
  using pointer = EntryT *;
  using reference = EntryT &;

  MapIterator() = default;
  MapIterator(MapData *Map, MapCursor Cursor) : Map(Map), Cursor(Cursor) {}
  template <typename OtherT,
            typename = std::enable_if_t<std::is_same_v<const OtherT, EntryT>>>
  MapIterator(const MapIterator<OtherT> &Other)
      : Map(Other.Map), Cursor(Other.Cursor) {}

  EntryT &operator*() const { return *Cursor.Entry; }
  EntryT *operator->() const { return Cursor.Entry; }

  MapIterator &operator++() {
    if (Map->Indexed)
      Cursor = Map->getNext(Cursor);
    else if (++Cursor.Entry == Map->Run + Map->Size)
      Cursor.Entry = nullptr;
    return *this;
  }
  MapIterator &operator--() {
    Cursor = Map->getPrevious(Cursor);
    return *this;
  }
  MapIterator operator++(int) {
    MapIterator Old = *this;
    ++*this;
    return Old;
  }
  MapIterator operator--(int) {
    MapIterator Old = *this;
    --*this;
    return Old;
  }

  friend bool operator==(const MapIterator &A, const MapIterator &B) {
    return A.Cursor.Entry == B.Cursor.Entry;
  }
  friend bool operator!=(const MapIterator &A, const MapIterator &B) {
    return !(A == B);
  }

private:
  template <typename> friend class MapIterator;

  MapData *Map = nullptr;
  MapCursor Cursor;
};

/// A handle to a map, whose keys are unique and sorted. References to entries
/// stay valid until those entries are erased.
class MapDocNode : public DocNode {
public:
  /// Makes an Empty node, to be assigned a map.
  MapDocNode() = default;
  /// Refers to the map \p Node.
  MapDocNode(const DocNode &Node) : DocNode(Node) { expect(Type::Map); }

  /// Returns the number of entries, counting those whose value is Empty.
  size_t size() const {
    return LLVM_UNLIKELY(storage().Undo) ? getSizeInMerge() : Map->Size;
  }
  /// Returns whether there are no entries.
  bool empty() const { return size() == 0; }

  /// Returns the entry with the lowest key.
  MapTy::iterator begin() const {
    if (!isPlainRun())
      return {Map, getFirst()};
    return {Map, {empty() ? nullptr : Map->Run}};
  }
  /// Returns the place after the last entry.
  MapTy::iterator end() const { return {Map, {}}; }

  /// Returns the entry whose key equals \p Key, or `end()`.
  MapTy::iterator find(DocNode Key) const { return {Map, search(Key)}; }
  /// Returns the entry whose key is the string \p Key, or `end()`.
  MapTy::iterator find(llvm::StringRef Key) const {
    if (!isPlainRun() || !Map->canScanFor(Key))
      return {Map, search(Key)};
    return {Map, {Map->scan(Key)}};
  }

  /// Erases the entry at \p Where, and returns the one after it.
  MapTy::iterator erase(MapTy::const_iterator Where);
  /// Erases from \p First up to \p Last, and returns \p Last.
  MapTy::iterator erase(MapTy::const_iterator First,
                        MapTy::const_iterator Last);
  /// Erases the entry for \p Key, and returns how many there were: 0 or 1.
  size_t erase(DocNode Key);

  /// \name The value for a key. A new key gets an Empty value, and is not
  /// written until it is given another. A string's bytes are borrowed.
  /// @{
  DocNode &operator[](DocNode Key);
  DocNode &operator[](llvm::StringRef Key) {
    if (isPlainRun() && Map->canScanFor(Key))
      if (detail::MapEntry *Entry = Map->scan(Key))
        return Entry->second;
    return getOrInsert(Key);
  }
  DocNode &operator[](int Key) { return (*this)[DocNode(Tag) = Key]; }
  DocNode &operator[](unsigned Key) { return (*this)[DocNode(Tag) = Key]; }
  DocNode &operator[](int64_t Key) { return (*this)[DocNode(Tag) = Key]; }
  DocNode &operator[](uint64_t Key) { return (*this)[DocNode(Tag) = Key]; }
  /// @}

private:
  // During a merge, only the out-of-line paths may hand out an entry, because
  // they note its value in the journal.
  bool isPlainRun() const { return !Map->Indexed && !storage().Undo; }

  size_t getSizeInMerge() const;
  detail::MapCursor getFirst() const;
  detail::MapCursor search(DocNode Key) const;
  detail::MapCursor search(llvm::StringRef Key) const;
  DocNode &getOrInsert(llvm::StringRef Key);
};

/// A handle to an array of fewer than 2^32 elements. As with `std::vector`,
/// growing it may move the elements.
class ArrayDocNode : public DocNode {
public:
  /// Makes an Empty node, to be assigned an array.
  ArrayDocNode() = default;
  /// Refers to the array \p Node.
  ArrayDocNode(const DocNode &Node) : DocNode(Node) { expect(Type::Array); }

  /// Returns the number of elements.
  size_t size() const { return Array->Size; }
  /// Returns whether there are no elements.
  bool empty() const { return Array->Size == 0; }

  /// Returns the first element's place.
  ArrayTy::iterator begin() const {
    if (LLVM_UNLIKELY(storage().Undo))
      noteElements();
    return ArrayTy::iterator(Array->Elements);
  }
  /// Returns the place after the last element.
  ArrayTy::iterator end() const { return begin() + size(); }
  /// Returns the last element, which must exist.
  DocNode &back() const {
    assert(!empty() && "the array has no last element");
    return ArrayDocNode(*this)[size() - 1];
  }

  /// Appends \p Node, which must be Empty or of this document.
  void push_back(DocNode Node) {
    assert((Node.isEmpty() || Node.getDocument() == getDocument()) &&
           "use copyNode for a node of another document");
    if (LLVM_UNLIKELY(Array->Size == Array->Capacity || storage().Undo))
      reach(size()) = Node;
    else
      new (Array->Elements + Array->Size++) DocNode(Node);
  }

  /// Returns element \p Index, first adding Empty elements up to it if need be.
  /// Those that stay Empty are written as nil.
  DocNode &operator[](size_t Index) {
    if (LLVM_UNLIKELY(Index >= size() || storage().Undo))
      return reach(Index);
    return Array->Elements[Index];
  }

private:
  DocNode &reach(size_t Index);
  void noteElements() const;
};

inline bool detail::MapData::canScanFor(llvm::StringRef Key) const {
  return Size <= 32 && Key.size() <= DocNode::MaxShortString;
}

// A key's code holds its length, so most keys are passed over without reading
// their bytes. In a small run that beats a binary search.
inline detail::MapEntry *detail::MapData::scan(llvm::StringRef Key) const {
  for (MapEntry *I = Run, *E = Run + Size; I != E; ++I)
    if (I->first.code() == DocNode::ShortString + Key.size() &&
        startsWith(I->first.Chars, Key))
      return I;
  return nullptr;
}

inline ArrayDocNode &DocNode::getArray([[maybe_unused]] bool Convert) {
  if (!isArray()) {
    assert(Convert && "node is not an array");
    setNewArray();
  }
  return static_cast<ArrayDocNode &>(*this);
}

inline MapDocNode &DocNode::getMap([[maybe_unused]] bool Convert) {
  if (!isMap()) {
    assert(Convert && "node is not a map");
    setNewMap();
  }
  return static_cast<MapDocNode &>(*this);
}

inline ArrayDocNode DocNode::getArray() const { return *this; }
inline MapDocNode DocNode::getMap() const { return *this; }

} // namespace quoin::msgpack

#endif // QUOIN_BINARYFORMAT_MSGPACKNODE_H
