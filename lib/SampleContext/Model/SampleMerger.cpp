//===- SampleMerger.cpp - Adds counts to counts ---------------------------===//
//
// Adding m entries to a body of n takes one pass, O(n + m), while n is not much
// larger than m. Otherwise each entry is looked up, O(log n), and waits in the
// side table if it is new. Either way the cost follows what is added.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/SampleMerger.h"
#include "SampleContext/Model/SampleKeys.h"
#include "llvm/ADT/Hashing.h"

using namespace llvm;
using namespace quoin::sampleprof;

namespace {
/// Which array of a body an entry belongs in.
enum class Part : uint8_t { Line, CallTarget, VTable };

/// An entry that is not in its body yet. A line has no name.
struct WaitingEntry {
  FunctionSamples *Into;
  Part Kind;
  TargetSample Sample;
};

/// Room to build a body in.
struct BodyStorage {
  SmallVector<LineSample, 0> Lines;
  SmallVector<TargetSample, 0> CallTargets;
  SmallVector<TargetSample, 0> VTables;

  SampleBody view() const { return {Lines, CallTargets, VTables}; }
};
} // namespace

struct SampleMerger::State {
  State(SampleProfile &Dest, const SampleProfile &Source)
      : Dest(Dest), Source(Source) {}

  bool mergeInOnePass(FunctionSamples &Into, const SampleBody &Body,
                      uint64_t Weight);
  bool addEach(FunctionSamples &Into, const SampleBody &Body, uint64_t Weight);
  bool addLater(const WaitingEntry &Entry, uint64_t Weight);
  void addWaitingEntries();

  SampleProfile &Dest;
  const SampleProfile &Source;
  /// By the source's name id; None until first needed.
  std::vector<NameId> Translations;
  std::vector<WaitingEntry> Waiting;
  IndexTable WaitingByKey;
  std::vector<MergeProblem> Problems;
  BodyStorage Merged;
  BodyStorage Translated;
  SmallVector<std::pair<NodeId, NodeId>, 32> Pairs;
};

SampleMerger::SampleMerger(SampleProfile &Profile)
    : SampleMerger(Profile, Profile) {}

SampleMerger::SampleMerger(SampleProfile &Dest, const SampleProfile &Source)
    : Impl(std::make_unique<State>(Dest, Source)) {
  if (&Dest != &Source)
    Impl->Translations.resize(Source.Names.size(), NameId::None);
}

SampleMerger::~SampleMerger() { Impl->addWaitingEntries(); }

NameId SampleMerger::translate(NameId Name) {
  if (Impl->Translations.empty())
    return Name;
  NameId &Known = Impl->Translations[uint32_t(Name)];
  if (Known == NameId::None)
    Known = Impl->Dest.Names.intern(Impl->Source.Names, Name);
  return Known;
}

void SampleMerger::rename(NameId Name, NameId NewName) {
  assert(&Impl->Dest != &Impl->Source && "renaming needs a second profile");
  Impl->Translations[uint32_t(Name)] = NewName;
}

/// Sets \p Out to \p Old plus \p Weight times \p Added. Returns false if a
/// count saturated.
template <typename Sample>
static bool mergeSorted(SmallVectorImpl<Sample> &Out, ArrayRef<Sample> Old,
                        ArrayRef<Sample> Added, uint64_t Weight) {
  Out.resize_for_overwrite(Old.size() + Added.size());
  Sample *To = Out.data();
  const Sample *From = Old.begin();
  bool Exact = true;
  for (const Sample &Next : Added) {
    while (From != Old.end() && ByKey()(*From, Next))
      *To++ = *From++;
    uint64_t Sum = 0;
    if (From != Old.end() && !ByKey()(Next, *From))
      Sum = From++->Count;
    Exact &= addCount(Sum, Next.Count, Weight);
    *To = Next;
    To++->Count = Sum;
  }
  Out.truncate(std::copy(From, Old.end(), To) - Out.data());
  return Exact;
}

