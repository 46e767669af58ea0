//===- SparseTensorWriter.h - Tensor files, written -------------*- C++ -*-===//
//
// Each value gets the fewest digits that read back as the same bits. A file
// appears whole or not at all, and its bytes do not depend on the thread count.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_EXECUTIONENGINE_SPARSETENSORWRITER_H
#define QUOIN_EXECUTIONENGINE_SPARSETENSORWRITER_H

#include "quoin/ExecutionEngine/COO.h"

namespace quoin::sparse {

/// The two kinds of file that can be written.
enum class FileFormat : uint8_t {
  /// `coordinate ... general`, for matrices only.
  MatrixMarket,
  /// Extended FROSTT. A complex value is two numbers.
  FROSTT,
};

/// Returns the format that \p Path names by ending in `.mtx` or `.tns`, in
/// either case and before any `.gz`.
std::optional<FileFormat> getFormatOfPath(llvm::StringRef Path);

/// How to write a file. It is gzipped if its name ends in `.gz`.
struct WriteOptions {
  /// Unset, it is the one that the path names, or else FROSTT.
  std::optional<FileFormat> Format = std::nullopt;
  /// Leaves the values out of Matrix Market. FROSTT always has them.
  bool Pattern = false;
  /// How many threads turn numbers into text.
  unsigned Threads = 1;
};

/// Writes a tensor in batches. Destroying it without `commit` discards the
/// file.
class SparseTensorWriter {
public:
  /// Starts \p Path, or standard output for "-", for \p Count entries in all.
  static llvm::Expected<SparseTensorWriter>
  create(llvm::StringRef Path, llvm::ArrayRef<uint64_t> DimSizes,
         uint64_t Count, ValueType Type, const WriteOptions &Options = {});

  SparseTensorWriter(SparseTensorWriter &&) noexcept;
  SparseTensorWriter &operator=(SparseTensorWriter &&) noexcept;
  ~SparseTensorWriter();

  /// Writes \p Batch. Fails unless it has the file's sizes and type.
  llvm::Error append(const COO &Batch);

  /// Puts the file in place. Fails if a write did, or if the number of entries
  /// is not the one promised. Call it at most once.
  llvm::Error commit();

private:
  struct State;
  explicit SparseTensorWriter(std::unique_ptr<State> Self);
  std::unique_ptr<State> Self;
};

/// Writes \p Entries to \p Path in their order.
llvm::Error writeCOO(const COO &Entries, llvm::StringRef Path,
                     const WriteOptions &Options = {});

/// Writes \p Entries as extended FROSTT whatever \p Path is called, sorting
/// them in place first if \p Sort is set.
llvm::Error writeExtFROSTT(COO &Entries, llvm::StringRef Path,
                           bool Sort = false);

} // namespace quoin::sparse

#endif // QUOIN_EXECUTIONENGINE_SPARSETENSORWRITER_H
