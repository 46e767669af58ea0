//===- CompareRuntimes.cpp - Quoin's arrays against MLIR's ----------------===//
//
// Usage: compare-runtimes OURS THEIRS SCRATCH
//
// Loads, inserts and writes seeded tensors with both runtimes, in every level
// format and every combination of types. Where MLIR lacks a combination, its
// 64-bit arrays are the reference.
//
//===----------------------------------------------------------------------===//

#include "RuntimeClient.h"
#include <algorithm>
#include <cstring>
#include <fstream>
#include <random>

using namespace client;
using Indices = std::vector<uint64_t>;

static unsigned NumCompared, NumDifferent;

static void expectSame(bool IsSame, const char *What, const Format &F) {
  ++NumCompared;
  if (IsSame)
    return;
  ++NumDifferent;
  std::printf("%s differs for %s, positions %s, coordinates %s, levels", What,
              F.Value.Suffix, F.Position.Suffix, F.Coordinate.Suffix);
  for (uint64_t Level : F.LvlTypes)
    std::printf(" %llx", static_cast<unsigned long long>(Level));
  std::puts("");
}

static Indices widen(std::string_view Bytes, unsigned Size) {
  auto As = [&](auto Zero) {
    const auto *First = reinterpret_cast<const decltype(Zero) *>(Bytes.data());
    return Indices(First, First + Bytes.size() / Size);
  };
  if (Size <= 2)
    return Size == 1 ? As(uint8_t()) : As(uint16_t());
  return Size == 4 ? As(uint32_t()) : As(uint64_t());
}

/// Returns all of a tensor's arrays, and deletes it.
static std::vector<Indices> takeArrays(const Runtime &R, void *Tensor,
                                       const Format &F) {
  std::vector<Indices> Arrays = {widen(R.get(Tensor, "Values", F.Value), 1)};
  for (uint64_t Lvl = 0; Lvl < F.LvlTypes.size(); ++Lvl) {
    Arrays.push_back({R.call<uint64_t>("sparseLvlSize", Tensor, Lvl)});
    Arrays.push_back(
        widen(R.get(Tensor, "Positions", F.Position, Lvl), F.Position.Size));
    Arrays.push_back(widen(R.get(Tensor, "Coordinates", F.Coordinate, Lvl),
                           F.Coordinate.Size));
    if (F.LvlTypes.back() & Singleton && F.LvlTypes[Lvl] & Nonunique)
      Arrays.push_back(
          widen(R.get(Tensor, "CoordinatesBuffer", F.Coordinate, Lvl),
                F.Coordinate.Size));
  }
  Arrays.push_back({R.call<uint64_t>("sparseDimSize", Tensor, uint64_t(0))});
  R.call("delSparseTensor", Tensor);
  return Arrays;
}

/// Writes distinct entries in random order, two in each group of four.
static void writeTensor(const std::string &Path, const Indices &Sizes,
                        unsigned Percent, Type Value) {
  std::mt19937 Random(Percent);
  uint64_t Slots = 1;
  for (uint64_t Size : Sizes)
    Slots *= Size;
  Indices Chosen;
  for (uint64_t Group = 0; Group < Slots; Group += 4)
    for (uint64_t Slot : {Group + Random() % 2, Group + 2 + Random() % 2})
      if (Random() % 100 < Percent)
        Chosen.push_back(Slot);
  std::shuffle(Chosen.begin(), Chosen.end(), Random);

  std::ofstream Out(Path);
  // MLIR reads complex values only from Matrix Market.
  bool IsComplex = Value.Suffix[0] == 'C';
  if (IsComplex)
    Out << "%%MatrixMarket matrix coordinate complex general\n";
  else
    Out << Sizes.size() << ' ' << Chosen.size() << '\n';
  for (uint64_t Size : Sizes)
    Out << Size << ' ';
  if (IsComplex)
    Out << Chosen.size();
  for (uint64_t Slot : Chosen) {
    Out << '\n';
    for (uint64_t Stride = Slots, Dim = 0; Dim < Sizes.size(); ++Dim)
      Out << Slot / (Stride /= Sizes[Dim]) % Sizes[Dim] + 1 << ' ';
    for (unsigned Part = 0; Part < 1U + IsComplex; ++Part)
      Out << (int(Random() % 200) - 100) / (Value.Suffix[0] == 'I' ? 1 : 7.0)
          << ' ';
  }
  Out << '\n';
}

