//===- Merge.cpp - The merge command --------------------------------------===//
//
// The options are llvm-profdata's, and so is the order of the steps: add up the
// inputs, deal with cold contexts, change the layout, filter, and write.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "MergeInputs.h"
#include "Options.h"
#include "quoin/SampleContext/ProfileTransforms.h"
#include "quoin/SampleContext/ProfileWriter.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/InputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static Error runMerge();
static tool::Command Merge(
    "merge", "Add up sample profiles, or convert one",
    "quoin-profdata merge shard1.afdo shard2.afdo -o all.afdo\n"
    "quoin-profdata merge --text all.afdo\n"
    "quoin-profdata merge --weighted-input=3,new.afdo old.afdo -o all.afdo\n"
    "quoin-profdata merge --convert-sample-profile-layout=nest all.afdo -o "
    "nested.afdo",
    runMerge);

namespace {
template <typename T> using Option = tool::OptionOf<Merge, T>;

enum class Encoding : uint8_t { ExtBinary, Text, Binary, GCC };
enum class Layout : uint8_t { Unchanged, Nest, Flat };
} // namespace

// Inputs.
static cl::list<std::string> Inputs(cl::Positional, cl::sub(Merge),
                                    cl::desc("FILE-OR-FOLDER..."));
static cl::list<std::string>
    WeightedInputs("weighted-input", cl::sub(Merge),
                   cl::value_desc("WEIGHT,FILE"),
                   cl::desc("Add FILE with its counts multiplied by WEIGHT"));
static Option<std::string>
    InputFiles("input-files",
               "Add the files listed in FILE, a line of [WEIGHT,]FILE for each",
               cl::value_desc("FILE"));
static cl::alias InputFilesAlias("f", cl::aliasopt(InputFiles),
                                 cl::desc("Same as --input-files"));
static Option<bool> DumpInputs("dump-input-file-list",
                               "List the inputs and their weights, and stop");
static Option<FailureMode>
    OnFailure("failure-mode", "What to do about an invalid input",
              cl::init(FailureMode::FailIfAnyAreInvalid),
              cl::values(clEnumValN(FailureMode::FailIfAnyAreInvalid, "any",
                                    "Fail (the default)"),
                         clEnumValN(FailureMode::FailIfAllAreInvalid, "all",
                                    "Warn, but fail if all are invalid"),
                         clEnumValN(FailureMode::WarnOnly, "warn", "Warn")));
static Option<std::string>
    RemappingFile("remapping-file",
                  "Rename functions by FILE, a line of OLD NEW for each",
                  cl::value_desc("FILE"));
static cl::alias RemappingAlias("r", cl::aliasopt(RemappingFile),
                                cl::desc("Same as --remapping-file"));
static cl::alias NumThreadsAlias("num-threads", cl::aliasopt(Merge.Threads),
                                 cl::desc("Same as --threads"));
static cl::alias JobsAlias("j", cl::aliasopt(Merge.Threads),
                           cl::desc("Same as --threads"));
static tool::KindOptions<Merge> Kind;
static Option<std::string> Supplement("supplement-instr-with-sample",
                                      "Not supported", cl::Hidden);
static Option<bool> Sparse("sparse", "Has no effect on sample profiles",
                           cl::Hidden);

// Changes.
static Option<bool>
    MergeCold("sample-merge-cold-context",
              "Add each cold context to the context of its last frames");
static Option<unsigned>
    ColdDepth("sample-frame-depth-for-cold-context",
              "Keep N frames of a merged cold context (default: 1)",
              cl::init(1), cl::value_desc("N"));
static Option<bool>
    TrimCold("sample-trim-cold-context",
             "Remove cold contexts or functions, after any merging");
static Option<unsigned>
    ColdCutoff("profile-summary-cutoff-cold",
               "Cold is below the counts that make up N millionths of all "
               "samples (default: 999999)",
               cl::init(ProfileSummary::ColdCutoff), cl::value_desc("N"));
static Option<uint64_t>
    ColdCount("profile-summary-cold-count",
              "Cold is below N samples, whatever the cutoff",
              cl::value_desc("N"));
static Option<Layout> NewLayout(
    "convert-sample-profile-layout", "Change the profile's layout",
    cl::init(Layout::Unchanged),
    cl::values(clEnumValN(Layout::Nest, "nest", "Make contexts into inlinees"),
               clEnumValN(Layout::Flat, "flat",
                          "Make contexts or inlinees into plain functions")));
