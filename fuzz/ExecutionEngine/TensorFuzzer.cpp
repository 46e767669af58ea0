//===- TensorFuzzer.cpp - Any bytes as a tensor file ----------------------===//
//
// Built once for each format, which QUOIN_FUZZ_SUFFIX names. For any input,
// every scanner and block size gives what the plain parser does, error
// included. What loads also survives writing and reading again, division into
// parts, and storage in levels.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Core/Dispatch.h"
#include "ExecutionEngine/Reader/BodyReader.h"
#include "ExecutionEngine/Reader/LineSource.h"
#include "Require.h"
#include "quoin/ExecutionEngine/SparseTensorStorage.h"
#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

namespace {
/// Files that last for the run, since the library reads only from paths.
struct Scratch {
  Scratch() {
    require(!sys::fs::createUniqueDirectory("quoin-fuzz", Folder),
            "a scratch folder");
  }
  ~Scratch() { (void)sys::fs::remove_directories(Folder); }
  std::string path(StringRef Stem) const {
    return (Folder + "/" + Stem + QUOIN_FUZZ_SUFFIX).str();
  }
  SmallString<128> Folder;
};
} // namespace

static std::string getBytes(COO &Entries) {
  std::string Bytes = formatShape(Entries.getDimSizes());
  forEachArray(Entries, [&](const char *Array, unsigned Size) {
    Bytes.append(Array, Array + Entries.size() * Size);
  });
  return Bytes;
}

/// Returns the bytes of the entries, or the error.
static std::string readWith(StringRef Path, ValueType Type,
                            TileScanner *Scanner, size_t BlockSize) {
  std::unique_ptr<LineSource> Source = cantFail(LineSource::open(Path));
  Header Head = cantFail(readHeader(*Source));
  BodyPlan Plan;
  Plan.Type = Type;
  Plan.Scanner = Scanner;
  Plan.BlockSize = BlockSize;
  COO All(Head.DimSizes, Type);
  Error E = readBody(*Source, Head, Plan, [&](COO &Batch) {
              return All.append(Batch);
            }).takeError();
  if (!E)
    return getBytes(All);
  // How much text precedes damage to gzip depends on the size of the blocks.
  std::string Message = toString(std::move(E));
  return Source->isCompressed() ? "an error" : Message;
}

static void checkParts(SparseTensorFile &File, ValueType Type, uint64_t Size) {
  uint64_t Listed = 0;
  for (unsigned Index = 0; Index < 3; ++Index) {
    FilePart Part = cantFail(File.readPart(Index, 3, {Type, {}, 1}));
    Listed += Part.NumListed;
    Size -= Part.Entries.size();
  }
  require(Size == 0 && Listed == File.getNNZ(),
          "the parts hold each entry once");
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static const Scratch Files;
  std::string Input = Files.path("in"), Output = Files.path("out");
  std::error_code EC;
  (void)sys::fs::remove(Input);
  raw_fd_ostream(Input, EC).write(reinterpret_cast<const char *>(Data), Size);
  Expected<SparseTensorFile> File = SparseTensorFile::openWithoutScan(Input);
  if (errorToBool(File.takeError()))
    return 0;

  uint64_t Choice = xxh3_64bits(ArrayRef(Data, Size)) % 20;
  ValueType Type = Choice < 10 ? ValueType(1 + Choice) : ValueType::F64;
  if (errorToBool(File->checkType(Type)))
    Type = ValueType::C64;
  std::string Plainly = readWith(Input, Type, nullptr, 1 << 16);
  for (auto [Index, Scanner] : enumerate(getTileScanners()))
    require(readWith(Input, Type, Scanner, Index ? 61 : 1 << 16) == Plainly,
            "the scanner equals the plain parser");

  Expected<COO> Entries = File->readCOO({Type, {}, 1});
  if (errorToBool(Entries.takeError()))
    return 0;
  checkParts(*File, Type, Entries->size());
  (void)sys::fs::remove(Output);
  if (!errorToBool(writeCOO(*Entries, Output))) {
    COO Again = cantFail(
        cantFail(SparseTensorFile::open(Output)).readCOO({Type, {}, 1}));
    require(getBytes(Again) == getBytes(*Entries), "the tensor reads back");
  }

  uint64_t Distinct = Entries->size() - cantFail(Entries->countDuplicates());
  auto Tensor = SparseTensorStorage::fromCOO(std::move(*Entries),
                                             Encoding::getCSF(File->getRank()));
  if (!errorToBool(Tensor.takeError()))
    require(Tensor->getValueData().size() == Distinct * getValueSize(Type),
            "levels hold each place once");
  return 0;
}
