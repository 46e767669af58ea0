//===- ExtBinaryWriter.cpp - Writes extbinary -----------------------------===//
//
// The table at the front gives every section's size, so LLVM writes the
// sections and seeks back. Here they are built in memory, where they are far
// smaller than the profile itself, so the file is written front to back and may
// be a pipe. Batches of records and the other sections are independent jobs for
// threads.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"
#include "SampleContext/Formats/RecordEncoder.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/Parallel.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
/// A section, whose bytes are its pieces in a row.
struct Section {
  explicit Section(SectionType Type) : Type(Type) {}

  SectionType Type;
  uint64_t Flags = 0;
  uint64_t Offset = 0;
  std::vector<ByteWriter> Pieces = std::vector<ByteWriter>(1);

  uint64_t size() const {
    uint64_t Size = 0;
    for (const ByteWriter &Piece : Pieces)
      Size += Piece.size();
    return Size;
  }
};

/// Some of the records, and the table of their offsets.
struct RecordGroup {
  std::vector<NodeId> Members;
  std::vector<ArrayRef<NodeId>> Batches;
  Section Records{SecLBRProfile};
  Section Offsets{SecFuncOffsetTable};
};

class ExtBinaryWriter {
public:
  ExtBinaryWriter(const ProfileOrder &Order, const WriteOptions &Options)
      : Order(Order), Profile(Order.getProfile()), Trie(Profile.Trie),
        Flags(Profile.Flags), Options(Options),
        WithVTables(Options.WriteVTables.value_or(Order.hasVTables())) {}

  Error write(const ProfileSummary &Stats, raw_ostream &OS);

private:
  void groupRecords();
  Error buildSections();
  Error buildNames();
  Error buildSymbols();
  void buildContexts();
  void buildMetadata();
  void buildBatch(RecordGroup &Group, size_t Index);
  void buildOffsets(RecordGroup &Group);

  /// A record's key is its index among the contexts, or else among the names.
  uint32_t getKey(NodeId Record) const {
    return Flags.ContextSensitive ? ContextIndices[uint32_t(Record)]
                                  : Order.getRank(Trie.getName(Record));
  }

  const ProfileOrder &Order;
  const SampleProfile &Profile;
  const ContextTrie &Trie;
  const ProfileFlags &Flags;
  const WriteOptions &Options;
  const bool WithVTables;
  /// By node, in a context-sensitive profile.
  std::vector<uint32_t> ContextIndices;
  /// By key: where a record starts, at first within its batch.
  std::vector<uint64_t> RecordOffsets;
  SmallVector<RecordGroup, 2> Groups;
  Section Summary{SecProfSummary};
  Section Names{SecNameTable};
  Section Contexts{SecCSNameTable};
  Section Symbols{SecProfileSymbolList};
  Section Metadata{SecFuncMetadata};
};
} // namespace

/// Mangled names have few dots, and memchr finds those fast.
static bool containsUniqSuffix(StringRef Name) {
  return Name.substr(Name.find('.')).contains(".__uniq.");
}

Error ExtBinaryWriter::buildNames() {
  const NameTable &Table = Profile.Names;
  ByteWriter &Out = Names.Pieces[0];
  Out.writeNumbers(Order.getNames().size());
  // The flag keeps a compiler from cutting the suffix off its own names.
  auto HasUniqSuffix = [&](NameId Id) {
    return containsUniqSuffix(Table.getText(Id));
  };
  if (!Options.UseMD5 && !Table.hasMD5Names()) {
    // As in LLVM, names that a size limit dropped count too: without the flag,
    // those functions would take the samples of others with the same stem.
    if (any_of(Order.getNames(), HasUniqSuffix) ||
        (Options.SizeLimit &&
         any_of(ProfileOrder(Profile).getNames(), HasUniqSuffix)))
      Names.Flags |= SecFlagUniqSuffix;
    return writeNames(Out, Table, Order.getNames());
  }

  Names.Flags |= SecFlagMD5Name | SecFlagFixedLengthMD5;
  if (Flags.HiddenUniqSuffix)
    Names.Flags |= SecFlagUniqSuffix;
  NameTable Hashes;
  for (NameId Id : Order.getNames()) {
    uint64_t MD5 = Table.getMD5(Id);
    Out.writeFixed(MD5);
    auto Rank = uint32_t(Hashes.internMD5(MD5));
    if (Rank != Order.getRank(Id))
      return makeError("the names " + quote(Table.str(Order.getNames()[Rank])) +
                       " and " + quote(Table.str(Id)) +
                       " have the same MD5, so an MD5 profile would join them");
  }
  return Error::success();
}

