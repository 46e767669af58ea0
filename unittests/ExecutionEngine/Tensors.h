//===- Tensors.h - Tensors in tests -----------------------------*- C++ -*-===//
//
// Tensors are compared as text, so that a failure shows what differs.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_UNITTESTS_EXECUTIONENGINE_TENSORS_H
#define QUOIN_UNITTESTS_EXECUTIONENGINE_TENSORS_H

#include "ExecutionEngine/Core/Dispatch.h"
#include "Support/ScratchFolder.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "llvm/Support/Format.h"
#include <random>

namespace quoin::sparse {

inline const std::string RealBanner =
    "%%MatrixMarket matrix coordinate real general\n";

/// Returns the path of a file in test/ExecutionEngine/Inputs.
inline std::string getInput(llvm::StringRef Name) {
  return (QUOIN_TEST_DIR "/Inputs/" + Name).str();
}

inline llvm::Expected<COO> readFile(llvm::StringRef Path,
                                    const ReadOptions &Options = {}) {
  llvm::Expected<SparseTensorFile> File =
      SparseTensorFile::openWithoutScan(Path);
  if (!File)
    return File.takeError();
  return File->readCOO(Options);
}

/// Returns \p Message from just after the name of the file at \p Path.
inline std::string withoutPath(llvm::StringRef Message, llvm::StringRef Path) {
  Message.consume_front(Path);
  return Message.str();
}

template <typename V> void printValue(llvm::raw_ostream &OS, V Value) {
  if constexpr (std::is_integral_v<V>)
    OS << int64_t(Value);
  else if constexpr (IsComplex<V>)
    OS << llvm::format("%.17g%+.17gi", Value.real(), Value.imag());
  else if constexpr (IsHalf<V>)
    printValue(OS, float(Value));
  else
    OS << llvm::format("%.17g", Value);
}

/// Returns text such as "2x3: 0,1=1.5 1,2=-2".
inline std::string show(const COO &Entries) {
  std::string Text = formatShape(Entries.getDimSizes()) + ":";
  llvm::raw_string_ostream OS(Text);
  withValueType(Entries.getType(), [&](auto Zero) {
    for (uint64_t I = 0; I < Entries.size(); ++I) {
      for (unsigned Dim = 0; Dim < Entries.getRank(); ++Dim)
        OS << (Dim ? ',' : ' ') << Entries.getCoordinate(Dim, I);
      printValue(OS << '=', Entries.getValues<decltype(Zero)>()[I]);
    }
  });
  return Text;
}

/// Returns the entries of the file at \p Path, or its error without the path.
inline std::string showFile(llvm::StringRef Path,
                            const ReadOptions &Options = {}) {
  llvm::Expected<COO> Entries = readFile(Path, Options);
  return Entries ? show(*Entries)
                 : withoutPath(messageOf(Entries.takeError()), Path);
}

/// Returns whether two large tensors have the same bits.
inline bool isSame(const COO &A, const COO &B) {
  if (A.getDimSizes() != B.getDimSizes() || A.size() != B.size() ||
      A.getType() != B.getType())
    return false;
  auto Same = [&](const char *X, const char *Y, unsigned Size) {
    return std::equal(X, X + A.size() * Size, Y);
  };
  for (unsigned Dim = 0; Dim < A.getRank(); ++Dim)
    if (!Same(A.getCoordinateData(Dim), B.getCoordinateData(Dim),
              A.getCoordinateSize()))
      return false;
  return Same(A.getValueData(), B.getValueData(), getValueSize(A.getType()));
}

/// Returns seeded entries, possibly repeated, whose I64 values are their
/// indices.
inline COO makeRandom(llvm::ArrayRef<uint64_t> Sizes, size_t Count) {
  std::mt19937_64 Random(Count);
  COO Entries(Sizes, ValueType::I64);
  std::vector<uint64_t> Where(Sizes.size());
  for (size_t I = 0; I < Count; ++I) {
    for (size_t Dim = 0; Dim < Sizes.size(); ++Dim)
      Where[Dim] = Random() % Sizes[Dim];
    llvm::cantFail(Entries.add(Where, int64_t(I)));
  }
  return Entries;
}

} // namespace quoin::sparse

#endif // QUOIN_UNITTESTS_EXECUTIONENGINE_TENSORS_H
