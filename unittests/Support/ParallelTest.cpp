//===- ParallelTest.cpp - The same outcome on any threads -----------------===//
//
// Each test runs with one thread, two, and more than there are cores.
//
//===----------------------------------------------------------------------===//

#include "quoin/Support/Parallel.h"
#include "Support/ErrorChecks.h"
#include "gtest/gtest.h"
#include <numeric>

using namespace llvm;
using namespace quoin;

namespace {
class Parallel : public testing::TestWithParam<unsigned> {};
} // namespace
INSTANTIATE_TEST_SUITE_P(Threads, Parallel, testing::Values(1, 2, 9));

static Error failFrom(size_t First, size_t Index) {
  if (Index < First)
    return Error::success();
  return createStringError(inconvertibleErrorCode(), Twine(Index));
}

TEST_P(Parallel, RunsEachChunkOnce) {
  std::vector<int> Runs(500);
  cantFail(forEachChunk(GetParam(), 500, [&](size_t Index, unsigned Worker) {
    EXPECT_LT(Worker, GetParam());
    ++Runs[Index];
    return Error::success();
  }));
  EXPECT_EQ(Runs, std::vector<int>(500, 1));
}

TEST_P(Parallel, ReportsTheLowestFailure) {
  auto Fail = [](size_t Index, unsigned) { return failFrom(37, Index); };
  EXPECT_EQ(messageOf(forEachChunk(GetParam(), 500, Fail)), "37");
}

TEST_P(Parallel, CommitsInOrderUpToAFailure) {
  for (size_t FailingStage : {0, 1, 2}) {
    auto Run = [&](size_t Stage, size_t Index) {
      return failFrom(Stage == FailingStage ? 37 : 39, Index);
    };
    std::vector<size_t> Held(GetParam()), Committed, Want(37);
    std::iota(Want.begin(), Want.end(), 0);
    Error E = forEachStreamedChunk(
        GetParam(),
        [&](size_t Index, unsigned Worker) -> Expected<bool> {
          if (Error E = Run(0, Index))
            return E;
          Held[Worker] = Index;
          return true;
        },
        [&](size_t Index, unsigned) { return Run(1, Index); },
        [&](size_t Index, unsigned Worker) -> Error {
          if (Error E = Run(2, Index))
            return E;
          Committed.push_back(Held[Worker]);
          return Error::success();
        });
    EXPECT_EQ(messageOf(std::move(E)), "37");
    EXPECT_EQ(Committed, Want);
  }
}

TEST_P(Parallel, CommitsACountedRunInOrder) {
  size_t Next = 0;
  cantFail(forEachChunk(
      GetParam(), 100, [](size_t, unsigned) { return Error::success(); },
      [&](size_t Index, unsigned) {
        EXPECT_EQ(Index, Next++);
        return Error::success();
      }));
  EXPECT_EQ(Next, 100u);
}
