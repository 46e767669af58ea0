//===- Parallel.cpp - Chunks of work on several threads -------------------===//
//
// Workers take chunks in rising order. So when one fails, every lower chunk is
// already with a worker and will finish, and the lowest failure is the one that
// a single thread would have met.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/Parallel.h"
#include "llvm/Support/Threading.h"
#include <atomic>
#include <condition_variable>
#include <csignal>
#include <mutex>
#include <pthread.h>
#include <thread>

using namespace llvm;
using namespace quoin;

unsigned quoin::countWorkers(unsigned Threads) {
  if (Threads == 0)
    Threads = hardware_concurrency().compute_thread_count();
  return std::min(Threads, MaxThreads);
}

void quoin::withSignalsBlocked(function_ref<void()> Body) {
  sigset_t All, Old;
  sigfillset(&All);
  ::pthread_sigmask(SIG_BLOCK, &All, &Old);
  Body();
  ::pthread_sigmask(SIG_SETMASK, &Old, nullptr);
}

/// Runs \p Body on this thread and on up to \p Count - 1 others. std::thread
/// would abort if one could not start; here the others do its share.
static void runWorkers(unsigned Count, function_ref<void(unsigned)> Body) {
  struct Team {
    function_ref<void(unsigned)> Body;
    std::atomic<unsigned> NextWorker{1};
  } Shared{Body};
  auto Enter = [](void *Argument) -> void * {
    auto *Shared = static_cast<Team *>(Argument);
    Shared->Body(Shared->NextWorker++);
    return nullptr;
  };
  SmallVector<pthread_t> Started;
  pthread_t Thread;
  while (Started.size() + 1 < Count &&
         ::pthread_create(&Thread, nullptr, Enter, &Shared) == 0)
    Started.push_back(Thread);
  Body(0);
  for (pthread_t Other : Started)
    ::pthread_join(Other, nullptr);
}

static unsigned countWorkersFor(unsigned Threads, size_t Chunks) {
  return Chunks < 2 ? 1 : std::min<size_t>(countWorkers(Threads), Chunks);
}

namespace {
/// Keeps the error of the lowest chunk that has reported one.
class FirstError {
public:
  void report(size_t Index, Error E) {
    if (!E)
      return;
    std::lock_guard<std::mutex> Lock(Mutex);
    if (Index < Lowest) {
      Lowest = Index;
      consumeError(take());
      Kept.emplace(std::move(E));
    } else {
      consumeError(std::move(E));
    }
  }

  bool isSet() const { return Lowest != SIZE_MAX; }
  bool comesAfter(size_t Index) const { return Lowest > Index; }
  Error take() { return Kept ? std::move(*Kept) : Error(Error::success()); }

private:
  std::mutex Mutex;
  std::atomic<size_t> Lowest{SIZE_MAX};
  std::optional<Error> Kept;
};

/// Lets chunks through one at a time, in order.
class Turnstile {
public:
  void waitFor(size_t Index) {
    // A turn is usually microseconds away, and waking a sleeper takes longer.
    for (unsigned Tries = 0; Tries < 200; ++Tries) {
      if (Turn == Index)
        return;
      std::this_thread::yield();
    }
    std::unique_lock<std::mutex> Lock(Mutex);
    Changed.wait(Lock, [&] { return Turn == Index; });
  }

  void advance() {
    std::lock_guard<std::mutex> Lock(Mutex);
    ++Turn;
    Changed.notify_all();
  }

private:
  std::mutex Mutex;
  std::condition_variable Changed;
  std::atomic<size_t> Turn{0};
};
} // namespace

Error quoin::forEachChunk(unsigned Threads, size_t Count, ChunkStep Process) {
  FirstError Failure;
  std::atomic<size_t> Next{0};
  runWorkers(countWorkersFor(Threads, Count), [&](unsigned Worker) {
    for (size_t Index; !Failure.isSet() && (Index = Next++) < Count;)
      Failure.report(Index, Process(Index, Worker));
  });
  return Failure.take();
}

Error quoin::forEachChunk(unsigned Threads, size_t Count, ChunkStep Process,
                          ChunkStep Commit) {
  return forEachStreamedChunk(
      countWorkersFor(Threads, Count),
      [&](size_t Index, unsigned) -> Expected<bool> { return Index < Count; },
      Process, Commit);
}

Error quoin::forEachStreamedChunk(unsigned Threads, ChunkSource Fetch,
                                  ChunkStep Process, ChunkStep Commit) {
  FirstError Failure;
  Turnstile Fetches, Commits;
  std::atomic<size_t> Next{0};
  bool Ended = false; // Guarded by Fetches.

  auto FetchInTurn = [&](size_t Index, unsigned Worker) {
    Fetches.waitFor(Index);
    bool Fetched = false;
    if (!Ended && !Failure.isSet())
      Failure.report(Index, Fetch(Index, Worker).moveInto(Fetched));
    Ended = !Fetched;
    Fetches.advance();
    return Fetched;
  };
  runWorkers(countWorkers(Threads), [&](unsigned Worker) {
    for (size_t Index; FetchInTurn(Index = Next++, Worker);) {
      Failure.report(Index, Process(Index, Worker));
      Commits.waitFor(Index);
      if (Failure.comesAfter(Index))
        Failure.report(Index, Commit(Index, Worker));
      Commits.advance();
    }
  });
  return Failure.take();
}
