//===- Info.cpp - quoin-sparse info ---------------------------------------===//
//
// The facts are gathered once, as JSON values, and printed in either form.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Common/Tool.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

static Error runInfo();
static tool::Command Info(
    "info",
    "Describe a tensor: kind, shape, entries, density, order and duplicates",
    "quoin-sparse info web.mtx\n"
    "quoin-sparse info nell-2.tns.gz --json",
    runInfo);
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Info));
static cl::opt<bool> AsJSON("json", cl::desc("Print a JSON object"),
                            cl::sub(Info));

using Facts = std::vector<std::pair<StringRef, json::Value>>;

static Expected<Facts> gatherFacts() {
  tool::showProgress("reading " + Input);
  Expected<SparseTensorFile> File = SparseTensorFile::openWithoutScan(Input);
  if (!File)
    return File.takeError();
  Expected<COO> Entries = File->readCOO({std::nullopt, {}, Info.Threads});
  if (!Entries)
    return Entries.takeError();
  Expected<uint64_t> Duplicates = Entries->countDuplicates();
  if (!Duplicates)
    return Duplicates.takeError();

  double Slots = 1;
  for (uint64_t Size : File->getDimSizes())
    Slots *= double(Size);
  uint64_t Distinct = Entries->size() - *Duplicates;
  StringRef Order = "none";
  if (Entries->isSorted())
    Order = "row-major";
  else if (Entries->isSortedByLastDim())
    Order = "column-major";

  StringRef Name = File->getFilename();
  return Facts{{"file", json::isUTF8(Name) ? Name.str() : json::fixUTF8(Name)},
               {"format", File->getKind() < FileKind::ExtendedFROSTT
                              ? "Matrix Market"
                              : "FROSTT"},
               {"kind", getName(File->getKind())},
               {"field", getName(File->getField())},
               {"symmetry", getName(File->getSymmetry())},
               {"gzip", File->isCompressed()},
               {"shape", json::Array(File->getDimSizes())},
               {"listed", File->getNNZ()},
               {"entries", Entries->size()},
               {"duplicates", *Duplicates},
               {"density", Distinct ? double(Distinct) / Slots : 0.0},
               {"sorted", Order == "row-major"},
               {"order", Order}};
}

static void printPlainly(raw_ostream &OS, const json::Value &Value) {
  if (std::optional<StringRef> Text = Value.getAsString())
    OS << *Text;
  else if (std::optional<bool> Flag = Value.getAsBoolean())
    OS << (*Flag ? "yes" : "no");
  else if (const json::Array *Sizes = Value.getAsArray())
    interleave(*Sizes, OS, " x ");
  else if (std::optional<uint64_t> Count = Value.getAsUINT64())
    OS << *Count;
  else
    OS << format("%.4g", *Value.getAsNumber());
}

static Error runInfo() {
  Expected<Facts> Found = gatherFacts();
  if (!Found)
    return Found.takeError();
  return tool::writeWithProgress(Info.Output, [&](raw_ostream &OS) {
    if (AsJSON) {
      json::OStream JSON(OS, /*IndentSize=*/2);
      JSON.object([&] {
        for (const auto &[Name, Value] : *Found)
          JSON.attribute(Name, Value);
      });
      OS << '\n';
      return Error::success();
    }
    for (const auto &[Name, Value] : *Found) {
      OS << left_justify((Name + ":").str(), 12);
      printPlainly(OS, Value);
      OS << '\n';
    }
    return Error::success();
  });
}
