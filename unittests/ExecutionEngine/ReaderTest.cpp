//===- ReaderTest.cpp - Reading tensor files ------------------------------===//
//
// Small files check meanings and messages. Files of several blocks check that
// threads, batches and parts change nothing.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Gzip/Deflate.h"
#include "ExecutionEngine/Tensors.h"
#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include <sys/stat.h>
#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

namespace {

static_assert(!std::is_copy_constructible_v<SparseTensorFile> &&
              !std::is_copy_assignable_v<SparseTensorFile>);

class Reader : public testing::Test {
protected:
  std::string read(StringRef Name, StringRef Text,
                   const ReadOptions &Options = {}) {
    return showFile(Folder.write(Name, Text), Options);
  }

  /// Writes several blocks of entries, and returns them.
  COO writeLarge(StringRef Name) {
    COO Entries = makeRandom({900000, 70000}, 50000);
    EXPECT_EQ(messageOf(writeCOO(Entries, Folder.path(Name))), "");
    return Entries;
  }

  ScratchFolder Folder;
};

TEST_F(Reader, Header) {
  auto Matrix = valueOf(SparseTensorFile::open(getInput("good/symmetric.mtx")));
  EXPECT_EQ(Matrix.getRank(), 2U);
  EXPECT_EQ(Matrix.getNNZ(), 3U);
  EXPECT_TRUE(Matrix.isSymmetric());
  EXPECT_FALSE(Matrix.isPattern());
  EXPECT_TRUE(valueOf(SparseTensorFile::open(getInput("good/pattern.mtx")))
                  .isPattern());

  for (StringRef Name : {"good/extended.tns", "good/plain.tns"}) {
    std::string Path = getInput(Name);
    auto File = valueOf(SparseTensorFile::open(Path));
    EXPECT_EQ(formatShape(File.getDimSizes()), "2x3x4");
    EXPECT_EQ(File.getDimSize(2), 4U);
    EXPECT_EQ(File.getNNZ(), 3U);
    EXPECT_EQ(messageOf(File.checkShape({2, 0, 4})), "");
    EXPECT_EQ(messageOf(File.checkShape({0, 0, 0})), "");
    std::string Place = File.getKind() == FileKind::PlainFROSTT ? ":" : ":3:1:";
    EXPECT_EQ(withoutPath(messageOf(File.checkShape({0, 0})), Path),
              Place +
                  " error: expected a tensor of rank 2, found one of rank 3");
    EXPECT_EQ(
        withoutPath(messageOf(File.checkShape({2, 5, 0})), Path),
        Place +
            " error: expected size 5 in dimension 1, found the shape 2x3x4");
  }
}

TEST_F(Reader, ShapeIgnoresTheBody) {
  for (StringRef Head :
       {"%%MatrixMarket matrix coordinate real general\n7 9 5\n",
        "2 5\n7 9\n"}) {
    std::string Path = Folder.write("damaged", Head.str() + "x \xFF\n");
    // Ten gigabytes of NUL bytes, which take no room on the disk.
    ASSERT_EQ(truncate(Path.c_str(), 10000000000), 0);
    EXPECT_EQ(formatShape(valueOf(readSparseTensorShape(Path))), "7x9");
  }
  EXPECT_EQ(messageOf(readSparseTensorShape(getInput("bad/checksum.mtx.gz"))),
            "");
}

TEST_F(Reader, TensorFilename) {
  setenv("TENSOR71", "a b.mtx", 1);
  EXPECT_EQ(valueOf(getTensorFilename(71)), "a b.mtx");
  EXPECT_EQ(messageOf(getTensorFilename(72)),
            "the environment variable TENSOR72 is not set; it should "
            "name a tensor file");
}

TEST_F(Reader, Types) {
  using T = ValueType;
  const std::tuple<const char *, std::optional<T>, const char *> Cases[] = {
      {"symmetric.mtx", {}, "3x3: 0,0=4 1,0=-1 0,1=-1 2,1=0.5 1,2=0.5"},
      {"skew.mtx", T::I8, "3x3: 1,0=3 0,1=-3 2,0=-7 0,2=7"},
      {"hermitian.mtx", T::C32, "2x2: 0,0=5+0i 1,0=1+2i 0,1=1-2i"},
      {"array-skew.mtx", T::F16, "3x3: 1,0=1 0,1=-1 2,0=2 0,2=-2 2,1=3 1,2=-3"},
      {"pattern.mtx", T::BF16, "2x3: 0,2=1 1,0=1"},
      {"pattern.mtx", T::I16, "2x3: 0,2=1 1,0=1"},
      {"pattern.mtx", T::C64, "2x3: 0,2=1+0i 1,0=1+0i"},
      {"f32-rounding.mtx", T::F32, "1x1: 0,0=1"},
      {"integer-exponent.mtx", T::I32, "1x2: 0,0=100000 0,1=3"},
      {"int64.mtx",
       {},
       "1x3: 0,0=9007199254740993 0,1=9223372036854775807 "
       "0,2=-9223372036854775807"},
      {"int64.mtx", T::I32,
       ":3:5: error: value '9007199254740993' does not fit i32"},
      {"integer-exponent.mtx", T::F16,
       ":3:5: error: value '1e+05' does not fit f16"},
      {"complex.mtx", T::F64,
       ":1:1: error: the values are complex, so they cannot be read as f64"},
      {"symmetric.mtx", T::I64,
       ":5:5: error: expected an integer, found '0.5'"},
  };
  for (auto [Name, Type, Expected] : Cases)
    EXPECT_EQ(showFile(getInput("good/") + Name, {Type}), Expected) << Name;

  std::string Skew =
      "%%MatrixMarket matrix coordinate integer skew-symmetric\n2 2 1\n2 1 ";
  EXPECT_EQ(read("a", Skew + "-128", {T::I8}),
            ":3:5: error: the negation of '-128' does not fit i8");
  EXPECT_EQ(
      read("a", Skew + "-9223372036854775808"),
      ":3:5: error: the negation of '-9223372036854775808' does not fit i64");
  EXPECT_EQ(read("a", "1 1\n1\n1 2 1e39\n", {T::C32}),
            ":3:5: error: value '1e39' does not fit c32");
  // The earlier line wins, though a later step finds its fault.
  EXPECT_EQ(read("a", "1 1 300\n1 1 x\n", {T::I8}),
            ":1:5: error: value '300' does not fit i8");
}

TEST_F(Reader, Order) {
  std::string Path = getInput("good/extended.tns");
  StringRef Expected = "4x2x3: 0,0,0=1.5 3,1,2=-2 2,0,1=0.123456789";
  EXPECT_EQ(showFile(Path, {{}, {2, 0, 1}}), Expected);
  auto Check = [&](const COO &Batch) { return createStringError(show(Batch)); };
  EXPECT_EQ(messageOf(valueOf(SparseTensorFile::open(Path))
                          .readBatches(Check, {{}, {2, 0, 1}})),
            Expected);
  EXPECT_EQ(showFile(Path, {{}, {0, 0, 1}}),
            ": error: the order of dimensions must name each of 0..2 once");
}

TEST_F(Reader, KindsOfFROSTT) {
  const std::pair<const char *, const char *> Cases[] = {
      {"2 1\n3 4\n3 4 5\n", "3x4: 2,3=5"},
      {"2 0\n3 4\n", "3x4:"},
      {"1 1\n9\n4 2.5\n", "9: 3=2.5"},
      {"; old\n2 1\n3 4\n# here\n1 1 2 -3\n", "3x4: 0,0=2-3i"},
      {"2 1\n3 4\n5 6\n", "5: 1=1 2=4 4=6"},
      {"3 7\n4 8\n", "4: 2=7 3=8"},
      {"3 0.5\n", "3: 2=0.5"},
      {"1 1 2\n5000000000 2 3\n", "5000000000x2: 0,0=2 4999999999,1=3"},
      {"1 1 9007199254740993\n2 2 4\n", "2x2: 0,0=9007199254740993 1,1=4"},
      {"1 1 9007199254740993\n2 2 0.5\n", "2x2: 0,0=9007199254740992 1,1=0.5"},
      {"2 5\n3 4\n",
       ":1:1: error: the header declares 5 entries, but the file has 0"},
      {"2 2\n3 3\n1 1\n2 2 5\n",
       ":3:4: error: expected a value, found the end of the line"},
  };
  for (auto [Text, Expected] : Cases)
    EXPECT_EQ(read("a.tns", Text), Expected) << Text;

  std::string Ones;
  for (int I = 0; I < 60000; ++I)
    Ones += "1 1 1\n";
  std::string Large = "1 1 9007199254740993\n", Half = "1 1 0.5\n";
  const std::string Integers[] = {Ones + Large + Ones, Large + Ones};
  for (const std::string &Text : Integers)
    EXPECT_TRUE(is_contained(
        valueOf(readFile(Folder.write("a", Text))).getValues<int64_t>(),
        9007199254740993));
  const std::string Mixtures[] = {Half + Ones + Large, Large + Ones + Half};
  for (const std::string &Text : Mixtures) {
    COO Mixed = valueOf(readFile(Folder.write("a", Text)));
    EXPECT_EQ(count(Mixed.getValues<double>(), 1), 60000);
    EXPECT_EQ(count(Mixed.getValues<double>(), 0.5), 1);
  }
}

TEST_F(Reader, EverydayFiles) {
  for (StringRef Name : {"symmetric.mtx", "array.mtx", "pattern.mtx",
                         "extended.tns", "plain.tns"}) {
    std::string Clean =
        valueOf(readInput(getInput("good/") + Name.str()))->getBuffer().str();
    auto Replace = [&](char From, StringRef To) {
      std::string Text;
      for (char C : Clean)
        Text += C == From ? To.str() : std::string(1, C);
      return Text;
    };
    for (const std::string &Text :
         {Replace('\n', "\r\n"), Replace('\n', "\n\n"), Replace('\n', " \t\n"),
          Replace('\n', "\n  "), Replace(' ', "\t"), Replace(' ', "   "),
          "\xEF\xBB\xBF" + Clean, "\n\n" + Clean, "% a title\n" + Clean,
          Clean.substr(0, Clean.size() - 1), StringRef(Clean).upper()})
      for (const std::string &SavedAs : {Name.upper(), std::string("unnamed")})
        EXPECT_EQ(read(SavedAs, Text), read(Name, Clean)) << Text;
  }
}

TEST_F(Reader, Messages) {
  std::string Banner = "%%MatrixMarket matrix ", Sized = RealBanner + "2 2 1\n",
              Tar(600, '\0');
  Tar.replace(257, 7, "ustar  ");
  std::string ManyOnes;
  for (unsigned I = 0; I < MaxRank + 2; ++I)
    ManyOnes += "1 ";
  const std::pair<std::string, const char *> Cases[] = {
      {"", ":1:1: error: expected a Matrix Market banner or FROSTT entries, "
           "found the end of the file"},
      {"row,col,value\n", ":1:1: error: expected a Matrix Market banner or "
                          "FROSTT entries, found 'row,col,value'; separate"},
      {"\xFF\xFE%", ":1:1: error: expected UTF-8 text, found UTF-16"},
      {"BZh91AY&SY",
       ":1:1: error: expected Matrix Market or FROSTT text, found bzip2 data"},
      {Tar, ":1:1: error: expected Matrix Market or FROSTT text, found a tar "
            "archive"},
      {"%%MatrixMarkt matrix", ":1:1: error: expected the banner "
                               "'%%MatrixMarket', found '%%MatrixMarkt'"},
      {"%%MatrixMarket vector",
       ":1:16: error: expected 'matrix', found 'vector'"},
      {Banner + "array real",
       ":1:33: error: expected 'general' or 'symmetric' or"},
      {Banner + "array pattern general", ":1:1: error: an array lists values"},
      {Banner + "coordinate pattern skew-symmetric",
       ":1:1: error: a pattern has no values to negate"},
      {Banner + "array real general\n1 1\r1\r",
       ":2:5: error: a line ends in a carriage return alone"},
      {"# one\r2 2 2\r", ":1:6: error: a line ends in a carriage return alone"},
      {Banner + "array real general\n9999999999 9999999999",
       ":2:1: error: the number of values in this array does not fit"},
      {Banner + "array real general\n0 3\n1\n",
       ":3:1: error: found more entries than the 0 that"},
      {Banner + "array real general\n1 1\n1\n2\n",
       ":4:1: error: found more entries than the 1 that"},
      {Banner + "array complex general\n1 1\n1\n",
       ":3:2: error: expected an imaginary part, found the end of the line"},
      {Banner + "coordinate pattern general\n1 1 1\n1 1 1\n",
       ":3:5: error: expected the end of the line after the column"},
      {RealBanner + "% only\n",
       ":3:1: error: expected the number of rows, found the end of the file"},
      {RealBanner + "2 99999999999999999999 1",
       ":2:3: error: the number of columns, '99999999999999999999', does not "
       "fit"},
      {Sized + "1 1 1e999", ":3:5: error: value '1e999' does not fit f64"},
      {Sized + "1 1 3,75",
       ":3:5: error: expected a value, found '3,75'; write a decimal point"},
      {Sized + "1 1 3.5-114", ":3:5: error: expected a value, found '3.5-114'; "
                              "an exponent needs its letter"},
      {Sized + "1 1 1\n2 2 2\n3 3 x\n", ":4:1: error: found more entries"},
      {Sized + std::string("1 1\0 1", 6),
       ":3:3: error: expected a coordinate, found '1\\00'"},
      {"3 1\n2 2\n1 1 1 1\n",
       ":2:4: error: expected size 3 of 3, found the end of the line"},
      {"7\n", ":1:2: error: expected a value, found the end of the line"},
      {"1 1 1 1.5\n2 2 2.5\n",
       ":2:5: error: expected 3 coordinates before the value, found 2"},
      {"4097 1\n1 1 1\n", ":1:1: error: rank 4097 is above the limit of 4096"},
      {ManyOnes, ":1:1: error: rank 4097 is above the limit of 4096"},
  };
  for (const auto &[Text, Expected] : Cases)
    EXPECT_EQ(read("a", Text).substr(0, strlen(Expected)), Expected);
  EXPECT_EQ(read("a.mtx", "2 2 1\n1 1 1\n"),
            ":1:1: error: expected the banner '%%MatrixMarket', found '2'");
}

TEST_F(Reader, ThreadsAndBatchesChangeNothing) {
  for (StringRef Name : {"large.mtx", "large.tns.gz"}) {
    COO Written = writeLarge(Name);
    auto File = valueOf(SparseTensorFile::open(Folder.path(Name)));
    for (unsigned Threads : {1, 3}) {
      EXPECT_TRUE(isSame(valueOf(File.readCOO({ValueType::I64, {}, Threads})),
                         Written));
      COO Joined(File.getDimSizes(), ValueType::I64);
      unsigned NumBatches = 0;
      auto Join = [&](const COO &Batch) {
        ++NumBatches;
        return Joined.append(Batch);
      };
      EXPECT_EQ(
          messageOf(File.readBatches(Join, {ValueType::I64, {}, Threads})), "");
      EXPECT_GT(NumBatches, 2U);
      EXPECT_TRUE(isSame(Joined, Written));
    }
  }
}

TEST_F(Reader, BatchesAsInTheManual) {
  auto File = valueOf(SparseTensorFile::open(getInput("good/symmetric.mtx")));
  double Sum = 0;
  auto AddUp = [&](const COO &Batch) {
    for (double Value : Batch.getValues<double>())
      Sum += Value;
    return llvm::Error::success();
  };
  llvm::Error Result = File.readBatches(AddUp, {ValueType::F64});
  EXPECT_EQ(messageOf(std::move(Result)), "");
  EXPECT_EQ(Sum, 3);
}

TEST_F(Reader, FirstErrorWins) {
  writeLarge("large.mtx");
  std::string Text = Folder.read("large.mtx");
  for (size_t Near : {900000, 600000, 530000, 20000}) {
    size_t Start = Text.find('\n', Near) + 1;
    Text[Start] = 'x';
    std::string Path = Folder.write("bad.mtx", Text);
    std::string Place =
        ":" +
        std::to_string(StringRef(Text).take_front(Start).count('\n') + 1) +
        ":1: ";
    for (unsigned Threads : {1, 2, 5})
      EXPECT_EQ(showFile(Path, {{}, {}, Threads}).substr(0, Place.size()),
                Place);
    auto Part = valueOf(SparseTensorFile::open(Path))
                    .readPart(Start * 3 / Text.size(), 3);
    EXPECT_EQ(
        withoutPath(messageOf(Part.takeError()), Path).substr(0, Place.size()),
        Place);
  }
}

TEST_F(Reader, PartsHoldEachEntryOnce) {
  writeLarge("large.mtx");
  writeLarge("large.mtx.gz");
  std::vector<std::pair<std::string, uint64_t>> Cases = {
      {Folder.path("large.mtx"), 3}, {Folder.path("large.mtx.gz"), 3}};
  for (StringRef Name :
       {"symmetric.mtx", "array-skew.mtx", "blank-lines.mtx", "crlf-tabs.mtx",
        "long-line.mtx", "no-entries.mtx", "plain.tns", "two-members.mtx.gz"})
    for (uint64_t Count : {1, 2, 3, 7, 40})
      Cases.emplace_back(getInput("good/") + Name.str(), Count);

  for (const auto &[Path, Count] : Cases) {
    COO Whole = valueOf(readFile(Path));
    auto File = valueOf(SparseTensorFile::openWithoutScan(Path));
    COO Joined(File.getDimSizes(), Whole.getType());
    uint64_t Listed = 0;
    for (uint64_t Index = 0; Index < Count; ++Index) {
      FilePart Part = valueOf(File.readPart(Index, Count, {{}, {}, 2}));
      EXPECT_LE(Part.Entries.size(), Whole.size() * 11 / (Count * 10) + 3);
      Listed += Part.NumListed;
      cantFail(Joined.append(Part.Entries));
    }
    EXPECT_EQ(messageOf(File.checkNumListed(Listed)), "");
    cantFail(Whole.sumDuplicates());
    cantFail(Joined.sumDuplicates());
    EXPECT_TRUE(isSame(Joined, Whole)) << Path << " in " << Count;
  }

  auto Short = valueOf(SparseTensorFile::open(getInput("bad/too-few.mtx")));
  EXPECT_NE(
      messageOf(Short.checkNumListed(valueOf(Short.readPart(0, 1)).NumListed)),
      "");
  EXPECT_EQ(withoutPath(messageOf(Short.readPart(2, 2)), Short.getFilename()),
            ": error: there is no part 2 of 2; parts count from 0");
}

TEST_F(Reader, Pipes) {
  // Each text has a pipe of its own. One that still had a reader would let the
  // writer come and go before the next reader, who would then wait for ever.
  auto Open = [&](StringRef Name, StringRef Text) {
    EXPECT_EQ(mkfifo(Folder.path(Name).c_str(), 0600), 0);
    std::thread Writer([&] { Folder.write(Name, Text); });
    auto File = valueOf(SparseTensorFile::open(Folder.path(Name)));
    Writer.join();
    return File;
  };
  SparseTensorFile Scanned = Open("scanned", "1 2 3\n4 1 5\n");
  EXPECT_EQ(formatShape(Scanned.getDimSizes()), "4x2");
  EXPECT_EQ(show(valueOf(Scanned.readCOO())), "4x2: 0,1=3 3,0=5");

  std::string Text = RealBanner + "1 1 4000\n";
  for (int I = 0; I < 4000; ++I)
    Text += "1 1 1\n";
  SparseTensorFile Streamed = Open("streamed", Text);
  EXPECT_EQ(valueOf(Streamed.readCOO()).size(), 4000U);
  EXPECT_EQ(messageOf(Streamed.readCOO()),
            Folder.path("streamed") + ": error: a pipe cannot be read twice");
}

TEST_F(Reader, GzipInsideGzip) {
  GzipPiece Piece;
  cantFail(Piece.compress({'\x1F', '\x8B', 8, '\n'}));
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  GzipJoiner Member(OS);
  Member.append(Piece);
  Member.finish();
  EXPECT_EQ(read("a", Bytes),
            ":1:1: error: expected Matrix Market or FROSTT text, found gzip "
            "data inside gzip; decompress it once");
}

TEST_F(Reader, DamagedGzip) {
  std::string Whole =
      valueOf(readInput(getInput("good/counts.mtx.gz")))->getBuffer().str();
  std::string Expected = "4x3: 3,0=2 0,0=7 1,2=1 2,2=12";
  EXPECT_EQ(read("a", Whole + std::string(100000, '\0')), Expected);
  EXPECT_NE(read("a", Whole + "some other text")
                .find("error: the gzip data is damaged"),
            std::string::npos);
  for (size_t Size = 2; Size < Whole.size(); ++Size)
    EXPECT_EQ(read("a", Whole.substr(0, Size)),
              ": error: the gzip data is cut short at byte " +
                  std::to_string(Size));
  // Wherever a member's header or trailer meets the end of a 64 KB read.
  std::string Members = valueOf(readInput(getInput("good/two-members.mtx.gz")))
                            ->getBuffer()
                            .str();
  size_t Second = Members.find("\x1F\x8B", 2);
  for (size_t Before = 0; Before <= Members.size() - Second; ++Before)
    EXPECT_EQ(read("a", std::string(Members).insert(
                            Second, 65536 - Second - Before, '\0')),
              Expected);
}

} // namespace
