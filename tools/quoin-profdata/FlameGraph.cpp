//===- FlameGraph.cpp - The flamegraph command ----------------------------===//
//
// The SVG is for a look; the folded stacks are for viewers that zoom and
// search.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/FlameGraph.h"
#include "Common/Progress.h"
#include "Options.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static Error runFlameGraph();
static tool::Command
    FlameGraph("flamegraph", "Draw a profile's contexts or inlinees",
               "quoin-profdata flamegraph all.afdo -o all.svg\n"
               "quoin-profdata flamegraph --folded all.afdo -o all.folded",
               runFlameGraph);

static cl::opt<std::string> Input(cl::Positional, cl::Required,
                                  cl::sub(FlameGraph), cl::desc("FILE"));
static tool::KindOptions<FlameGraph> Kind;
static tool::OptionOf<FlameGraph, bool>
    Folded("folded",
           "Write folded stacks, as speedscope reads them, instead of SVG");

static Expected<SampleProfile> readInput() {
  tool::showProgress("reading " + Input);
  ReadOptions Options;
  Options.Threads = FlameGraph.Threads;
  return readProfile(Input, Options);
}

static Error runFlameGraph() {
  if (Error E = Kind.check())
    return E;
  Expected<SampleProfile> Profile = readInput();
  if (!Profile)
    return Profile.takeError();
  auto Write = [&](raw_ostream &OS) -> Error {
    if (Folded)
      return writeFoldedStacks(*Profile, OS);
    writeFlameGraph(*Profile, OS,
                    Input == "-" ? "Flame graph" : sys::path::filename(Input));
    return Error::success();
  };
  return tool::writeWithProgress(FlameGraph.Output, Write);
}
