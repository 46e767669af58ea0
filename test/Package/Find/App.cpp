//===- App.cpp - A plain program that uses one library --------------------===//
//
// The README shows it, and the package checks build it in each supported way.
//
//===----------------------------------------------------------------------===//

#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "llvm/Support/raw_ostream.h"

int main() {
  using namespace quoin::msgpack;
  llvm::ExitOnError Check;
  Document Doc;
  Check(Doc.mergeYAML("kernels: [blur]"));
  Check(Doc.mergeJSON(R"({"kernels": ["sum"]})", MergePolicy::append()));
  llvm::outs() << Doc.getRoot().toString() << '\n';
}
