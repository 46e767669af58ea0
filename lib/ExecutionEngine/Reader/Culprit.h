//===- Culprit.h - The entry behind an overflow -----------------*- C++ -*-===//
//
// Entries do not remember their lines, since that would cost memory on every
// read. When storing them fails, a second read looks for the first one at
// fault.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_READER_CULPRIT_H
#define QUOIN_LIB_EXECUTIONENGINE_READER_CULPRIT_H

#include "ExecutionEngine/Core/Dispatch.h"
#include "quoin/ExecutionEngine/Encoding.h"
#include <functional>

namespace quoin::sparse {

/// An entry of a batch, and what is wrong with it.
struct Culprit {
  uint64_t Index;
  /// The dimension whose coordinate is at fault; unset for the value.
  std::optional<unsigned> Dim;
  std::string Message;
};

/// Is given each batch of a file in turn, until it finds a culprit.
using CulpritFinder = std::function<std::optional<Culprit>(const COO &)>;

/// Returns a finder for the first entry that makes a coordinate or a sum
/// overflow as \p Found says one did in \p Format. The levels of \p Format
/// name the dimensions of the batches.
CulpritFinder makeCulpritFinder(const OverflowError &Found, Encoding Format);

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_READER_CULPRIT_H
