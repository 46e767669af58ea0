//===- Progress.cpp - A sign of life during long work ---------------------===//
//
// One lock guards the terminal's last line, for the ticker and for messages.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "quoin/Support/OutputFile.h"
#include "quoin/Support/Parallel.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include <condition_variable>
#include <mutex>
#include <thread>

using namespace llvm;
using namespace quoin;
using namespace std::chrono_literals;

static std::mutex Terminal;
static std::condition_variable Ended;
static std::thread Ticker;
/// What the line says. Emptying it stops the ticker.
static std::string CurrentActivity;
static bool LineIsDrawn = false;

static void eraseLine() {
  if (std::exchange(LineIsDrawn, false))
    errs() << "\r\033[K";
}

static void tick() {
  auto Start = std::chrono::steady_clock::now();
  std::unique_lock<std::mutex> Lock(Terminal);
  for (auto Delay = 500ms;
       !Ended.wait_for(Lock, Delay, [] { return CurrentActivity.empty(); });
       Delay = 100ms) {
    std::chrono::duration<double> Elapsed =
        std::chrono::steady_clock::now() - Start;
    // A line that wraps could not be erased.
    errs() << '\r' << StringRef(CurrentActivity).take_front(66)
           << format(" (%.1f s)\033[K", Elapsed.count());
    LineIsDrawn = true;
  }
  eraseLine();
}

void tool::showProgress(const Twine &Activity) {
  if (!sys::Process::StandardErrIsDisplayed())
    return;
  std::lock_guard<std::mutex> Lock(Terminal);
  CurrentActivity = Activity.str();
  if (Ticker.joinable())
    return;
  // The ticker inherits a mask that leaves every signal to this thread, which
  // holds them back while it puts an output in place.
  withSignalsBlocked([] { Ticker = std::thread(tick); });
}

void tool::showWriting(StringRef Path) {
  if (!Ticker.joinable())
    return;
  bool IsStandardOutput = Path == "-";
  StringRef Destination = IsStandardOutput ? "/dev/stdout" : Path;
  if (sys::fs::exists(Destination) && !sys::fs::is_regular_file(Destination))
    endProgress();
  else
    showProgress("writing " + (IsStandardOutput ? "the result" : Path));
}

Error tool::writeWithProgress(StringRef Path,
                              function_ref<Error(raw_ostream &)> Write) {
  showWriting(Path);
  return writeOutput(Path, Write);
}

void tool::interruptProgress(function_ref<void()> Print) {
  std::lock_guard<std::mutex> Lock(Terminal);
  eraseLine();
  Print();
}

void tool::endProgress() {
  if (!Ticker.joinable())
    return;
  interruptProgress([] { CurrentActivity.clear(); });
  Ended.notify_one();
  Ticker.join();
}
