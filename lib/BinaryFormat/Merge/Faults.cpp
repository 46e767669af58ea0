//===- Faults.cpp - What a failed merge says ------------------------------===//
//
// Paths and descriptions are worked out only when they are asked for, so a
// merge that succeeds pays nothing for them.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Merge/Merger.h"
#include "BinaryFormat/Text/Describe.h"
#include "BinaryFormat/Wire/Encoding.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

ArrayRef<DocNode> Merger::getPath() {
  Path.clear();
  for (const Level &L : Levels) {
    if (L.Container.isArray())
      Path.push_back(Doc.getNode(uint64_t(L.NextIndex - 1)));
    else if (L.Current.Entry)
      Path.push_back(L.Current.Entry->first);
  }
  return Path;
}

ArrayRef<DocNode> Conflict::getPath() { return Merge.getPath(); }

int Conflict::refuse(const Twine &Reason) {
  Merge.Refusal = Reason.str();
  Merge.Refused = Merge.Source.Start;
  return -1;
}

bool Merger::fail(const char *Where, const Twine &Message) {
  FaultAt = Where;
  Fault = Message.str();
  return false;
}

bool Merger::failOnCount(const char *Where) {
  Object Obj;
  size_t Left = Blob.end() - decodeObject(Where, Blob.end(), Obj);
  bool IsMap = Obj.Kind == Type::Map;
  return fail(Where, "the input is too short for the " +
                         Twine(IsMap ? "map" : "array") + " of size " +
                         Twine(Obj.Length) + " (bytes left for it: " +
                         Twine(Left - std::min(Left, Promised)) + ")");
}

bool Merger::failOnConflict(DocNode Old) {
  if (Refused != Source.Start)
    Refusal = "found " + describe(Source.Value) + " where there is already " +
              describe(Old);
  return fail(Source.Start,
              "conflict at " + describePath(getPath()) + ": " + Refusal);
}

bool Merger::failOnRepeat(const char *Where, DocNode Key) {
  Levels.pop_back();
  return fail(Where, "the map at " + describePath(getPath()) +
                         " repeats the key " + describe(Key));
}
