//===- ElementRange.h - Raw elements, read as C++ values --------*- C++ -*-===//
//
// Elements are stored as MLIR writes them in hex, on every host: little-endian,
// each number in the fewest whole bytes, a complex one as its two parts. A
// range decodes one as it is asked for, so reading never copies or expands the
// data.
//
// These are the value types, for reading and for building:
//
//   bool                   any integer type of one bit
//   int8_t ... uint64_t    an integer or index type of that width, unless it
//                          has the other signedness
//   float, double          f32, f64
//   APInt, APFloat         any integer or index type, any float type
//   std::complex<T>        a complex type whose parts T stands for
//   StringRef              the strings of any other element type
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_IR_ELEMENTRANGE_H
#define QUOIN_IR_ELEMENTRANGE_H

#include "quoin/IR/Attributes.h"
#include "llvm/ADT/iterator.h"
#include "llvm/Support/Endian.h"
#include <complex>

namespace quoin::ir {
namespace detail {

/// Where the numbers of some element type lie in a buffer. Indices count
/// scalars, of which a complex element has two.
struct ElementLayout {
  /// The integer, index or float type of a scalar; null for strings.
  Type Scalar;
  unsigned Width = 0;
  unsigned ScalarBytes = 0;
  bool IsComplex = false;
  /// Eight elements share a byte, the first in its lowest bit.
  bool IsPacked = false;

  /// The layout of a DenseElementsAttr, which packs one-bit elements.
  static ElementLayout getPacked(Type Element);
  /// The layout of resources and of NumPy, which give a bit a byte.
  static ElementLayout getUnpacked(Type Element);

  unsigned getNumParts() const { return IsComplex ? 2 : 1; }
  size_t getElementBytes() const { return size_t(ScalarBytes) * getNumParts(); }
  /// Returns the size of \p Count elements, or UINT64_MAX if it is more.
  uint64_t getSize(uint64_t Count) const;

  bool readBit(const char *Data, size_t Index) const {
    return ((IsPacked ? Data[Index / 8] >> Index % 8 : Data[Index]) & 1) != 0;
  }
  /// For scalars of 64 bits or fewer.
  uint64_t readWord(const char *Data, size_t Index) const;
  llvm::APInt readWide(const char *Data, size_t Index) const;
  llvm::APInt read(const char *Data, size_t Index) const {
    return Width <= 64 ? llvm::APInt(Width, readWord(Data, Index))
                       : readWide(Data, Index);
  }
  llvm::APFloat readFloat(const char *Data, size_t Index) const {
    return decodeFloat(llvm::cast<FloatType>(Scalar).getKind(),
                       read(Data, Index));
  }
  /// Packed elements must be written in order.
  void write(char *Data, size_t Index, const llvm::APInt &Value) const;
};

/// Describes a value type to code that is not a template.
struct ValueKind {
  enum Family : uint8_t { Signed, Unsigned, Float, AnyInt, AnyFloat, String };
  Family Is;
  uint8_t Width = 0;
  bool IsComplex = false;