Error ExtBinaryWriter::buildSymbols() {
  std::vector<NameId> Ids(Profile.SymbolList.size());
  for (size_t I = 0; I < Ids.size(); ++I)
    Ids[I] = NameId(I);
  Profile.SymbolList.sort(Ids);
  return writeNames(Symbols.Pieces[0], Profile.SymbolList, Ids);
}

void ExtBinaryWriter::buildContexts() {
  ByteWriter &Out = Contexts.Pieces[0];
  if (!Flags.ContextSensitive)
    return Out.writeNumbers(0U);
  Out.writeNumbers(Order.getRecordsByName().size());
  SmallVector<const NodeKey *, 32> Path;
  for (NodeId Id : Order.getRecordsByName()) {
    for (; Id != NodeId::Root; Id = Trie.getParent(Id))
      Path.push_back(&Trie.getKey(Id));
    Out.writeNumbers(Path.size());
    while (!Path.empty()) {
      NameId Name = Path.pop_back_val()->Name;
      LineLocation Call = Path.empty() ? LineLocation() : Path.back()->CallSite;
      Out.writeNumbers(Order.getRank(Name), Call.LineOffset,
                       Call.Discriminator);
    }
  }
}

void ExtBinaryWriter::buildMetadata() {
  bool WithAttributes = Flags.ContextSensitive || Flags.PreInlined;
  if (!Flags.ProbeBased && !WithAttributes)
    return;
  if (Flags.ProbeBased)
    Metadata.Flags |= SecFlagIsProbeBased;
  if (WithAttributes)
    Metadata.Flags |= SecFlagHasAttribute;

  ByteWriter &Out = Metadata.Pieces[0];
  auto Enter = [&](NodeId Id, size_t Depth) {
    LineLocation CallSite = Trie.getCallSite(Id);
    if (Depth > 0)
      Out.writeNumbers(CallSite.LineOffset, CallSite.Discriminator);
    Out.writeNumbers(getKey(Id));
    if (Flags.ProbeBased)
      Out.writeNumbers(Trie.getSamples(Id)->FunctionHash);
    if (WithAttributes)
      Out.writeNumbers(Trie.getSamples(Id)->Attributes);
    if (!Flags.ContextSensitive)
      Out.writeNumbers(Order.getInlinees(Id).size());
  };
  for (NodeId Record : Order.getRecordsByName()) {
    if (Flags.ContextSensitive)
      Enter(Record, 0);
    else
      Order.walk(Record, Enter, [](NodeId, size_t) {});
  }
}

void ExtBinaryWriter::buildBatch(RecordGroup &Group, size_t Index) {
  // Not in place: neighbouring pieces belong to other threads, and share a
  // cache line with this one.
  ByteWriter Out;
  for (const NodeId &Record : Group.Batches[Index]) {
    Order.prefetch({&Record, Group.Batches[Index].end()});
    RecordOffsets[getKey(Record)] = Out.size();
    writeRecord(Out, Order, Record, getKey(Record), WithVTables);
  }
  Group.Records.Pieces[Index] = std::move(Out);
}

void ExtBinaryWriter::buildOffsets(RecordGroup &Group) {
  uint64_t Start = 0;
  for (auto [Batch, Piece] : zip_equal(Group.Batches, Group.Records.Pieces)) {
    for (NodeId Record : Batch)
      RecordOffsets[getKey(Record)] += Start;
    Start += Piece.size();
  }
  // Contexts are listed in order, so that a reader finds callees after callers.
  ArrayRef<NodeId> Listed = Group.Members;
  if (Flags.ContextSensitive) {
    Group.Offsets.Flags |= SecFlagOrdered;
    Listed = Order.getRecordsByName();
  }
  ByteWriter &Out = Group.Offsets.Pieces[0];
  Out.writeNumbers(Listed.size());
  for (NodeId Record : Listed)
    Out.writeNumbers(getKey(Record), RecordOffsets[getKey(Record)]);
}

void ExtBinaryWriter::groupRecords() {
  ArrayRef<NodeId> ByName = Order.getRecordsByName();
  RecordOffsets.resize(Flags.ContextSensitive ? ByName.size()
                                              : Order.getNames().size());
  if (Flags.ContextSensitive) {
    ContextIndices.resize(Trie.size());
    for (size_t I = 0; I < ByName.size(); ++I)
      ContextIndices[uint32_t(ByName[I])] = I;
  }
  Groups.resize(Options.SplitLayout ? 2 : 1);
  if (Options.SplitLayout)
    Groups[1].Records.Flags = Groups[1].Offsets.Flags = SecFlagFlat;
  for (NodeId Record : Order.getRecordsByTotal())
    Groups[Options.SplitLayout && Order.getInlinees(Record).empty()]
        .Members.push_back(Record);
  for (RecordGroup &Group : Groups) {
    Group.Batches = makeBatches(Order, Group.Members);
    Group.Records.Pieces.resize(Group.Batches.size());
  }
}

