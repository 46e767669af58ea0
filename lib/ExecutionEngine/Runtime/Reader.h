//===- Reader.h - A file that generated code is reading ---------*- C++ -*-===//
//
// Generated code opens a file, asks for its sizes, and then either has the
// runtime build a tensor or takes the entries into buffers of its own.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_RUNTIME_READER_H
#define QUOIN_LIB_EXECUTIONENGINE_RUNTIME_READER_H

#include "quoin/ExecutionEngine/SparseTensorFile.h"

namespace quoin::sparse::runtime {

class Reader {
public:
  /// Opens \p Path, and exits unless it can be read with this shape and type.
  Reader(llvm::StringRef Path, llvm::ArrayRef<uint64_t> Shape, ValueType Type);

  llvm::ArrayRef<uint64_t> getDimSizes() const { return File.getDimSizes(); }

  /// Exits if \p E says that the entries cannot be stored in \p Format.
  void checkStored(llvm::Error E, const Encoding &Format);

  /// Returns the entries as the file has them, with symmetry expanded.
  COO takeEntries(ValueType Wanted);

  /// Returns the entries for a caller's buffers, in which none may be repeated.
  /// Values that are all 1 may come as I8, which saves writing them twice.
  COO &getDistinctEntries();

  /// Drops what has been read, so that the next call reads the file again.
  void forget() {
    Listed.reset();
    Summed.reset();
    IsChecked = false;
  }

  ValueType getType() const { return Type; }

private:
  COO &getListed(ValueType As);

  SparseTensorFile File;
  ValueType Type;

  std::optional<COO> Listed;
  /// Set if `Listed` has been checked for duplicates and has some.
  std::optional<COO> Summed;
  bool IsChecked = false;
};

} // namespace quoin::sparse::runtime

#endif // QUOIN_LIB_EXECUTIONENGINE_RUNTIME_READER_H
