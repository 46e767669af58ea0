//===- RuntimeClient.h - Calls a runtime as MLIR's code does ----*- C++ -*-===//
//
// The tests and the benchmarks drive Quoin's runtime and MLIR's through this
// one client. It shares no declaration with the runtime, so it checks the ABI
// too.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TEST_EXECUTIONENGINE_RUNTIMECLIENT_H
#define QUOIN_TEST_EXECUTIONENGINE_RUNTIMECLIENT_H

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>
#include <string_view>
#include <vector>

namespace client {

/// \name MLIR's level types and their properties
/// @{
constexpr uint64_t Dense = 1 << 16, Compressed = 1 << 18, Singleton = 1 << 19,
                   Loose = 1 << 20;
constexpr uint64_t TwoOfFour = 1 << 21 | uint64_t(2) << 32 | uint64_t(4) << 40;
constexpr uint64_t Nonunique = 1, Nonordered = 2;
/// @}

constexpr uint64_t floorDiv(uint64_t Dim, uint64_t Block) {
  return uint64_t(1) << 60 | Block << 20 | Dim;
}
constexpr uint64_t mod(uint64_t Dim, uint64_t Block) {
  return uint64_t(2) << 60 | Block << 20 | Dim;
}

enum Action : uint32_t { Empty, FromReader, Pack, SortCOOInPlace };

/// A value or index type: its number, its suffix in symbols, and its bytes.
struct Type {
  uint32_t Code;
  const char *Suffix;
  unsigned Size;
};
constexpr Type ValueTypes[] = {{1, "F64", 8},  {2, "F32", 4}, {3, "F16", 2},
                               {4, "BF16", 2}, {5, "I64", 8}, {6, "I32", 4},
                               {7, "I16", 2},  {8, "I8", 1},  {9, "C64", 16},
                               {10, "C32", 8}};
constexpr Type IndexTypes[] = {
    {0, "0", 8}, {1, "64", 8}, {2, "32", 4}, {3, "16", 2}, {4, "8", 1}};

struct Format {
  std::vector<uint64_t> LvlTypes, DimToLvl;
  Type Value = ValueTypes[0], Position = IndexTypes[0],
       Coordinate = IndexTypes[0];
};

/// A memref of rank 1; its first three fields are one of rank 0.
struct MemRef {
  MemRef() = default;
  MemRef(const void *Data, size_t Count)
      : Allocated(Data), Aligned(Data), Size(Count) {}
  MemRef(const std::vector<uint64_t> &Elements)
      : MemRef(Elements.data(), Elements.size()) {}

  const void *Allocated = nullptr, *Aligned = nullptr;
  int64_t Offset = 0, Size = 0, Stride = 1;
};

class Runtime {
public:
  explicit Runtime(const char *Path)
      : Handle(dlopen(Path, RTLD_NOW | RTLD_LOCAL)) {
    require(Handle);
  }

  /// Returns the function \p Name, for a loop to call.
  template <typename Signature> Signature *find(const std::string &Name) const {
    return reinterpret_cast<Signature *>(require(dlsym(Handle, Name.c_str())));
  }

  /// Calls \p Name, passing each MemRef by its address.
  template <typename Result = void, typename... Ts>
  Result call(const std::string &Name, const Ts &...Arguments) const {
    return find<Result(decltype(pass(Arguments))...)>(Name)(pass(Arguments)...);
  }

  /// Opens \p Path as a tensor of any sizes, and puts them in \p Sizes.
  void *open(const std::string &Path, const Format &F,
             std::vector<uint64_t> &Sizes) const {
    Sizes.assign(getInverse(F).size(), 0);
    void *Reader = call<void *>("_mlir_ciface_createCheckedSparseTensorReader",
                                Path.c_str(), MemRef(Sizes), F.Value.Code);
    MemRef Found;
    call("_mlir_ciface_getSparseTensorReaderDimSizes", &Found, Reader);
    const auto *First = static_cast<const uint64_t *>(Found.Aligned);
    Sizes.assign(First, First + Found.Size);
    return Reader;
  }

  void *make(const std::vector<uint64_t> &Sizes, const Format &F, Action How,
             const void *Source = nullptr) const {
    std::vector<uint64_t> LvlSizes;
    for (uint64_t Code : F.DimToLvl) {
      uint64_t Size = Sizes[Code & 0xFFFFF], Block = Code >> 20 & 0xFFFFF;
      LvlSizes.push_back(Code >> 60 == 2 ? Block : Size / (Block ? Block : 1));
    }
    return call<void *>(
        "_mlir_ciface_newSparseTensor", MemRef(Sizes), MemRef(LvlSizes),
        MemRef(F.LvlTypes), MemRef(F.DimToLvl), MemRef(getInverse(F)),
        F.Position.Code, F.Coordinate.Code, F.Value.Code, How, Source);
  }

  void *load(const std::string &Path, const Format &F) const {
    std::vector<uint64_t> Sizes;
    void *Reader = open(Path, F, Sizes),
         *Tensor = make(Sizes, F, FromReader, Reader);
    call("delSparseTensorReader", Reader);
    return Tensor;
  }

  /// Fills buffers for \p Count entries, and returns whether they are sorted.
  bool readToBuffers(void *Reader, const Format &F, uint64_t Count,
                     void *Coordinates, void *Values) const {
    return call<bool>(
        std::string("_mlir_ciface_getSparseTensorReaderReadToBuffers") +
            F.Coordinate.Suffix + F.Value.Suffix,
        Reader, MemRef(F.DimToLvl), MemRef(getInverse(F)),
        MemRef(Coordinates, Count * F.DimToLvl.size()), MemRef(Values, Count));
  }

  /// Returns the bytes of a tensor's "Positions", "Coordinates" or "Values".
  std::string_view get(void *Tensor, const std::string &What, Type Of,
                       uint64_t Lvl = 0) const {
    MemRef Array;
    std::string Name = "_mlir_ciface_sparse" + What + Of.Suffix;
    What == "Values" ? call(Name, &Array, Tensor)
                     : call(Name, &Array, Tensor, Lvl);
    return {static_cast<const char *>(Array.Aligned),
            size_t(Array.Size) * Of.Size};
  }

private:
  static void *require(void *Found) {
    if (!Found) {
      std::fprintf(stderr, "%s\n", dlerror());
      std::exit(2);
    }
    return Found;
  }
  template <typename T> static T pass(const T &Argument) { return Argument; }
  static const MemRef *pass(const MemRef &Argument) { return &Argument; }

  static std::vector<uint64_t> getInverse(const Format &F) {
    std::vector<uint64_t> Inverse;
    for (uint64_t Lvl = 0; Lvl < F.DimToLvl.size(); ++Lvl) {
      uint64_t Code = F.DimToLvl[Lvl], Dim = Code & 0xFFFFF;
      Inverse.resize(std::max<size_t>(Inverse.size(), Dim + 1));
      Inverse[Dim] |= Code >> 60 == 1 ? uint64_t(3) << 60 |
                                            (Code & 0xFFFFF00000) | Lvl << 40
                                      : Lvl;
    }
    return Inverse;
  }

  void *Handle;
};

} // namespace client

#endif // QUOIN_TEST_EXECUTIONENGINE_RUNTIMECLIENT_H
