//===- Show.cpp - The show command ----------------------------------------===//
//
// As in llvm-profdata, the records are always listed, and each option adds a
// report after them.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Options.h"
#include "quoin/SampleContext/ProfilePrinter.h"
#include "quoin/Support/InputError.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static Error runShow();
static tool::Command
    Show("show", "List a profile's functions and their counts",
         "quoin-profdata show all.afdo\n"
         "quoin-profdata show --function=main --topn=10 all.afdo\n"
         "quoin-profdata show --show-format=json all.afdo -o all.json",
         runShow);

namespace {
template <typename T> using Option = tool::OptionOf<Show, T>;
enum class Form : uint8_t { Text, JSON, YAML };
} // namespace

static cl::opt<std::string> Input(cl::Positional, cl::Required, cl::sub(Show),
                                  cl::desc("FILE"));
static tool::KindOptions<Show> Kind;
static Option<std::string>
    Function("function",
             "List only NAME: a function, all its contexts, or one context",
             cl::value_desc("NAME"));
static Option<bool>
    AllFunctions("all-functions",
                 "List every function, whatever --function says");
static Option<Form> Format(
    "show-format", "How to list the functions", cl::init(Form::Text),
    cl::values(clEnumValN(Form::Text, "text", "As text (the default)"),
               clEnumValN(Form::JSON, "json", "As JSON"),
               clEnumValN(Form::YAML, "yaml", "Not for sample profiles")));
static Option<bool> JSON("json", "Same as --show-format=json", cl::Hidden);
static Option<bool> SymbolList("show-prof-sym-list",
                               "Add the list of the profiled binary's symbols");
static Option<bool>
    DetailedSummary("detailed-summary",
                    "Add the totals, and how the counts are spread");
static Option<bool> HotFunctions("hot-func-list",
                                 "Add a table of the hot functions");
static Option<unsigned> TopN("topn", "Add a table of the N hottest functions",
                             cl::value_desc("N"));
static Option<bool> SectionsOnly("show-sec-info-only",
                                 "List only the sections of an extbinary file");
static Option<std::string> DebugInfo("debug-info", "Not supported", cl::Hidden);

// llvm-profdata takes these with a sample profile, and does nothing about them.
constexpr StringLiteral NoEffect = "Has no effect on sample profiles";
static Option<bool> IdleFlags[] = {
    {"binary-ids", NoEffect, cl::Hidden},
    {"counts", NoEffect, cl::Hidden},
    {"covered", NoEffect, cl::Hidden},
    {"ic-targets", NoEffect, cl::Hidden},
    {"list-below-cutoff", NoEffect, cl::Hidden},
    {"memop-sizes", NoEffect, cl::Hidden},
    {"profile-version", NoEffect, cl::Hidden},
    {"show-vtables", NoEffect, cl::Hidden},
    {"showcs", NoEffect, cl::Hidden},
    {"temporal-profile-traces", NoEffect, cl::Hidden},
    {"text", NoEffect, cl::Hidden}};
static Option<std::string> IdleValues[] = {
    {"detailed-summary-cutoffs", NoEffect, cl::Hidden},
    {"value-cutoff", NoEffect, cl::Hidden}};

static Error showSections() {
  Expected<std::vector<SectionInfo>> Sections = readSectionTable(Input);
  if (!Sections)
    return Sections.takeError();
  if (Sections->empty())
    tool::reportWarning(makeFileError(
        Input, "-show-sec-info-only is only supported for sample profile in "
               "extbinary format and is ignored for other formats."));
  return tool::writeWithProgress(Show.Output, [&](raw_ostream &OS) {
    if (!Sections->empty())
      printSectionTable(OS, *Sections);
    return Error::success();
  });
}

static bool listsOneFunction() { return !AllFunctions && !Function.empty(); }
static bool listsHotFunctions() { return HotFunctions || TopN; }

static Expected<SampleProfile> readInput() {
  tool::showProgress("reading " + Input);
  ReadOptions Options;
  Options.Threads = Show.Threads;
  bool IsContext = StringRef(Function).starts_with("[") ||
                   StringRef(Function).contains(" @ ");
  if (listsOneFunction() && !IsContext && !listsHotFunctions() &&
      !DetailedSummary)
    Options.Functions = {{Function}};
  Expected<SampleProfile> Profile = readProfile(Input, Options);
  if (Profile && DetailedSummary && !Profile->StoredSummary)
    Profile->StoredSummary = computeSummary(*Profile);
  return Profile;
}

/// Returns the records that --function names.
static std::vector<NodeId> findRecords(const SampleProfile &Profile) {
  NameId Name = Profile.Names.find(Function);
  NodeId Context = Profile.findContext(Function);
  std::vector<NodeId> Records = Profile.collectRecords();
  erase_if(Records, [&](NodeId Id) {
    return Id != Context && Profile.Trie.getName(Id) != Name;
  });
  if (Records.empty())
    tool::reportWarning(makeFileError(Input, "the profile has no record for " +
                                                 quote(Function)));
  return Records;
}

static Error printReports(raw_ostream &OS, const ProfileOrder &Listed) {
  const SampleProfile &Profile = Listed.getProfile();
  if (JSON || Format == Form::JSON) {
    if (Error E = printProfileAsJSON(OS, Listed, Show.Threads))
      return E;
  } else if (listsOneFunction() && Listed.getRecordsByName().empty()) {
    // Scripts know a missing function by this record without a name.
    OS << "Function: : 0, 0, 0 sampled lines\n"
          "No samples collected in the function's body\n"
          "No inlined callsites in this function\n";
  } else if (Error E = printProfile(OS, Listed, Show.Threads)) {
    return E;
  }
  if (SymbolList)
    printSymbolList(OS, Profile);
  if (DetailedSummary)
    printSummary(OS, *Profile.StoredSummary);
  if (listsHotFunctions() && listsOneFunction())
    printHotFunctions(OS, ProfileOrder(Profile), TopN);
  else if (listsHotFunctions())
    printHotFunctions(OS, Listed, TopN);
  return Error::success();
}

static Error runShow() {
  if (Error E = Kind.check({&DebugInfo}))
    return E;
  if (Format == Form::YAML)
    return makeError("YAML output is not supported for sample profiles");
  if (SectionsOnly)
    return showSections();
  Expected<SampleProfile> Profile = readInput();
  if (!Profile)
    return Profile.takeError();
  ProfileOrder Listed(*Profile, listsOneFunction() ? findRecords(*Profile)
                                                   : Profile->collectRecords());
  return tool::writeWithProgress(
      Show.Output, [&](raw_ostream &OS) { return printReports(OS, Listed); });
}
