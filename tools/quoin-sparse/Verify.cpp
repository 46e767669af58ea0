//===- Verify.cpp - quoin-sparse verify -----------------------------------===//
//
// Reads every entry in batches, so a file of any size can be checked.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Common/Tool.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

static Error runVerify();
static tool::Command Verify("verify",
                            "Read every entry, and report the first fault",
                            "quoin-sparse verify web.mtx\n"
                            "xzcat web.mtx.xz | quoin-sparse verify -",
                            runVerify);
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Verify));

static Error runVerify() {
  tool::showProgress("reading " + Input);
  Expected<SparseTensorFile> File = SparseTensorFile::openWithoutScan(Input);
  if (!File)
    return File.takeError();
  uint64_t Count = 0;
  auto Tally = [&](const COO &Batch) {
    Count += Batch.size();
    return Error::success();
  };
  if (Error E = File->readBatches(Tally, {std::nullopt, {}, Verify.Threads}))
    return E;

  return tool::writeWithProgress(Verify.Output, [&](raw_ostream &OS) {
    OS << File->getFilename() << ": ok: ";
    interleave(File->getDimSizes(), OS, "x");
    OS << ", " << Count << ' ' << getName(File->getField())
       << (Count == 1 ? " entry" : " entries");
    if (File->isSymmetric())
      OS << " (" << getName(File->getSymmetry()) << ", " << File->getNNZ()
         << " listed)";
    OS << '\n';
    return Error::success();
  });
}
