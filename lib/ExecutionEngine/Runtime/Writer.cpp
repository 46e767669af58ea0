//===- Writer.cpp - The runtime's calls for writing -----------------------===//
//
// Generated code gives the sizes before anything says what type the values are,
// and Matrix Market's header needs both. So the file is started with its first
// batch.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Core/Dispatch.h"
#include "ExecutionEngine/Runtime/Runtime.h"
#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include <cstdio>

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;
using namespace quoin::sparse::runtime;

namespace {
class Writer {
public:
  /// An empty name means standard output.
  explicit Writer(StringRef Name) : Path(Name.empty() ? "-" : Name) {}

  void describe(ArrayRef<uint64_t> Sizes, uint64_t NumEntries) {
    DimSizes = Sizes;
    Count = NumEntries;
  }

  template <typename V> void add(ArrayRef<uint64_t> Where, V Value) {
    if (LLVM_UNLIKELY(!Batch || Batch->size() == 8 * TileSize))
      flush(getValueType<V>());
    checkOrDiscard(Batch->add(Where, Value));
  }

  void finish() {
    flush(ValueType::F64);
    checkOrDiscard(File->commit());
  }

private:
  void flush(ValueType Type);

  /// Exiting runs no destructor of ours, and would strand the temporary file.
  void checkOrDiscard(Error E) {
    if (LLVM_LIKELY(!E))
      return;
    File.reset();
    fail(placeInFile(Path, std::move(E)));
  }

  std::string Path;
  std::vector<uint64_t> DimSizes;
  uint64_t Count = 0;
  std::optional<SparseTensorWriter> File;
  std::optional<COO> Batch;
};
} // namespace

/// Writes the batch, first starting the file with values of \p Type if need be.
void Writer::flush(ValueType Type) {
  if (DimSizes.empty())
    checkOrDiscard(
        makeError("the tensor's sizes were not given before its entries"));
  // The program's own output goes through the C library's buffer.
  std::fflush(stdout);
  if (!File) {
    File = check(SparseTensorWriter::create(Path, DimSizes, Count, Type));
    Batch.emplace(DimSizes, Type);
  }
  checkOrDiscard(File->append(*Batch));
  Batch->truncate(0);
}

QUOIN_RUNTIME_API Writer *createSparseTensorWriter(const char *Path) {
  return new Writer(Path);
}

QUOIN_RUNTIME_API void _mlir_ciface_outSparseTensorWriterMetaData(
    Writer *To, uint64_t Rank, uint64_t Count, const IndexRef *DimSizes) {
  To->describe(DimSizes->view().take_front(Rank), Count);
}

#define QUOIN_WRITE_NEXT(NAME, V)                                              \
  QUOIN_RUNTIME_API void _mlir_ciface_outSparseTensorWriterNext##NAME(         \
      Writer *To, uint64_t Rank, const IndexRef *Where,                        \
      const ScalarRef<V> *Value) {                                             \
    To->add(Where->view().take_front(Rank), Value->get());                     \
  }
QUOIN_SPARSE_FOR_EACH_VALUE(QUOIN_WRITE_NEXT)

QUOIN_RUNTIME_API void delSparseTensorWriter(Writer *To) {
  To->finish();
  delete To;
}
