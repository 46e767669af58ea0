//===- Tables.cpp - The reports that sum a profile up ---------------------===//
//
// Scripts read these tables, so their words, columns and roundings are LLVM's.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/TextPrinter.h"
#include "SampleContext/Reports/BlockStats.h"
#include "quoin/SampleContext/ProfileOverlap.h"
#include "quoin/SampleContext/ProfilePrinter.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Format.h"
#include <charconv>

using namespace llvm;

namespace quoin::sampleprof {

/// Returns \p Value, which is at most 100 or so, with a percent sign.
static SmallString<16> percent(double Value, int Places = 2) {
  char Text[32];
  char *End = std::to_chars(Text, std::end(Text) - 1, Value,
                            std::chars_format::fixed, Places)
                  .ptr;
  *End++ = '%';
  return StringRef(Text, End - Text);
}

/// The same for a ratio. Hosts differ on the sign of 0/0; this gives x86's.
static SmallString<16> percentOf(uint64_t Part, uint64_t Whole, int Places) {
  if (Whole == 0)
    return StringRef("-nan%");
  return percent(share(Part, Whole) * 100, Places);
}

/// Writes \p Pieces, and then at least one space, to fill the row that started
/// at \p RowStart up to \p Column.
template <typename... Piece>
static void printCell(TextPrinter &Out, size_t RowStart, size_t Column,
                      const Piece &...Pieces) {
  Out.print(Pieces..., ' ');
  Out.print(Spaces{Column - std::min(Column, Out.size() - RowStart)});
}

void printHotFunctions(raw_ostream &OS, const ProfileOrder &Order,
                       size_t Limit) {
  const SampleProfile &Profile = Order.getProfile();
  ArrayRef<NodeId> Records = Order.getRecordsByTotal();
  uint64_t HotCount = getHotCount(Profile), HotSamples = 0, AllSamples = 0;
  std::vector<NodeId> Hot;
  std::vector<uint64_t> MaxCounts;
  for (const NodeId &Record : Records) {
    Order.prefetch({&Record, Records.end()});
    uint64_t Total = Profile.Trie.getSamples(Record)->TotalSamples;
    uint64_t Max = computeBlockStats(Profile.Trie, Record, HotCount).Max;
    addCount(AllSamples, Total);
    if (Max >= HotCount) {
      addCount(HotSamples, Total);
      Hot.push_back(Record);
      MaxCounts.push_back(Max);
    }
  }
  OS << Hot.size() << " out of " << Records.size()
     << " functions with profile (" << percentOf(Hot.size(), Records.size(), 2)
     << ") are considered hot functions (max sample >= " << HotCount << ").\n"
     << HotSamples << " out of " << AllSamples << " profile counts ("
     << percent(share(HotSamples, AllSamples) * 100)
     << ") are from hot functions.\n"
        " Total sample (%)       Max sample        Entry sample    "
        "Function name\n";

  if (Limit && Limit < Hot.size())
    Hot.resize(Limit);
  TextPrinter Out(Profile, &OS);
  for (auto [Record, Max] : zip_first(Hot, MaxCounts)) {
    Order.prefetch({&Record, Hot.data() + Hot.size()});
    uint64_t Total = Profile.Trie.getSamples(Record)->TotalSamples;
    double Share = AllSamples ? double(Total) * 100 / double(AllSamples) : 0;
    size_t Row = Out.size();
    printCell(Out, Row, 24, ' ', Total, " (", percent(Share), ')');
    printCell(Out, Row, 42, Max);
    printCell(Out, Row, 58, Profile.getHeadSamplesEstimate(Record));
    Out.writeContext(Record);
    Out.printLine();
  }
  Out.flush(OS);
}

void printSummary(raw_ostream &OS, const ProfileSummary &Summary) {
  OS << "Total functions: " << Summary.NumFunctions
     << "\nMaximum function count: " << Summary.MaxFunctionCount
     << "\nMaximum internal block count: 0"
     << "\nTotal number of blocks: " << Summary.NumCounts
     << "\nTotal count: " << Summary.TotalCount << "\nDetailed summary:\n";
  for (const ProfileSummaryEntry &Entry : Summary.DetailedSummary) {
    // LLVM works these out in single precision, which shows in the last digit.
    float Blocks = Summary.NumCounts
                       ? 100 * float(Entry.NumCounts) / float(Summary.NumCounts)
                       : 0;
    float Counts = float(Entry.Cutoff) / ProfileSummary::Scale * 100;
    OS << Entry.NumCounts << format(" blocks (%.2f%%) with count >= ", Blocks)
       << Entry.MinCount
       << format(" account for %0.6g%% of the total counts.\n", Counts);
  }
}

void printSymbolList(raw_ostream &OS, const SampleProfile &Profile) {
  const NameTable &Symbols = Profile.SymbolList;
  std::vector<NameId> Sorted;
  Sorted.reserve(Symbols.size());
  for (size_t Id = 0; Id < Symbols.size(); ++Id)
    Sorted.push_back(NameId(Id));
  Symbols.sort(Sorted);
  OS << "======== Dump profile symbol list ========\n";
  for (NameId Symbol : Sorted) {
    Symbols.print(OS, Symbol);
    OS << '\n';
  }
}

void printSectionTable(raw_ostream &OS, ArrayRef<SectionInfo> Sections) {
  uint64_t Total = 0, End = 0;
  for (const SectionInfo &Section : Sections) {
    OS << Section.getName() << " - Offset: " << Section.Offset
       << ", Size: " << Section.Size << ", Flags: " << Section.getFlagsString()
       << '\n';
    Total += Section.Size;
    End = std::max(End, Section.Offset + Section.Size);
  }
  OS << "Header Size: " << (Sections.empty() ? 0 : Sections.front().Offset)
     << "\nTotal Sections Size: " << Total << "\nFile Size: " << End << '\n';
}

static void printSet(raw_ostream &OS, StringRef Title, StringRef Things,
                     const SetOverlap &Set) {
  OS << "  " << Title << " overlap: "
     << percentOf(Set.Common, Set.Base + Set.Test - Set.Common, 3)
     << "\n    overlap " << Things << ": " << Set.Common << "\n    " << Things
     << " unique in base profile: " << Set.Base - Set.Common << "\n    "
     << Things << " unique in test profile: " << Set.Test - Set.Common << '\n';
}

/// Returns the functions that \p Options asks for, the heaviest in the base
/// profile first.
static std::vector<const FunctionOverlap *>
chooseFunctions(const ProfileOverlap &Overlap, const SampleProfile &Base,
                const SampleProfile &Test,
                const OverlapReportOptions &Options) {
  TextPrinter BaseName(Base, nullptr), TestName(Test, nullptr);
  auto IsNamed = [&](TextPrinter &Name, NodeId Record) {
    Name.clear();
    Name.writeContext(Record);
    return Name.str().contains(Options.Function);
  };
  auto IsChosen = [&](const FunctionOverlap &F) {
    if (F.MaxTestCount >= Options.ValueCutoff)
      return true;
    if (F.BaseRecord == NodeId::None)
      return false;
    if (F.Samples.Similarity < Options.SimilarityCutoff)
      return true;
    return !Options.Function.empty() &&
           (IsNamed(BaseName, F.BaseRecord) ||
            (Base.Names.hasMD5Names() && IsNamed(TestName, F.TestRecord)));
  };

  std::vector<const FunctionOverlap *> ByRecord(Test.Trie.size());
  std::vector<NodeId> Records;
  for (const FunctionOverlap &F : Overlap.Details)
    if (IsChosen(F)) {
      ByRecord[uint32_t(F.TestRecord)] = &F;
      Records.push_back(F.TestRecord);
    }
  if (Records.empty())
    return {};
  ProfileOrder Order(Test, Records);
  ArrayRef<NodeId> ByName = Order.getRecordsByName();
  std::vector<std::pair<uint64_t, size_t>> Keys;
  Keys.reserve(ByName.size());
  for (NodeId Record : ByName)
    Keys.emplace_back(~ByRecord[uint32_t(Record)]->Samples.Base, Keys.size());
  llvm::sort(Keys);
  std::vector<const FunctionOverlap *> Chosen;
  Chosen.reserve(Keys.size());
  for (size_t Rank : make_second_range(Keys))
    Chosen.push_back(ByRecord[uint32_t(ByName[Rank])]);
  return Chosen;
}

static void printFunctions(raw_ostream &OS, const SampleProfile &Test,
                           const SampleOverlap &Total,
                           ArrayRef<const FunctionOverlap *> Functions) {
  if (Functions.empty())
    return;
  OS << "Function-level details:\n"
        "Base weight    Test weight    Similarity   Overlap   Base unique   "
        "Test unique   Base samples   Test samples   Function name\n";
  TextPrinter Out(Test, &OS);
  for (const FunctionOverlap *Function : Functions) {
    const SampleOverlap &Sums = Function->Samples;
    size_t Row = Out.size();
    auto PrintShare = [&](size_t Column, double Share) {
      printCell(Out, Row, Column, percent(Share * 100));
    };
    PrintShare(15, share(Sums.Base, Total.Base));
    PrintShare(30, share(Sums.Test, Total.Test));
    PrintShare(43, Sums.Similarity);
    PrintShare(53, share(Sums.Common, Sums.Union));
    PrintShare(67, share(Sums.BaseUnique, Sums.Base));
    PrintShare(81, share(Sums.TestUnique, Sums.Test));
    printCell(Out, Row, 96, Sums.Base);
    printCell(Out, Row, 111, Sums.Test);
    Out.writeContext(Function->TestRecord);
    Out.printLine();
  }
  Out.flush(OS);
}

void printOverlap(raw_ostream &OS, const ProfileOverlap &Overlap,
                  const SampleProfile &Base, const SampleProfile &Test,
                  const OverlapReportOptions &Options) {
  const SampleOverlap &Total = Overlap.Samples;
  if (Total.Base == 0)
    OS << "Sum of sample counts for profile " << Options.BaseName << " is 0.\n";
  if (Total.Test == 0)
    OS << "Sum of sample counts for profile " << Options.TestName << " is 0.\n";
  if (Total.Base == 0 || Total.Test == 0)
    return;

  OS << "Profile overlap information for base_profile: " << Options.BaseName
     << " and test_profile: " << Options.TestName << "\nProgram level:"
     << "\n  Whole program profile similarity: "
     << percent(Total.Similarity * 100, 3)
     << "\n  Whole program sample overlap: "
     << percentOf(Total.Common, Total.Union, 3)
     << "\n    percentage of samples unique in base profile: "
     << percentOf(Total.BaseUnique, Total.Base, 3)
     << "\n    percentage of samples unique in test profile: "
     << percentOf(Total.TestUnique, Total.Test, 3)
     << "\n    total samples in base profile: " << Total.Base
     << "\n    total samples in test profile: " << Total.Test << '\n';
  printSet(OS, "Function", "functions", Overlap.Functions);
  printSet(OS, "Hot-function", "hot functions", Overlap.HotFunctions);
  printSet(OS, "Hot-block", "hot blocks", Overlap.HotBlocks);
  printFunctions(OS, Test, Total,
                 chooseFunctions(Overlap, Base, Test, Options));
}

} // namespace quoin::sampleprof