bool SampleMerger::State::mergeInOnePass(FunctionSamples &Into,
                                         const SampleBody &Body,
                                         uint64_t Weight) {
  bool Exact = mergeSorted(Merged.Lines, Into.getLines(), Body.Lines, Weight);
  Exact &= mergeSorted(Merged.CallTargets, Into.getCallTargets(),
                       Body.CallTargets, Weight);
  Exact &= mergeSorted(Merged.VTables, Into.getVTables(), Body.VTables, Weight);
  Dest.Trie.setBody(Into, Merged.view());
  return Exact;
}

bool SampleMerger::State::addLater(const WaitingEntry &Entry, uint64_t Weight) {
  const TargetSample &Key = Entry.Sample;
  uint64_t Hash =
      hash_combine(Entry.Into, Entry.Kind, Key.Location.getKey(), Key.Name);
  uint32_t Index = WaitingByKey.find(Hash, [&](uint32_t Index) {
    const WaitingEntry &Other = Waiting[Index];
    return Other.Into == Entry.Into && Other.Kind == Entry.Kind &&
           Other.Sample.Location == Key.Location &&
           Other.Sample.Name == Key.Name;
  });
  if (Index == IndexTable::NotFound) {
    Index = Waiting.size();
    WaitingByKey.insert(Hash, Index);
    Waiting.emplace_back(Entry).Sample.Count = 0;
    Entry.Into->IsIncomplete = true;
  }
  return addCount(Waiting[Index].Sample.Count, Key.Count, Weight);
}

/// Returns the count in the sorted \p Samples that has the key of \p Wanted.
template <typename Sample>
static uint64_t *findCount(MutableArrayRef<Sample> Samples,
                           const Sample &Wanted) {
  Sample *Found = lower_bound(Samples, Wanted, ByKey());
  return Found == Samples.end() || ByKey()(Wanted, *Found) ? nullptr
                                                           : &Found->Count;
}

/// Adds the entries of \p Body one by one, so it need not be sorted.
bool SampleMerger::State::addEach(FunctionSamples &Into, const SampleBody &Body,
                                  uint64_t Weight) {
  bool Exact = true;
  for (const LineSample &Line : Body.Lines) {
    if (uint64_t *Sum = findCount({Into.Lines, Into.NumLines}, Line))
      Exact &= addCount(*Sum, Line.Count, Weight);
    else
      Exact &= addLater(
          {&Into, Part::Line, {Line.Location, NameId::None, Line.Count}},
          Weight);
  }
  auto AddTargets = [&](Part Kind, MutableArrayRef<TargetSample> Old,
                        ArrayRef<TargetSample> Added) {
    for (const TargetSample &Target : Added) {
      if (uint64_t *Sum = findCount(Old, Target))
        Exact &= addCount(*Sum, Target.Count, Weight);
      else
        Exact &= addLater({&Into, Kind, Target}, Weight);
    }
  };
  AddTargets(Part::CallTarget, {Into.targets(), Into.NumCallTargets},
             Body.CallTargets);
  AddTargets(Part::VTable,
             {Into.targets() + Into.NumCallTargets, Into.NumVTables},
             Body.VTables);
  return Exact;
}

void SampleMerger::State::addWaitingEntries() {
  if (Waiting.empty())
    return;
  llvm::sort(Waiting, [](const WaitingEntry &A, const WaitingEntry &B) {
    return A.Into != B.Into ? std::less<>()(A.Into, B.Into)
                            : ByKey()(A.Sample, B.Sample);
  });
  BodyStorage New;
  for (const WaitingEntry &Entry : Waiting) {
    if (Entry.Kind == Part::Line)
      New.Lines.push_back({Entry.Sample.Location, Entry.Sample.Count});
    else if (Entry.Kind == Part::CallTarget)
      New.CallTargets.push_back(Entry.Sample);
    else
      New.VTables.push_back(Entry.Sample);
    if (&Entry != &Waiting.back() && (&Entry)[1].Into == Entry.Into)
      continue;
    // No key is both here and in the body, so no count can saturate.
    mergeInOnePass(*Entry.Into, New.view(), 1);
    Entry.Into->IsIncomplete = false;
    New = {};
  }
  Waiting.clear();
  WaitingByKey = {};
}

