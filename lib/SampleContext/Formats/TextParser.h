//===- TextParser.h - Text into flat arrays ---------------------*- C++ -*-===//
//
// The first of the text reader's two stages. It needs nothing but its own piece
// of the file, so pieces are parsed on several threads. It converts numbers,
// hashes names and checks syntax, which leaves the second stage, that must run
// in order, only names to look up and nodes to add.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_TEXTPARSER_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_TEXTPARSER_H

#include "quoin/SampleContext/FunctionSamples.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace quoin::sampleprof {

/// Some lines of a text profile. A NameId here is an index into Names.
struct ParsedText {
  /// One mention of a name.
  struct Name {
    llvm::StringRef Text;
    uint64_t Hash;
    /// Where the frame before calls it, if it is a frame or an inlinee.
    LineLocation CallSite;
  };

  /// Consecutive lines that belong to one function.
  struct Run {
    enum RunKind : uint8_t {
      Function, ///< Starts with `f:10:1`.
      Context,  ///< Starts with `[main:1 @ f]:10:1`.
      Inlinee,  ///< Starts with ` 1: f:10`.
      Resumed   ///< Goes on with a function that an earlier run started.
    };
    RunKind Kind;
    /// The first line's, which tells the second stage whose the run is.
    size_t Indent;
    /// The first line.
    const char *Start;
    /// The run's entries start at these indices and end at the next run's. The
    /// first NumFrames names are the function's own, or its context's.
    size_t FirstName, FirstLine, FirstCallTarget, FirstVTable;
    size_t NumFrames = 0;
    uint64_t TotalSamples = 0;
    uint64_t HeadSamples = 0;
    /// Whether it ends with `!` lines.
    bool HasMetadata = false;
    /// A checksum, and the line that gave it.
    uint64_t FunctionHash = 0;
    const char *FunctionHashLine = nullptr;
    std::optional<uint32_t> Attributes = std::nullopt;
  };

  std::vector<Name> Names;
  /// Ends with one that only marks where the others end.
  std::vector<Run> Runs;
  std::vector<LineSample> Lines;
  /// Where each of Lines starts.
  std::vector<const char *> LineStarts;
  std::vector<TargetSample> CallTargets;
  std::vector<TargetSample> VTables;
};

/// Replaces \p Parsed with the contents of \p Piece, a part of \p Buffer that
/// starts and ends between lines. On failure it holds the lines before the
/// fault.
llvm::Error parseText(llvm::MemoryBufferRef Buffer, llvm::StringRef Piece,
                      ParsedText &Parsed);

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_TEXTPARSER_H
