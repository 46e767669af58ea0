//===- ElementsAttributes.h - Constants of many elements --------*- C++ -*-===//
//
// The attributes that hold a model's weights: `dense`, `dense_resource`,
// `sparse` and `array`. Each keeps its numbers as one run of bytes, which is
// what the parser fills and the printer reads. ElementRange.h gives the layout
// and the C++ types that elements can be built from and read as.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_ELEMENTSATTRIBUTES_H
#define QUOIN_IR_ELEMENTSATTRIBUTES_H

#include "quoin/IR/ElementRange.h"
#include "quoin/IR/Resource.h"

namespace quoin::ir {

namespace detail {
/// Values of any value type, as a builder was given them.
struct ValueList {
  template <typename T>
  explicit ValueList(llvm::ArrayRef<T> Values)
      : Kind(ValueTraits<T>::Kind), Data(Values.data()), Count(Values.size()) {}

  ValueKind Kind;
  const void *Data;
  size_t Count;
};
} // namespace detail

/// A dense, resource or sparse constant.
class ElementsAttr : public Attribute {
public:
  using Attribute::Attribute;
  ShapedType getType() const { return child<ShapedType>(0); }
  Type getElementType() const { return getType().getElementType(); }
  static bool classof(Attribute A) {
    return A.getNodeKind() >= detail::Kind::DenseIntOrFPElementsAttr &&
           A.getNodeKind() <= detail::Kind::SparseElementsAttr;
  }
};

/// `dense<[1, 2]> : tensor<2xi32>`: numbers or strings, in a type of static
/// shape. If all are equal, one is stored and the attribute is a splat.
class DenseElementsAttr : public ElementsAttr {
public:
  using ElementsAttr::ElementsAttr;

  /// Builds from a value for each element, or from one for all. Fails if \p T
  /// cannot stand for the element type, or if an APInt has another width or an
  /// APFloat other semantics.
  template <typename T>
  static llvm::Expected<DenseElementsAttr> get(ShapedType Ty,
                                               llvm::ArrayRef<T> Values) {
    return getFromList(Ty, detail::ValueList(Values));
  }
  /// As above, from any contiguous container.
  template <typename Container, typename T = typename Container::value_type>
  static llvm::Expected<DenseElementsAttr> get(ShapedType Ty,
                                               const Container &Values) {
    return get<T>(Ty, llvm::ArrayRef<T>(Values));
  }
  /// As above, from a list in braces.
  template <typename T>
  static llvm::Expected<DenseElementsAttr>
  get(ShapedType Ty, std::initializer_list<T> Values) {
    return get<T>(Ty, llvm::ArrayRef<T>(Values));
  }

  /// Builds from bytes laid out as getRawData() gives them, or from those of
  /// one element. Fails on any other size, and for a type of strings.
  static llvm::Expected<DenseElementsAttr>
  getFromRawBuffer(ShapedType Ty, llvm::ArrayRef<char> Bytes);

  int64_t getNumElements() const { return getElementData().Count; }
  int64_t size() const { return getNumElements(); }
  bool empty() const { return size() == 0; }
  bool isSplat() const { return getElementData().IsSplat; }
  /// Whether the element type is not a number, so that elements are strings.
  bool hasStrings() const { return is(detail::Kind::DenseStringElementsAttr); }

  /// Returns the bytes of MLIR's hex form, which are little-endian on any host.
  /// One-bit elements are packed, lowest bit first. A splat has one element,
  /// and a one-bit splat is 0x00 or 0xFF. Strings have no raw data.
  llvm::ArrayRef<char> getRawData() const {
    return hasStrings() ? llvm::ArrayRef<char>() : fields<char>();
  }

  /// Returns every element. Fails if \p T cannot stand for the element type.
  template <typename T> llvm::Expected<ElementRange<T>> getValues() const {
    return ElementRange<T>::get(getElementType(), getElementData());
  }
  /// Returns the one value of a splat. Fails if this is not one.
  template <typename T> llvm::Expected<T> getSplatValue() const {
    if (llvm::Error E = checkSplat(detail::ValueTraits<T>::Kind))
      return E;
    return ElementRange<T>(getElementData())[0];
  }

  /// Returns the same elements in \p NewType, which must have the same element
  /// type and number of elements.
  llvm::Expected<DenseElementsAttr> reshape(ShapedType NewType) const;
  /// Returns the value of this splat in \p NewType, which may have any size.
  llvm::Expected<DenseElementsAttr> resizeSplat(ShapedType NewType) const;
  /// Returns the same bits as elements of \p NewElementType, which must be as
  /// wide as the present ones.
  llvm::Expected<DenseElementsAttr> bitcast(Type NewElementType) const;