static Option<std::string>
    Function("function", "Keep only functions or contexts that match REGEX",
             cl::value_desc("REGEX"));
static Option<std::string>
    NoFunction("no-function", "Remove functions or contexts that match REGEX",
               cl::value_desc("REGEX"));

// Output.
static cl::opt<Encoding>
    Format(cl::sub(Merge), cl::desc("Output format"),
           cl::init(Encoding::ExtBinary),
           cl::values(clEnumValN(Encoding::ExtBinary, "extbinary",
                                 "Extensible binary (the default)"),
                      clEnumValN(Encoding::Text, "text", "Text"),
                      clEnumValN(Encoding::Binary, "binary",
                                 "The older binary format"),
                      clEnumValN(Encoding::GCC, "gcc",
                                 "Not supported; use llvm-profdata")));
static Option<bool> UseMD5("use-md5", "Store names as MD5s (extbinary)");
static Option<bool> Compress("compress-all-sections",
                             "Compress with zlib (extbinary)");
static Option<bool>
    Partial("gen-partial-profile",
            "Mark absent functions as unknown, not cold (extbinary)");
static Option<bool>
    IsFS("profile-isfs",
         "Text and --binary inputs have flow-sensitive discriminators");
static Option<bool>
    SplitLayout("split-layout",
                "Set apart the functions that have no inlinees");
static Option<bool>
    WriteVTables("extbinary-write-vtable-type-prof",
                 "Write vtable counts (default: if there are any)");
static Option<std::string>
    SymbolFile("prof-sym-list",
               "Add the lines of FILE to the symbol list (extbinary)",
               cl::value_desc("FILE"));
static Option<bool> DropSymbols("drop-profile-symbol-list",
                                "Drop the inputs' symbol lists");
static Option<uint64_t>
    SizeLimit("output-size-limit",
              "Drop the coldest functions until the output fits in N bytes",
              cl::value_desc("N"));

static void warn(const Twine &Message) {
  tool::reportWarning(makeError(Message));
}

namespace {
/// The value of --function or --no-function.
class NamePattern {
public:
  explicit NamePattern(StringRef Text)
      : Text(Text), MD5(utostr(MD5Hash(Text))), Pattern(Text),
        // A leading '?' is no valid expression, but starts MSVC's mangled
        // names.
        IsLiteral(Regex::isLiteralERE(Text) || Text.starts_with("?")) {}

  Error check() const {
    std::string Reason;
    if (IsLiteral || Pattern.isValid(Reason))
      return Error::success();
    return makeError("expected a regular expression, found " + quote(Text) +
                     ": " + Reason);
  }
  bool isGiven() const { return !Text.empty(); }
  bool matches(StringRef Name) const {
    return Name == MD5 ||
           (IsLiteral ? Name.contains(Text) : Pattern.match(Name));
  }

private:
  StringRef Text;
  std::string MD5;
  Regex Pattern;
  bool IsLiteral;
};
} // namespace

static Error checkOptions() {
  if (Format == Encoding::GCC)
    return makeError(
        "GCC profiles are not supported; use llvm-profdata for --gcc");
  if (Error E = Kind.check({&Supplement}))
    return E;
  if (MergeCold && ColdDepth == 0)
    return makeError(
        "expected --sample-frame-depth-for-cold-context to be at least 1, "
        "found 0");
  if (ColdCutoff > ProfileSummary::ColdCutoff)
    return makeError(
        "expected --profile-summary-cutoff-cold to be at most 999999, found " +
        Twine(ColdCutoff));
  for (const Option<bool> *Flag : {&Compress, &UseMD5, &Partial, &SplitLayout})
    if (*Flag && Format != Encoding::ExtBinary &&
        (Flag != &SplitLayout || Format != Encoding::Text))
      warn("-" + Flag->ArgStr + " is ignored. Specify -extbinary to enable it");
  return Error::success();
}

static Expected<SampleProfile> addUp(ArrayRef<WeightedFile> Files) {
  MergeFilesOptions Options;
  Options.Mode = OnFailure;
  Options.AssumeFSDiscriminator = IsFS;
  Options.Warn = tool::reportWarning;
  Options.Threads = Merge.Threads;
  SymbolRemapping Remapping;
  if (!RemappingFile.empty()) {
    Expected<std::unique_ptr<MemoryBuffer>> File = readInput(RemappingFile);
    if (!File)
      return File.takeError();
    if (Error E = SymbolRemapping::parse(**File).moveInto(Remapping))
      return E;
    Options.Remapping = &Remapping;
  }
  tool::showProgress(Files.size() == 1
                         ? "reading " + Files[0].Path
                         : "merging " + utostr(Files.size()) + " profiles");
  return mergeFiles(Files, Options);
}

