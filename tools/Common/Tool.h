//===- Tool.h - What the four tools share -----------------------*- C++ -*-===//
//
// A tool is a set of commands, each in a file of its own:
//
//   static Error runShape();
//   static tool::Command Shape("shape", "Print a tensor's sizes",
//                              "quoin-sparse shape web.mtx", runShape);
//   static cl::opt<std::string> Input(cl::Positional, cl::Required,
//                                     cl::desc("FILE"), cl::sub(Shape));
//
// Its main function calls tool::run, which gives every tool the same help,
// version, messages and exit codes.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_TOOLS_COMMON_TOOL_H
#define QUOIN_TOOLS_COMMON_TOOL_H

#include "quoin/Support/InputError.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace quoin::tool {

/// A subcommand. Constructing one adds it to the tool.
class Command : public llvm::cl::SubCommand {
public:
  /// \p Examples holds whole command lines, one on each line, the best first.
  Command(llvm::StringRef Name, llvm::StringRef Summary,
          llvm::StringRef Examples, llvm::Error (*Run)());

  const llvm::StringRef Examples;
  llvm::Error (*const Run)();
  /// `--threads`, where 0 is one for each core.
  llvm::cl::opt<unsigned> Threads;
  /// `-o` or `--output`, where "-", the default, is standard output.
  llvm::cl::opt<std::string> Output;

private:
  llvm::cl::alias OutputAlias;
};

/// Runs the command that the arguments name. Returns the exit code: 0, or 1
/// after an error.
int run(int Argc, char **Argv, llvm::StringRef Name, llvm::StringRef Summary);

/// Prints \p E as an error. A command needs this only to go on after one.
void reportError(llvm::Error E);

/// Prints \p E as a warning.
void reportWarning(llvm::Error E);

/// Returns \p Info as an error that is printed as a note, to follow another.
llvm::Error makeNote(const InputError &Info);

} // namespace quoin::tool

#endif // QUOIN_TOOLS_COMMON_TOOL_H
