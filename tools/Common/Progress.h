//===- Progress.h - A sign of life during long work -------------*- C++ -*-===//
//
// The line is drawn by a thread of its own, so the libraries need no callbacks
// and pay nothing. In a pipe that thread is never started.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TOOLS_COMMON_PROGRESS_H
#define QUOIN_TOOLS_COMMON_PROGRESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace quoin::tool {

/// While it lives, shows what the tool is doing and for how long, if standard
/// error is a terminal and half a second has passed. The line is erased at the
/// end. Keep one at a time, and none while printing results to a terminal.
class Progress {
public:
  /// \p Activity reads like "reading web.mtx".
  explicit Progress(const llvm::Twine &Activity);
  ~Progress();

  /// Changes what the line says.
  void update(const llvm::Twine &Activity);

  /// Keeps the line off the terminal while a message is printed.
  struct Pause {
    Pause();
    Pause(const Pause &) = delete;
    ~Pause();
  };

private:
  struct Ticker;
  std::unique_ptr<Ticker> Running;
};

/// As `quoin::writeOutput`, with progress unless the bytes may reach the
/// terminal.
llvm::Error
writeWithProgress(llvm::StringRef Path,
                  llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

} // namespace quoin::tool

#endif // QUOIN_TOOLS_COMMON_PROGRESS_H
