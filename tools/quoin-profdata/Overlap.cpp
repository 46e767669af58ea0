//===- Overlap.cpp - The overlap command ----------------------------------===//
//
// The two profiles are read and summarized side by side, which takes far longer
// than comparing them.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Options.h"
#include "quoin/SampleContext/ProfileOverlap.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/Support/Parallel.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static Error runOverlap();
static tool::Command Overlap(
    "overlap", "Measure how alike two profiles are",
    "quoin-profdata overlap old.afdo new.afdo\n"
    "quoin-profdata overlap --similarity-cutoff=800000 old.afdo new.afdo",
    runOverlap);

template <typename T> using Option = tool::OptionOf<Overlap, T>;

static cl::opt<std::string> BasePath(cl::Positional, cl::Required,
                                     cl::sub(Overlap), cl::desc("BASE"));
static cl::opt<std::string> TestPath(cl::Positional, cl::Required,
                                     cl::sub(Overlap), cl::desc("TEST"));
static tool::KindOptions<Overlap> Kind;
static Option<std::string>
    Function("function",
             "List the functions or contexts whose name contains TEXT",
             cl::value_desc("TEXT"));
static Option<uint64_t> SimilarityCutoff(
    "similarity-cutoff",
    "List the functions whose similarity is below N millionths",
    cl::value_desc("N"));
static Option<uint64_t>
    ValueCutoff("value-cutoff",
                "List the functions with a count of N or more in TEST",
                cl::init(UINT64_MAX), cl::value_desc("N"));
static Option<bool> CS("cs", "Has no effect on sample profiles", cl::Hidden);

static Expected<ProfileOverlap> compare(SampleProfile &Base,
                                        SampleProfile &Test) {
  tool::showProgress("comparing " + BasePath + " with " + TestPath);
  ReadOptions Options;
  Options.Threads = std::max(1u, countWorkers(Overlap.Threads) / 2);
  auto Read = [&](size_t Index, unsigned) -> Error {
    SampleProfile &Profile = Index == 0 ? Base : Test;
    if (Error E = readProfile(Index == 0 ? BasePath : TestPath, Options)
                      .moveInto(Profile))
      return E;
    if (!Profile.StoredSummary)
      Profile.StoredSummary = computeSummary(Profile);
    return Error::success();
  };
  if (Error E = forEachChunk(Overlap.Threads, 2, Read))
    return E;
  return computeOverlap(Base, Test);
}

static Error runOverlap() {
  if (Error E = Kind.check())
    return E;
  if (BasePath == "-" && TestPath == "-")
    return makeError("only one profile can come from standard input");
  SampleProfile Base, Test;
  Expected<ProfileOverlap> Result = compare(Base, Test);
  if (!Result)
    return Result.takeError();
  OverlapReportOptions Options;
  Options.BaseName = BasePath;
  Options.TestName = TestPath;
  Options.Function = Function;
  Options.SimilarityCutoff = double(SimilarityCutoff) / ProfileSummary::Scale;
  Options.ValueCutoff = ValueCutoff;
  return tool::writeWithProgress(Overlap.Output, [&](raw_ostream &OS) {
    printOverlap(OS, *Result, Base, Test, Options);
    return Error::success();
  });
}
