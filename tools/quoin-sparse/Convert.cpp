//===- Convert.cpp - quoin-sparse convert ---------------------------------===//
//
// The whole tensor is read before the output is started, so a bad file leaves
// nothing behind, even on standard output.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Common/Tool.h"
#include "quoin/ExecutionEngine/Encoding.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/ExecutionEngine/SparseTensorWriter.h"
#include "quoin/Support/InputError.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

static Error runConvert();
static tool::Command Convert(
    "convert",
    "Rewrite a tensor as .mtx or .tns, gzipped or not, with symmetry expanded",
    "quoin-sparse convert web.mtx -o web.tns.gz\n"
    "quoin-sparse convert web.mtx --order=1,0 --sort -o transposed.mtx\n"
    "quoin-sparse convert counts.mtx.gz --sum-duplicates --format=tns",
    runConvert);
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Convert));
static cl::opt<FileFormat> Format(
    "format",
    cl::desc("The format to write (default: from the output's extension)"),
    cl::values(clEnumValN(FileFormat::MatrixMarket, "mtx", "Matrix Market"),
               clEnumValN(FileFormat::FROSTT, "tns", "Extended FROSTT")),
    cl::sub(Convert));
static cl::opt<std::string> Type(
    "type", cl::value_desc("TYPE"),
    cl::desc(
        "Convert values to f64, f32, f16, bf16, i64, i32, i16, i8, c64 or c32"),
    cl::sub(Convert));
static cl::list<unsigned> Order(
    "order", cl::CommaSeparated, cl::value_desc("D,D,..."),
    cl::desc("The input's dimensions, from 0, in the order to write them"),
    cl::sub(Convert));
static cl::opt<bool> Sort("sort",
                          cl::desc("Sort the entries by their coordinates"),
                          cl::sub(Convert));
static cl::opt<bool> SumDuplicates(
    "sum-duplicates",
    cl::desc("Sort, and add up entries that have the same coordinates"),
    cl::sub(Convert));

static Expected<FileFormat> chooseFormat(const SparseTensorFile &File) {
  if (Format.getNumOccurrences())
    return Format.getValue();
  if (std::optional<FileFormat> Named = getFormatOfPath(Convert.Output))
    return *Named;
  // A pipe or a device has no extension to give, so it gets the input's format.
  StringRef Path = Convert.Output;
  bool IsSpecial = false;
  if (Path == "-" || Path == "/dev/stdout" ||
      (!sys::fs::is_other(Path, IsSpecial) && IsSpecial))
    return File.getKind() < FileKind::ExtendedFROSTT ? FileFormat::MatrixMarket
                                                     : FileFormat::FROSTT;
  return makeError("cannot tell the format of " + quote(Convert.Output) +
                   "; end its name in .mtx or .tns, or give --format");
}

static Error runConvert() {
  ReadOptions Options{
      parseValueType(Type), {Order.begin(), Order.end()}, Convert.Threads};
  if (Type.getNumOccurrences() && !Options.Type)
    return makeError("unknown value type " + quote(Type) + "; see --help");
  tool::showProgress("reading " + Input);
  Expected<SparseTensorFile> File = SparseTensorFile::openWithoutScan(Input);
  if (!File)
    return File.takeError();
  Expected<FileFormat> Chosen = chooseFormat(*File);
  if (!Chosen)
    return Chosen.takeError();

  Expected<COO> Entries = File->readCOO(Options);
  if (!Entries)
    return Entries.takeError();
  uint64_t NumRead = Entries->size();
  if (Sort || SumDuplicates) {
    tool::showProgress("sorting " + Input);
    if (Error E = SumDuplicates ? Entries->sumDuplicates(Convert.Threads)
                                : Entries->sort(Convert.Threads))
      return File->locateError(std::move(E), Encoding::getCSF(File->getRank()),
                               Options.Order);
  }

  tool::showWriting(Convert.Output);
  // Once some of its ones have been added up, a pattern has values.
  bool IsPattern =
      File->isPattern() && !Options.Type && Entries->size() == NumRead;
  return writeCOO(*Entries, Convert.Output,
                  {*Chosen, IsPattern, Convert.Threads});
}
