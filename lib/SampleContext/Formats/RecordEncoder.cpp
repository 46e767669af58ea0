//===- RecordEncoder.cpp - What both binary writers do --------------------===//
//
// The older binary format is nothing more than the shared parts, so its writer
// is here too.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/RecordEncoder.h"
#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"
#include "SampleContext/Model/SampleKeys.h"
#include "quoin/Support/InputError.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

void sampleprof::writeSummary(ByteWriter &Out, const ProfileSummary &Summary) {
  Out.writeNumbers(Summary.TotalCount, Summary.MaxCount,
                   Summary.MaxFunctionCount, Summary.NumCounts,
                   Summary.NumFunctions, Summary.DetailedSummary.size());
  for (const ProfileSummaryEntry &Entry : Summary.DetailedSummary)
    Out.writeNumbers(Entry.Cutoff, Entry.MinCount, Entry.NumCounts);
}

Error sampleprof::writeNames(ByteWriter &Out, const NameTable &Names,
                             ArrayRef<NameId> Ids) {
  size_t Size = Out.size();
  for (NameId Id : Ids)
    Size += Names.getText(Id).size() + 1;
  Out.reserve(Size);
  for (NameId Id : Ids) {
    StringRef Text = Names.getText(Id);
    if (Text.contains('\0'))
      return makeError("the name " + quote(Text) +
                       " has a NUL byte, which no profile can hold");
    if (Names.isSpelled(Id))
      Out.write(Text);
    else
      Out.writeDecimal(Names.getMD5(Id));
    Out.write('\0');
  }
  return Error::success();
}

void sampleprof::writeRecord(ByteWriter &Out, const ProfileOrder &Order,
                             NodeId Record, uint32_t Key, bool WithVTables) {
  const ContextTrie &Trie = Order.getProfile().Trie;
  SmallVector<TargetSample, 8> Sorted;
  auto WriteTargets = [&](ArrayRef<TargetSample> Targets) {
    for (const TargetSample &Target : Targets)
      Out.writeNumbers(Order.getRank(Target.Name), Target.Count);
  };
  auto Enter = [&](NodeId Id, size_t Depth) {
    const FunctionSamples &Samples = *Trie.getSamples(Id);
    if (Depth == 0) {
      Out.writeNumbers(Samples.HeadSamples, Key);
    } else {
      const NodeKey &Inlinee = Trie.getKey(Id);
      Out.writeNumbers(Inlinee.CallSite.LineOffset,
                       Inlinee.CallSite.Discriminator,
                       Order.getRank(Inlinee.Name));
    }
    SampleBody Body = Samples.getBody();
    Out.writeNumbers(Samples.TotalSamples, Body.Lines.size());
    for (const LineSample &Line : Body.Lines) {
      ArrayRef<TargetSample> Targets = takeAt(Body.CallTargets, Line.Location);
      Out.writeNumbers(Line.Location.LineOffset, Line.Location.Discriminator,
                       Line.Count, Targets.size());
      WriteTargets(Targets.size() > 1 ? Order.sortByCount(Targets, Sorted)
                                      : Targets);
    }
    Out.writeNumbers(Order.getInlinees(Id).size());
  };
  auto Leave = [&](NodeId Id, size_t) {
    if (!WithVTables)
      return;
    SmallVector<ArrayRef<TargetSample>, 8> Groups;
    for (auto VTables = Trie.getSamples(Id)->getVTables(); !VTables.empty();)
      Groups.push_back(takeAt(VTables, VTables[0].Location));
    Out.writeNumbers(Groups.size());
    for (ArrayRef<TargetSample> Group : Groups) {
      Out.writeNumbers(Group[0].Location.LineOffset,
                       Group[0].Location.Discriminator, Group.size());
      WriteTargets(Order.sortByName(Group, Sorted));
    }
  };
  Order.walk(Record, Enter, Leave);
}

Error sampleprof::writeBinary(const ProfileOrder &Order,
                              const ProfileSummary &Summary, raw_ostream &OS) {
  const SampleProfile &Profile = Order.getProfile();
  if (const char *Lost = Profile.Flags.ContextSensitive ? "contexts"
                         : Profile.Flags.ProbeBased     ? "probe checksums"
                         : Profile.Names.hasMD5Names()  ? "MD5 names"
                         : Order.hasVTables()           ? "vtable counts"
                                                        : nullptr)
    return makeError(Twine("the older binary format cannot hold ") + Lost +
                     "; write extbinary instead");
  ByteWriter Out;
  Out.write(BinaryMagic);
  Out.writeNumbers(BinaryVersion);
  writeSummary(Out, Summary);
  Out.writeNumbers(Order.getNames().size());
  if (Error E = writeNames(Out, Profile.Names, Order.getNames()))
    return E;
  for (NodeId Record : Order.getRecordsByTotal()) {
    if (Out.size() >= size_t(256) << 10) {
      OS << Out.str();
      Out.clear();
    }
    writeRecord(Out, Order, Record, Order.getRank(Profile.Trie.getName(Record)),
                /*WithVTables=*/false);
  }
  OS << Out.str();
  return Error::success();
}