namespace {
/// What ReadToBuffers gives.
struct Buffers {
  Buffers(const Runtime &R, const std::string &Path, const Format &F) {
    void *Reader = R.open(Path, F, Sizes);
    auto Count = R.call<uint64_t>("getSparseTensorReaderNSE", Reader);
    std::string Bytes(Count * F.DimToLvl.size() * F.Coordinate.Size, 0);
    Values.resize(Count * F.Value.Size);
    IsSorted = R.readToBuffers(Reader, F, Count, Bytes.data(), Values.data());
    R.call("delSparseTensorReader", Reader);
    for (uint64_t Coordinate : widen(Bytes, F.Coordinate.Size)) {
      if (Places.empty() || Places.back().size() == F.DimToLvl.size())
        Places.emplace_back();
      Places.back().push_back(Coordinate);
    }
  }
  bool operator==(const Buffers &Other) const {
    return Places == Other.Places && Values == Other.Values &&
           IsSorted == Other.IsSorted;
  }

  Indices Sizes;
  std::vector<Indices> Places;
  std::string Values;
  bool IsSorted;
};
} // namespace

/// Inserts the entries, one by one or by expanding the last level.
static std::vector<Indices> insert(const Runtime &R, const Buffers &From,
                                   const Format &F, bool Expand) {
  Indices Order(From.Places.size()), Added;
  for (size_t I = 0; I < Order.size(); ++I)
    Order[I] = I;
  if (!(F.LvlTypes[0] & Nonordered))
    std::sort(Order.begin(), Order.end(), [&](size_t A, size_t B) {
      return From.Places[A] < From.Places[B];
    });

  void *Tensor = R.make(From.Sizes, F, Empty);
  std::string Suffix = F.Value.Suffix, Row(256 * F.Value.Size, 0),
              Filled(256, 0);
  for (size_t I = 0; I < Order.size(); ++I) {
    Indices Where = From.Places[Order[I]];
    const char *Value = &From.Values[Order[I] * F.Value.Size];
    if (!Expand) {
      R.call("_mlir_ciface_lexInsert" + Suffix, Tensor, MemRef(Where),
             MemRef(Value, 1));
      continue;
    }
    std::memcpy(&Row[Where.back() * F.Value.Size], Value, F.Value.Size);
    Filled[Where.back()] = 1;
    Added.insert(Added.begin(), Where.back());
    if (I + 1 < Order.size() && std::equal(Where.begin(), Where.end() - 1,
                                           From.Places[Order[I + 1]].begin()))
      continue;
    R.call("_mlir_ciface_expInsert" + Suffix, Tensor, MemRef(Where),
           MemRef(Row.data(), 256), MemRef(Filled.data(), 256), MemRef(Added),
           uint64_t(Added.size()));
    Added.clear();
  }
  R.call("endLexInsert", Tensor);
  if (F.LvlTypes[0] & Nonordered)
    Tensor = R.make(From.Sizes, F, SortCOOInPlace, Tensor);
  std::vector<Indices> Arrays = takeArrays(R, Tensor, F);
  Arrays.push_back(widen(Row + Filled, 1));
  return Arrays;
}

static void write(const Runtime &R, const Buffers &From, const Format &F,
                  const std::string &Path) {
  uint64_t Rank = From.Sizes.size();
  void *Writer = R.call<void *>("createSparseTensorWriter", Path.c_str());
  R.call("_mlir_ciface_outSparseTensorWriterMetaData", Writer, Rank,
         uint64_t(From.Places.size()), MemRef(From.Sizes));
  for (size_t I = 0; I < From.Places.size(); ++I)
    R.call(std::string("_mlir_ciface_outSparseTensorWriterNext") +
               F.Value.Suffix,
           Writer, Rank, MemRef(From.Places[I]),
           MemRef(&From.Values[I * F.Value.Size], 1));
  R.call("delSparseTensorWriter", Writer);
}

