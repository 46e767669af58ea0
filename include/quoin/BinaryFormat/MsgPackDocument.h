//===- MsgPackDocument.h - A tree of MessagePack values ---------*- C++ -*-===//
//
// A Document is read from MessagePack, YAML or JSON, changed in memory, and
// written to any of them. A read merges into what is already there, and one
// that fails changes nothing. Nothing is rounded or dropped on the way through,
// and nesting has no limit, since nothing recurses without a bound.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_BINARYFORMAT_MSGPACKDOCUMENT_H
#define QUOIN_BINARYFORMAT_MSGPACKDOCUMENT_H

#include "quoin/BinaryFormat/MsgPackMerge.h"
#include "quoin/BinaryFormat/MsgPackNode.h"
// Programs written for LLVM's header rely on it for these.
#include <map>
#include <vector>

namespace quoin::msgpack {

/// How to read one input.
struct ReadOptions {
  /// Takes any number of top-level values, and appends them to the root, which
  /// must be an array or Empty. Otherwise the input is exactly one value.
  bool Multi = false;
  /// What errors call the input.
  llvm::StringRef Name;
  /// Where a blob starts in its file; it is added to the offsets in errors.
  uint64_t StartOffset = 0;
};

/// Owns a tree of nodes, whose memory is freed only with the document. Several
/// threads may read one at once if none changes it. No node may contain itself.
class Document {
public:
  /// Makes a document whose root is Empty.
  Document();
  /// Takes over the nodes of \p Other, which is left empty.
  Document(Document &&Other) noexcept;
  /// Frees this document's nodes, and takes over those of \p Other.
  Document &operator=(Document &&Other) noexcept;
  ~Document();

  /// Returns the top-level value.
  DocNode &getRoot() { return Root; }
  /// Returns the top-level value.
  const DocNode &getRoot() const { return Root; }
  /// Makes the root Empty. Nodes that were made stay valid.
  void clear() { Root = getEmptyNode(); }

  /// \name Nodes of this document. With no argument, `getNode` gives nil. Bytes
  /// must outlive the document unless `Copy` is set.
  /// @{
  DocNode getEmptyNode() { return make(Type::Empty); }
  DocNode getNode() { return make(Type::Nil); }
  DocNode getNode(int Value) { return getNode() = Value; }
  DocNode getNode(unsigned Value) { return getNode() = Value; }
  DocNode getNode(int64_t Value) { return getNode() = Value; }
  DocNode getNode(uint64_t Value) { return getNode() = Value; }
  DocNode getNode(bool Value) { return getNode() = Value; }
  DocNode getNode(double Value) { return getNode() = Value; }
  DocNode getNode(llvm::StringRef Value, bool Copy = false) {
    return getNode() = Copy ? addString(Value) : Value;
  }
  DocNode getNode(const char *Value, bool Copy = false) {
    return getNode(llvm::StringRef(Value), Copy);
  }
  DocNode getNode(llvm::MemoryBufferRef Value, bool Copy = false);
  DocNode getNode(ExtensionType Value, bool Copy = false);
  DocNode getNode(Timestamp Value);
  MapDocNode getMapNode() { return getNode().setNewMap(); }
  ArrayDocNode getArrayNode() { return getNode().setNewArray(); }
  /// @}

  /// Returns a copy of \p Source, from any document, that shares nothing with
  /// it. Map entries whose value is Empty are left out.
  DocNode copyNode(DocNode Source);

  /// Returns a copy of \p Text that lives as long as the document.
  llvm::StringRef addString(llvm::StringRef Text);

  /// Merges the MessagePack in \p Blob, whose strings the document borrows. An
  /// error is an InputError with the byte offset, and the path of a conflict.
  llvm::Error mergeBlob(llvm::StringRef Blob, const MergePolicy &Policy = {},
                        const ReadOptions &Options = {});
  /// As `mergeBlob`, from YAML, which is copied. Errors give line and column.
  llvm::Error mergeYAML(llvm::StringRef Text, const MergePolicy &Policy = {},
                        const ReadOptions &Options = {});
  /// As `mergeYAML`, from JSON.
  llvm::Error mergeJSON(llvm::StringRef Text, const MergePolicy &Policy = {},
                        const ReadOptions &Options = {});
  /// As `mergeBlob`, from a copy of \p Source, which may be of any document.
  llvm::Error mergeNode(DocNode Source, const MergePolicy &Policy = {},
                        const ReadOptions &Options = {});
  /// As `mergeNode`, from the root of \p Source.
  llvm::Error merge(const Document &Source, const MergePolicy &Policy = {},
                    const ReadOptions &Options = {}) {
    return mergeNode(Source.Root, Policy, Options);
  }

  /// As `mergeBlob`, but returns only whether it worked, and without \p Multi
  /// ignores what follows the first value.
  bool readFromBlob(llvm::StringRef Blob, bool Multi,
                    const MergePolicy &Merger = {});

  /// Replaces the root with the YAML in \p Text, or returns false and keeps it.
  bool fromYAML(llvm::StringRef Text);

  /// Returns the conflict being settled. Only a merge callback may call this.
  Conflict &getConflict() {
    assert(CurrentConflict && "no merge callback is running");
    return *CurrentConflict;
  }

  /// Replaces \p Blob with the document as MessagePack. An Empty root is nil.
  void writeToBlob(std::string &Blob) const;
  /// Writes the document as YAML.
  void toYAML(llvm::raw_ostream &OS) const;
  /// Writes the document as JSON, as `writeJSON` does.
  llvm::Error toJSON(llvm::raw_ostream &OS) const;

  /// Sets whether YAML and `toString` give unsigned integers in hexadecimal.
  void setHexMode(bool Value = true) { HexMode = Value; }
  /// Returns whether unsigned integers are given in hexadecimal.
  bool getHexMode() const { return HexMode; }

private:
  friend detail::Merger;

  DocNode make(Type Kind) const {
    return DocNode(reinterpret_cast<uintptr_t>(Arena) + uintptr_t(Kind));
  }
  void swap(Document &Other);

  detail::Storage *Arena;
  DocNode Root;
  Conflict *CurrentConflict = nullptr;
  /// The size of the largest blob read, as a guess at the size of the output.
  size_t LargestBlob = 0;
  bool HexMode = false;
};

/// Writes \p Node as MessagePack.
void writeBlob(DocNode Node, llvm::raw_ostream &OS);

/// Writes \p Node as one YAML document.
void writeYAML(DocNode Node, llvm::raw_ostream &OS);

/// Writes \p Node as indented JSON. Fails, having written nothing, on what JSON
/// cannot hold: a binary, an extension, an infinity, a NaN, invalid UTF-8 or a
/// key that is not a string. The error has the path, and \p Name as its file.
llvm::Error writeJSON(DocNode Node, llvm::raw_ostream &OS,
                      llvm::StringRef Name = "");

/// Returns the node that the JSON Pointer (RFC 6901) \p Pointer names, starting
/// at \p Root. In a map, a step that matches no string is tried as a number or
/// a boolean. An error says which step failed, and has \p Name as its file.
llvm::Expected<DocNode> lookUpPointer(DocNode Root, llvm::StringRef Pointer,
                                      llvm::StringRef Name = "");

/// Returns \p Path, a list of keys and indices, as a JSON Pointer.
std::string formatPointer(llvm::ArrayRef<DocNode> Path);

} // namespace quoin::msgpack

#endif // QUOIN_BINARYFORMAT_MSGPACKDOCUMENT_H
