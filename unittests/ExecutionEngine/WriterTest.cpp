//===- WriterTest.cpp - Writing files and pictures ------------------------===//
//
// Values are random bit patterns, so that every exponent and length is written
// and read back.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Tensors.h"
#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include "quoin/ExecutionEngine/SpyPlot.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

namespace {

template <typename V> V makeValue(std::mt19937_64 &Random) {
  if constexpr (IsComplex<V>) {
    return {makeValue<typename V::value_type>(Random),
            makeValue<typename V::value_type>(Random)};
  } else {
    V Value;
    uint64_t Bits = Random();
    std::memcpy(&Value, &Bits, sizeof(V));
    if constexpr (std::is_same_v<V, double>)
      if (Bits % 2)
        return double(int64_t(Random()) >> Random() % 64) /
               std::pow(10, Random() % 22);
    if constexpr (!std::is_integral_v<V>)
      if (std::isnan(float(Value)))
        return V(NAN);
    return Value;
  }
}

TEST(Writer, ValuesReadBackExactly) {
  ScratchFolder Folder;
  std::mt19937_64 Random(1);
  for (unsigned Code = 1; Code <= unsigned(ValueType::C32); ++Code) {
    auto Type = ValueType(Code);
    EXPECT_EQ(parseValueType(getValueTypeName(Type)), Type);
    COO Entries({UINT64_MAX, 1000}, Type);
    withValueType(Type, [&](auto Zero) {
      for (unsigned I = 0; I < 10000; ++I)
        cantFail(Entries.add({Random() >> (1 + I % 63), I % 1000},
                             makeValue<decltype(Zero)>(Random)));
    });
    for (StringRef Name : {"a.mtx", "a.TNS.GZ"}) {
      ASSERT_EQ(messageOf(writeCOO(Entries, Folder.path(Name))), "");
      EXPECT_TRUE(isSame(valueOf(readFile(Folder.path(Name), {Type})), Entries))
          << getValueTypeName(Type).str();
      std::string Serial = Folder.read(Name);
      ASSERT_EQ(messageOf(writeCOO(Entries, Folder.path(Name), {{}, false, 3})),
                "");
      EXPECT_TRUE(Folder.read(Name) == Serial);
    }
  }
}

TEST(Writer, Text) {
  ScratchFolder Folder;
  COO Entries({2, 3}, ValueType::F64);
  cantFail(Entries.add({1, 2}, 0.1));
  cantFail(Entries.add({0, 1}, -4.0));
  std::string Path = Folder.path("a.mtx");
  cantFail(writeCOO(Entries, Path));
  EXPECT_EQ(Folder.read("a.mtx"), RealBanner + "2 3 2\n2 3 0.1\n1 2 -4\n");
  cantFail(writeCOO(Entries, Path, {{}, /*Pattern=*/true}));
  EXPECT_EQ(
      Folder.read("a.mtx"),
      "%%MatrixMarket matrix coordinate pattern general\n2 3 2\n2 3\n1 2\n");
  cantFail(writeExtFROSTT(Entries, Path));
  EXPECT_EQ(Folder.read("a.mtx"),
            "# extended FROSTT format\n2 2\n2 3\n2 3 0.1\n1 2 -4\n");
  cantFail(writeExtFROSTT(Entries, Path, /*Sort=*/true));
  EXPECT_EQ(Folder.read("a.mtx"),
            "# extended FROSTT format\n2 2\n2 3\n1 2 -4\n2 3 0.1\n");
}

TEST(Writer, RefusalsLeaveTheOldFile) {
  ScratchFolder Folder;
  std::string Path = Folder.write("a.mtx", "old");
  EXPECT_EQ(messageOf(writeCOO(COO({1, 1, 1}, ValueType::F64), Path)),
            Path + ": error: Matrix Market holds only matrices, but this "
                   "tensor has rank 3; write a .tns file");
  {
    auto Writer =
        valueOf(SparseTensorWriter::create(Path, {2, 2}, 5, ValueType::I64));
    EXPECT_EQ(messageOf(Writer.append(makeRandom({2, 3}, 1))),
              Path + ": error: expected entries of a 2x2 tensor of i64, found "
                     "2x3 of i64");
    EXPECT_EQ(messageOf(Writer.append(makeRandom({2, 2}, 4))), "");
    EXPECT_EQ(messageOf(Writer.commit()),
              Path +
                  ": error: the header declares 5 entries, but 4 were written");
  }
  EXPECT_EQ(Folder.read("a.mtx"), "old");
}

std::string draw(const COO &Entries, StringRef Title) {
  SpyPlot Plot(Entries.getDimSizes());
  Plot.add(Entries);
  std::string SVG;
  raw_string_ostream OS(SVG);
  Plot.print(OS, Title);
  return SVG;
}

TEST(SpyPlot, DrawsEachEntryInItsCell) {
  COO Entries({3, 4}, ValueType::F64);
  for (auto [Row, Column] : {std::pair(0U, 1U), {0, 2}, {2, 0}})
    cantFail(Entries.add({Row, Column}, 1.0));
  std::string SVG = draw(Entries, "a<b>&.mtx");
  EXPECT_TRUE(StringRef(SVG).contains("d=\"M0 .5m1 0h2m-3 2h1\"")) << SVG;
  EXPECT_TRUE(StringRef(SVG).contains("<title>a&lt;b&gt;&amp;.mtx</title>"));
  EXPECT_FALSE(
      StringRef(draw(COO({0, 0}, ValueType::F64), "")).contains("<path"));
  EXPECT_TRUE(
      StringRef(draw(makeRandom({UINT64_MAX}, 5), "")).contains("<path"));
  // Noise is the worst case, since no two neighbouring cells need agree.
  EXPECT_LT(draw(makeRandom({1000000, 1000000}, 100000), "").size(), 160000U);
}

} // namespace
