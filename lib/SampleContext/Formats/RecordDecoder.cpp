//===- RecordDecoder.cpp - What both binary readers do --------------------===//
//
// The older binary format is nothing more than the shared parts, so its reader
// is here too.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/RecordDecoder.h"
#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

void sampleprof::readMagicAndVersion(ByteReader &In) {
  In.seek(BinaryMagic.size());
  uint64_t Version = In.readNumber();
  if (Version != BinaryVersion)
    In.fail(BinaryMagic.size(),
            "unsupported sample profile format version: expected " +
                Twine(BinaryVersion) + ", found " + Twine(Version));
}

ProfileSummary sampleprof::readSummary(ByteReader &In) {
  ProfileSummary Summary;
  for (uint64_t *Field :
       {&Summary.TotalCount, &Summary.MaxCount, &Summary.MaxFunctionCount,
        &Summary.NumCounts, &Summary.NumFunctions})
    *Field = In.readNumber();
  Summary.DetailedSummary.resize(In.readCount(3, "summary entries"));
  for (ProfileSummaryEntry &Entry : Summary.DetailedSummary) {
    Entry.Cutoff = In.readBelow(ProfileSummary::Scale + 1, "a cutoff");
    Entry.MinCount = In.readNumber();
    Entry.NumCounts = In.readNumber();
  }
  return Summary;
}

void RecordDecoder::readNames(ByteReader &In, uint64_t Flags) {
  bool IsFixed = Flags & SecFlagFixedLengthMD5;
  bool IsMD5 = IsFixed || Flags & SecFlagMD5Name;
  Ids.resize(In.readCount(IsFixed ? 8 : 1, "names"), NameId::None);
  // A name takes a few bytes, so this does not trust the count of a damaged
  // file.
  if (!Functions && !IsMD5)
    Profile.Names.reserve(std::min(Ids.size(), In.remaining() / 8));
  std::vector<uint64_t> WantedMD5s;
  for (size_t I = 0; Functions && I < Functions->size(); ++I)
    WantedMD5s.push_back(Functions->getMD5(NameId(I)));
  llvm::sort(WantedMD5s);

  for (size_t I = 0; I < Ids.size() && !In.failed(); ++I) {
    StringRef Text = IsMD5 ? "" : In.readString();
    std::optional<uint64_t> MD5 = NameTable::parseMD5(Text);
    if (IsMD5)
      MD5 = IsFixed ? In.readFixed() : In.readNumber();
    if (!Functions)
      Ids[I] = MD5 ? Profile.Names.internMD5(*MD5) : Profile.Names.intern(Text);
    else
      Unused.push_back({Text, MD5,
                        MD5 ? llvm::binary_search(WantedMD5s, *MD5)
                            : Functions->find(Text) != NameId::None});
  }
}

NameId RecordDecoder::internName(size_t Index) {
  const UnusedName &Name = Unused[Index];
  return Ids[Index] = Name.MD5 ? Profile.Names.internMD5(*Name.MD5)
                               : Profile.Names.intern(Name.Text);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
RecordDecoder::readTargets(ByteReader &In, LineLocation Location) {
  for (uint64_t Left = In.readCount(2, "targets"); Left; --Left) {
    TargetSample &Target = Targets.emplace_back();
    Target.Location = Location;
    Target.Name = readName(In);
    Target.Count = In.readNumber();
  }
}

/// Reads a function from its total up to its first inlinee.
void RecordDecoder::openFunction(ByteReader &In, NodeId Id) {
  size_t Start = In.tell();
  FunctionSamples &Samples = Profile.Trie.getOrCreateSamples(Id);
  bool Exact = addCount(Samples.TotalSamples, In.readNumber());
  size_t NumLines = In.readCount(4, "lines");
  if (Lines.size() < NumLines)
    Lines.resize(NumLines);
  MutableArrayRef<LineSample> Body(Lines.data(), NumLines);
  Targets.clear();
  for (LineSample &Line : Body) {
    Line.Location = In.readLocation();
    Line.Count = In.readNumber();
    readTargets(In, Line.Location);
  }
  if (!In.failed() && (!Exact || Bodies.add(Samples, {Body, Targets, {}})))
    In.fail(Start, OverflowMessage);
  Open.push_back({&Samples, In.readCount(6, "inlinees")});
}

void RecordDecoder::readVTables(ByteReader &In, FunctionSamples &Samples) {
  size_t Start = In.tell();
  Targets.clear();
  for (uint64_t Left = In.readCount(3, "vtable lines"); Left; --Left)
    readTargets(In, In.readLocation());
  if (!In.failed() && Bodies.add(Samples, {{}, {}, Targets}))
    In.fail(Start, OverflowMessage);
}

void RecordDecoder::readRecord(ByteReader &In, NodeId Record,
                               uint64_t HeadSamples) {
  if (!addCount(Profile.Trie.getOrCreateSamples(Record).HeadSamples,
                HeadSamples))
    In.fail(In.tell(), OverflowMessage);
  openFunction(In, Record);
  while (!Open.empty() && !In.failed()) {
    FunctionSamples &Samples = *Open.back().Samples;
    if (Open.back().InlineesLeft-- == 0) {
      if (HasVTables)
        readVTables(In, Samples);
      Open.pop_back();
      continue;
    }
    LineLocation CallSite = In.readLocation();
    openFunction(In,
                 Profile.Trie.getOrCreate({Samples.getNode(), CallSite,
                                           readName(In), EdgeKind::Inlinee}));
  }
}

Error sampleprof::readBinary(MemoryBufferRef Buffer, SampleProfile &Profile) {
  ByteReader In(Buffer.getBuffer(), Buffer.getBufferIdentifier(), 0,
                "the file");
  readMagicAndVersion(In);
  Profile.StoredSummary = readSummary(In);
  RecordDecoder Decoder(Profile, nullptr);
  Decoder.readNames(In, 0);
  uint64_t NumRecords = 0;
  for (; !In.atEnd(); ++NumRecords) {
    uint64_t HeadSamples = In.readNumber();
    size_t Index = Decoder.readNameIndex(In);
    if (!In.failed())
      Decoder.readRecord(
          In,
          Profile.Trie.getOrCreate({NodeId::Root, {}, Decoder.getName(Index)}),
          HeadSamples);
  }
  // Nothing else shows that a file was cut between two records.
  if (NumRecords < Profile.StoredSummary->NumFunctions)
    In.fail(In.tell(), "truncated profile: expected the " +
                           Twine(Profile.StoredSummary->NumFunctions) +
                           " functions that the summary counts, found " +
                           Twine(NumRecords));
  return In.takeError();
}