Error ExtBinaryWriter::buildSections() {
  groupRecords();
  enum { NamesJob, MetadataJob, ContextsJob, SymbolsJob, FirstBatchJob };
  size_t NumJobs = FirstBatchJob;
  for (const RecordGroup &Group : Groups)
    NumJobs += Group.Batches.size();
  auto RunJob = [&](size_t Job, unsigned) -> Error {
    if (Job == NamesJob)
      return buildNames();
    if (Job == SymbolsJob)
      return buildSymbols();
    if (Job == MetadataJob)
      buildMetadata();
    else if (Job == ContextsJob)
      buildContexts();
    else if (Job -= FirstBatchJob; Job < Groups[0].Batches.size())
      buildBatch(Groups[0], Job);
    else
      buildBatch(Groups[1], Job - Groups[0].Batches.size());
    return Error::success();
  };
  if (Error E = forEachChunk(Options.Threads, NumJobs, RunJob))
    return E;
  for (RecordGroup &Group : Groups)
    buildOffsets(Group);
  return Error::success();
}

static void compress(Section &S) {
  S.Flags |= SecFlagCompress;
  ByteWriter Whole;
  Whole.reserve(S.size());
  for (const ByteWriter &Piece : std::exchange(S.Pieces, {}))
    Whole.write(Piece.str());
  if (Whole.size() == 0)
    return;
  SmallVector<uint8_t, 0> Packed;
  compression::zlib::compress(arrayRefFromStringRef(Whole.str()), Packed,
                              compression::zlib::BestSizeCompression);
  S.Pieces.emplace_back().writeNumbers(Whole.size(), Packed.size());
  S.Pieces.back().write(toStringRef(Packed));
}

Error ExtBinaryWriter::write(const ProfileSummary &Stats, raw_ostream &OS) {
  if (Options.SplitLayout && Flags.ContextSensitive)
    return makeError("the split layout cannot hold contexts; convert the "
                     "profile to the nested layout as well");
  if (Options.CompressAllSections && !compression::zlib::isAvailable())
    return makeError("cannot compress: LLVM was built without zlib");

  writeSummary(Summary.Pieces[0], Stats);
  for (auto [IsSet, Flag] : {std::pair(Flags.Partial, SecFlagPartial),
                             {Flags.ContextSensitive, SecFlagFullContext},
                             {Flags.FSDiscriminator, SecFlagFSDiscriminator},
                             {Flags.PreInlined, SecFlagIsPreInlined},
                             {WithVTables, SecFlagHasVTableTypeProf}})
    if (IsSet)
      Summary.Flags |= Flag;
  if (Error E = buildSections())
    return E;

  // The table lists offsets before their records; the file has them after.
  RecordGroup &First = Groups.front(), &Last = Groups.back();
  SmallVector<Section *, 8> InTable, InFile;
  if (Options.SplitLayout) {
    InTable = {&Summary,      &Names,        &First.Offsets, &First.Records,
               &Last.Offsets, &Last.Records, &Symbols,       &Metadata};
    InFile = {&Summary,      &Names,        &First.Records, &First.Offsets,
              &Last.Records, &Last.Offsets, &Symbols,       &Metadata};
  } else {
    InTable = {&Summary,       &Names,   &Contexts, &First.Offsets,
               &First.Records, &Symbols, &Metadata};
    InFile = {&Summary, &Names,         &Contexts, &First.Records,
              &Symbols, &First.Offsets, &Metadata};
  }
  if (Options.CompressAllSections)
    cantFail(forEachChunk(Options.Threads, InFile.size(),
                          [&](size_t Index, unsigned) {
                            compress(*InFile[Index]);
                            return Error::success();
                          }));

  ByteWriter Header;
  Header.write(ExtBinaryMagic);
  Header.writeNumbers(BinaryVersion);
  Header.writeFixed(InTable.size());
  uint64_t Offset = Header.size() + 32 * InTable.size();
  for (Section *S : InFile)
    S->Offset = std::exchange(Offset, Offset + S->size());
  for (const Section *S : InTable)
    for (uint64_t Field : {uint64_t(S->Type), S->Flags, S->Offset, S->size()})
      Header.writeFixed(Field);
  OS << Header.str();
  for (const Section *S : InFile)
    for (const ByteWriter &Piece : S->Pieces)
      OS << Piece.str();
  return Error::success();
}

Error sampleprof::writeExtBinary(const ProfileOrder &Order,
                                 const ProfileSummary &Summary,
                                 const WriteOptions &Options, raw_ostream &OS) {
  return ExtBinaryWriter(Order, Options).write(Summary, OS);
}
