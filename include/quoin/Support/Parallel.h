//===- Parallel.h - Chunks of work on several threads -----------*- C++ -*-===//
//
// llvm::parallelFor has one thread count for the process, which a library must
// not set, and its pool hangs in a forked child. These functions start threads
// for one call and join them, and report the error that one thread would.
//
// Throughout Quoin, a thread count of 0 means one for each core.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SUPPORT_PARALLEL_H
#define QUOIN_SUPPORT_PARALLEL_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace quoin {

/// The most threads that one call uses, whatever it is asked for.
constexpr unsigned MaxThreads = 256;

/// Returns the number of workers that \p Threads stands for, in 1..MaxThreads.
unsigned countWorkers(unsigned Threads);

/// One step of the work on chunk `Index`. `Worker` is below `countWorkers`, and
/// names one thread, so it can select scratch space that needs no lock.
using ChunkStep =
    llvm::function_ref<llvm::Error(size_t Index, unsigned Worker)>;

/// Runs \p Process on chunks 0 to \p Count - 1 in any order. Returns the error
/// of the lowest chunk that fails; later chunks may or may not have run.
llvm::Error forEachChunk(unsigned Threads, size_t Count, ChunkStep Process);

/// As above, and the worker that processed a chunk then runs \p Commit on it.
/// Commits run one at a time in chunk order, and none follows an error.
llvm::Error forEachChunk(unsigned Threads, size_t Count, ChunkStep Process,
                         ChunkStep Commit);

/// Gets chunk `Index` ready for `Worker`, or returns false if there is none.
using ChunkSource =
    llvm::function_ref<llvm::Expected<bool>(size_t Index, unsigned Worker)>;

/// As above, for a stream of unknown length. A worker first runs \p Fetch,
/// which like \p Commit runs one at a time in chunk order. A fetch may overlap
/// the commit of an earlier chunk.
llvm::Error forEachStreamedChunk(unsigned Threads, ChunkSource Fetch,
                                 ChunkStep Process, ChunkStep Commit);

/// Runs \p Body with this thread's signals held back until it returns. A thread
/// that \p Body starts never takes one.
void withSignalsBlocked(llvm::function_ref<void()> Body);

} // namespace quoin

#endif // QUOIN_SUPPORT_PARALLEL_H
