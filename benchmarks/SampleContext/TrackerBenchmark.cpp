//===- TrackerBenchmark.cpp - The tracker beside LLVM's -------------------===//
//
// Usage: quoin-bench-tracker [BENCHMARK OPTIONS] PROFILE
//
// Both libraries are in this process and work on one thread. Each benchmark
// checks its answers against those of LLVM's reader.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/SampleContext/SampleContextTracker.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/ProfileData/SampleProfReader.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Transforms/IPO/SampleContextTracker.h"
#include <benchmark/benchmark.h>
#include <random>

using namespace llvm;
namespace ours = quoin::sampleprof;
namespace theirs = llvm::sampleprof;

namespace {
const char *Path;

struct Quoin {
  ours::SampleProfile Profile = ExitOnError()(ours::readProfile(Path));
  ours::SampleContextTracker Tracker{Profile};

  uint64_t getBaseTotal(StringRef Name) {
    return Tracker.getBaseSamplesFor(Name)->TotalSamples;
  }
};

struct LLVM {
  std::unique_ptr<theirs::SampleProfileReader> read() {
    auto Result =
        ExitOnError()(errorOrToExpected(theirs::SampleProfileReader::create(
            Path, Context, *vfs::getRealFileSystem())));
    ExitOnError()(errorCodeToError(Result->read()));
    return Result;
  }
  LLVMContext Context;
  std::unique_ptr<theirs::SampleProfileReader> Reader = read();
  SampleContextTracker Tracker{Reader->getProfiles(), nullptr};

  uint64_t getBaseTotal(StringRef Name) {
    return Tracker.getBaseSamplesFor(FunctionId(Name))->getTotalSamples();
  }
};

/// What is asked of both sides. As in a compiler, each name is stored once, and
/// not in either side's memory.
struct Questions {
  Questions() {
    LLVM Reference;
    for (const auto &Record : Reference.Reader->getProfiles()) {
      std::vector<ours::NamedFrame> &Frames = Contexts.emplace_back();
      for (const SampleContextFrame &Frame :
           Record.second.getContext().getContextFrames())
        Frames.push_back(
            {Totals.try_emplace(Frame.Func.stringRef()).first->first(),
             {Frame.Location.LineOffset, Frame.Location.Discriminator}});
      Totals[Frames.back().Func] += Record.second.getTotalSamples();
      GrandTotal += Record.second.getTotalSamples();
    }
    std::shuffle(Contexts.begin(), Contexts.end(), std::mt19937(1));
  }
  static const Questions &get() {
    static const Questions Only;
    return Only;
  }

  std::vector<std::vector<ours::NamedFrame>> Contexts;
  StringMap<uint64_t> Totals;
  uint64_t GrandTotal = 0;
};
} // namespace

static uint64_t getTotal(const ours::FunctionSamples &Samples) {
  return Samples.TotalSamples;
}

static uint64_t getTotal(const theirs::FunctionSamples &Samples) {
  return Samples.getTotalSamples();
}

template <typename Side> static void readAndBuild(benchmark::State &State) {
  while (State.KeepRunning()) {
    auto Loaded = std::make_unique<Side>();
    State.PauseTiming();
    Loaded.reset();
    State.ResumeTiming();
  }
}

/// Times \p Find on each context, for the time of one lookup. \p Convert gives
/// a frame the form that \p Find takes.
template <typename Converter, typename Finder>
static void lookUpAll(benchmark::State &State, Converter Convert, Finder Find) {
  // A compiler has a context at hand when it asks, so these lie in order of
  // use.
  const Questions &Asked = Questions::get();
  std::vector<decltype(Convert({}))> Frames;
  std::vector<size_t> Depths;
  for (const auto &Context : Asked.Contexts) {
    transform(Context, std::back_inserter(Frames), Convert);
    Depths.push_back(Context.size());
  }
  auto FindEach = [&](auto Take) {
    const auto *Next = Frames.data();
    for (size_t Depth : Depths)
      Take(Find(ArrayRef(std::exchange(Next, Next + Depth), Depth)));
  };

  uint64_t Total = 0;
  FindEach([&](const auto *Samples) { Total += getTotal(*Samples); });
  if (Total != Asked.GrandTotal)
    return State.SkipWithError("a lookup found the wrong context");
  while (State.KeepRunningBatch(Depths.size()))
    FindEach([](const auto *Samples) { benchmark::DoNotOptimize(Samples); });
}

static void lookUpByNames(benchmark::State &State) {
  Quoin Side;
  lookUpAll(
      State, [](ours::NamedFrame Frame) { return Frame; },
      [&](auto Frames) { return Side.Tracker.getContextSamplesFor(Frames); });
}

static void lookUpByIds(benchmark::State &State) {
  Quoin Side;
  lookUpAll(
      State,
      [&](ours::NamedFrame Frame) {
        return ours::SampleContextFrame{Side.Profile.Names.find(Frame.Func),
                                        Frame.Location};
      },
      [&](auto Frames) { return Side.Tracker.getContextSamplesFor(Frames); });
}

static void lookUpInLLVM(benchmark::State &State) {
  LLVM Side;
  lookUpAll(
      State,
      [](ours::NamedFrame Frame) {
        return SampleContextFrame(
            FunctionId(Frame.Func),
            {Frame.Location.LineOffset, Frame.Location.Discriminator});
      },
      [&](auto Frames) {
        return Side.Tracker.getContextSamplesFor(SampleContext(Frames));
      });
}

template <typename Side> static void getAllBases(benchmark::State &State) {
  const Questions &Asked = Questions::get();
  while (State.KeepRunning()) {
    State.PauseTiming();
    auto Loaded = std::make_unique<Side>();
    State.ResumeTiming();
    size_t NumWrong = 0;
    for (const auto &Function : Asked.Totals)
      if (Function.second)
        NumWrong += Loaded->getBaseTotal(Function.first()) != Function.second;
    State.PauseTiming();
    Loaded.reset();
    State.ResumeTiming();
    // LLVM loses samples of recursive functions, and so of a few of these.
    if (NumWrong > (std::is_same_v<Side, LLVM> ? Asked.Totals.size() / 20 : 0))
      return State.SkipWithError("a base profile has the wrong total");
  }
}

int main(int Argc, char **Argv) {
  benchmark::Initialize(&Argc, Argv);
  if (Argc != 2) {
    errs() << "usage: " << Argv[0] << " [BENCHMARK OPTIONS] PROFILE\n";
    return 1;
  }
  Path = Argv[1];
  benchmark::RegisterBenchmark("read/Quoin", readAndBuild<Quoin>);
  benchmark::RegisterBenchmark("read/LLVM", readAndBuild<LLVM>);
  benchmark::RegisterBenchmark("lookup/Quoin", lookUpByNames);
  benchmark::RegisterBenchmark("lookup/ids", lookUpByIds);
  benchmark::RegisterBenchmark("lookup/LLVM", lookUpInLLVM);
  // Each round reads the profile anew, which takes far longer than the round.
  benchmark::RegisterBenchmark("base/Quoin", getAllBases<Quoin>)->Iterations(3);
  benchmark::RegisterBenchmark("base/LLVM", getAllBases<LLVM>)->Iterations(2);
  benchmark::RunSpecifiedBenchmarks();
}
