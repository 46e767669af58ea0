//===- Spy.cpp - quoin-sparse spy -----------------------------------------===//
//
// Streams the entries into a SpyPlot, so a file of any size can be drawn.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Common/Tool.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"
#include "quoin/ExecutionEngine/SpyPlot.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

static Error runSpy();
static tool::Command Spy("spy", "Draw where a tensor's entries are, as SVG",
                         "quoin-sparse spy web.mtx -o web.svg\n"
                         "quoin-sparse spy nell-2.tns --dims=0,2 -o nell.svg",
                         runSpy);
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Spy));
static cl::list<unsigned>
    Dims("dims", cl::CommaSeparated, cl::value_desc("DOWN,ACROSS"),
         cl::desc("The two dimensions to draw (default: 0,1)"), cl::sub(Spy));

static Error runSpy() {
  tool::showProgress("reading " + Input);
  Expected<SparseTensorFile> File = SparseTensorFile::open(Input, Spy.Threads);
  if (!File)
    return File.takeError();
  if (!Dims.empty() && (Dims.size() != 2 || Dims[0] == Dims[1] ||
                        *max_element(Dims) >= File->getRank()))
    return makeError("--dims needs two different dimensions in 0.." +
                     Twine(File->getRank() - 1));

  SpyPlot Plot(File->getDimSizes(), Dims.empty() ? 0 : Dims[0],
               Dims.empty() ? 1 : Dims[1]);
  auto Count = [&](const COO &Batch) {
    Plot.add(Batch);
    return Error::success();
  };
  if (Error E = File->readBatches(Count, {std::nullopt, {}, Spy.Threads}))
    return E;
  return tool::writeWithProgress(Spy.Output, [&](raw_ostream &OS) {
    Plot.print(OS, sys::path::filename(File->getFilename()));
    return Error::success();
  });
}