  /// Returns integer elements mapped to the bits of \p NewElementType. The
  /// function is called once for a splat, and once for each part of a complex
  /// number, which maps to a complex number. Fails on a result of wrong width.
  llvm::Expected<DenseElementsAttr>
  mapValues(Type NewElementType,
            llvm::function_ref<llvm::APInt(const llvm::APInt &)> Map) const;
  /// As above, for float elements.
  llvm::Expected<DenseElementsAttr>
  mapValues(Type NewElementType,
            llvm::function_ref<llvm::APInt(const llvm::APFloat &)> Map) const;

  /// For the library's own use.
  detail::ElementData getElementData() const;

  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::DenseIntOrFPElementsAttr ||
           A.getNodeKind() == detail::Kind::DenseStringElementsAttr;
  }

private:
  static llvm::Expected<DenseElementsAttr> getFromList(ShapedType Ty,
                                                       detail::ValueList List);
  llvm::Error checkSplat(detail::ValueKind Kind) const;
};

/// `array<i32: 1, 2>`: a flat list, which is never a splat. The element type is
/// an integer or float type of whole bytes, or of one bit.
class DenseArrayAttr : public Attribute {
public:
  using Attribute::Attribute;

  /// Fails on another element type, and as DenseElementsAttr::get does.
  template <typename T>
  static llvm::Expected<DenseArrayAttr> get(Type ElementType,
                                            llvm::ArrayRef<T> Values) {
    return getFromList(ElementType, detail::ValueList(Values));
  }
  /// Fails unless \p Bytes are whole elements, as getRawData() gives them.
  static llvm::Expected<DenseArrayAttr>
  getFromRawBuffer(Type ElementType, llvm::ArrayRef<char> Bytes);

  Type getElementType() const { return child<Type>(0); }
  int64_t size() const { return getElementData().Count; }
  bool empty() const { return getRawData().empty(); }
  /// Returns the little-endian elements, each of at least one byte.
  llvm::ArrayRef<char> getRawData() const { return fields<char>(); }
  /// Returns the elements. Fails if \p T cannot stand for the element type.
  template <typename T> llvm::Expected<ElementRange<T>> getValues() const {
    return ElementRange<T>::get(getElementType(), getElementData());
  }

  /// For the library's own use.
  detail::ElementData getElementData() const;

  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::DenseArrayAttr;
  }

private:
  static llvm::Expected<DenseArrayAttr> getFromList(Type ElementType,
                                                    detail::ValueList List);
};

/// `dense_resource<name> : tensor<2xi32>`: elements in a blob, where a one-bit
/// element takes a byte. The blob may be empty or change, so it is checked
/// against the type when it is read.
class DenseResourceElementsAttr : public ElementsAttr {
public:
  using ElementsAttr::ElementsAttr;

  /// \p Blob must belong to the context of \p Ty.
  static DenseResourceElementsAttr get(ShapedType Ty, ResourceBlob &Blob);

  ResourceBlob &getBlob() const { return *fields<ResourceBlob *>()[0]; }

  /// Returns the elements. Fails if the blob has no data or not the size that
  /// the type needs, or if \p T cannot stand for the element type.
  template <typename T> llvm::Expected<ElementRange<T>> getValues() const {
    llvm::Expected<detail::ElementData> Data = getElementData();
    if (!Data)
      return Data.takeError();
    return ElementRange<T>::get(getElementType(), *Data);
  }
  /// Returns a copy of the elements. Fails as getValues() does.
  llvm::Expected<DenseElementsAttr> toDense() const;

  /// For the library's own use.
  llvm::Expected<detail::ElementData> getElementData() const;

  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::DenseResourceElementsAttr;
  }
};

/// `sparse<[[0, 1]], [5]> : tensor<2x2xi32>`: the elements that are not zero.
class SparseElementsAttr : public ElementsAttr {
public:
  using ElementsAttr::ElementsAttr;

  /// \p Indices are `i64`, with a row of coordinates for each of \p Values; at
  /// rank 1 they may be flat. Fails if the shapes disagree, if a coordinate is
  /// outside \p Ty, or if the values have another element type.
  static llvm::Expected<SparseElementsAttr>
  get(ShapedType Ty, DenseElementsAttr Indices, DenseElementsAttr Values);

  DenseElementsAttr getIndices() const { return child<DenseElementsAttr>(1); }
  DenseElementsAttr getValues() const { return child<DenseElementsAttr>(2); }

  static bool classof(Attribute A) {
    return A.getNodeKind() == detail::Kind::SparseElementsAttr;
  }
};

} // namespace quoin::ir

#endif // QUOIN_IR_ELEMENTSATTRIBUTES_H
