//===- Settings.cpp - Layered settings ------------------------------------===//
//
// Merges a user's settings into defaults, by a policy that depends on the path,
// and shows that a merge which fails changes nothing.
//
//===----------------------------------------------------------------------===//

#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "llvm/Support/raw_ostream.h"

using namespace quoin::msgpack;

int main() {
  llvm::ExitOnError Check;

  Document Doc;
  Check(Doc.mergeYAML("{limits: {threads: 4}, paths: [/usr]}"));
  Check(Doc.mergeJSON(R"({"paths": ["/opt"]})", MergePolicy::append()));
  Doc.getRoot().getMap()["verbose"] = true;

  auto OnlyLowerLimits = [&](DocNode *Dest, DocNode Src, DocNode Key) {
    Conflict &Here = Doc.getConflict();
    llvm::ArrayRef<DocNode> Path = Here.getPath();
    if (Path.size() != 2 || Path[0] != Doc.getNode("limits"))
      return MergePolicy::strict().Callback(Dest, Src, Key);
    if (Src.getKind() != Dest->getKind() || *Dest < Src)
      return Here.refuse("a limit can only be lowered");
    *Dest = Src;
    return 0;
  };
  Check(Doc.mergeYAML("limits: {threads: 2}", OnlyLowerLimits));

  if (llvm::Error E =
          Doc.mergeYAML("{color: red, limits: {threads: 8}}", OnlyLowerLimits))
    llvm::outs() << llvm::toString(std::move(E)) << '\n';
  llvm::outs() << Doc.getRoot().toString() << '\n';
  return 0;
}
