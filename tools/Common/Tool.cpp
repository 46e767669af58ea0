//===- Tool.cpp - What the four tools share -------------------------------===//
//
// There is no InitLLVM here: its handlers turn a closed pipe into a message and
// ask users to report our faults to LLVM.
//
//===----------------------------------------------------------------------===//

#include "Common/Tool.h"
#include "Common/Progress.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"
#include <csignal>
#include <map>
#include <new>

using namespace llvm;
using namespace quoin;
using namespace quoin::tool;

namespace {
struct Note : ErrorInfo<Note, InputError> {
  static char ID;
};
char Note::ID;
} // namespace

static StringRef ToolName;

static std::map<StringRef, Command *> &getCommands() {
  static std::map<StringRef, Command *> Commands;
  return Commands;
}

Command::Command(StringRef Name, StringRef Summary, StringRef Examples,
                 Error (*Run)())
    : SubCommand(Name, Summary), Examples(Examples), Run(Run),
      Threads("threads", cl::sub(*this), cl::init(0), cl::value_desc("N"),
              cl::desc("Use at most N threads (default: one for each core)")),
      Output("o", cl::sub(*this), cl::init("-"), cl::value_desc("FILE"),
             cl::desc("Write to FILE (default: -, standard output)")),
      OutputAlias("output", cl::aliasopt(Output), cl::desc("Same as -o")) {
  getCommands()[Name] = this;
}

static void report(Error E, HighlightColor Colour, StringRef Severity) {
  auto PrintLocation = [](function_ref<void(raw_ostream &)> Print) {
    Print(WithColor(errs(), raw_ostream::SAVEDCOLOR, /*Bold=*/true).get());
  };
  handleAllErrors(
      std::move(E),
      [&](const InputError &Info) {
        PrintLocation([&](raw_ostream &OS) {
          if (Info.File.empty() && !Info.Position.Line)
            OS << ToolName << ": ";
          Info.printLocation(OS);
        });
        if (Info.isA(Note::classID()))
          WithColor::note();
        else
          WithColor(errs(), Colour) << Severity << ": ";
        Info.printMessage(errs());
        errs() << '\n' << Info.Excerpt;
      },
      [&](const ErrorInfoBase &Info) {
        report(makeError(Info.message()), Colour, Severity);
      });
}

void tool::reportError(Error E) {
  interruptProgress(
      [&] { report(std::move(E), HighlightColor::Error, "error"); });
}

void tool::reportWarning(Error E) {
  interruptProgress(
      [&] { report(std::move(E), HighlightColor::Warning, "warning"); });
}

Error tool::makeNote(const InputError &Info) {
  auto Result = std::make_unique<Note>();
  static_cast<InputError &>(*Result) = Info;
  return Error(std::move(Result));
}

/// Ends the tool like any other error, where LLVM and C++ would abort.
[[noreturn]] static void exitOutOfMemory() {
  sys::RunInterruptHandlers();
  errs() << ToolName << ": error: out of memory\n";
  std::_Exit(1);
}

/// Returns the text that opens `--help`: all examples of the \p Chosen command,
/// or else the first example of each.
static std::string makeOverview(StringRef Summary, const Command *Chosen) {
  SmallVector<StringRef> Examples;
  if (Chosen)
    SplitString(Chosen->Examples, Examples, "\n");
  else
    for (const Command *Each : make_second_range(getCommands()))
      Examples.push_back(Each->Examples.split('\n').first);
  return (Summary + "\n\nEXAMPLES:\n  " + join(Examples, "\n  ") + "\n").str();
}

static Error flushStandardOutput() {
  outs().flush();
  std::error_code EC = outs().error();
  outs().clear_error();
  return EC ? makeSystemError("<stdout>", "write", EC) : Error::success();
}

int tool::run(int Argc, char **Argv, StringRef Name, StringRef Summary) {
  ToolName = Name;
  // A file-size limit is then one more write that fails with a message.
  std::signal(SIGXFSZ, SIG_IGN);
  std::set_new_handler(exitOutOfMemory);
  install_bad_alloc_error_handler(
      [](void *, const char *, bool) { exitOutOfMemory(); });
  cl::SetVersionPrinter([](raw_ostream &OS) {
    OS << ToolName << " " QUOIN_VERSION " (LLVM " LLVM_VERSION_STRING ")\n";
  });
  cl::HideUnrelatedOptions(ArrayRef<const cl::OptionCategory *>());

  auto Found = getCommands().find(Argc > 1 ? Argv[1] : "");
  Command *Chosen = Found == getCommands().end() ? nullptr : Found->second;
  std::string Overview = makeOverview(Summary, Chosen);
  if (!cl::ParseCommandLineOptions(Argc, Argv, Overview, &errs()))
    return 1;
  // A response file may have named the command.
  for (Command *Each : make_second_range(getCommands()))
    if (*Each)
      Chosen = Each;

  Error Result = Chosen
                     ? Chosen->Run()
                     : makeError("expected a command (" +
                                 join(make_first_range(getCommands()), ", ") +
                                 "); try '" + Name + " --help'");
  endProgress();
  Result = joinErrors(std::move(Result), flushStandardOutput());
  if (!Result)
    return 0;
  reportError(std::move(Result));
  return 1;
}