  /// Fails unless such values can stand for elements of type \p Element.
  llvm::Error check(Type Element) const;
};

template <typename T> struct ValueTraits {
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8,
                "not a value type of elements");
  static constexpr ValueKind Kind = {
      std::is_floating_point_v<T> ? ValueKind::Float
      : std::is_signed_v<T>       ? ValueKind::Signed
                                  : ValueKind::Unsigned,
      8 * sizeof(T)};
  static T read(const ElementLayout &, const char *Data, size_t Index) {
    // GCC cannot vectorize a loop over endian::read.
    T Value;
    std::memcpy(&Value, Data + Index * sizeof(T), sizeof(T));
    return llvm::support::endian::byte_swap(Value, llvm::endianness::little);
  }
};
template <> struct ValueTraits<bool> {
  static constexpr ValueKind Kind = {ValueKind::AnyInt, 1};
  static bool read(const ElementLayout &Layout, const char *Data,
                   size_t Index) {
    return Layout.readBit(Data, Index);
  }
};
template <> struct ValueTraits<llvm::APInt> {
  static constexpr ValueKind Kind = {ValueKind::AnyInt};
  static llvm::APInt read(const ElementLayout &Layout, const char *Data,
                          size_t Index) {
    return Layout.read(Data, Index);
  }
};
template <> struct ValueTraits<llvm::APFloat> {
  static constexpr ValueKind Kind = {ValueKind::AnyFloat};
  static llvm::APFloat read(const ElementLayout &Layout, const char *Data,
                            size_t Index) {
    if (Layout.Width == 32)
      return {
          llvm::APFloat::IEEEsingle(),
          llvm::APInt(32, ValueTraits<uint32_t>::read(Layout, Data, Index))};
    return Layout.readFloat(Data, Index);
  }
};
template <> struct ValueTraits<llvm::StringRef> {
  static constexpr ValueKind Kind = {ValueKind::String};
  static llvm::StringRef read(const ElementLayout &, const char *Data,
                              size_t Index) {
    const auto *Offsets = reinterpret_cast<const size_t *>(Data);
    return {Data + Offsets[Index], Offsets[Index + 1] - Offsets[Index]};
  }
};
template <typename T> struct ValueTraits<std::complex<T>> {
  using Part = ValueTraits<T>;
  static constexpr ValueKind Kind = {Part::Kind.Is, Part::Kind.Width, true};
  static std::complex<T> read(const ElementLayout &Layout, const char *Data,
                              size_t Index) {
    return {Part::read(Layout, Data, 2 * Index),
            Part::read(Layout, Data, 2 * Index + 1)};
  }
};

/// The elements of a dense, array or resource attribute.
struct ElementData {
  ElementLayout Layout;
  /// For strings: the offset of each and of the end, and then their text.
  llvm::StringRef Bytes;
  int64_t Count = 0;
  /// One element stands for all.
  bool IsSplat = false;
};

} // namespace detail

/// A random-access range of elements, last dimension fastest, as values of type
/// \p T. A splat appears as all of its elements. The range and its iterators
/// stay valid as long as the data does.
template <typename T> class ElementRange {
public:
  class iterator
      : public llvm::iterator_facade_base<
            iterator, std::random_access_iterator_tag, T, ptrdiff_t, T *, T> {
  public:
    iterator() = default;
    iterator(const detail::ElementData &Data, ptrdiff_t Index)
        : Data(Data), Index(Index) {}

    T operator*() const { return ElementRange(Data)[Index]; }
    bool operator==(const iterator &Other) const {
      return Index == Other.Index;
    }
    bool operator<(const iterator &Other) const { return Index < Other.Index; }
    using iterator::iterator_facade_base::operator-;
    ptrdiff_t operator-(const iterator &Other) const {
      return Index - Other.Index;
    }
    iterator &operator+=(ptrdiff_t Distance) {
      Index += Distance;
      return *this;
    }
    iterator &operator-=(ptrdiff_t Distance) { return *this += -Distance; }

  private:
    detail::ElementData Data;
    ptrdiff_t Index = 0;
  };

  /// \name As in std::vector
  /// @{
  iterator begin() const { return {Data, 0}; }
  iterator end() const { return {Data, Data.Count}; }
  size_t size() const { return Data.Count; }
  bool empty() const { return Data.Count == 0; }
  T operator[](size_t Index) const {
    return detail::ValueTraits<T>::read(Data.Layout, Data.Bytes.data(),
                                        Data.IsSplat ? 0 : Index);
  }
  /// @}

  /// For the library's own use.
  explicit ElementRange(const detail::ElementData &Data) : Data(Data) {}
  static llvm::Expected<ElementRange> get(Type Element,
                                          const detail::ElementData &Data) {
    if (llvm::Error E = detail::ValueTraits<T>::Kind.check(Element))
      return E;
    return ElementRange(Data);
  }

private:
  detail::ElementData Data;
};

} // namespace quoin::ir

#endif // QUOIN_IR_ELEMENTRANGE_H