static void reshape(SampleProfile &Profile) {
  auto Report = [&](ArrayRef<MergeProblem> Problems) {
    for (MergeProblem Problem : Problems)
      tool::reportWarning(describeProblem(Profile, Problem));
  };
  if (MergeCold || TrimCold) {
    ColdContextOptions Options;
    Options.Threshold = ColdCount.getNumOccurrences()
                            ? ColdCount
                            : computeSummary(Profile)
                                  .getEntryForPercentile(ColdCutoff)
                                  ->MinCount;
    Options.MergeDepth = MergeCold ? ColdDepth.getValue() : 0;
    Options.Trim = TrimCold;
    Report(trimAndMergeColdContexts(Profile, Options));
  }
  if (NewLayout != Layout::Unchanged)
    Report(NewLayout == Layout::Nest ? nestProfile(Profile)
                                     : flattenProfile(Profile));
}

static void filter(SampleProfile &Profile, const NamePattern &Wanted,
                   const NamePattern &Unwanted) {
  size_t Before = Profile.collectRecords().size();
  size_t Removed = filterRecords(
      Profile,
      [&](StringRef Name) {
        return !(Unwanted.isGiven() && Unwanted.matches(Name)) &&
               (!Wanted.isGiven() || Wanted.matches(Name));
      },
      Merge.Threads);
  errs() << Removed << " of " << Before
         << " functions in the original profile are filtered.\n";
}

static Error setSymbolList(NameTable &Symbols) {
  if (DropSymbols)
    Symbols = {};
  if (!SymbolFile.empty())
    if (Error E =
            tool::forEachLine(SymbolFile, [&](MemoryBufferRef, StringRef Name) {
              Symbols.intern(Name);
              return Error::success();
            }))
      return E;
  if (Symbols.size() != 0 && Format != Encoding::ExtBinary)
    warn("Profile Symbol list is not empty but the output format is not "
         "ExtBinary format. The list will be lost in the output.");
  return Error::success();
}

static Error write(SampleProfile &Profile) {
  // As in LLVM, only the option marks the output.
  if (Profile.Flags.Partial && !Partial.getNumOccurrences() &&
      Format == Encoding::ExtBinary)
    warn("an input is a partial profile, and the output will not be; give "
         "--gen-partial-profile to keep the mark, or --gen-partial-profile=0 "
         "to drop it");
  Profile.Flags.Partial = Partial;

  WriteOptions Options;
  Options.Format = Format == Encoding::Text     ? ProfileFormat::Text
                   : Format == Encoding::Binary ? ProfileFormat::Binary
                                                : ProfileFormat::ExtBinary;
  Options.UseMD5 = UseMD5;
  Options.CompressAllSections = Compress;
  Options.SplitLayout = SplitLayout;
  if (WriteVTables.getNumOccurrences())
    Options.WriteVTables = WriteVTables;
  Options.SizeLimit = SizeLimit;
  Options.Threads = Merge.Threads;
  return tool::writeWithProgress(Merge.Output, [&](raw_ostream &OS) {
    return writeProfile(Profile, OS, Options);
  });
}

static Error runMerge() {
  NamePattern Wanted(Function), Unwanted(NoFunction);
  if (Error E = joinErrors(checkOptions(),
                           joinErrors(Wanted.check(), Unwanted.check())))
    return E;
  Expected<std::vector<WeightedFile>> Files =
      tool::collectInputs(Inputs, WeightedInputs, InputFiles);
  if (!Files)
    return Files.takeError();
  if (DumpInputs) {
    for (const WeightedFile &File : *Files)
      outs() << File.Weight << ',' << File.Path << '\n';
    return Error::success();
  }

  Expected<SampleProfile> Profile = addUp(*Files);
  if (!Profile)
    return Profile.takeError();
  reshape(*Profile);
  if (Wanted.isGiven() || Unwanted.isGiven())
    filter(*Profile, Wanted, Unwanted);
  if (Error E = setSymbolList(Profile->SymbolList))
    return E;
  return write(*Profile);
}
