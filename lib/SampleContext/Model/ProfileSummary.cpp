//===- ProfileSummary.cpp - What counts as hot ----------------------------===//
//
// A summary asks where sixteen running sums fall among all the counts, which
// does not need all of them in order. Counts go into buckets by their leading
// bits, and only a bucket in which a cutoff falls is sorted.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileSummary.h"
#include "SampleContext/Model/SampleKeys.h"
#include "quoin/SampleContext/SampleMerger.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
/// Collects the counts of a profile.
class SummaryBuilder {
public:
  void addRecord(const ContextTrie &Trie, NodeId Record);
  ProfileSummary finish();

private:
  /// Counts below this have a bucket each; larger ones share theirs with those
  /// that have the same length and the same first eight bits.
  static constexpr uint64_t NumExactBuckets = 256;
  static size_t getBucket(uint64_t Count) {
    unsigned Shift = Log2_64(Count | 128) - 7;
    return size_t(Shift) * 128 + (Count >> Shift);
  }
  struct Bucket {
    uint64_t Sum = 0;
    uint64_t Size = 0;
  };

  ProfileSummary Summary;
  std::vector<Bucket> Buckets = std::vector<Bucket>(NumExactBuckets);
  std::vector<uint64_t> LargeCounts;
  SmallVector<NodeId, 64> Waiting;
};
} // namespace

void SummaryBuilder::addRecord(const ContextTrie &Trie, NodeId Record) {
  ++Summary.NumFunctions;
  Summary.MaxFunctionCount =
      std::max(Summary.MaxFunctionCount, Trie.getSamples(Record)->HeadSamples);
  Waiting.push_back(Record);
  while (!Waiting.empty()) {
    NodeId Id = Waiting.pop_back_val();
    const FunctionSamples &Samples = *Trie.getSamples(Id);
    if (Id != Record && Samples.Attributes & ContextDuplicatedIntoBase)
      continue;
    for (const LineSample &Line : Samples.getLines()) {
      if (Line.Count < NumExactBuckets)
        ++Buckets[Line.Count].Size;
      else
        LargeCounts.push_back(Line.Count);
    }
    for (NodeId Child : Trie.children(Id))
      if (Trie.isInlinee(Child))
        Waiting.push_back(Child);
  }
}

ProfileSummary SummaryBuilder::finish() {
  for (uint64_t Count = 0; Count < NumExactBuckets; ++Count) {
    Buckets[Count].Sum = Count * Buckets[Count].Size;
    if (Buckets[Count].Size)
      Summary.MaxCount = Count;
  }
  for (uint64_t Count : LargeCounts)
    Summary.MaxCount = std::max(Summary.MaxCount, Count);
  Buckets.resize(std::max(Buckets.size(), getBucket(Summary.MaxCount) + 1));
  for (uint64_t Count : LargeCounts) {
    Bucket &B = Buckets[getBucket(Count)];
    addCount(B.Sum, Count);
    ++B.Size;
  }
  for (const Bucket &B : Buckets) {
    addCount(Summary.TotalCount, B.Sum);
    Summary.NumCounts += B.Size;
  }

  // Find the bucket in which each cutoff falls, and what lies above it.
  struct Crossing {
    uint32_t Cutoff;
    uint64_t Wanted;
    size_t Index;
    Bucket Above;
  };
  constexpr uint32_t Cutoffs[] = {
      10000,  100000, 200000, 300000, 400000, 500000, 600000, 700000,
      800000, 900000, 950000, 990000, 999000, 999900, 999990, 999999};
  constexpr uint64_t Scale = ProfileSummary::Scale;
  SmallVector<Crossing, 16> Crossings;
  std::vector<std::vector<uint64_t>> Members(Buckets.size());
  size_t Index = Buckets.size() - 1;
  Bucket Above;
  for (uint32_t Cutoff : Cutoffs) {
    uint64_t Wanted = Summary.TotalCount / Scale * Cutoff +
                      Summary.TotalCount % Scale * Cutoff / Scale;
    for (; Buckets[Index].Sum < Wanted - Above.Sum; --Index) {
      Above.Sum += Buckets[Index].Sum;
      Above.Size += Buckets[Index].Size;
    }
    Crossings.push_back({Cutoff, Wanted, Index, Above});
    if (Index >= NumExactBuckets)
      Members[Index].reserve(Buckets[Index].Size);
  }
  for (uint64_t Count : LargeCounts)
    if (std::vector<uint64_t> &Kept = Members[getBucket(Count)];
        Kept.capacity())
      Kept.push_back(Count);
  for (std::vector<uint64_t> &Kept : Members)
    std::sort(Kept.begin(), Kept.end(), std::greater<>());

  for (Crossing &C : Crossings) {
    ProfileSummaryEntry Entry = {C.Cutoff, 0, C.Above.Size};
    if (C.Wanted && C.Index < NumExactBuckets)
      Entry = {C.Cutoff, C.Index, C.Above.Size + Buckets[C.Index].Size};
    for (uint64_t Count : Members[C.Index]) {
      // Equal counts are taken together.
      if (C.Above.Sum >= C.Wanted && Count != Entry.MinCount)
        break;
      addCount(C.Above.Sum, Count);
      Entry.MinCount = Count;
      ++Entry.NumCounts;
    }
    Summary.DetailedSummary.push_back(Entry);
  }
  return std::move(Summary);
}

