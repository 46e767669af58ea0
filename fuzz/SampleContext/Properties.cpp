//===- Properties.cpp - What holds of any profile -------------------------===//
//
// A format may drop what it has no place for, such as a checksum on an inlinee
// of a context. So the first round trip must keep every count, and the second
// must change nothing at all.
//
//===----------------------------------------------------------------------===//

#include "Properties.h"
#include "Require.h"
#include "quoin/SampleContext/ProfileMerge.h"
#include "quoin/SampleContext/ProfileTransforms.h"
#include "quoin/SampleContext/ProfileWriter.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

static SampleProfile read(StringRef Bytes, const ReadOptions &Options = {}) {
  Expected<SampleProfile> Profile =
      readProfile(MemoryBufferRef(Bytes, ""), Options);
  if (!Profile)
    report_fatal_error(Profile.takeError());
  return std::move(*Profile);
}

/// Returns no bytes if the format refuses the profile.
static std::string write(const SampleProfile &Profile,
                         ProfileFormat Format = ProfileFormat::ExtBinary) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  WriteOptions Options;
  Options.Format = Format;
  consumeError(writeProfile(Profile, OS, Options));
  return Bytes;
}

/// Returns a sum over every count and its place, whatever their order.
static uint64_t digestCounts(const SampleProfile &Profile) {
  uint64_t Sum = 0;
  for (NodeId Id : Profile.Trie.collectSubtree()) {
    const FunctionSamples *Samples = Profile.Trie.getSamples(Id);
    if (!Samples)
      continue;
    Sum += 1 + 3 * Samples->TotalSamples + 5 * Samples->HeadSamples +
           Profile.Trie.getCallSite(Id).getKey();
    for (const LineSample &Line : Samples->getLines())
      Sum += (Line.Location.getKey() + 7) * (Line.Count + 1);
    for (auto Targets : {Samples->getCallTargets(), Samples->getVTables()})
      for (const TargetSample &Target : Targets)
        Sum += (Target.Location.getKey() + 11) * (Target.Count + 1);
  }
  return Sum;
}

static void checkRoundTrip(const SampleProfile &Profile, ProfileFormat Format) {
  std::string First = write(Profile, Format);
  if (First.empty())
    return;
  SampleProfile Again = read(First);
  require(digestCounts(Again) == digestCounts(Profile),
          "a round trip changed a count");
  std::string Second = write(Again, Format);
  require(write(read(Second), Format) == Second,
          "a second round trip changed the file");
}

/// Reading by name through the offsets must equal reading all and choosing.
static void checkSelection(const SampleProfile &Profile) {
  std::string Binary = write(Profile);
  std::string Text =
      Binary.empty() ? "" : write(read(Binary), ProfileFormat::Text);
  if (Text.empty())
    return;
  ReadOptions Options;
  Options.Functions = {Profile.Names.str(NameId(Profile.Names.size() / 2))};
  require(digestCounts(read(Binary, Options)) ==
              digestCounts(read(Text, Options)),
          "the offset table leads to other records");
}

/// Merging in one pass must equal reading a file twice, an entry at a time.
static void checkMerge(const SampleProfile &Profile) {
  std::string Text = write(Profile, ProfileFormat::Text);
  if (Text.empty())
    return;
  SampleProfile Sum = read(Text);
  bool IsExact = cantFail(mergeProfile(Sum, read(Text))).empty();
  Text += Text;
  std::optional<SampleProfile> Twice =
      expectedToOptional(readProfile(MemoryBufferRef(Text, "")));
  require(IsExact == Twice.has_value(),
          "merging and reading disagree on overflow");
  require(!Twice || write(*Twice) == write(Sum),
          "merging and reading disagree");
}

void sampleprof::checkProperties(StringRef Input,
                                 const SampleProfile &Profile) {
  for (ProfileFormat Format :
       {ProfileFormat::Text, ProfileFormat::ExtBinary, ProfileFormat::Binary})
    checkRoundTrip(Profile, Format);
  checkSelection(Profile);
  checkMerge(Profile);

  ReadOptions Colliding;
  Colliding.Hash = [](const NodeKey &) { return uint64_t(0); };
  SampleProfile Changed =
      Profile.Trie.size() < 500 ? read(Input, Colliding) : read(Input);
  require(write(Changed) == write(Profile), "the hash changed the profile");
  trimAndMergeColdContexts(
      Changed, {Input.size() % 50, Input.size() % 3, Input.size() % 2 == 0});
  if (Input.size() % 5 < 3)
    nestProfile(Changed);
  if (Input.size() % 5 > 1)
    flattenProfile(Changed);
  checkRoundTrip(Changed, ProfileFormat::ExtBinary);
}
