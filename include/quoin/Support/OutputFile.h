//===- OutputFile.h - Output that is whole or absent ------------*- C++ -*-===//
//
// Bytes go to a temporary file beside the destination, which takes its place
// only when all of them are written. So a full disk or an interrupt leaves the
// old file as it was, and the destination may be one of the inputs.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SUPPORT_OUTPUTFILE_H
#define QUOIN_SUPPORT_OUTPUTFILE_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace quoin {

/// A file being written. Destroying it without `commit` discards it.
///
/// A replaced file keeps its permissions, and a symbolic link is followed. The
/// path "-" is standard output; it, a pipe and a device are written directly.
/// The temporary file has no name before `commit`, which holds back the calling
/// thread's signals. Where the file system cannot do that it is named, and
/// LLVM's signal handlers remove it.
class OutputFile {
public:
  /// Starts writing \p Path, leaving any file there as it is.
  static llvm::Expected<OutputFile> create(llvm::StringRef Path) {
    return create(Path, /*MayBeUnnamed=*/true);
  }

  OutputFile(OutputFile &&) = default;
  OutputFile &operator=(OutputFile &&) = delete;
  ~OutputFile();

  /// Returns the stream to write to. `commit` reports a write that failed.
  llvm::raw_ostream &os() { return *Stream; }

  /// Puts the file in place, or fails and discards it. Call it at most once.
  llvm::Error commit();

private:
  friend class OutputFileTest;

  static llvm::Expected<OutputFile> create(llvm::StringRef Path,
                                           bool MayBeUnnamed);
  OutputFile() = default;
  std::error_code open(bool MayBeUnnamed);
  std::error_code openNamed();
  std::error_code giveName();
  std::error_code close(bool Keep);

  std::string Name;
  /// Empty if the bytes go straight to where they are wanted.
  std::string Destination;
  /// The name that the file has until it is in place, if any.
  std::string Temporary;
  int Descriptor = -1;
  std::unique_ptr<llvm::raw_fd_ostream> Stream;
};

/// Writes \p Path with \p Write as an OutputFile, and commits it on success.
llvm::Error
writeOutput(llvm::StringRef Path,
            llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

} // namespace quoin

#endif // QUOIN_SUPPORT_OUTPUTFILE_H
