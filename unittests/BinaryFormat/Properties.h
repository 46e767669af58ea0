//===- Properties.h - What must hold for any input --------------*- C++ -*-===//
//
// The seeded tests and the fuzz targets check the same things. Each function
// returns the property that was broken, or an empty string.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_UNITTESTS_BINARYFORMAT_PROPERTIES_H
#define QUOIN_UNITTESTS_BINARYFORMAT_PROPERTIES_H

#include "BinaryFormat/Merge/Merger.h"

namespace quoin::msgpack {

inline std::string encode(const Document &Doc) {
  std::string Blob;
  Doc.writeToBlob(Blob);
  return Blob;
}

/// Checks that \p Doc survives each format that can hold it.
inline std::string checkRoundTrips(const Document &Original) {
  // A positive Int becomes a UInt, which may sort elsewhere, so the comparisons
  // start after that has happened.
  std::string First = encode(Original);
  Document Doc, FromYAML, FromJSON, Copy;
  if (llvm::Error E = Doc.mergeBlob(First))
    return "our MessagePack does not read: " + llvm::toString(std::move(E));
  std::string Blob = encode(Doc);
  if (Blob.size() != First.size())
    return "MessagePack changed the document";

  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Doc.toYAML(OS);
  if (!FromYAML.fromYAML(Text) || encode(FromYAML) != Blob)
    return "YAML changed the document:\n" + Text;
  Text.clear();
  if (!llvm::errorToBool(Doc.toJSON(OS)) &&
      (llvm::errorToBool(FromJSON.mergeJSON(Text)) || encode(FromJSON) != Blob))
    return "JSON changed the document:\n" + Text;
  Copy.getRoot() = Copy.copyNode(Doc.getRoot());
  return Copy.getRoot() == Doc.getRoot() ? "" : "the copy differs";
}

/// Reads the first value in \p Blob, and merges the rest into it by each
/// policy.
inline std::string checkMerging(llvm::StringRef Blob) {
  Reader In(Blob);
  Object Obj;
  for (size_t Left = 1; Left != 0; --Left) {
    if (!llvm::expectedToOptional(In.read(Obj)).value_or(false))
      break;
    if (Obj.Kind == Type::Array || Obj.Kind == Type::Map)
      Left += Obj.Length * (Obj.Kind == Type::Map ? 2 : 1);
  }
  llvm::StringRef Parts[] = {Blob, Blob.substr(In.getOffset())};

  Document Kept;
  auto KeepOld = [](DocNode *, DocNode, DocNode) { return 1; };
  for (const MergePolicy &Policy :
       {MergePolicy(KeepOld), MergePolicy::strict(), MergePolicy::append(),
        MergePolicy::overwrite(), MergePolicy::amdhsa(),
        MergePolicy::amdpal()}) {
    Document Fast, Plain;
    for (llvm::StringRef Part : Parts) {
      auto Merge = [&](Document &Doc) {
        detail::Merger Read(Doc, Part, Policy);
        if (&Doc == &Plain)
          Read.useOnlyPlainPath();
        if (Read.run(detail::Framing::First))
          return std::string();
        return Read.getFault() + std::to_string(Read.getFaultOffset());
      };
      std::string Before = encode(Fast), Fault = Merge(Fast);
      if (Fault != Merge(Plain) || Fast.getRoot() != Plain.getRoot())
        return "the fast path differs from the plain one";
      if (!Fault.empty() && encode(Fast) != Before)
        return "a failed merge changed the document";
    }
    // Round trips cost far more than merges, so one result has to do.
    if (!Policy.RefusesRepeatedKeys)
      Kept = std::move(Fast);
  }
  return checkRoundTrips(Kept);
}

} // namespace quoin::msgpack

#endif // QUOIN_UNITTESTS_BINARYFORMAT_PROPERTIES_H
