//===- ProfileMerge.cpp - Many profiles into one --------------------------===//
//
// A profile is added by walking its trie beside the result's, so a context
// costs one lookup whatever its depth, and each name is looked up once. While
// one input is being added, other threads read the next.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileMerge.h"
#include "Support/Printable.h"
#include "quoin/SampleContext/ProfileReader.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/InputFile.h"
#include "quoin/Support/Parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MD5.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

bool SymbolRemapping::add(StringRef Old, StringRef New) {
  auto Index = uint32_t(OldNames.intern(Old));
  if (Index == NewNames.size())
    NewNames.emplace_back(New);
  return NewNames[Index] == New;
}

Expected<SymbolRemapping> SymbolRemapping::parse(MemoryBufferRef Buffer) {
  Expected<StringRef> Text = getText(Buffer);
  if (!Text)
    return Text.takeError();
  SymbolRemapping Remapping;
  for (StringRef Line : split(*Text, '\n')) {
    SmallVector<StringRef, 2> Words;
    SplitString(Line, Words);
    if (Words.empty() || Words[0].starts_with("#"))
      continue;
    if (Words.size() != 2)
      return makeTextError(Buffer, Words[0].data(),
                           "expected 'old_symbol new_symbol', found " +
                               quote(Line.trim()));
    if (!Remapping.add(Words[0], Words[1]))
      return makeTextError(Buffer, Words[1].data(),
                           "expected one new name for " + quote(Words[0]) +
                               ", found a second, " + quote(Words[1]));
  }
  return Remapping;
}

void SymbolRemapping::apply(SampleMerger &Merger, NameTable &Dest,
                            const NameTable &Source) const {
  for (auto [Index, New] : enumerate(NewNames)) {
    NameId Old = Source.find(OldNames, NameId(Index));
    if (Old == NameId::None)
      continue;
    // An MD5 profile stays one, even if every name in it is replaced.
    Merger.rename(Old, Source.isSpelled(Old) || NameTable::parseMD5(New)
                           ? Dest.intern(New)
                           : Dest.internMD5(MD5Hash(New)));
  }
}

static bool isEmpty(const SampleProfile &Profile) {
  return Profile.Trie.getFirstChild(NodeId::Root) == NodeId::None;
}

/// Joins the flags and symbol lists, unless the profiles differ in kind.
static Error mergeProperties(SampleProfile &Dest, const SampleProfile &Source) {
  ProfileFlags &Flags = Dest.Flags;
  const ProfileFlags &Added = Source.Flags;
  if (isEmpty(Dest)) {
    Flags.ContextSensitive = Added.ContextSensitive;
    Flags.ProbeBased = Added.ProbeBased;
  } else if (!isEmpty(Source) && Flags.ProbeBased != Added.ProbeBased) {
    return makeError(
        "cannot merge probe-based profile with non-probe-based profile");
  } else if (!isEmpty(Source) &&
             Flags.ContextSensitive != Added.ContextSensitive) {
    return makeError("cannot merge CS profile with non-CS profile");
  }
  Flags.PreInlined |= Added.PreInlined;
  Flags.FSDiscriminator |= Added.FSDiscriminator;
  Flags.Partial |= Added.Partial;
  Flags.HiddenUniqSuffix |= Added.HiddenUniqSuffix;
  for (size_t I = 0; I < Source.SymbolList.size(); ++I)
    Dest.SymbolList.intern(Source.SymbolList, NameId(I));
  Dest.StoredSummary.reset();
  return Error::success();
}

