//===- BodyReader.h - The entries of a file, in batches ---------*- C++ -*-===//
//
// Every way of reading a file is this one loop with a different consumer.
// Threads take turns to fetch a block, parse their blocks at the same time, and
// hand them over in order. Whatever depends on a block's place in the file
// waits for that last step.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_BODYREADER_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_BODYREADER_H

#include "ExecutionEngine/Reader/BlockParser.h"
#include "ExecutionEngine/Reader/Culprit.h"

namespace quoin::sparse {

class LineSource;

/// How to read the lines that a LineSource has left.
struct BodyPlan {
  ValueType Type = ValueType::F64;
  /// If set, a block of integers that reach 2^53 comes as I64 rather than F64.
  bool KeepLargeIntegers = false;
  unsigned Threads = 1;
  /// Of the listed entries, keep every `Step`th, starting with `First`.
  uint64_t First = 0, Step = 1;
  /// Whether these are all the entries, so that their count can be checked.
  bool IsWhole = true;
  /// If set, the first culprit that it finds in a whole file is a fault.
  CulpritFinder FindCulprit;
  TileScanner *Scanner = getTileScanners().front();
  /// A small file is read in smaller blocks.
  size_t BlockSize = 256 << 10;
};

/// Passes batches to \p Consume, which may change them but must leave them
/// valid. Returns how many listed entries it kept.
llvm::Expected<uint64_t>
readBody(LineSource &Source, const Header &Head, const BodyPlan &Plan,
         llvm::function_ref<llvm::Error(COO &)> Consume);

/// Fails if \p Head declares other than \p Count entries.
llvm::Error checkCount(llvm::StringRef File, const Header &Head,
                       uint64_t Count);

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_BODYREADER_H