static void compare(const Runtime &Ours, const Runtime &Theirs,
                    const std::string &Path, const Format &F) {
  Format Reference = F;
  bool HasAnyWidths = F.Value.Code <= 2,
       HasEqualWidths = F.Value.Suffix[0] != 'C';
  if (!HasAnyWidths &&
      !(HasEqualWidths && F.Position.Size == F.Coordinate.Size))
    Reference.Position = Reference.Coordinate = IndexTypes[0];
  expectSame(takeArrays(Ours, Ours.load(Path, F), F) ==
                 takeArrays(Theirs, Theirs.load(Path, Reference), Reference),
             "loading", F);
  Buffers Entries(Theirs, Path, F);
  expectSame(Buffers(Ours, Path, F) == Entries, "ReadToBuffers", F);
  expectSame(insert(Ours, Entries, F, false) ==
                 insert(Theirs, Entries, Reference, false),
             "lexInsert", F);
  if (F.LvlTypes.back() == Compressed && !(F.LvlTypes[0] & Nonunique))
    expectSame(insert(Ours, Entries, F, true) ==
                   insert(Theirs, Entries, Reference, true),
               "expInsert", F);
}

int main(int Argc, char **Argv) {
  if (Argc != 4)
    return 2;
  Runtime Ours(Argv[1]), Theirs(Argv[2]);
  std::string Scratch = Argv[3];

  for (Type Value : ValueTypes) {
    bool IsComplex = Value.Suffix[0] == 'C';
    std::string Path = Scratch + (IsComplex ? ".mtx" : ".tns");
    writeTensor(Path, {12, 16}, 60, Value);
    for (Type Position : IndexTypes)
      for (Type Coordinate : IndexTypes)
        compare(Ours, Theirs, Path,
                {{Dense, Compressed}, {1, 0}, Value, Position, Coordinate});
    Format Plain{{Dense, Compressed}, {0, 1}, Value};
    Buffers Entries(Theirs, Path, Plain);
    for (std::string Extension : {".out.tns", ".out.mtx"}) {
      write(Ours, Entries, Plain, Scratch + Extension);
      const Runtime &Reader =
          IsComplex && Extension == ".out.tns" ? Ours : Theirs;
      expectSame(Buffers(Reader, Scratch + Extension, Plain) == Entries,
                 "writing", Plain);
    }
  }

  std::string Path = Scratch + ".tns";
  for (unsigned Percent : {2, 100}) {
    writeTensor(Path, {18, 20, 24}, Percent, ValueTypes[0]);
    for (uint64_t First : {Dense, Compressed, Loose, Compressed | Nonunique})
      for (uint64_t Second : {Dense, Compressed, Loose})
        for (uint64_t Third : {Dense, Compressed, Loose})
          compare(Ours, Theirs, Path,
                  {{First, Second, Third},
                   Third == Loose ? Indices{0, 1, 2} : Indices{2, 0, 1}});
    const Format Others[] = {
        {{Compressed | Nonunique, Singleton | Nonunique, Singleton}, {1, 2, 0}},
        {{Compressed | Nonunique | Nonordered,
          Singleton | Nonunique | Nonordered, Singleton | Nonordered},
         {0, 1, 2}},
        {{Dense, Loose | Nonunique, Singleton}, {0, 1, 2}},
        {{Dense, Compressed, Compressed, Dense, Dense},
         {floorDiv(0, 3), 2, floorDiv(1, 4), mod(1, 4), mod(0, 3)}}};
    for (const Format &F : Others)
      compare(Ours, Theirs, Path, F);
  }
  compare(
      Ours, Theirs, Path,
      {{Dense, Dense, Dense, TwoOfFour}, {0, 1, floorDiv(2, 4), mod(2, 4)}});

  std::printf("%u compared, %u different\n", NumCompared, NumDifferent);
  return NumDifferent != 0;
}
