//===- LargeArray.h - An array sized by a user's file -----------*- C++ -*-===//
//
// std::vector and LLVM's containers abort when memory runs out, clear memory
// that is about to be overwritten, and copy as they grow. This array fails with
// an Error, leaves new elements unset, and grows by remapping. Large ones ask
// for huge pages, since page faults otherwise cost as much as parsing.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SUPPORT_LARGEARRAY_H
#define QUOIN_SUPPORT_LARGEARRAY_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <cstdlib>
#include <utility>

namespace quoin {
namespace detail {
/// As `realloc` for \p Count elements. On failure \p Old stays as it was.
llvm::Expected<void *> reallocateLarge(void *Old, uint64_t Count,
                                       size_t ElementSize);
} // namespace detail

/// Asks that \p Block, if it is large, be backed by huge pages when touched.
void preferHugePages(llvm::MutableArrayRef<char> Block);

/// Gives back the memory behind \p Block, whose contents become unspecified.
void discardPages(llvm::MutableArrayRef<char> Block);

/// A growable array of plain values that can be moved but not copied. Growing
/// invalidates pointers into it; failing to grow changes nothing.
template <typename T> class LargeArray {
  static_assert(std::is_trivially_copyable_v<T>);
  static_assert(alignof(T) <= alignof(std::max_align_t));

public:
  LargeArray() = default;
  LargeArray(LargeArray &&Other) noexcept { *this = std::move(Other); }
  LargeArray &operator=(LargeArray &&Other) noexcept {
    LargeArray Old;
    Old.swap(Other);
    swap(Old);
    return *this;
  }
  ~LargeArray() { std::free(Data); }

  /// Makes room for \p Count elements in all. Untouched room uses no memory.
  llvm::Error reserve(uint64_t Count) {
    if (Count <= Capacity)
      return llvm::Error::success();
    llvm::Expected<void *> New =
        detail::reallocateLarge(Data, Count, sizeof(T));
    if (!New)
      return New.takeError();
    Data = static_cast<T *>(*New);
    Capacity = Count;
    return llvm::Error::success();
  }

  /// Sets the size, leaving new elements unset. Repeated growth takes amortized
  /// constant time for each element.
  llvm::Error resizeForOverwrite(uint64_t Count) {
    if (Count > Capacity)
      if (llvm::Error E =
              reserve(std::max<uint64_t>(Count, Capacity + Capacity / 2)))
        return E;
    Size = Count;
    return llvm::Error::success();
  }

  /// Sets the size, giving new elements \p Value.
  llvm::Error resize(uint64_t Count, T Value = T()) {
    size_t Kept = std::min<uint64_t>(Size, Count);
    if (llvm::Error E = resizeForOverwrite(Count))
      return E;
    std::fill(Data + Kept, end(), Value);
    return llvm::Error::success();
  }

  /// Adds \p Values, which must lie outside this array, at the end.
  llvm::Error append(llvm::ArrayRef<T> Values) {
    if (llvm::Error E = resizeForOverwrite(Size + Values.size()))
      return E;
    std::copy(Values.begin(), Values.end(), end() - Values.size());
    return llvm::Error::success();
  }

  /// Drops the elements from \p Count on, and keeps their room.
  void truncate(size_t Count) { Size = std::min(Size, Count); }

  /// \name As in std::vector
  /// @{
  void swap(LargeArray &Other) noexcept {
    std::swap(Data, Other.Data);
    std::swap(Size, Other.Size);
    std::swap(Capacity, Other.Capacity);
  }
  size_t size() const { return Size; }
  size_t capacity() const { return Capacity; }
  bool empty() const { return Size == 0; }
  T *data() { return Data; }
  const T *data() const { return Data; }
  T *begin() { return Data; }
  const T *begin() const { return Data; }
  T *end() { return Data + Size; }
  const T *end() const { return Data + Size; }
  T &operator[](size_t Index) {
    assert(Index < Size && "index out of range");
    return Data[Index];
  }
  const T &operator[](size_t Index) const {
    assert(Index < Size && "index out of range");
    return Data[Index];
  }
  /// @}

  /// Returns a view of the elements.
  llvm::ArrayRef<T> view() const { return {Data, Size}; }
  /// Returns a view through which the elements can be changed.
  llvm::MutableArrayRef<T> view() { return {Data, Size}; }

private:
  T *Data = nullptr;
  size_t Size = 0;
  size_t Capacity = 0;
};

} // namespace quoin

#endif // QUOIN_SUPPORT_LARGEARRAY_H
