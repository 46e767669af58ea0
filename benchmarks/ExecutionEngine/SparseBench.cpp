//===- SparseBench.cpp - One job, timed in process ------------------------===//
//
// Usage: quoin-sparse-bench coo|convert FILE THREADS [OUT], or
// quoin-sparse-bench levels|buffers|write|insert FILE RUNTIME [OUT].
//
// A process does one job, so that its peak memory is that job's. The label is a
// digest of the result, for comparing with the peer's.
//
//===----------------------------------------------------------------------===//

#include "../../test/ExecutionEngine/RuntimeClient.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"
#include <benchmark/benchmark.h>
#include <chrono>
#include <fstream>

using namespace llvm;
using namespace quoin::sparse;
using client::MemRef;

namespace {
struct Job {
  std::string Work, Input, Argument, Output;
  ExitOnError Check;
};

/// Times one iteration, up to the call of `stop`.
class Stopwatch {
public:
  explicit Stopwatch(benchmark::State &State) : State(State) {}
  void stop() {
    State.SetIterationTime(
        std::chrono::duration<double>(Clock::now() - Start).count());
  }

private:
  using Clock = std::chrono::steady_clock;
  benchmark::State &State;
  Clock::time_point Start = Clock::now();
};
} // namespace

/// getrusage would also count the memory of the process that started this one.
static double getPeakBytes() {
  std::ifstream Status("/proc/self/status");
  double Kilobytes = 0;
  for (std::string Word; Status >> Word;)
    if (Word == "VmHWM:")
      Status >> Kilobytes;
  return 1024 * Kilobytes;
}

static uint64_t mix(uint64_t Digest, std::string_view Bytes) {
  return 31 * Digest + xxh3_64bits(StringRef(Bytes));
}

static COO readAll(const Job &J, unsigned Threads,
                   std::optional<ValueType> Type = std::nullopt) {
  return J.Check(J.Check(SparseTensorFile::openWithoutScan(J.Input))
                     .readCOO({Type, {}, Threads}));
}

static uint64_t runLibrary(const Job &J, benchmark::State &State) {
  Stopwatch Watch(State);
  unsigned Threads = std::stoul(J.Argument);
  COO Entries = readAll(J, Threads);
  if (J.Work == "convert")
    J.Check(writeCOO(
        Entries, J.Output,
        {std::nullopt, StringRef(J.Input).contains("pattern"), Threads}));
  Watch.stop();

  State.counters["array_bytes"] =
      Entries.size() * (Entries.getRank() * Entries.getCoordinateSize() + 8);
  uint64_t Digest = 0;
  for (size_t I = 0; I < Entries.size(); ++I)
    Digest +=
        (Entries.getCoordinate(0, I) << 32 | Entries.getCoordinate(1, I)) ^
        support::endian::read64le(Entries.getValueData() + 8 * I);
  return Digest;
}

static uint64_t digestAndDelete(const client::Runtime &Runtime, void *Tensor,
                                const client::Format &Format) {
  uint64_t Digest = mix(0, Runtime.get(Tensor, "Values", Format.Value));
  for (size_t Lvl = 0; Lvl < Format.LvlTypes.size(); ++Lvl)
    for (const char *What : {"Positions", "Coordinates"})
      Digest = mix(Digest, Runtime.get(Tensor, What, Format.Position, Lvl));
  Runtime.call("delSparseTensor", Tensor);
  return Digest;
}

static uint64_t runBuffers(const Job &J, const client::Runtime &Runtime,
                           const client::Format &Format,
                           benchmark::State &State) {
  Stopwatch Watch(State);
  std::vector<uint64_t> Sizes;
  void *Reader = Runtime.open(J.Input, Format, Sizes);
  auto Count = Runtime.call<uint64_t>("getSparseTensorReaderNSE", Reader);
  size_t Bytes = 8 * Count, Rank = Sizes.size();
  std::unique_ptr<char[]> Coordinates(new char[Rank * Bytes]),
      Values(new char[Bytes]);
  bool IsSorted = Runtime.readToBuffers(Reader, Format, Count,
                                        Coordinates.get(), Values.get());
  Runtime.call("delSparseTensorReader", Reader);
  Watch.stop();
  return mix(mix(IsSorted, {Coordinates.get(), Rank * Bytes}),
             {Values.get(), Bytes});
}

