//===- Storage.h - The node behind every handle -----------------*- C++ -*-===//
//
// Every type, attribute and affine expression is one immutable node: a kind, a
// row of child nodes and a run of bytes. With a single layout there is one
// uniquing table, and code that only follows children (choosing aliases,
// measuring depth) need not know any kind.
//
// Only Handle is for users; the rest is here so that accessors can be inlined.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_STORAGE_H
#define QUOIN_IR_STORAGE_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMapInfo.h"
#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Casting.h"
#include <cstring>
#include <type_traits>

namespace quoin::ir {

class Context;

/// The deepest nesting of types, attributes and affine expressions that is
/// parsed or printed. A region counts as two levels.
inline constexpr unsigned MaxNestingDepth = 4096;

namespace detail {

/// What a node is. Kinds that share a base class are adjacent.
enum class Kind : uint8_t {
  IntegerType,
  IndexType,
  FloatType,
  NoneType,
  ComplexType,
  TupleType,
  FunctionType,
  OpaqueType,
  VectorType,
  RankedTensorType,
  UnrankedTensorType,
  MemRefType,
  UnrankedMemRefType,

  UnitAttr,
  IntegerAttr,
  FloatAttr,
  StringAttr,
  TypeAttr,
  ArrayAttr,
  DictionaryAttr,
  SymbolRefAttr,
  OpaqueAttr,
  DistinctAttr,
  StridedLayoutAttr,
  AffineMapAttr,
  IntegerSetAttr,
  DenseArrayAttr,
  DenseIntOrFPElementsAttr,
  DenseStringElementsAttr,
  DenseResourceElementsAttr,
  SparseElementsAttr,
  UnknownLoc,
  FileLineColRange,
  NameLoc,
  CallSiteLoc,
  DialectLoc,
  FusedLoc,

  AffineExpr,
  AffineMap,
  IntegerSet,
};

/// A node. Its children follow it in memory, and then its bytes, padded with
/// zeros to a multiple of eight. The kinds from DenseArrayAttr to
/// SparseElementsAttr, like all that have a type, hold it as their first child.
struct alignas(8) Storage {
  Context *Owner;
  size_t NumBytes;
  /// How many nodes the context made before this one.
  uint32_t Id;
  uint32_t NumChildren;
  /// The size of the tree below, shared nodes counted each time. Saturates.
  uint32_t Weight;
  /// The height of the tree below, counting this node. Saturates.
  uint16_t Depth;
  Kind NodeKind;
  /// The bytes are in a buffer of their own, whose address takes their place.
  bool HasExternalBytes : 1;
  /// This node or one below it is opaque, or may be given an alias.
  bool MayNeedAlias : 1;

  /// Returns the children, of which any may be null.
  llvm::ArrayRef<const Storage *> getChildren() const {
    return {reinterpret_cast<const Storage *const *>(this + 1), NumChildren};
  }

  /// Returns the bytes, aligned to eight.
  llvm::StringRef getBytes() const {
    const void *Bytes = getChildren().end();
    if (HasExternalBytes)
      Bytes = *static_cast<const void *const *>(Bytes);
    return {static_cast<const char *>(Bytes), NumBytes};
  }
};

} // namespace detail

/// The base of Type, Attribute and the affine classes: a pointer to a node that
/// lives as long as its Context. Pass handles by value. They are equal exactly
/// when their values are, and work with llvm::isa, cast, dyn_cast and DenseMap.
class Handle {
public:
  /// Makes a null handle, which may only be tested, compared and assigned.
  constexpr Handle() = default;
  explicit constexpr Handle(const detail::Storage *Impl) : Impl(Impl) {}

  explicit operator bool() const { return Impl; }
  friend bool operator==(Handle L, Handle R) { return L.Impl == R.Impl; }
  friend bool operator!=(Handle L, Handle R) { return L.Impl != R.Impl; }
  friend llvm::hash_code hash_value(Handle H) {
    return llvm::hash_value(H.Impl);
  }

  /// Returns the context that owns the value.
  Context &getContext() const { return *Impl->Owner; }

  /// For the library's own use.
  const detail::Storage *getImpl() const { return Impl; }
  detail::Kind getNodeKind() const { return Impl->NodeKind; }

protected:
  bool is(detail::Kind K) const { return getNodeKind() == K; }
  bool isBetween(detail::Kind First, detail::Kind Last) const {
    return getNodeKind() >= First && getNodeKind() <= Last;
  }

  template <typename T> T child(size_t Index) const {
    return T(Impl->getChildren()[Index]);
  }
  /// Views the children as handles, or as structs of handles.
  template <typename T> llvm::ArrayRef<T> children() const {
    return viewAs<T>(Impl->getChildren().data(),
                     Impl->NumChildren * sizeof(void *));
  }
  /// Views the bytes as the host-order values that the builder stored.
  template <typename T> llvm::ArrayRef<T> fields() const {
    return viewAs<T>(Impl->getBytes().data(), Impl->NumBytes);
  }

private:
  template <typename T>
  static llvm::ArrayRef<T> viewAs(const void *Data, size_t Size) {
    return llvm::ArrayRef<T>(static_cast<const T *>(Data), Size / sizeof(T));
  }

  const detail::Storage *Impl = nullptr;
};

namespace detail {
/// Whether \p T is a handle. May be asked of a class that is only declared.
template <typename T>
inline constexpr bool IsHandle = std::is_convertible_v<T *, const Handle *>;
} // namespace detail

} // namespace quoin::ir

namespace llvm {

template <typename To, typename From>
struct CastInfo<To, From, std::enable_if_t<quoin::ir::detail::IsHandle<From>>>
    : NullableValueCastFailed<To>,
      DefaultDoCastIfPossible<To, From, CastInfo<To, From>> {
  static bool isPossible(quoin::ir::Handle H) {
    if constexpr (std::is_base_of_v<To, From>)
      return true;
    else
      return To::classof(From(H.getImpl()));
  }
  static To doCast(quoin::ir::Handle H) { return To(H.getImpl()); }
};

template <typename T>
struct DenseMapInfo<T, std::enable_if_t<quoin::ir::detail::IsHandle<T>>> {
  using PointerInfo = DenseMapInfo<const quoin::ir::detail::Storage *>;
  static T getEmptyKey() { return T(PointerInfo::getEmptyKey()); }
  static T getTombstoneKey() { return T(PointerInfo::getTombstoneKey()); }
  static unsigned getHashValue(T H) {
    return PointerInfo::getHashValue(H.getImpl());
  }
  static bool isEqual(T L, T R) { return L == R; }
};

} // namespace llvm

#endif // QUOIN_IR_STORAGE_H
