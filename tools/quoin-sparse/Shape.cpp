//===- Shape.cpp - quoin-sparse shape -------------------------------------===//
//
// Prints a tensor's sizes from its header alone.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Common/Tool.h"
#include "quoin/ExecutionEngine/SparseTensorFile.h"

using namespace llvm;
using namespace quoin;

static Error runShape();
static tool::Command
    Shape("shape", "Print a tensor's sizes, without reading its entries",
          "quoin-sparse shape web.mtx\n"
          "quoin-sparse shape nell-2.tns.gz",
          runShape);
static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::desc("FILE"), cl::sub(Shape));

static Error runShape() {
  tool::showProgress("reading " + Input);
  std::vector<uint64_t> Sizes;
  if (Error E =
          sparse::readSparseTensorShape(Input, Shape.Threads).moveInto(Sizes))
    return E;
  return tool::writeWithProgress(Shape.Output, [&](raw_ostream &OS) {
    interleave(Sizes, OS, " ");
    OS << '\n';
    return Error::success();
  });
}
