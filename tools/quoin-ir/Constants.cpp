//===- Constants.cpp - quoin-ir constants, extract and replace ------------===//
//
// The commands that work on a model's weights, in text of any dialect.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Common/Tool.h"
#include "quoin/IR/ConstantTable.h"
#include "quoin/IR/Context.h"
#include "quoin/IR/Npy.h"
#include "quoin/Support/InputFile.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

static Error runConstants();
static Error runExtract();
static Error runReplace();

static tool::Command
    Constants("constants",
              "List each constant's number, place, type, size and form",
              "quoin-ir constants model.mlir", runConstants);
static tool::Command Extract("extract", "Save one constant as a NumPy file",
                             "quoin-ir extract model.mlir 3 -o weights.npy",
                             runExtract);
static tool::Command
    Replace("replace", "Give one constant the values in a NumPy file",
            "quoin-ir replace model.mlir 3 weights.npy -o tuned.mlir\n"
            "quoin-ir replace model.mlir 3 weights.npy -o model.mlir",
            runReplace);

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Constants),
                                  cl::sub(Extract), cl::sub(Replace));
static cl::opt<std::string> Number(cl::Positional, cl::Required, cl::desc("N"),
                                   cl::sub(Extract), cl::sub(Replace));
static cl::opt<std::string> Array(cl::Positional, cl::Required,
                                  cl::desc("IN.npy"), cl::sub(Replace));

/// Scans the input, and has \p Write make the output of \p Command.
static Error
withTable(const tool::Command &Command,
          function_ref<Error(ConstantTable &, raw_ostream &)> Write) {
  tool::showProgress("reading " + Input);
  Expected<std::unique_ptr<MemoryBuffer>> File = readInput(Input);
  if (!File)
    return File.takeError();
  Context Ctx;
  Expected<ConstantTable> Table =
      ConstantTable::scan(Ctx, **File, Command.Threads);
  if (!Table)
    return Table.takeError();
  return tool::writeWithProgress(
      Command.Output, [&](raw_ostream &OS) { return Write(*Table, OS); });
}

static Expected<size_t> getIndex() {
  size_t Index = 0;
  if (StringRef(Number).getAsInteger(10, Index))
    return makeError("expected the number that 'quoin-ir constants' "
                     "gives a constant, found " +
                     quote(Number));
  return Index;
}

static Error runConstants() {
  return withTable(Constants, [](ConstantTable &Table, raw_ostream &OS) {
    Table.print(OS);
    return Error::success();
  });
}

static Error runExtract() {
  Expected<size_t> Index = getIndex();
  if (!Index)
    return Index.takeError();
  return withTable(Extract, [&](ConstantTable &Table, raw_ostream &OS) {
    if (OS.is_displayed())
      return makeError("a .npy file is binary; name one with -o");
    return Table.extract(*Index, OS);
  });
}

static Error runReplace() {
  Expected<size_t> Index = getIndex();
  if (!Index)
    return Index.takeError();
  Expected<std::unique_ptr<MemoryBuffer>> File = readInput(Array);
  if (!File)
    return File.takeError();
  return withTable(Replace,
                   [&](ConstantTable &Table, raw_ostream &OS) -> Error {
                     Expected<const Constant &> Old = Table.get(*Index);
                     if (!Old)
                       return Old.takeError();
                     Expected<DenseElementsAttr> New = readNpy(**File, Old->Ty);
                     if (!New)
                       return New.takeError();
                     return Table.replace(*Index, *New, OS);
                   });
}
