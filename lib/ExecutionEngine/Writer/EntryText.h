//===- EntryText.h - Entries as lines of text -------------------*- C++ -*-===//
//
// Both formats list an entry the same way: its coordinates from 1, then its
// value.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_EXECUTIONENGINE_WRITER_ENTRYTEXT_H
#define QUOIN_LIB_EXECUTIONENGINE_WRITER_ENTRYTEXT_H

#include "quoin/ExecutionEngine/COO.h"

namespace quoin::sparse {

/// Makes \p Text the lines of \p Count entries from \p Begin on.
llvm::Error formatEntries(const COO &Entries, size_t Begin, size_t Count,
                          bool WithValues, LargeArray<char> &Text);

} // namespace quoin::sparse

#endif // QUOIN_LIB_EXECUTIONENGINE_WRITER_ENTRYTEXT_H
