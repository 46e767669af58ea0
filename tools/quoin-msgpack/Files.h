//===- Files.h - The inputs and outputs of the commands ---------*- C++ -*-===//
//
// Every command reads the same four kinds of file and writes the same three
// formats, so they share the options for that and the code behind them.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TOOLS_QUOIN_MSGPACK_FILES_H
#define QUOIN_TOOLS_QUOIN_MSGPACK_FILES_H

#include "Common/Tool.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"
#include "llvm/Support/MemoryBuffer.h"

namespace quoin::tool {

enum class Format : uint8_t { Unknown, MsgPack, YAML, JSON };

/// The options that say how a command's files are encoded.
struct FormatOptions {
  explicit FormatOptions(Command &Owner);

  /// Returns the format that `--to` or the output's extension names, if any.
  Format getOutputFormat() const;

  Command &Owner;
  llvm::cl::opt<Format> From;
  llvm::cl::opt<Format> To;
  llvm::cl::opt<bool> Multi;
};

/// An input file. It must outlive the documents that it is read into.
class Input {
public:
  /// Opens \p Path. If \p Given is Unknown, the extension decides the format,
  /// and failing that the contents do.
  static llvm::Expected<Input> open(llvm::StringRef Path, Format Given);

  llvm::StringRef getName() const { return Buffer->getBufferIdentifier(); }

  /// Merges each note of a code object, or all of another file, into \p Doc.
  llvm::Error mergeInto(msgpack::Document &Doc,
                        const msgpack::MergePolicy &Policy) const;

  /// Reads each note of a code object, or all of another file, as one value.
  /// With \p Multi the only value is an array of all top-level values.
  llvm::Expected<std::vector<msgpack::DocNode>> read(msgpack::Document &Doc,
                                                     bool Multi) const;

private:
  llvm::Error mergePart(llvm::StringRef Part, msgpack::Document &Doc,
                        const msgpack::MergePolicy &Policy, bool Multi) const;

  std::unique_ptr<llvm::MemoryBuffer> Buffer;
  Format Encoding = Format::MsgPack;
  std::vector<llvm::StringRef> Parts;
};

/// Writes \p Values, of which there is at least one. Several become documents
/// of a YAML stream, or else one array. \p Name is the file that errors name.
llvm::Error writeValues(llvm::ArrayRef<msgpack::DocNode> Values,
                        const FormatOptions &Options, llvm::StringRef Name);

/// Returns the MessagePack of each metadata note in an AMDGPU ELF file.
llvm::Expected<std::vector<llvm::StringRef>>
findMetadataNotes(llvm::MemoryBufferRef File);

} // namespace quoin::tool

#endif // QUOIN_TOOLS_QUOIN_MSGPACK_FILES_H
