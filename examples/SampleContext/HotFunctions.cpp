//===- HotFunctions.cpp - Uses a profile from C++ -------------------------===//
//
// Usage: HotFunctions OUTPUT INPUT...
//
// Adds up some profiles, prints the three hottest functions whatever their
// contexts, and writes the sum.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileMerge.h"
#include "quoin/SampleContext/ProfileOrder.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/SampleContext/ProfileTransforms.h"
#include "quoin/SampleContext/ProfileWriter.h"

using namespace llvm;
using namespace quoin::sampleprof;

int main(int Argc, char **Argv) {
  ExitOnError Check;
  if (Argc < 3)
    Check(createStringError("usage: HotFunctions OUTPUT INPUT..."));
  StringRef Output = Argv[1];
  ArrayRef<char *> Inputs(Argv + 2, Argv + Argc);

  SampleProfile Sum;
  for (StringRef Path : Inputs) {
    SampleProfile Shard = Check(readProfile(Path));
    for (MergeProblem Problem : Check(mergeProfile(Sum, Shard)))
      Check(describeProblem(Sum, Problem, Path));
  }
  Check(writeProfile(Sum, Output));

  flattenProfile(Sum);
  ProfileOrder Order(Sum);
  for (NodeId Function : Order.getRecordsByTotal().take_front(3))
    outs() << Sum.getContextString(Function) << ": "
           << Sum.Trie.getSamples(Function)->TotalSamples << '\n';
}
