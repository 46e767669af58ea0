//===- ExtBinaryReader.cpp - Reads extbinary ------------------------------===//
//
// Sections are read in the order of their table, in which each comes after
// those that it refers to. Reading some functions and reading all differ only
// in how records are found: by seeking to their offsets, or by reading on and
// checking the offsets on the way.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"
#include "SampleContext/Formats/RecordDecoder.h"
#include "quoin/Support/InputError.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Compression.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
class ExtBinaryReader {
public:
  ExtBinaryReader(MemoryBufferRef Buffer, SampleProfile &Profile,
                  const NameTable *Functions)
      : Buffer(Buffer), Profile(Profile), Trie(Profile.Trie),
        Decoder(Profile, Functions), IsSelecting(Functions),
        UnpackBudget(getMaxUnpackedSize(Buffer.getBufferSize())) {}

  Error read(ReleaseFn Release);

private:
  Error checkOrder(ArrayRef<SectionInfo> Sections) const;
  Expected<ByteReader> open(const SectionInfo &Section,
                            LargeArray<char> &Unpacked);
  void readSection(ByteReader &In, const SectionInfo &Section);
  void readContexts(ByteReader &In);
  void readOffsets(ByteReader &In);
  size_t readRecord(ByteReader &In);
  void readRecords(ByteReader &In);
  void readMetadata(ByteReader &In, uint64_t Flags);

  /// Records are keyed by an index into the contexts, or else into the names.
  size_t getNumKeys() const {
    return Profile.Flags.ContextSensitive ? Contexts.size()
                                          : Decoder.getNumNames();
  }
  size_t readKey(ByteReader &In) const {
    return In.readBelow(getNumKeys(), Profile.Flags.ContextSensitive
                                          ? "a context index"
                                          : "a name index");
  }
  bool isWanted(size_t Key) const {
    return Profile.Flags.ContextSensitive ? Contexts[Key] != NodeId::None
                                          : Decoder.isWanted(Key);
  }

  struct OffsetEntry {
    uint64_t Offset;
    size_t Key;
  };

  MemoryBufferRef Buffer;
  SampleProfile &Profile;
  ContextTrie &Trie;
  RecordDecoder Decoder;
  bool IsSelecting;
  uint64_t UnpackBudget;
  /// The node of each context, or None if it is not wanted.
  std::vector<NodeId> Contexts;
  /// The offset table of the next section of records.
  std::vector<OffsetEntry> Offsets;
};
} // namespace

void ExtBinaryReader::readContexts(ByteReader &In) {
  struct Frame {
    size_t Name;
    LineLocation CallSite;
    NodeId Node;
  };
  // Contexts are sorted, so most frames of one are those of the one before.
  std::vector<Frame> Path;
  Contexts.resize(In.readCount(1, "contexts"), NodeId::None);
  if (!IsSelecting)
    Trie.reserve(std::min(Contexts.size(), In.remaining() / 4));
  for (NodeId &Context : Contexts) {
    size_t Start = In.tell();
    size_t Size = In.readCount(3, "frames");
    if (Size == 0)
      In.fail(Start, "expected a context of at least one frame, found none");
    Path.resize(Size, {0, {}, NodeId::None});
    LineLocation CallSite;
    bool IsShared = true, IsWanted = false;
    for (Frame &F : Path) {
      size_t Name = Decoder.readNameIndex(In);
      if (In.failed())
        return;
      IsShared = IsShared && F.Name == Name && F.CallSite == CallSite;
      F = {Name, CallSite, IsShared ? F.Node : NodeId::None};
      IsWanted |= Decoder.isWanted(Name);
      CallSite = In.readLocation();
    }
    if (!IsWanted || !Profile.Flags.ContextSensitive)
      continue;
    Context = NodeId::Root;
    for (Frame &F : Path) {
      if (F.Node == NodeId::None)
        F.Node =
            Trie.getOrCreate({Context, F.CallSite, Decoder.getName(F.Name)});
      Context = F.Node;
    }
  }
}

void ExtBinaryReader::readOffsets(ByteReader &In) {
  Offsets.resize(In.readCount(2, "offsets"));
  for (OffsetEntry &Entry : Offsets) {
    Entry.Key = readKey(In);
    Entry.Offset = In.readNumber();
  }
}

/// Reads the record at the cursor, and returns its key.
size_t ExtBinaryReader::readRecord(ByteReader &In) {
  uint64_t HeadSamples = In.readNumber();
  size_t Key = readKey(In);
  if (!In.failed() && isWanted(Key))
    Decoder.readRecord(
        In,
        Profile.Flags.ContextSensitive
            ? Contexts[Key]
            : Trie.getOrCreate({NodeId::Root, {}, Decoder.getName(Key)}),
        HeadSamples);
  return Key;
}

