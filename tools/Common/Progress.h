//===- Progress.h - A sign of life during long work -------------*- C++ -*-===//
//
// If standard error is a terminal and a command has run for half a second, one
// line there says what it is doing and for how long. A thread of its own draws
// the line, so the libraries need no callbacks. In a pipe it is never started.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TOOLS_COMMON_PROGRESS_H
#define QUOIN_TOOLS_COMMON_PROGRESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace quoin::tool {

/// Says what the command does from now on, such as "reading web.mtx".
void showProgress(const llvm::Twine &Activity);

/// Says that \p Path is being written. If that is a pipe or a device, whose
/// bytes may reach the terminal, it ends the progress line.
void showWriting(llvm::StringRef Path);

/// As `quoin::writeOutput`, after `showWriting`.
llvm::Error
writeWithProgress(llvm::StringRef Path,
                  llvm::function_ref<llvm::Error(llvm::raw_ostream &)> Write);

/// Runs \p Print, which writes whole lines to standard error, with the progress
/// line out of its way.
void interruptProgress(llvm::function_ref<void()> Print);

/// Erases the line and stops its thread. `tool::run` does this at the end.
void endProgress();

} // namespace quoin::tool

#endif // QUOIN_TOOLS_COMMON_PROGRESS_H
