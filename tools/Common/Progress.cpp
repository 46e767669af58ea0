//===- Progress.cpp - A sign of life during long work ---------------------===//
//
// One lock guards the terminal's last line, for the ticker and for messages.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "quoin/Support/OutputFile.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Process.h"
#include <condition_variable>
#include <mutex>
#include <thread>

using namespace llvm;
using namespace quoin::tool;
using namespace std::chrono_literals;

static std::recursive_mutex Terminal;
static bool LineIsDrawn = false;

static void eraseLine() {
  if (std::exchange(LineIsDrawn, false))
    errs() << "\r\033[K";
}

struct Progress::Ticker {
  std::string Activity;
  bool Done = false;
  std::condition_variable_any Finished;
  std::thread Thread;

  void run() {
    auto Start = std::chrono::steady_clock::now();
    std::unique_lock<std::recursive_mutex> Lock(Terminal);
    for (auto Delay = 500ms;
         !Finished.wait_for(Lock, Delay, [&] { return Done; }); Delay = 100ms) {
      std::chrono::duration<double> Elapsed =
          std::chrono::steady_clock::now() - Start;
      // A line that wraps could not be erased.
      errs() << '\r' << StringRef(Activity).take_front(66)
             << format(" (%.1f s)\033[K", Elapsed.count());
      LineIsDrawn = true;
    }
    eraseLine();
  }
};

Progress::Progress(const Twine &Activity) {
  if (!sys::Process::StandardErrIsDisplayed())
    return;
  Running = std::make_unique<Ticker>();
  update(Activity);
  Running->Thread = std::thread(&Ticker::run, Running.get());
}

Progress::~Progress() {
  if (!Running)
    return;
  {
    std::lock_guard<std::recursive_mutex> Lock(Terminal);
    Running->Done = true;
  }
  Running->Finished.notify_one();
  Running->Thread.join();
}

void Progress::update(const Twine &Activity) {
  if (!Running)
    return;
  std::lock_guard<std::recursive_mutex> Lock(Terminal);
  Running->Activity = Activity.str();
}

Progress::Pause::Pause() {
  Terminal.lock();
  eraseLine();
}

Progress::Pause::~Pause() { Terminal.unlock(); }

Error quoin::tool::writeWithProgress(StringRef Path,
                                     function_ref<Error(raw_ostream &)> Write) {
  return writeOutput(Path, [&](raw_ostream &OS) {
    std::optional<Progress> Writing;
    if (Path != "-" && !OS.is_displayed())
      Writing.emplace("writing " + Path);
    return Write(OS);
  });
}
