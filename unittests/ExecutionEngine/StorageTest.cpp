//===- StorageTest.cpp - COO and level storage ----------------------------===//
//
// Arrays are compared with literal ones here, and with MLIR's on larger tensors
// in test/ExecutionEngine.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Tensors.h"
#include "quoin/ExecutionEngine/SparseTensorStorage.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

namespace {

using F = LevelFormat;

/// Returns each level's positions and coordinates and then the values, or the
/// error.
std::string showLevels(Expected<SparseTensorStorage> Tensor) {
  if (!Tensor)
    return messageOf(Tensor.takeError());
  std::string Text;
  raw_string_ostream OS(Text);
  auto Print = [&](char Name, ArrayRef<char> Bytes, unsigned Width) {
    std::vector<uint64_t> Indices(Bytes.size() * 8 / Width);
    cantFail(copyIndices(Bytes.data(), Width / 8, Indices.data(), 8,
                         Indices.size()));
    if (!Indices.empty())
      OS << Name << '['
         << join(map_range(Indices, [](uint64_t I) { return utostr(I); }), " ")
         << "] ";
  };
  for (unsigned Lvl = 0; Lvl < Tensor->getLvlSizes().size(); ++Lvl) {
    Print('p', Tensor->getPositionData(Lvl), Tensor->getEncoding().PosWidth);
    Print('c', Tensor->getCoordinateData(Lvl), Tensor->getEncoding().CrdWidth);
  }
  withValueType(Tensor->getType(), [&](auto Zero) {
    interleave(
        Tensor->getValues<decltype(Zero)>(), OS,
        [&](auto Value) { printValue(OS, Value); }, " ");
  });
  return Text;
}

template <typename V = double>
COO makeMatrix(
    uint64_t Rows, uint64_t Columns,
    const std::vector<std::tuple<uint64_t, uint64_t, double>> &List) {
  COO Entries({Rows, Columns}, getValueType<V>());
  for (auto [Row, Column, Value] : List)
    cantFail(Entries.add({Row, Column}, V(Value)));
  return Entries;
}

std::string store(COO Entries, Encoding Format) {
  return showLevels(
      SparseTensorStorage::fromCOO(std::move(Entries), std::move(Format)));
}

Encoding getTwoOfFour() {
  return {{{0, F::Dense},
           {1, F::Dense, true, true, BlockPart::FloorDiv, 4},
           {1, F::NOutOfM, true, true, BlockPart::Mod, 4, 2}},
          8,
          8};
}

TEST(COO, SortIsStableAndCountsAreExact) {
  const std::pair<std::vector<uint64_t>, size_t> Cases[] = {
      {{5, 5}, 0},
      {{5, 5}, 20},
      {{1, 1}, 30},
      {{300, 300}, 5000},
      {{3, 2}, 70000},
      {{1, 1 << 20}, 70000},
      {{100000, 90000}, 70000},
      {{1000, 1000}, 70000},
      {{2, UINT64_MAX, 1, 1ULL << 40}, 3000},
      {std::vector<uint64_t>(130, 2), 300}};
  for (const auto &[Sizes, Count] : Cases) {
    COO Entries = makeRandom(Sizes, Count);
    // Entries that agree in their leading bits take the later steps of the
    // sort.
    if (Sizes.size() > 2)
      for (unsigned Dim = 0; Dim + 1 < Sizes.size() && Dim < 120; ++Dim)
        std::memset(Entries.getCoordinateData(Dim), 0,
                    Count / 2 * Entries.getCoordinateSize());
    COO Sorted(Sizes, ValueType::I64);
    cantFail(Sorted.append(Entries));
    cantFail(Sorted.sort(2));
    ASSERT_EQ(Sorted.size(), Count);
    EXPECT_TRUE(Sorted.isSorted());

    uint64_t Ties = 0;
    ArrayRef<int64_t> Origins = Sorted.getValues<int64_t>();
    for (size_t I = 0; I < Count; ++I) {
      int Order = I == 0 ? 1 : 0;
      for (unsigned Dim = 0; Dim < Sizes.size(); ++Dim) {
        uint64_t Here = Sorted.getCoordinate(Dim, I);
        ASSERT_EQ(Here, Entries.getCoordinate(Dim, Origins[I]));
        if (Order == 0 && Here != Sorted.getCoordinate(Dim, I - 1))
          Order = Here > Sorted.getCoordinate(Dim, I - 1) ? 1 : -1;
      }
      ASSERT_TRUE(Order > 0 || (Order == 0 && Origins[I - 1] < Origins[I]));
      Ties += Order == 0;
    }
    EXPECT_EQ(valueOf(Entries.countDuplicates()), Ties);
    EXPECT_EQ(valueOf(Sorted.countDuplicates()), Ties);
    cantFail(Entries.sumDuplicates());
    EXPECT_EQ(Entries.size(), Count - Ties);
  }
}

TEST(COO, OrderAndRefusals) {
  COO Entries = makeMatrix<int8_t>(2, 3, {{1, 0, 100}, {0, 2, 1}});
  EXPECT_FALSE(Entries.isSorted());
  EXPECT_TRUE(Entries.isSortedByLastDim());
  EXPECT_EQ(messageOf(Entries.add({0, 3}, int8_t(1))),
            "coordinate 3, counting from 0, is outside the shape 2x3");
  EXPECT_EQ(messageOf(Entries.add({0}, int8_t(1))),
            "expected 2 coordinates, found 1");
  EXPECT_EQ(messageOf(Entries.add({0, 0}, 1.0)),
            "expected a value of type i8, found f64");
  EXPECT_EQ(messageOf(Entries.append(COO({4}, ValueType::I8))),
            "cannot append 4 of i8 to 2x3 of i8");
  cantFail(Entries.append(makeMatrix<int8_t>(2, 1ULL << 40, {{1, 0, 100}})));
  EXPECT_EQ(show(Entries), "2x1099511627776: 1,0=100 0,2=1 1,0=100");
  EXPECT_EQ(messageOf(Entries.sumDuplicates()),
            "the sum of the entries at (1, 0), counting from 0, does "
            "not fit i8");
}

TEST(Storage, Formats) {
  const std::pair<Encoding, const char *> Cases[] = {
      {Encoding::getCSR(), "p[0 2 2 2 3] c[1 3 0] 7 2 3"},
      {Encoding::getCSC(8), "p[0 1 2 2 3] c[3 0 0] 3 7 2"},
      {Encoding::getCSF(2, 16), "p[0 2] c[0 3] p[0 2 3] c[1 3 0] 7 2 3"},
      {Encoding::getCOO(2, 32), "p[0 4] c[0 0 0 3] c[1 1 3 0] 1 6 2 3"},
      {Encoding::getBSR(2, 2), "p[0 2 3] c[0 1 0] 0 7 0 0 0 2 0 0 0 0 3 0"},
      {{{{0, F::Dense}, {1, F::LooseCompressed}}},
       "p[0 2 2 2 2 2 2 3 3] c[1 3 0] 7 2 3"},
      {{{{0, F::Batch}, {1, F::Compressed, false}}},
       "p[0 3 3 3 4] c[1 1 3 0] 1 6 2 3"},
      {{{{0, F::Compressed}, {1, F::Dense}}}, "p[0 2] c[0 3] 0 7 0 2 3 0 0 0"},
      {{{{1, F::Dense}, {0, F::Dense}}}, "0 0 0 3 7 0 0 0 0 0 0 0 2 0 0 0"},
      {{{{1, F::Dense}, {0, F::Singleton}}}, "c[3 0 0 0] 3 7 0 2"},
      {getTwoOfFour(), "c[1 3 0 1 0 1 0 1] 7 2 0 0 0 0 3 0"},
      {{{{0, F::Compressed}, {1, F::Singleton}}},
       "singleton level 1 holds one entry under each parent, but one "
       "parent has two"},
      {Encoding::getBSR(3, 2),
       "the shape 4x4 does not divide into blocks of 3 in dimension 0"},
      {Encoding::getCSR(24),
       "expected a width of 8, 16, 32 or 64 bits, found 24"},
      {Encoding::getCSF(3),
       "the encoding uses dimension 2 of a tensor of rank 2"},
      {Encoding::getCSF(1), "the encoding must use dimension 1 of 2 "
                            "once, or as floordiv and mod of one block size"},
      {{}, "expected 1 to 4096 levels, found 0"},
      {{{{0, F::Dense}, {1, F::Batch}}}, "batch levels must come first"},
      {{{{0, F::NOutOfM}, {1, F::Dense}}},
       "an n:m level must come last, with n in 1..m"},
  };
  for (const auto &[Format, Expected] : Cases)
    EXPECT_EQ(
        store(makeMatrix(4, 4, {{3, 0, 3}, {0, 1, 1}, {0, 3, 2}, {0, 1, 6}}),
              Format),
        Expected);
  EXPECT_EQ(store(makeMatrix(3, 0, {}), Encoding::getCSR()), "p[0 0 0 0] ");
  EXPECT_EQ(store(makeMatrix(1, 4, {{0, 3, 5}}), getTwoOfFour()), "c[0 3] 0 5");
  EXPECT_EQ(store(makeMatrix(3, 6, {{2, 4, 5}}), Encoding::getBSR(3, 3)),
            "p[0 1] c[1] 0 0 0 0 0 0 0 5 0");
}

TEST(Storage, DuplicatesAreAddedInOrder) {
  EXPECT_EQ(
      store(makeMatrix(2, 1,
                       {{1, 0, 1e16}, {0, 0, -0.0}, {1, 0, 1}, {1, 0, -1e16}}),
            Encoding::getCSR()),
      "p[0 1 2] c[0 0] -0 0");
  EXPECT_EQ(store(makeMatrix<Float16>(1, 1, {{0, 0, 60000}, {0, 0, 60000}}),
                  Encoding::getCSR()),
            "the sum of the entries at (0, 0), counting from 0, does "
            "not fit f16");

  // Runs of duplicates cross the builder's tiles, and the COO's discarded
  // pages.
  COO Entries = makeRandom({40, 30}, 600000);
  std::vector<int64_t> Sums(40 * 30);
  for (size_t I = 0; I < Entries.size(); ++I)
    Sums[Entries.getCoordinate(0, I) * 30 + Entries.getCoordinate(1, I)] += I;
  auto Tensor = valueOf(
      SparseTensorStorage::fromCOO(std::move(Entries), Encoding::getCSF(2)));
  EXPECT_EQ(Tensor.getValues<int64_t>().vec(), Sums);
}

TEST(Storage, WhatDoesNotFit) {
  COO Full({2, 200}, ValueType::I8);
  for (uint64_t I = 0; I < 256; ++I)
    cantFail(Full.add({I / 200, I % 200}, int8_t(1)));
  EXPECT_EQ(store(std::move(Full), Encoding::getCSR(8)),
            "level 1 has more than 255 entries, so its positions do not "
            "fit 8 bits; use a larger posWidth");
  EXPECT_EQ(store(makeMatrix(1, 999, {{0, 255, 1}}), Encoding::getCSR(8)),
            "p[0 1] c[255] 1");
  EXPECT_EQ(store(makeMatrix(1, 4, {{0, 0, 1}, {0, 1, 1}, {0, 2, 1}}),
                  getTwoOfFour()),
            "group 0, counting from 0, has 3 entries, too many for a "
            "2:4 level");
  EXPECT_EQ(store(makeMatrix(1, 0, {}), {{{0, F::Dense}, {1, F::Singleton}}}),
            "singleton level 1 has size 0, so it has nothing to hold");

  std::string Path = getInput("good/wide.mtx");
  auto Wide = valueOf(SparseTensorFile::open(Path));
  EXPECT_EQ(showLevels(Wide.readStorage(Encoding::getCSR())),
            "p[0 1 2] c[300 4294967297] 1 2");
  EXPECT_EQ(showLevels(Wide.readStorage(Encoding::getCSR(32))),
            Path +
                ":4:3: error: coordinate 4294967297, counting from 0, does not "
                "fit 32 bits; use a larger crdWidth");
  EXPECT_EQ(showLevels(Wide.readStorage(Encoding::getCSC())),
            Path +
                ":2:1: error: dense level 0 needs 5000000000 slots, above the "
                "limit of 4294967296; use a compressed level");
}

TEST(Storage, WhatDoesNotFitHasALine) {
  ScratchFolder Folder;
  auto Store = [&](const std::string &Text, const Encoding &Format,
                   const ReadOptions &Options = {}) {
    std::string Path = Folder.write("tensor", Text);
    auto File = valueOf(SparseTensorFile::open(Path));
    return withoutPath(showLevels(File.readStorage(Format, Options)), Path);
  };
  auto Wide = [](const std::string &Place, unsigned Coordinate) {
    return Place + ": error: coordinate " + std::to_string(Coordinate) +
           ", counting from 0, does not fit 8 bits; use a larger crdWidth";
  };
  const std::string Banner = "%%MatrixMarket matrix ";
  // The first in the file, which is not the first to be stored. A dense level
  // stores no coordinate.
  std::string Three =
      RealBanner + "900 900 3\n900 1 1\n% c\n5 300 1\n1 400 1\n";
  EXPECT_EQ(Store(Three, Encoding::getCSR(8)), Wide(":5:3", 299));
  EXPECT_EQ(Store(Three, Encoding::getCSC(8)), Wide(":3:1", 899));
  EXPECT_EQ(Store(Three, Encoding::getCSR(8), {{}, {1, 0}}), Wide(":3:1", 899));
  EXPECT_EQ(Store("1 512 1\n2 600 1\n", Encoding::getBSR(2, 2, 8)),
            Wide(":2:3", 299));
  EXPECT_EQ(
      Store(Banner +
                "coordinate pattern symmetric\n900 900 3\n1 1\n2 1\n300 2\n",
            Encoding::getCSR(8)),
      Wide(":5:1", 299));
  std::string Row = Banner + "array complex general\n1 257\n";
  for (unsigned Column = 0; Column < 257; ++Column)
    Row += "1 2\n";
  Encoding Narrow = Encoding::getCSR(8);
  Narrow.PosWidth = 16;
  EXPECT_EQ(Store(Row, Narrow), Wide(":259:1", 256));
  EXPECT_EQ(Store(Row, Encoding::getCSR(8)),
            ":2:1: error: level 1 has more than 255 entries, so its positions "
            "do not fit 8 bits; use a larger posWidth");

  // The sum overflows several blocks after it starts.
  std::string Terms = "1 2 100\n";
  for (unsigned Line = 0; Line < 100000; ++Line)
    Terms += "2 1 0\n";
  Terms += "1 2 27\n2 1 1\n1 2 1\n1 2 1\n";
  EXPECT_EQ(Store(Terms, Encoding::getCSC(), {ValueType::I8, {}, 2}),
            ":100004:5: error: the sum of this entry and the earlier ones with "
            "its coordinates does not fit i8");
}

TEST(Storage, Views) {
  auto File = valueOf(SparseTensorFile::open(getInput("good/duplicates.mtx")));
  auto Rows = valueOf(File.readStorage(Encoding::getCSR(32)));
  auto View = valueOf(Rows.getCSR<int32_t, double>());
  EXPECT_EQ(View.Positions.vec(), std::vector<int32_t>({0, 1, 2}));
  EXPECT_EQ(View.Values.vec(), std::vector<double>({7, 8}));
  EXPECT_EQ(View.Values.data(), Rows.getValues<double>().data());
  EXPECT_EQ(messageOf(Rows.getCSC<int32_t, double>()),
            "the tensor is not stored as CSC of f64 with 32-bit indices");
  EXPECT_NE(messageOf(Rows.getCSR<int64_t, double>()), "");
  EXPECT_NE(messageOf(Rows.getCSR<int32_t, float>()), "");

  auto Tall = valueOf(SparseTensorStorage::fromCOO(
      makeMatrix(200, 1, {{199, 0, 1}}), Encoding::getCSC(8)));
  EXPECT_EQ(valueOf(Tall.getCSC<uint8_t, double>()).Rows, 200);
  EXPECT_EQ(messageOf(Tall.getCSC<int8_t, double>()),
            "a size or count of 200 does not fit the view's index type");

  auto Fibers =
      valueOf(valueOf(SparseTensorFile::open(getInput("good/plain.tns")))
                  .readStorage(Encoding::getCSF(3)));
  EXPECT_EQ(valueOf(Fibers.getCSF<int64_t, double>()).Coordinates[2].vec(),
            std::vector<int64_t>({0, 2, 3}));
}

TEST(Storage, Insertion) {
  auto Insert = [](Encoding Format, std::vector<std::vector<uint64_t>> Places,
                   bool Sort = false) {
    auto Tensor = valueOf(SparseTensorStorage::createEmpty(
        {3, 900}, std::move(Format), ValueType::I32));
    for (auto [Index, Where] : enumerate(Places))
      if (Error E = Tensor.lexInsert(Where, int32_t(Index + 1)))
        return messageOf(std::move(E));
    Error E = Sort ? Tensor.sortInPlace() : Tensor.endLexInsert();
    return E ? messageOf(std::move(E)) : showLevels(std::move(Tensor));
  };
  EXPECT_EQ(Insert(Encoding::getCSR(), {}), "p[0 0 0 0] ");
  EXPECT_EQ(Insert(Encoding::getCSR(), {{0, 5}, {2, 1}, {2, 1}}),
            "p[0 1 1 2] c[5 1] 1 5");
  EXPECT_EQ(Insert(Encoding::getCSR(), {{1, 5}, {0, 1}}),
            "insertions are not in lexicographic order at level 0");
  EXPECT_EQ(Insert(Encoding::getCSR(), {{1, 5}, {1, 1}}),
            "insertions are not in lexicographic order at level 1");
  EXPECT_EQ(Insert(Encoding::getCSR(), {{3, 0}}),
            "coordinate 3, counting from 0, is outside the shape 3x900");
  EXPECT_EQ(Insert(Encoding::getCSR(), {}, true),
            "only a COO can be sorted in place");
  Encoding Unordered{
      {{0, F::Compressed, false, false}, {1, F::Singleton, true, false}},
      8,
      16};
  EXPECT_EQ(Insert(Unordered, {{2, 899}, {0, 7}}),
            "p[0 2] c[2 0] c[899 7] 1 2");
  EXPECT_EQ(Insert(Unordered, {{2, 899}, {0, 7}}, true),
            "p[0 2] c[0 2] c[7 899] 2 1");

  auto Dense = valueOf(
      SparseTensorStorage::createEmpty({3}, {{{0, F::Dense}}}, ValueType::F64));
  const double *Values = Dense.getValues<double>().data();
  for (uint64_t Where : {2, 0, 2})
    cantFail(Dense.lexInsert({Where}, 4.0));
  cantFail(Dense.flush());
  EXPECT_EQ(Dense.getValues<double>().data(), Values);
  EXPECT_EQ(showLevels(std::move(Dense)), "4 0 4");

  auto Rows = valueOf(SparseTensorStorage::createEmpty(
      {1, 2}, Encoding::getCSR(), ValueType::F64));
  cantFail(Rows.lexInsert({0, 0}, 1.0));
  EXPECT_EQ(messageOf(Rows.getCSR<int64_t, double>()),
            "the tensor's insertions have not ended");
  cantFail(Rows.endLexInsert());
  EXPECT_EQ(messageOf(Rows.lexInsert({0, 1}, 1.0)),
            "cannot insert into a tensor whose insertions have ended");
}

TEST(Storage, Assemble) {
  auto Assemble = [](Encoding Format,
                     const std::vector<std::vector<uint64_t>> &Arrays) {
    SmallVector<const void *> Buffers;
    for (const std::vector<uint64_t> &Array : Arrays)
      Buffers.push_back(Array.data());
    return showLevels(SparseTensorStorage::assemble(
        {2, 4}, std::move(Format), ValueType::I64, Buffers.data()));
  };
  EXPECT_EQ(Assemble(Encoding::getCSR(), {{0, 1, 2}, {3, 0}, {5, 6}}),
            "p[0 1 2] c[3 0] 5 6");
  Encoding List = Encoding::getCOO(2);
  EXPECT_EQ(Assemble(List, {{0, 2}, {0, 3, 1, 2}, {5, 6}}),
            "p[0 2] c[0 1] c[3 2] 5 6");
  List.Levels[1].IsSoA = true;
  EXPECT_EQ(Assemble(List, {{0, 2}, {0, 1}, {3, 2}, {5, 6}}),
            "p[0 2] c[0 1] c[3 2] 5 6");
  EXPECT_EQ(Assemble({{{0, F::Dense}, {1, F::LooseCompressed}}},
                     {{2, 3, 0, 1}, {1, 99, 2}, {5, 0, 6}}),
            "p[2 3 0 1] c[1 99 2] 5 0 6");
  EXPECT_EQ(Assemble(Encoding::getCSR(), {{0, 2, 1}, {3, 0}, {5, 6}}),
            "assembled position 1 is less than the 2 before it");
  EXPECT_EQ(Assemble(Encoding::getCSR(), {{0, 1, 2}, {4, 0}, {5, 6}}),
            "assembled coordinate 4 is outside level 1, whose size is 4");
}

} // namespace
