//===- Types.h - MLIR's builtin types ---------------------------*- C++ -*-===//
//
// The classes and their methods have MLIR's names. The difference is in the
// builders: one that some arguments would make invalid returns an Expected, in
// every build type. Handles passed to a builder are not null unless it says so.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_TYPES_H
#define QUOIN_IR_TYPES_H

#include "quoin/IR/FloatKind.h"
#include "quoin/IR/Storage.h"
#include "llvm/Support/Error.h"
#include <limits>

namespace quoin::ir {

class Attribute;

/// Any type.
class Type : public Handle {
public:
  using Handle::Handle;

  bool isIndex() const { return is(detail::Kind::IndexType); }
  bool isInteger() const { return is(detail::Kind::IntegerType); }
  bool isFloat() const { return is(detail::Kind::FloatType); }
  bool isIntOrIndex() const { return isInteger() || isIndex(); }
  bool isIntOrFloat() const { return isInteger() || isFloat(); }
  bool isIntOrIndexOrFloat() const { return isIntOrFloat() || isIndex(); }
  /// Whether this is an integer type of \p Width bits and any signedness.
  bool isInteger(unsigned Width) const;
  bool isSignlessInteger() const;
  bool isSignlessInteger(unsigned Width) const {
    return isSignlessInteger() && isInteger(Width);
  }
  bool isSignedInteger() const;
  bool isUnsignedInteger() const;

  /// Returns the width of an integer or float type, 64 for `index`, and 0 for
  /// any other type.
  unsigned getIntOrFloatBitWidth() const;

  /// Prints the type without aliases. One that is past the printer's limits
  /// gives the reason in `<<...>>`.
  void print(llvm::raw_ostream &OS) const;
  /// Returns what print() writes.
  std::string str() const;
};

inline llvm::raw_ostream &operator<<(llvm::raw_ostream &OS, Type T) {
  T.print(OS);
  return OS;
}

/// `i32`, `si8`, `ui1`.
class IntegerType : public Type {
public:
  using Type::Type;
  enum SignednessSemantics : uint32_t { Signless, Signed, Unsigned };
  static constexpr unsigned MaxWidth = (1U << 24) - 1;

  /// Fails if \p Width is above MaxWidth.
  static llvm::Expected<IntegerType>
  get(Context &Ctx, unsigned Width, SignednessSemantics Signedness = Signless);

  unsigned getWidth() const { return fields<uint32_t>()[0]; }
  SignednessSemantics getSignedness() const {
    return static_cast<SignednessSemantics>(fields<uint32_t>()[1]);
  }
  bool isSignless() const { return getSignedness() == Signless; }
  bool isSigned() const { return getSignedness() == Signed; }
  bool isUnsigned() const { return getSignedness() == Unsigned; }

  static bool classof(Type T) { return T.isInteger(); }
};

inline bool Type::isInteger(unsigned Width) const {
  return isInteger() && IntegerType(getImpl()).getWidth() == Width;
}
inline bool Type::isSignlessInteger() const {
  return isInteger() && IntegerType(getImpl()).isSignless();
}
inline bool Type::isSignedInteger() const {
  return isInteger() && IntegerType(getImpl()).isSigned();
}
inline bool Type::isUnsignedInteger() const {
  return isInteger() && IntegerType(getImpl()).isUnsigned();
}

/// `index`, whose values are stored in 64 bits.
class IndexType : public Type {
public:
  using Type::Type;
  static constexpr unsigned InternalStorageBitWidth = 64;
  static IndexType get(Context &Ctx);
  static bool classof(Type T) { return T.isIndex(); }
};

/// `f32`, `bf16`, `f8E4M3FN` and every other FloatKind.
class FloatType : public Type {
public:
  using Type::Type;
  static FloatType get(Context &Ctx, FloatKind K);
  FloatKind getKind() const { return fields<FloatKind>()[0]; }
  unsigned getWidth() const { return getIntOrFloatBitWidth(); }
  static bool classof(Type T) { return T.isFloat(); }
};

/// `none`.
class NoneType : public Type {
public:
  using Type::Type;
  static NoneType get(Context &Ctx);
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::NoneType;
  }
};

/// `complex<f32>`.
class ComplexType : public Type {
public:
  using Type::Type;
  /// Fails unless \p ElementType is an integer or float type.
  static llvm::Expected<ComplexType> get(Type ElementType);
  Type getElementType() const { return child<Type>(0); }
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::ComplexType;
  }
};

/// `tuple<i1, f32>`.
class TupleType : public Type {
public:
  using Type::Type;
  static TupleType get(Context &Ctx, llvm::ArrayRef<Type> Types);
  llvm::ArrayRef<Type> getTypes() const { return children<Type>(); }
  size_t size() const { return getTypes().size(); }
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::TupleType;
  }
};

/// `(i32, i32) -> i1`.
class FunctionType : public Type {
public:
  using Type::Type;
  static FunctionType get(Context &Ctx, llvm::ArrayRef<Type> Inputs,
                          llvm::ArrayRef<Type> Results);
  llvm::ArrayRef<Type> getInputs() const {
    return children<Type>().take_front(fields<uint64_t>()[0]);
  }
  llvm::ArrayRef<Type> getResults() const {
    return children<Type>().drop_front(fields<uint64_t>()[0]);
  }
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::FunctionType;
  }
};

/// A dialect's type, kept as text: `!llvm.ptr<1>` has the namespace `llvm` and
/// the data `ptr<1>`.
class OpaqueType : public Type {
public:
  using Type::Type;
  /// Fails unless \p Dialect is an identifier without dots, and the brackets
  /// and quotes of \p Data are balanced.
  static llvm::Expected<OpaqueType> get(Context &Ctx, llvm::StringRef Dialect,
                                        llvm::StringRef Data);
  llvm::StringRef getDialectNamespace() const {
    return child<Handle>(0).getImpl()->getBytes();
  }
  llvm::StringRef getTypeData() const { return getImpl()->getBytes(); }
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::OpaqueType;
  }
};