bool SampleMerger::addBody(FunctionSamples &Into, const SampleBody &Body,
                           uint64_t Weight) {
  size_t OldSize = Into.getBody().size();
  if (Into.IsIncomplete || OldSize > 64 + 8 * Body.size())
    return Impl->addEach(Into, Body, Weight);
  if (OldSize != 0 || Weight != 1)
    return Impl->mergeInOnePass(Into, Body, Weight);
  Impl->Dest.Trie.setBody(Into, Body);
  return true;
}

bool SampleMerger::addLine(FunctionSamples &Into, const LineSample &Line) {
  return addBody(Into, {Line, {}, {}});
}

bool SampleMerger::addCallTarget(FunctionSamples &Into,
                                 const TargetSample &Target) {
  return addBody(Into, {{}, Target, {}});
}

bool SampleMerger::addVTable(FunctionSamples &Into,
                             const TargetSample &VTable) {
  return addBody(Into, {{}, {}, VTable});
}

void SampleMerger::merge(NodeId Top, NodeId SourceTop,
                         const MergeOptions &Options) {
  ContextTrie &Dest = Impl->Dest.Trie;
  const ContextTrie &Source = Impl->Source.Trie;
  bool Exact = true, Matched = true;
  bool IsDistinct = true;
  auto Translate = [&](SmallVectorImpl<TargetSample> &Out,
                       ArrayRef<TargetSample> Targets) {
    Out.assign(Targets.begin(), Targets.end());
    for (TargetSample &Target : Out)
      Target.Name = translate(Target.Name);
    IsDistinct &= sortTargets(Out);
    return ArrayRef<TargetSample>(Out);
  };

  Impl->Pairs.emplace_back(Top, SourceTop);
  while (!Impl->Pairs.empty()) {
    auto [IntoId, FromId] = Impl->Pairs.pop_back_val();
    const FunctionSamples &From = *Source.getSamples(FromId);
    bool IsNew = !Dest.getSamples(IntoId);
    FunctionSamples &Into = Dest.getOrCreateSamples(IntoId);
    if (Into.FunctionHash == 0) {
      Into.FunctionHash = From.FunctionHash;
    } else if (Options.CheckHashes && Into.FunctionHash != From.FunctionHash) {
      Matched = false;
      continue;
    }
    if (IsNew || Options.JoinAttributes)
      Into.Attributes |= From.Attributes;
    Exact &= addCount(Into.TotalSamples, From.TotalSamples, Options.Weight);
    Exact &= addCount(Into.HeadSamples, From.HeadSamples, Options.Weight);

    if (From.IsIncomplete)
      Impl->addWaitingEntries();
    SampleBody Body = From.getBody();
    IsDistinct = true;
    if (!Impl->Translations.empty()) {
      Body.CallTargets =
          Translate(Impl->Translated.CallTargets, Body.CallTargets);
      Body.VTables = Translate(Impl->Translated.VTables, Body.VTables);
    }
    // Renaming can give two targets of a line the same name.
    Exact &= IsDistinct ? addBody(Into, Body, Options.Weight)
                        : Impl->addEach(Into, Body, Options.Weight);

    size_t First = Impl->Pairs.size();
    for (NodeId Child : Source.children(FromId))
      if (Source.isInlinee(Child))
        Impl->Pairs.emplace_back(NodeId::None, Child);
    auto KeyOf = [&, Parent = IntoId](size_t Index) {
      return translate(Source.getKey(Impl->Pairs[Index].second), Parent);
    };
    for (size_t I = First, End = Impl->Pairs.size(); I < End; ++I) {
      if (I + PrefetchDistance < End)
        Dest.prefetch(KeyOf(I + PrefetchDistance));
      Impl->Pairs[I].first = Dest.getOrCreate(KeyOf(I));
    }
  }
  if (!Matched)
    Impl->Problems.push_back({MergeProblem::HashMismatch, Top});
  if (!Exact)
    Impl->Problems.push_back({MergeProblem::CounterOverflow, Top});
}

std::vector<MergeProblem> SampleMerger::finish() {
  Impl->addWaitingEntries();
  return std::exchange(Impl->Problems, {});
}