void ExtBinaryReader::readRecords(ByteReader &In) {
  auto FailAt = [&](uint64_t Offset) {
    In.fail(std::min<uint64_t>(Offset, In.size()),
            "the table of offsets does not agree with the records");
  };
  if (IsSelecting) {
    llvm::erase_if(Offsets,
                   [&](OffsetEntry Entry) { return !isWanted(Entry.Key); });
    llvm::sort(Offsets, [](OffsetEntry A, OffsetEntry B) {
      return A.Offset < B.Offset;
    });
    for (OffsetEntry Entry : Offsets) {
      if (Entry.Offset < In.tell() || Entry.Offset >= In.size())
        return FailAt(Entry.Offset);
      In.seek(Entry.Offset);
      if (readRecord(In) != Entry.Key)
        return FailAt(Entry.Offset);
    }
    In.seek(In.size());
    return;
  }

  // A compiler finds records by their offsets, so those must be right too.
  constexpr uint64_t Absent = UINT64_MAX;
  std::vector<uint64_t> OffsetOf(getNumKeys(), Absent);
  for (OffsetEntry Entry : Offsets)
    OffsetOf[Entry.Key] = Entry.Offset;
  size_t NumRecords = 0, NodesBefore = Trie.size();
  bool HasReserved = false;
  for (; !In.atEnd(); ++NumRecords) {
    size_t Offset = In.tell();
    // The first records tell how many nodes to expect, which saves regrowing.
    if (!HasReserved && Offset > In.size() / 16) {
      Trie.reserve(NodesBefore +
                   (Trie.size() - NodesBefore) * (In.size() / Offset));
      HasReserved = true;
    }
    size_t Key = readRecord(In);
    if (!In.failed() && OffsetOf[Key] != Offset)
      FailAt(Offset);
  }
  if (NumRecords != Offsets.size())
    FailAt(In.size());
}

void ExtBinaryReader::readMetadata(ByteReader &In, uint64_t Flags) {
  // Entries for what was not read are parsed all the same, with the node None.
  struct OpenFunction {
    NodeId Id;
    uint64_t InlineesLeft;
  };
  std::vector<OpenFunction> Open;
  while (!In.failed() && !(In.atEnd() && Open.empty())) {
    NodeKey Key = {NodeId::Root, {}, NameId::None};
    if (!Open.empty()) {
      if (Open.back().InlineesLeft-- == 0) {
        Open.pop_back();
        continue;
      }
      Key = {Open.back().Id, In.readLocation(), NameId::None,
             EdgeKind::Inlinee};
    }
    size_t Index = readKey(In);
    if (In.failed())
      return;
    NodeId Id = NodeId::None;
    if (Profile.Flags.ContextSensitive) {
      Id = Contexts[Index];
    } else if (Open.empty() ? isWanted(Index) : Key.Parent != NodeId::None) {
      Key.Name = Decoder.getName(Index);
      Id = Trie.find(Key);
    }

    uint64_t Hash = Flags & SecFlagIsProbeBased ? In.readNumber() : 0;
    uint64_t Attributes = Flags & SecFlagHasAttribute
                              ? In.readBelow(uint64_t(1) << 32, "attributes")
                              : 0;
    if (FunctionSamples *Samples =
            Id == NodeId::None ? nullptr : Trie.getSamples(Id)) {
      if (Samples->FunctionHash && Samples->FunctionHash != Hash)
        In.fail(In.tell(), describeTwoChecksums(Samples->FunctionHash, Hash));
      Samples->FunctionHash = Hash;
      Samples->Attributes = Attributes;
    }
    if (!Profile.Flags.ContextSensitive)
      Open.push_back({Id, In.readCount(4, "inlinees")});
  }
}

void ExtBinaryReader::readSection(ByteReader &In, const SectionInfo &Section) {
  ProfileFlags &Flags = Profile.Flags;
  switch (Section.Type) {
  case SecProfSummary:
    Profile.StoredSummary = readSummary(In);
    Flags.Partial = Section.Flags & SecFlagPartial;
    Flags.ContextSensitive = Section.Flags & SecFlagFullContext;
    Flags.FSDiscriminator = Section.Flags & SecFlagFSDiscriminator;
    Flags.PreInlined = Section.Flags & SecFlagIsPreInlined;
    Decoder.HasVTables = Section.Flags & SecFlagHasVTableTypeProf;
    return;
  case SecNameTable:
    Flags.HiddenUniqSuffix =
        Section.Flags & SecFlagUniqSuffix &&
        Section.Flags & (SecFlagMD5Name | SecFlagFixedLengthMD5);
    return Decoder.readNames(In, Section.Flags);
  case SecCSNameTable:
    return readContexts(In);
  case SecFuncOffsetTable:
    return readOffsets(In);
  case SecLBRProfile:
    readRecords(In);
    return Offsets.clear();
  case SecProfileSymbolList:
    while (!In.atEnd())
      Profile.SymbolList.intern(In.readString());
    return;
  case SecFuncMetadata:
    Flags.ProbeBased = Section.Flags & SecFlagIsProbeBased;
    return readMetadata(In, Section.Flags);
  default:
    // The format is extensible: a later writer may add sections.
    return In.seek(In.size());
  }
}