/// A vector, tensor or memref.
class ShapedType : public Type {
public:
  using Type::Type;
  /// A size, stride or offset that is written `?`.
  static constexpr int64_t Dynamic = std::numeric_limits<int64_t>::min();
  static constexpr bool isDynamic(int64_t Size) { return Size == Dynamic; }

  Type getElementType() const { return child<Type>(0); }
  bool hasRank() const {
    return !is(detail::Kind::UnrankedTensorType) &&
           !is(detail::Kind::UnrankedMemRefType);
  }
  /// Returns the sizes, of which an unranked type has none.
  llvm::ArrayRef<int64_t> getShape() const {
    // A vector's sizes are followed by a flag for each.
    size_t Stride = sizeof(int64_t) + (is(detail::Kind::VectorType) ? 1 : 0);
    return fields<int64_t>().take_front(getImpl()->NumBytes / Stride);
  }
  int64_t getRank() const { return static_cast<int64_t>(getShape().size()); }
  int64_t getDimSize(unsigned Index) const { return getShape()[Index]; }
  /// Whether the type is ranked and no size is dynamic.
  bool hasStaticShape() const;
  /// Returns the product of the sizes, or nothing if the shape is not static or
  /// the product does not fit.
  std::optional<int64_t> getNumElements() const;

  /// Returns a type like this one with another shape and element type.
  llvm::Expected<ShapedType> clone(llvm::ArrayRef<int64_t> Shape,
                                   Type ElementType) const;
  /// Returns a type like this one with another element type.
  llvm::Expected<ShapedType> clone(Type ElementType) const;

  static bool classof(Type T) {
    return T.getNodeKind() >= detail::Kind::VectorType &&
           T.getNodeKind() <= detail::Kind::UnrankedMemRefType;
  }
};

/// `vector<2x[4]xf32>`.
class VectorType : public ShapedType {
public:
  using ShapedType::ShapedType;
  /// Fails unless the sizes are positive and \p ScalableDims is empty or has a
  /// flag for each.
  static llvm::Expected<VectorType> get(llvm::ArrayRef<int64_t> Shape,
                                        Type ElementType,
                                        llvm::ArrayRef<bool> ScalableDims = {});
  /// Integer, index, float and opaque types are valid.
  static bool isValidElementType(Type T);
  llvm::ArrayRef<bool> getScalableDims() const {
    return fields<bool>().take_back(getShape().size());
  }
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::VectorType;
  }
};

/// A ranked or unranked tensor.
class TensorType : public ShapedType {
public:
  using ShapedType::ShapedType;
  /// What a vector may hold is valid, and so are complex and vector types.
  static bool isValidElementType(Type T);
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::RankedTensorType ||
           T.getNodeKind() == detail::Kind::UnrankedTensorType;
  }
};

/// `tensor<2x?xf32, #encoding>`.
class RankedTensorType : public TensorType {
public:
  using TensorType::TensorType;
  /// Fails on a negative size other than Dynamic. \p Encoding may be null.
  static llvm::Expected<RankedTensorType>
  get(llvm::ArrayRef<int64_t> Shape, Type ElementType, Attribute Encoding);
  static llvm::Expected<RankedTensorType> get(llvm::ArrayRef<int64_t> Shape,
                                              Type ElementType);
  /// Returns the encoding, or null.
  Attribute getEncoding() const;
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::RankedTensorType;
  }
};

/// `tensor<*xf32>`.
class UnrankedTensorType : public TensorType {
public:
  using TensorType::TensorType;
  static llvm::Expected<UnrankedTensorType> get(Type ElementType);
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::UnrankedTensorType;
  }
};

/// A ranked or unranked memref.
class BaseMemRefType : public ShapedType {
public:
  using ShapedType::ShapedType;
  /// What a tensor may hold is valid, and so are memref types.
  static bool isValidElementType(Type T);
  /// Returns the memory space, or null for the default one, which is 0.
  Attribute getMemorySpace() const;
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::MemRefType ||
           T.getNodeKind() == detail::Kind::UnrankedMemRefType;
  }
};

/// `memref<4x?xf32, strided<[?, 1]>, 3>`.
class MemRefType : public BaseMemRefType {
public:
  using BaseMemRefType::BaseMemRefType;
  /// \p Layout is null, an affine map or strided layout of the same rank, or
  /// opaque. \p MemorySpace is null, an integer, string or dictionary, or
  /// opaque. As in text, an opaque attribute alone counts as the memory space.
  static llvm::Expected<MemRefType> get(llvm::ArrayRef<int64_t> Shape,
                                        Type ElementType, Attribute Layout,
                                        Attribute MemorySpace);
  static llvm::Expected<MemRefType> get(llvm::ArrayRef<int64_t> Shape,
                                        Type ElementType);
  /// Returns the layout, or null for the identity.
  Attribute getLayout() const;
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::MemRefType;
  }
};

/// `memref<*xf32, 3>`.
class UnrankedMemRefType : public BaseMemRefType {
public:
  using BaseMemRefType::BaseMemRefType;
  /// \p MemorySpace is as for MemRefType.
  static llvm::Expected<UnrankedMemRefType> get(Type ElementType,
                                                Attribute MemorySpace);
  static bool classof(Type T) {
    return T.getNodeKind() == detail::Kind::UnrankedMemRefType;
  }
};

} // namespace quoin::ir

#endif // QUOIN_IR_TYPES_H
