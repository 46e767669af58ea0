//===- Helpers.h - Short ways to make and show documents --------*- C++ -*-===//
//
// Tests state documents as flow YAML, and blobs as hexadecimal.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_UNITTESTS_BINARYFORMAT_HELPERS_H
#define QUOIN_UNITTESTS_BINARYFORMAT_HELPERS_H

#include "Support/ErrorChecks.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "quoin/Support/InputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

namespace quoin::msgpack {

inline void PrintTo(const DocNode &Node, std::ostream *OS) {
  *OS << Node.toString();
}

inline Document parse(llvm::StringRef YAML) {
  Document Doc;
  EXPECT_EQ(messageOf(Doc.mergeYAML(YAML)), "");
  return Doc;
}

inline std::string blobOf(const Document &Doc) {
  std::string Blob;
  Doc.writeToBlob(Blob);
  return Blob;
}

inline std::string blobOf(llvm::StringRef YAML) { return blobOf(parse(YAML)); }

inline std::string hexOf(const Document &Doc) {
  return llvm::toHex(blobOf(Doc), /*LowerCase=*/true);
}

inline std::string yamlOf(const Document &Doc) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Doc.toYAML(OS);
  return Text;
}

inline std::string show(const Document &Doc) {
  return Doc.getRoot().toString();
}

/// Returns a document that owns a copy of \p Blob.
inline Document load(llvm::StringRef Blob) {
  Document Doc;
  EXPECT_EQ(messageOf(Doc.mergeBlob(Doc.addString(Blob))), "");
  return Doc;
}

/// Returns the bytes of a file in test/BinaryFormat/Inputs.
inline std::string readSample(const llvm::Twine &Name) {
  return valueOf(readInput((QUOIN_TEST_DIR "/Inputs/" + Name).str()))
      ->getBuffer()
      .str();
}

} // namespace quoin::msgpack

#endif // QUOIN_UNITTESTS_BINARYFORMAT_HELPERS_H
