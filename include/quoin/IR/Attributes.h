//===- Attributes.h - MLIR's simple builtin attributes ----------*- C++ -*-===//
//
// Attribute, and the kinds that need no header of their own. The others are in
// Dictionary.h, ElementsAttributes.h, Affine.h and Location.h. As with types, a
// builder that some arguments would make invalid returns an Expected.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_ATTRIBUTES_H
#define QUOIN_IR_ATTRIBUTES_H

#include "quoin/IR/Types.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APInt.h"

namespace quoin::ir {

/// Any attribute.
class Attribute : public Handle {
public:
  using Handle::Handle;

  /// Returns the type of a number, of elements, or of a string or opaque
  /// attribute that has one, and otherwise null.
  Type getType() const;

  /// Prints the attribute without aliases. One that is past the printer's
  /// limits gives the reason in `<<...>>`.
  void print(llvm::raw_ostream &OS) const;
  /// Returns what print() writes.
  std::string str() const;
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, Attribute A) {
  A.print(OS);
  return OS;
}

/// `unit`, whose presence is its only meaning.
class UnitAttr : public Attribute {
public:
  using Attribute::Attribute;
  static UnitAttr get(Context &Ctx);
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::UnitAttr;
  }
};

/// `42 : i32`.
class IntegerAttr : public Attribute {
public:
  using Attribute::Attribute;
  /// Fails unless \p Ty is an integer or index type as wide as \p Value.
  static llvm::Expected<IntegerAttr> get(Type Ty, const llvm::APInt &Value);
  /// Fails unless \p Ty is an integer or index type that can hold \p Value. A
  /// signless type holds both the signed and the unsigned range.
  static llvm::Expected<IntegerAttr> get(Type Ty, int64_t Value);

  Type getType() const { return child<Type>(0); }
  llvm::APInt getValue() const;
  /// Returns the value, taken as signed unless the type is unsigned or `i1`, or
  /// nothing if that does not fit.
  std::optional<int64_t> getInt() const;

  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::IntegerAttr;
  }
};

/// `true` or `false`: an IntegerAttr of type `i1`.
class BoolAttr : public IntegerAttr {
public:
  using IntegerAttr::IntegerAttr;
  static BoolAttr get(Context &Ctx, bool Value);
  bool getValue() const { return fields<uint64_t>()[0]; }
  static bool classof(Attribute A) {
    return IntegerAttr::classof(A) &&
           IntegerAttr(A.getImpl()).getType().isSignlessInteger(1);
  }
};

/// `1.5 : f32`. Two are equal when their bits are.
class FloatAttr : public Attribute {
public:
  using Attribute::Attribute;
  /// Fails unless \p Ty is a float type with the semantics of \p Value.
  static llvm::Expected<FloatAttr> get(Type Ty, const llvm::APFloat &Value);
  /// Rounds \p Value to the float type \p Ty. Fails if the type has nothing to
  /// round it to, as an unsigned one has not for a negative number.
  static llvm::Expected<FloatAttr> get(Type Ty, double Value);
  /// Fails unless \p Ty is a float type as wide as \p Bits.
  static llvm::Expected<FloatAttr> getFromBits(Type Ty,
                                               const llvm::APInt &Bits);

  FloatType getType() const { return child<FloatType>(0); }
  llvm::APInt getBits() const;
  /// Returns the value exactly.
  llvm::APFloat getValue() const;
  /// Returns the value, rounded if the type is wider than a double.
  double getValueAsDouble() const;

  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::FloatAttr;
  }
};

/// `"text"`, which may hold any bytes and may have a type.
class StringAttr : public Attribute {
public:
  using Attribute::Attribute;
  /// A null \p Ty and `none` both mean no type.
  static StringAttr get(Context &Ctx, llvm::StringRef Value, Type Ty = {});
  llvm::StringRef getValue() const { return getImpl()->getBytes(); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::StringAttr;
  }
};

/// A type used as an attribute.
class TypeAttr : public Attribute {
public:
  using Attribute::Attribute;
  static TypeAttr get(Type Value);
  Type getValue() const { return child<Type>(0); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::TypeAttr;
  }
};

/// `[1, "two"]`.
class ArrayAttr : public Attribute {
public:
  using Attribute::Attribute;
  static ArrayAttr get(Context &Ctx, llvm::ArrayRef<Attribute> Elements);
  llvm::ArrayRef<Attribute> getValue() const { return children<Attribute>(); }
  const Attribute *begin() const { return getValue().begin(); }
  const Attribute *end() const { return getValue().end(); }
  size_t size() const { return getValue().size(); }
  bool empty() const { return getValue().empty(); }
  Attribute operator[](size_t Index) const { return getValue()[Index]; }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::ArrayAttr;
  }
};

/// `@outer::@inner`.
class SymbolRefAttr : public Attribute {
public:
  using Attribute::Attribute;
  /// \p Path runs from the root to the leaf. Fails if it or a name is empty.
  static llvm::Expected<SymbolRefAttr>
  get(Context &Ctx, llvm::ArrayRef<llvm::StringRef> Path);
  llvm::ArrayRef<StringAttr> getPath() const { return children<StringAttr>(); }
  StringAttr getRootReference() const { return getPath().front(); }
  StringAttr getLeafReference() const { return getPath().back(); }
  llvm::ArrayRef<StringAttr> getNestedReferences() const {
    return getPath().drop_front();
  }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::SymbolRefAttr;
  }
};

/// `@name`: a reference with no nested part.
class FlatSymbolRefAttr : public SymbolRefAttr {
public:
  using SymbolRefAttr::SymbolRefAttr;
  /// Fails if \p Name is empty.
  static llvm::Expected<FlatSymbolRefAttr> get(Context &Ctx,
                                               llvm::StringRef Name);
  llvm::StringRef getValue() const { return getRootReference().getValue(); }
  static bool classof(Attribute A) {
    return SymbolRefAttr::classof(A) && A.getImpl()->NumChildren == 1;
  }
};

/// A dialect's attribute, kept as text: `#gpu.address_space<private>` has the
/// namespace `gpu` and the data `address_space<private>`.
class OpaqueAttr : public Attribute {
public:
  using Attribute::Attribute;
  /// Fails as OpaqueType::get does. A null \p Ty and `none` both mean no type.
  static llvm::Expected<OpaqueAttr> get(Context &Ctx, llvm::StringRef Dialect,
                                        llvm::StringRef Data, Type Ty = {});
  llvm::StringRef getDialectNamespace() const {
    return child<StringAttr>(1).getValue();
  }
  llvm::StringRef getAttrData() const { return getImpl()->getBytes(); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::OpaqueAttr;
  }
};

/// `distinct[0]<value>`: a value with an identity.
class DistinctAttr : public Attribute {
public:
  using Attribute::Attribute;
  /// Returns an attribute that equals no other.
  static DistinctAttr create(Attribute Referenced);
  Attribute getReferencedAttr() const { return child<Attribute>(0); }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::DistinctAttr;
  }
};

/// `strided<[4, 1], offset: ?>`. ShapedType::Dynamic stands for `?`.
class StridedLayoutAttr : public Attribute {
public:
  using Attribute::Attribute;
  static StridedLayoutAttr get(Context &Ctx, int64_t Offset,
                               llvm::ArrayRef<int64_t> Strides);
  int64_t getOffset() const { return fields<int64_t>().front(); }
  llvm::ArrayRef<int64_t> getStrides() const {
    return fields<int64_t>().drop_front();
  }
  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::StridedLayoutAttr;
  }
};

} // namespace quoin::ir

#endif // QUOIN_IR_ATTRIBUTES_H