/// Returns the \p Records of \p Profile added up by function, with only what a
/// summary needs. The result has the profile's name ids but not its names.
static SampleProfile addUpContexts(const SampleProfile &Profile,
                                   ArrayRef<NodeId> Records) {
  SampleProfile Sums;
  SampleMerger Merger(Sums);
  SmallVector<std::pair<NodeId, NodeId>, 16> Waiting;
  auto KeyOf = [&](size_t Index) {
    return NodeKey{NodeId::Root, {}, Profile.Trie.getName(Records[Index])};
  };
  Sums.Trie.reserve(std::min(Records.size(), Profile.Names.size()));
  for (size_t I = 0; I < Records.size(); ++I) {
    if (I + PrefetchDistance < Records.size())
      Sums.Trie.prefetch(KeyOf(I + PrefetchDistance));
    Waiting.emplace_back(Sums.Trie.getOrCreate(KeyOf(I)), Records[I]);
    while (!Waiting.empty()) {
      auto [Into, From] = Waiting.pop_back_val();
      const FunctionSamples &Samples = *Profile.Trie.getSamples(From);
      FunctionSamples &Sum = Sums.Trie.getOrCreateSamples(Into);
      addCount(Sum.HeadSamples, Samples.HeadSamples);
      Sum.Attributes |= Samples.Attributes;
      Merger.addBody(Sum, {Samples.getLines(), {}, {}});
      for (NodeId Child : Profile.Trie.children(From)) {
        NodeKey Key = Profile.Trie.getKey(Child);
        Key.Parent = Into;
        if (Key.Kind == EdgeKind::Inlinee)
          Waiting.emplace_back(Sums.Trie.getOrCreate(Key), Child);
      }
    }
  }
  Merger.finish();
  return Sums;
}

static ProfileSummary summarize(const ContextTrie &Trie,
                                ArrayRef<NodeId> Records) {
  SummaryBuilder Builder;
  for (NodeId Record : Records)
    Builder.addRecord(Trie, Record);
  return Builder.finish();
}

ProfileSummary sampleprof::computeSummary(const SampleProfile &Profile,
                                          ArrayRef<NodeId> Records) {
  if (!Profile.Flags.ContextSensitive)
    return summarize(Profile.Trie, Records);
  SampleProfile Sums = addUpContexts(Profile, Records);
  return summarize(Sums.Trie, Sums.collectRecords());
}

ProfileSummary sampleprof::computeSummary(const SampleProfile &Profile) {
  return computeSummary(Profile, Profile.collectRecords());
}

const ProfileSummaryEntry *
ProfileSummary::getEntryForPercentile(uint32_t Cutoff) const {
  for (const ProfileSummaryEntry &Entry : DetailedSummary)
    if (Entry.Cutoff >= Cutoff)
      return &Entry;
  return nullptr;
}
