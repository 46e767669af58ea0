//===- Runtime.h - MLIR's C interface for sparse tensors --------*- C++ -*-===//
//
// Generated code passes memrefs and enumerations as plain integers. They are
// restated here from the ABI, so that the runtime builds without MLIR.
//
// The caller cannot handle an error, so this is the one place in the libraries
// that prints and exits.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_RUNTIME_RUNTIME_H
#define QUOIN_LIB_EXECUTIONENGINE_RUNTIME_RUNTIME_H

#include "quoin/ExecutionEngine/Encoding.h"
#include "quoin/ExecutionEngine/Values.h"

/// Marks a function that generated code calls.
#define QUOIN_RUNTIME_API extern "C" __attribute__((visibility("default")))

/// Calls `X(SUFFIX, C++ TYPE, ...)` for each type of position or coordinate.
#define QUOIN_RUNTIME_FOR_EACH_INDEX(X, ...)                                   \
  X(0, uint64_t, __VA_ARGS__)                                                  \
  X(64, uint64_t, __VA_ARGS__)                                                 \
  X(32, uint32_t, __VA_ARGS__)                                                 \
  X(16, uint16_t, __VA_ARGS__)                                                 \
  X(8, uint8_t, __VA_ARGS__)

namespace quoin::sparse::runtime {

/// A `memref<?xT>`. Generated code gives every one a stride of 1.
template <typename T> struct MemRef {
  T *Allocated, *Aligned;
  int64_t Offset, Size, Stride;

  llvm::MutableArrayRef<T> view() const {
    return {Aligned + Offset, size_t(Size)};
  }

  /// Makes this a view of \p Count elements that the runtime owns.
  void alias(const void *Data, size_t Count) {
    Allocated = Aligned = static_cast<T *>(const_cast<void *>(Data));
    Offset = 0;
    Size = Count;
    Stride = 1;
  }
};

/// A `memref<T>`.
template <typename T> struct ScalarRef {
  T *Allocated, *Aligned;
  int64_t Offset;

  T get() const { return Aligned[Offset]; }
};

using IndexRef = MemRef<uint64_t>;

/// Prints \p E and exits with 1.
[[noreturn]] void fail(llvm::Error E);
[[noreturn]] void fail(const llvm::Twine &Message);

inline void check(llvm::Error E) {
  if (LLVM_UNLIKELY(E))
    fail(std::move(E));
}

template <typename T> T check(llvm::Expected<T> Result) {
  check(Result.takeError());
  return std::move(*Result);
}

/// Returns the value of `QUOIN_THREADS`, or 1.
unsigned getThreads();

/// Returns the type that MLIR's PrimaryType \p Code stands for.
ValueType decodeValueType(uint32_t Code);

/// Returns the bits in MLIR's OverheadType \p Code.
unsigned decodeWidth(uint32_t Code);

/// Returns compressed levels with the map that \p DimToLvl encodes.
std::vector<Level> decodeMap(llvm::ArrayRef<uint64_t> DimToLvl);

/// Sets the format and properties of \p L from MLIR's LevelType \p Code.
void decodeLevelType(uint64_t Code, Level &L);

} // namespace quoin::sparse::runtime

#endif // QUOIN_LIB_EXECUTIONENGINE_RUNTIME_RUNTIME_H
