//===- ProfileReader.cpp - Reads any sample profile -----------------------===//
//
// A file is told by its first bytes. Those of its near relations are known too,
// so that the wrong file gets a message that names it and the tool for it.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileReader.h"
#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/InputFile.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

/// Returns what \p Data is, if it is a file that users mistake for a profile.
static StringRef identifyOtherKind(StringRef Data) {
  constexpr const char *Instrumented =
      "an instrumentation profile; use llvm-profdata for it";
  constexpr const char *MemProf = "a memprof profile; use llvm-profdata for it";
  constexpr const char *GCC = "a GCC profile; use llvm-profdata for it";
  static constexpr std::pair<StringLiteral, const char *> Signatures[] = {
      {"\xfflprofi\x81", Instrumented},
      {"\x81rforpl\xff", Instrumented},
      {"\x81Rforpl\xff", Instrumented},
      {"\xfflprofr\x81", Instrumented},
      {"\xfflprofR\x81", Instrumented},
      {"CTXP", Instrumented},
      {"\x81rforpm\xff", MemProf},
      {"\xffmprofr\x81", MemProf},
      {"adcg", GCC},
      {"gcda", GCC},
      {"\x82\xe4\xd0\xb1\xf4\xc9\x94\xa8\x53",
       "the compact binary format; convert it with llvm-profdata 16 or older"},
      {"PERFILE2", "perf data; make a profile of it with llvm-profgen"}};
  for (auto [Signature, Kind] : Signatures)
    if (Data.starts_with(Signature))
      return Kind;
  StringRef Start = Data.take_front(4096);
  if (Start.contains("\nHeapProfileRecords:"))
    return MemProf;
  for (StringRef Mark : {"\n# Func Hash:", "\n:ir\n", "\n:csir\n", "\n:fe\n"})
    if (Start.contains(Mark) || Start.starts_with(Mark.drop_front()))
      return Instrumented;
  return describeForeignFile(Data);
}

/// Removes the records that ReadOptions::Functions does not ask for.
static void keepFunctions(SampleProfile &Profile, const NameTable &Functions) {
  std::vector<bool> IsWanted(Profile.Names.size());
  for (size_t I = 0; I < Functions.size(); ++I)
    if (NameId Id = Profile.Names.find(Functions, NameId(I));
        Id != NameId::None)
      IsWanted[uint32_t(Id)] = true;
  ContextTrie &Trie = Profile.Trie;
  std::vector<NodeId> Unwanted = {NodeId::Root};
  while (!Unwanted.empty()) {
    NodeId Id = Unwanted.back();
    Unwanted.pop_back();
    Trie.eraseSamples(Id);
    for (NodeId Child : Trie.children(Id))
      if (!IsWanted[uint32_t(Trie.getName(Child))])
        Unwanted.push_back(Child);
  }
}

static Error readAnyText(MemoryBufferRef Buffer, SampleProfile &Profile,
                         unsigned Threads, ReleaseFn Release) {
  StringRef Data = Buffer.getBuffer();
  Error E = readText(Buffer, Profile, Threads, Release);
  if (!E)
    return E;
  // Only now, since a function may well be called "gcda".
  if (StringRef Kind = identifyOtherKind(Data); !Kind.empty()) {
    consumeError(std::move(E));
    return makeFileError(Buffer.getBufferIdentifier(),
                         "expected a sample profile, found " + Kind);
  }
  if (!Data.empty() &&
      (BinaryMagic.starts_with(Data) || ExtBinaryMagic.starts_with(Data))) {
    consumeError(std::move(E));
    return makeBinaryError(
        Buffer.getBufferIdentifier(), Data.size(),
        "truncated profile: the file ends within its magic number");
  }
  return E;
}

static Expected<SampleProfile>
read(MemoryBufferRef Buffer, const ReadOptions &Options, ReleaseFn Release) {
  SampleProfile Profile(Options.Hash);
  NameTable Functions;
  if (Options.Functions)
    for (StringRef Name : *Options.Functions)
      Functions.intern(Name);

  if (Buffer.getBuffer().starts_with(ExtBinaryMagic)) {
    if (Error E = readExtBinary(
            Buffer, Profile, Options.Functions ? &Functions : nullptr, Release))
      return E;
    return Profile;
  }
  if (Error E = Buffer.getBuffer().starts_with(BinaryMagic)
                    ? readBinary(Buffer, Profile)
                    : readAnyText(Buffer, Profile, Options.Threads, Release))
    return E;
  Profile.Flags.FSDiscriminator = Options.AssumeFSDiscriminator;
  if (Options.Functions)
    keepFunctions(Profile, Functions);
  return Profile;
}

Expected<SampleProfile> sampleprof::readProfile(MemoryBufferRef Buffer,
                                                const ReadOptions &Options) {
  return read(Buffer, Options, [](StringRef) {});
}

Expected<SampleProfile> sampleprof::readProfile(StringRef Path,
                                                const ReadOptions &Options) {
  Expected<std::unique_ptr<MemoryBuffer>> File = readInput(Path);
  if (!File)
    return File.takeError();
  return read(**File, Options,
              [&](StringRef Part) { releaseInput(**File, Part); });
}

Expected<std::vector<SectionInfo>>
sampleprof::readSectionTable(StringRef Path) {
  Expected<std::unique_ptr<MemoryBuffer>> File = readInput(Path);
  if (!File)
    return File.takeError();
  if ((*File)->getBuffer().starts_with(ExtBinaryMagic))
    return readExtBinarySections(**File);
  // Only reading it tells a profile without sections from some other file.
  if (Error E = readProfile(**File).takeError())
    return E;
  return std::vector<SectionInfo>();
}