/// Returns a reader of the contents of \p Section, which \p Unpacked may hold.
Expected<ByteReader> ExtBinaryReader::open(const SectionInfo &Section,
                                           LargeArray<char> &Unpacked) {
  StringRef File = Buffer.getBufferIdentifier();
  ByteReader In(Buffer.getBuffer().substr(Section.Offset, Section.Size), File,
                Section.Offset, Section.getName());
  if (!(Section.Flags & SecFlagCompress) || In.atEnd())
    return In;

  uint64_t Size = In.readNumber();

  if (Size > UnpackBudget)
    In.fail(0, "a file of this size may unpack to " +
                   Twine(getMaxUnpackedSize(Buffer.getBufferSize())) +
                   " bytes in all, but " + Twine(Size) + " are claimed by " +
                   Section.getName());
  StringRef Packed = In.readBytes(In.readCount(1, "compressed bytes"));
  In.expectEnd();
  if (!compression::zlib::isAvailable())
    In.fail(0, "LLVM was built without zlib, which is needed for " +
                   Section.getName());
  if (Error E = In.takeError())
    return E;

  UnpackBudget -= Size;
  if (Error E = Unpacked.resizeForOverwrite(Size + 1))
    return E;
  size_t Actual = Size;
  Error E = compression::zlib::decompress(
      arrayRefFromStringRef(Packed),
      reinterpret_cast<uint8_t *>(Unpacked.data()), Actual);
  if (errorToBool(std::move(E)) || Actual != Size)
    return makeBinaryError(File, Section.Offset,
                           "expected zlib data that unpacks to " + Twine(Size) +
                               " bytes, found damaged data in " +
                               Section.getName());
  return ByteReader({Unpacked.data(), Actual}, File, Section.Offset,
                    Section.getName(), /*Unpacked=*/true);
}

/// Fails unless the sections that matter are there, and in an order that works.
Error ExtBinaryReader::checkOrder(ArrayRef<SectionInfo> Sections) const {
  std::string Order;
  for (const SectionInfo &Section : Sections) {
    constexpr StringLiteral Letters = " SN OMC";
    if (Section.Type == SecLBRProfile)
      Order += 'R';
    else if (Section.Type < Letters.size() && Letters[Section.Type] != ' ')
      Order += Letters[Section.Type];
  }
  StringRef Rest = Order;
  bool IsRight = Rest.consume_front("SNCOR") || Rest.consume_front("SNOR");
  Rest.consume_front("OR");
  if (IsRight && (Rest.empty() || Rest == "M"))
    return Error::success();
  return makeBinaryError(
      Buffer.getBufferIdentifier(), ExtBinaryMagic.size() + 1,
      "expected a summary, names, offsets and records, in that "
      "order, in the table of sections");
}

Error ExtBinaryReader::read(ReleaseFn Release) {
  Expected<std::vector<SectionInfo>> Sections = readExtBinarySections(Buffer);
  if (!Sections)
    return Sections.takeError();
  if (Error E = checkOrder(*Sections))
    return E;
  LargeArray<char> UnpackedNames;
  for (const SectionInfo &Section : *Sections) {
    LargeArray<char> Unpacked;
    bool IsKept = IsSelecting && Section.Type == SecNameTable;
    Expected<ByteReader> In = open(Section, IsKept ? UnpackedNames : Unpacked);
    if (!In)
      return In.takeError();
    readSection(*In, Section);
    In->expectEnd();
    if (Error E = In->takeError())
      return E;
    if (!IsKept && Section.Size >= size_t(1) << 20)
      Release(Buffer.getBuffer().substr(Section.Offset, Section.Size));
  }
  return Error::success();
}

Error sampleprof::readExtBinary(MemoryBufferRef Buffer, SampleProfile &Profile,
                                const NameTable *Functions, ReleaseFn Release) {
  return ExtBinaryReader(Buffer, Profile, Functions).read(Release);
}
