//===- Print.cpp - quoin-ir print -----------------------------------------===//
//
// Reads a file and prints it in generic form. The options have mlir-opt's
// names, so that a RUN line needs only the tool's name changed.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Common/Tool.h"
#include "ExpectedDiagnostics.h"
#include "quoin/IR/Context.h"
#include "quoin/Support/InputFile.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::ir;

static Error runPrint();
static tool::Command
    Print("print", "Check a file and print it in generic form",
          "quoin-ir print model.mlir -o generic.mlir\n"
          "quoin-ir print model.mlir --mlir-elide-elementsattrs-if-larger=8\n"
          "quoin-ir print errors.mlir --split-input-file --verify-diagnostics",
          runPrint);

static cl::opt<std::string> Input(cl::Positional, cl::desc("FILE"),
                                  cl::init("-"), cl::sub(Print));
static cl::opt<std::string> SplitMarker(
    "split-input-file", cl::ValueOptional, cl::value_desc("MARKER"),
    cl::sub(Print),
    cl::desc("Treat each part between markers (// -----) as a file"));
static cl::opt<bool> VerifyDiagnostics(
    "verify-diagnostics", cl::sub(Print),
    cl::desc(
        "Require the errors that expected-* comments name, and no others"));
static cl::opt<bool> AllowUnregistered("allow-unregistered-dialect",
                                       cl::sub(Print), cl::desc("Always on"));
static cl::opt<bool> Generic("mlir-print-op-generic", cl::sub(Print),
                             cl::desc("Always on"));
static cl::opt<bool> DebugInfo("mlir-print-debuginfo", cl::sub(Print),
                               cl::desc("Print locations"));
static cl::opt<bool> LocalScope("mlir-print-local-scope", cl::sub(Print),
                                cl::desc("Print no aliases and no resources"));
static cl::opt<int64_t> HexIfLarger(
    "mlir-print-elementsattrs-with-hex-if-larger", cl::value_desc("N"),
    cl::init(PrintOptions().HexIfLarger), cl::sub(Print),
    cl::desc("Use hex above N elements (default: 100; -1 for never)"));
static cl::opt<unsigned>
    ElideElements("mlir-elide-elementsattrs-if-larger", cl::value_desc("N"),
                  cl::sub(Print),
                  cl::desc("Leave out constants of more than N elements"));
static cl::opt<uint64_t>
    ElideResources("mlir-elide-resource-strings-if-larger", cl::value_desc("N"),
                   cl::sub(Print),
                   cl::desc("Leave out resources of more than N characters"));

static constexpr StringLiteral DefaultMarker = "// -----";

static PrintOptions getPrintOptions() {
  PrintOptions Options;
  Options.DebugInfo = DebugInfo;
  Options.LocalScope = LocalScope;
  Options.HexIfLarger = HexIfLarger;
  if (ElideElements.getNumOccurrences())
    Options.ElideElementsIfLarger = ElideElements;
  if (ElideResources.getNumOccurrences())
    Options.ElideResourcesIfLarger = ElideResources;
  Options.Threads = Print.Threads;
  return Options;
}

/// Returns \p E with each note of a parse error as an entry of its own.
static Error spreadNotes(Error E) {
  return handleErrors(std::move(E), [](const ParseError &Fault) {
    Error All = make_error<InputError>(Fault);
    for (const InputError &Note : Fault.Notes)
      All = joinErrors(std::move(All), tool::makeNote(Note));
    return All;
  });
}

static Error printPart(const MemoryBuffer &File, const SourcePart &Part,
                       raw_ostream &OS) {
  ParseOptions Options;
  Options.SourceLocations = DebugInfo;
  Options.Threads = Print.Threads;
  Options.Input = &File;
  Context Ctx;
  Expected<Module> Parsed = parseSourcePart(Ctx, Part, Options);
  Error Result =
      Parsed ? Parsed->print(OS, getPrintOptions()) : Parsed.takeError();
  if (VerifyDiagnostics)
    return checkExpectedDiagnostics(Part, std::move(Result));
  return spreadNotes(std::move(Result));
}

static Error runPrint() {
  tool::showProgress("reading " + Input);
  Expected<std::unique_ptr<MemoryBuffer>> File = readInput(Input);
  if (!File)
    return File.takeError();
  StringRef Marker = SplitMarker;
  if (SplitMarker.getNumOccurrences() && Marker.empty())
    Marker = DefaultMarker;
  Expected<std::vector<SourcePart>> Parts = splitSource(**File, Marker);
  if (!Parts)
    return Parts.takeError();

  return tool::writeWithProgress(Print.Output, [&](raw_ostream &OS) {
    Error Faults = Error::success();
    for (const SourcePart &Part : *Parts) {
      if (&Part != Parts->data())
        OS << DefaultMarker << '\n';
      Faults = joinErrors(std::move(Faults), printPart(**File, Part, OS));
    }
    return Faults;
  });
}