Expected<std::vector<MergeProblem>>
sampleprof::mergeProfile(SampleProfile &Dest, const SampleProfile &Source,
                         uint64_t Weight, const SymbolRemapping *Remapping) {
  assert(&Dest != &Source && "a profile cannot be added to itself");
  if (Error E = mergeProperties(Dest, Source))
    return E;
  SampleMerger Merger(Dest, Source);
  if (Remapping)
    Remapping->apply(Merger, Dest.Names, Source.Names);
  // Names are looked up fastest in the order in which they are stored.
  for (size_t Name = 0; Name < Source.Names.size(); ++Name)
    Merger.translate(NameId(Name));
  MergeOptions Options;
  Options.Weight = Weight;

  // Each is a node of the source, and its key in the destination.
  std::vector<std::pair<NodeId, NodeKey>> Waiting;
  auto AddCallees = [&](NodeId From, NodeId Into) {
    for (NodeId Child : Source.Trie.children(From))
      if (!Source.Trie.isInlinee(Child))
        Waiting.push_back(
            {Child, Merger.translate(Source.Trie.getKey(Child), Into)});
  };
  AddCallees(NodeId::Root, NodeId::Root);
  while (!Waiting.empty()) {
    if (Waiting.size() > PrefetchDistance)
      Dest.Trie.prefetch(Waiting[Waiting.size() - PrefetchDistance].second);
    auto [From, Key] = Waiting.back();
    Waiting.pop_back();
    NodeId Into = Dest.Trie.getOrCreate(Key);
    if (Source.Trie.getSamples(From))
      Merger.merge(Into, From, Options);
    if (Source.Flags.ContextSensitive)
      AddCallees(From, Into);
  }
  return Merger.finish();
}

Error sampleprof::describeProblem(const SampleProfile &Profile,
                                  MergeProblem Problem, StringRef File) {
  return makeFileError(File,
                       makePrintable(Profile.getContextString(Problem.Node)) +
                           (Problem.Kind == MergeProblem::HashMismatch
                                ? ": Function hash mismatch; samples with "
                                  "another checksum are left out"
                                : ": Counter overflow; counts stop at 2^64-1"));
}

namespace {
/// The sum of the inputs so far.
class Accumulator {
public:
  explicit Accumulator(const MergeFilesOptions &Options) : Options(Options) {}

  Error add(const WeightedFile &Input, Expected<SampleProfile> Profile);

  SampleProfile Sum;
  size_t NumAdded = 0;

private:
  Error warn(Error E) const {
    if (!Options.Warn)
      return E;
    Options.Warn(std::move(E));
    return Error::success();
  }

  const MergeFilesOptions &Options;
};
} // namespace

Error Accumulator::add(const WeightedFile &Input,
                       Expected<SampleProfile> Profile) {
  if (!Profile)
    return Options.Mode == FailureMode::FailIfAnyAreInvalid
               ? Profile.takeError()
               : warn(Profile.takeError());
  if (NumAdded++ == 0 && Input.Weight == 1 && !Options.Remapping) {
    Sum = std::move(*Profile);
    Sum.StoredSummary.reset();
    return Error::success();
  }
  Expected<std::vector<MergeProblem>> Problems =
      mergeProfile(Sum, *Profile, Input.Weight, Options.Remapping);
  if (!Problems)
    return placeInFile(Input.Path, Problems.takeError());
  for (MergeProblem Problem : *Problems)
    if (Error E = warn(describeProblem(Sum, Problem, Input.Path)))
      return E;
  return Error::success();
}

Expected<SampleProfile>
sampleprof::mergeFiles(ArrayRef<WeightedFile> Inputs,
                       const MergeFilesOptions &Options) {
  // Adding is done one input at a time, so more readers would only hold memory.
  unsigned Readers = 1;
  ReadOptions Reading;
  Reading.AssumeFSDiscriminator = Options.AssumeFSDiscriminator;
  Reading.Threads = Options.Threads;
  if (Inputs.size() > 1) {
    unsigned Threads = countWorkers(Options.Threads);
    Readers = std::min<size_t>({Threads, Inputs.size(), 4});
    Reading.Threads = Threads / Readers;
  }

  Accumulator Result(Options);
  std::vector<std::optional<Expected<SampleProfile>>> Read(Readers);
  Error E = forEachChunk(
      Readers, Inputs.size(),
      [&](size_t Index, unsigned Worker) {
        Read[Worker].emplace(readProfile(Inputs[Index].Path, Reading));
        return Error::success();
      },
      [&](size_t Index, unsigned Worker) {
        return Result.add(Inputs[Index],
                          *std::exchange(Read[Worker], std::nullopt));
      });
  for (std::optional<Expected<SampleProfile>> &Unused : Read)
    if (Unused)
      consumeError(Unused->takeError());
  if (E)
    return E;
  if (Options.Mode == FailureMode::FailIfAllAreInvalid && Result.NumAdded == 0)
    return makeError("no profile can be merged");
  return std::move(Result.Sum);
}
