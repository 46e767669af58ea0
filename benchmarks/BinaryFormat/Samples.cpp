//===- Samples.cpp - Seeded documents for the benchmarks ------------------===//
//
// Kernel metadata has sorted keys, as LLVM writes it. The tuning library and
// the string map do not, as when Python writes them.
//
//===----------------------------------------------------------------------===//

#include "Workloads.h"
#include "quoin/BinaryFormat/MsgPackWriter.h"
#include <random>

using namespace llvm;

namespace {
class Generator {
public:
  explicit Generator(unsigned Seed) : Random(Seed) {}
  std::string take() { return std::move(Blob); }

  void kernels(unsigned Count, unsigned Arguments) {
    Out.writeMapSize(3);
    array("amdhsa.kernels", Count);
    for (unsigned I = 0; I != Count; ++I)
      kernel(Arguments ? Arguments : 6 + below(11));
    entry("amdhsa.target", "amdgcn-amd-amdhsa--gfx90a");
    array("amdhsa.version", 2);
    Out.write(uint64_t(1));
    Out.write(uint64_t(2));
  }

  void tuning(unsigned Depth) {
    if (Depth == 0) {
      Out.writeMapSize(3);
      entry("type", "Single");
      entry("index", below(5000));
      Out.write(StringRef("speed"));
      Out.write(double(below(100000)) / 8);
      return;
    }
    Out.writeMapSize(2);
    entry("type", pick({"Problem", "Hardware", "Matching"}));
    array("rows", 3);
    for (unsigned Row = 0; Row != 3; ++Row) {
      Out.writeMapSize(2);
      Out.write(StringRef("predicate"));
      bool HasIndex = below(2);
      Out.writeMapSize(2 + HasIndex);
      entry("type", pick({"SizeMultiple", "SizeEqual", "Processor", "And"}));
      if (HasIndex)
        entry("index", below(4));
      entry("value", uint64_t(1) << below(12));
      Out.write(StringRef("library"));
      tuning(Depth - 1);
    }
  }

  void numbers(unsigned Rows, unsigned Columns) {
    Out.writeArraySize(Rows);
    for (unsigned Row = 0; Row != Rows; ++Row) {
      Out.writeArraySize(Columns);
      for (unsigned I = 0; I != Columns; ++I) {
        if (Row % 4 == 0)
          Out.write(Random() >> (32 + below(32)));
        else if (Row % 4 == 1)
          Out.write(int64_t(below(200000)) - 100000);
        else if (Row % 4 == 2)
          Out.write(double(Random() >> 11) / 0x1p43);
        else
          Out.write(double(1 + below(4000)) / 4);
      }
    }
  }

  void strings(unsigned Count) {
    Out.writeMapSize(Count);
    for (unsigned I = 0; I != Count; ++I)
      entry("symbol_" + word(4 + below(12)) + std::to_string(I),
            word(5 + below(30)));
  }

private:
  uint64_t below(uint64_t Limit) { return Random() % Limit; }
  StringRef pick(std::initializer_list<const char *> Words) {
    return Words.begin()[below(Words.size())];
  }
  std::string word(size_t Size) {
    std::string Word(Size, ' ');
    for (char &C : Word)
      C = char('a' + below(26));
    return Word;
  }
  void entry(StringRef Key, StringRef Value) {
    Out.write(Key);
    Out.write(Value);
  }
  void entry(StringRef Key, uint64_t Value) {
    Out.write(Key);
    Out.write(Value);
  }
  void array(StringRef Key, unsigned Size) {
    Out.write(Key);
    Out.writeArraySize(Size);
  }

  void argument(unsigned Index) {
    bool IsPointer = below(2);
    Out.writeMapSize(5 + IsPointer);
    if (IsPointer)
      entry(".address_space", "global");
    entry(".name", word(1 + below(8)));
    entry(".offset", 8 * Index);
    entry(".size", IsPointer ? 8 : 4);
    entry(".type_name", IsPointer ? pick({"float*", "int*"}) : "uint");
    entry(".value_kind", IsPointer ? "global_buffer" : "by_value");
  }

  void kernel(unsigned Arguments) {
    std::string Name = "_Z" + word(10 + below(50));
    Out.writeMapSize(16);
    entry(".agpr_count", 0);
    array(".args", Arguments);
    for (unsigned I = 0; I != Arguments; ++I)
      argument(I);
    entry(".group_segment_fixed_size", 1024 * below(8));
    entry(".kernarg_segment_align", 8);
    entry(".kernarg_segment_size", 8 * Arguments);
    entry(".language", "OpenCL C");
    array(".language_version", 2);
    Out.write(uint64_t(2));
    Out.write(uint64_t(0));
    entry(".max_flat_workgroup_size", 256);
    entry(".name", Name);
    entry(".private_segment_fixed_size", 0);
    entry(".sgpr_count", below(100));
    entry(".sgpr_spill_count", 0);
    entry(".symbol", Name + ".kd");
    entry(".vgpr_count", below(256));
    entry(".vgpr_spill_count", 0);
    entry(".wavefront_size", 64);
  }

  std::mt19937_64 Random;
  std::string Blob;
  raw_string_ostream OS{Blob};
  quoin::msgpack::Writer Out{OS};
};
} // namespace

static bench::Sample makeSample(const char *Name, void (*Write)(Generator &)) {
  Generator First(1), Second(2);
  Write(First);
  Write(Second);
  return {Name, First.take(), Second.take()};
}

std::vector<bench::Sample> bench::makeSamples() {
  return {makeSample("kernel", [](Generator &G) { G.kernels(1, 14); }),
          makeSample("kernels", [](Generator &G) { G.kernels(3000, 0); }),
          makeSample("tuning", [](Generator &G) { G.tuning(9); }),
          makeSample("numbers", [](Generator &G) { G.numbers(200, 2000); }),
          makeSample("strings", [](Generator &G) { G.strings(30000); })};
}
