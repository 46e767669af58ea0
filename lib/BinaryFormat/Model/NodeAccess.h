//===- NodeAccess.h - Nodes, as the library sees them -----------*- C++ -*-===//
//
// The library's loops build nodes in place and branch on their code byte. They
// also read containers directly, since the public methods would have to assume,
// during a merge, that whatever they hand out is about to be changed.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MODEL_NODEACCESS_H
#define QUOIN_LIB_BINARYFORMAT_MODEL_NODEACCESS_H

#include "Support/Bytes.h"
#include "quoin/BinaryFormat/MsgPackNode.h"
#include "llvm/Support/Endian.h"

namespace quoin::msgpack::detail {

struct NodeAccess {
  static constexpr unsigned ShortString = DocNode::ShortString;
  static constexpr size_t MaxShortString = DocNode::MaxShortString;

  static uint8_t getCode(const DocNode &Node) { return Node.code(); }
  static void setCode(DocNode &Node, uint8_t Code) { Node.setCode(Code); }
  static Storage &getStorage(const DocNode &Node) { return Node.storage(); }
  static ArrayData &getArray(const DocNode &Node) { return *Node.Array; }
  static MapData &getMap(const DocNode &Node) { return *Node.Map; }
  static const Payload &getPayload(const DocNode &Node) { return *Node.Long; }
  static int64_t getInt(const DocNode &Node) { return Node.Int; }

  /// Returns whether the nodes are the same bit for bit.
  static bool areIdentical(const DocNode &A, const DocNode &B) {
    return A.Tag == B.Tag && A.UInt == B.UInt;
  }

  /// Returns a node of \p Kind whose value is zero.
  static DocNode make(Storage &Arena, Type Kind) {
    return makeCoded(Arena, size_t(Kind));
  }
  static DocNode make(Storage &Arena, ArrayData *Array) {
    DocNode Node = make(Arena, Type::Array);
    Node.Array = Array;
    return Node;
  }
  static DocNode make(Storage &Arena, MapData *Map) {
    DocNode Node = make(Arena, Type::Map);
    Node.Map = Map;
    return Node;
  }
  static DocNode make(Storage &Arena, Type Kind, const Payload *Long) {
    DocNode Node = make(Arena, Kind);
    Node.Long = Long;
    return Node;
  }
  static DocNode makeInteger(Storage &Arena,
                             std::pair<Type, uint64_t> KindAndBits) {
    DocNode Node = make(Arena, KindAndBits.first);
    Node.UInt = KindAndBits.second;
    return Node;
  }
  static DocNode makeShortString(Storage &Arena, llvm::StringRef Text) {
    DocNode Node = makeCoded(Arena, ShortString + Text.size());
    Node.Chars = Text.data();
    return Node;
  }

  /// Returns the node for \p Obj; for a container, a new and empty one.
  LLVM_ATTRIBUTE_ALWAYS_INLINE static DocNode make(Storage &Arena,
                                                   const Object &Obj) {
    DocNode Node = make(Arena, Obj.Kind);
    switch (Obj.Kind) {
    case Type::Int:
      Node.Int = Obj.Int;
      return Node;
    case Type::UInt:
      Node.UInt = Obj.UInt;
      return Node;
    case Type::Boolean:
      Node.Bool = Obj.Bool;
      return Node;
    case Type::Float:
      Node.Float = Obj.Float;
      return Node;
    case Type::String:
      if (LLVM_LIKELY(Obj.Raw.size() <= MaxShortString))
        return makeShortString(Arena, Obj.Raw);
      return makeLong(Arena, Type::String, Obj.Raw, 0);
    case Type::Binary:
      return makeLong(Arena, Type::Binary, Obj.Raw, 0);
    case Type::Extension:
      return makeLong(Arena, Type::Extension, Obj.Extension.Bytes,
                      Obj.Extension.Type);
    case Type::Array:
      return make(Arena, new (Arena.allocate(sizeof(ArrayData))) ArrayData());
    case Type::Map:
      return make(Arena, new (Arena.allocate(sizeof(MapData))) MapData());
    case Type::Nil:
    case Type::Empty:
      break;
    }
    return Node;
  }

  /// Returns \p Node, which must point to nothing, as a node of \p Arena.
  static DocNode rehome(Storage &Arena, DocNode Node) {
    Node.Tag = makeCoded(Arena, Node.code()).Tag;
    return Node;
  }

  /// Returns a node that borrows \p Bytes through a Payload.
  static DocNode makeLong(Storage &Arena, Type Kind, llvm::StringRef Bytes,
                          int8_t Extension);

private:
  static DocNode makeCoded(Storage &Arena, size_t Code) {
    return DocNode(reinterpret_cast<uintptr_t>(&Arena) + Code);
  }
};

/// Returns a number that never falls as keys rise; those with equal numbers
/// need a full comparison. A string's number is its eight bytes from \p Offset.
inline uint64_t abbreviateKey(const DocNode &Key, size_t Offset = 0) {
  if (Key.isString())
    return getLeadingWord(Key.getString().substr(Offset));
  return Key.getKind() < Type::String ? 0 : UINT64_MAX;
}

/// As `DocNode::compare`, with the usual kinds of key inline.
LLVM_ATTRIBUTE_ALWAYS_INLINE int compareKeys(const DocNode &A,
                                             const DocNode &B) {
  unsigned CodeA = NodeAccess::getCode(A), CodeB = NodeAccess::getCode(B);
  if (CodeA >= NodeAccess::ShortString && CodeB >= NodeAccess::ShortString)
    return compareBytes(A.getString(), B.getString());
  if (CodeA == unsigned(Type::UInt) && CodeB == CodeA)
    return compareValues(A.getUInt(), B.getUInt());
  return A.compare(B);
}

/// As `==`. Short strings of different lengths differ in their codes.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool areEqualKeys(const DocNode &A,
                                               const DocNode &B) {
  if (NodeAccess::getCode(A) != NodeAccess::getCode(B))
    return false;
  if (NodeAccess::getCode(A) >= NodeAccess::ShortString)
    return startsWith(A.getString().data(), B.getString());
  return compareKeys(A, B) == 0;
}

/// As `==`, except that an Int equals the UInt of the same value. Which of the
/// two a number is depends on who wrote it, so merge policies ignore that.
bool haveSameValue(const DocNode &A, const DocNode &B);

/// Makes room in \p Array for \p Count elements, noting that in any journal.
/// Returns false if memory runs out.
bool reserveElements(Storage &Arena, ArrayData &Array, size_t Count);

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MODEL_NODEACCESS_H