/// Passes the entries one by one, to a writer or to lexInsert.
static uint64_t runEntryByEntry(const Job &J, const client::Runtime &Runtime,
                                const client::Format &Format,
                                benchmark::State &State) {
  COO Entries = readAll(J, 1, ValueType::F64);
  std::vector<uint64_t> Sizes = Entries.getDimSizes(), Where(Sizes.size());
  double Value = 0;
  MemRef WhereRef(Where), ValueRef(&Value, 1);
  auto ForEachEntry = [&](auto Pass) {
    for (size_t I = 0; I < Entries.size(); ++I) {
      for (size_t Dim = 0; Dim < Where.size(); ++Dim)
        Where[Dim] = Entries.getCoordinate(Dim, I);
      Value = Entries.getValues<double>()[I];
      Pass();
    }
  };

  Stopwatch Watch(State);
  if (J.Work == "insert") {
    auto *Insert = Runtime.find<void(void *, MemRef *, MemRef *)>(
        "_mlir_ciface_lexInsertF64");
    void *Tensor = Runtime.make(Sizes, Format, client::Empty);
    ForEachEntry([&] { Insert(Tensor, &WhereRef, &ValueRef); });
    Runtime.call("endLexInsert", Tensor);
    Watch.stop();
    return digestAndDelete(Runtime, Tensor, Format);
  }
  auto *Next = Runtime.find<void(void *, uint64_t, MemRef *, MemRef *)>(
      "_mlir_ciface_outSparseTensorWriterNextF64");
  void *Writer =
      Runtime.call<void *>("createSparseTensorWriter", J.Output.c_str());
  Runtime.call("_mlir_ciface_outSparseTensorWriterMetaData", Writer,
               Sizes.size(), Entries.size(), MemRef(Sizes));
  ForEachEntry([&] { Next(Writer, Where.size(), &WhereRef, &ValueRef); });
  Runtime.call("delSparseTensorWriter", Writer);
  Watch.stop();
  // MLIR writes six digits, so that is as far as the two files can agree.
  COO Written = J.Check(J.Check(SparseTensorFile::open(J.Output)).readCOO());
  uint64_t Digest = 0;
  for (auto [Read, Given] :
       zip_equal(Written.getValues<double>(), Entries.getValues<double>()))
    if (std::abs(Read - Given) > 1e-5 * std::abs(Given))
      State.SkipWithError("a value was written wrongly");
  for (unsigned Dim = 0; Dim < Written.getRank(); ++Dim)
    Digest = mix(Digest, {Written.getCoordinateData(Dim), 4 * Written.size()});
  return Digest;
}

static uint64_t runRuntime(const Job &J, benchmark::State &State) {
  client::Runtime Runtime(J.Argument.c_str());
  client::Format Format;
  for (unsigned Dim = 0, Rank = J.Check(readSparseTensorShape(J.Input)).size();
       Dim < Rank; ++Dim) {
    Format.LvlTypes.push_back(Rank == 2 && Dim == 0 ? client::Dense
                                                    : client::Compressed);
    Format.DimToLvl.push_back(Dim);
  }
  if (J.Work == "buffers")
    return runBuffers(J, Runtime, Format, State);
  if (J.Work != "levels")
    return runEntryByEntry(J, Runtime, Format, State);
  Stopwatch Watch(State);
  void *Tensor = Runtime.load(J.Input, Format);
  Watch.stop();
  return digestAndDelete(Runtime, Tensor, Format);
}

int main(int Argc, char **Argv) {
  benchmark::Initialize(&Argc, Argv);
  if (Argc < 4)
    return 1;
  Job J{Argv[1], Argv[2], Argv[3], Argc > 4 ? Argv[4] : "", ExitOnError()};
  auto Run = [&](benchmark::State &State) {
    for (auto _ : State) { // NOLINT(readability-identifier-naming)
      std::remove(J.Output.c_str());
      bool IsLibrary = J.Work == "coo" || J.Work == "convert";
      State.SetLabel(
          std::to_string((IsLibrary ? runLibrary : runRuntime)(J, State)));
    }
    State.counters["peak_bytes"] = getPeakBytes();
  };
  benchmark::RegisterBenchmark(Argv[1], Run)->UseManualTime()->Iterations(1);
  benchmark::RunSpecifiedBenchmarks();
}
