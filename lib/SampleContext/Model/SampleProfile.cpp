//===- SampleProfile.cpp - A whole profile --------------------------------===//
//
// A context is found by one lookup a frame, and spelled by climbing to the
// root.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/SampleProfile.h"
#include "SampleContext/Model/ContextSyntax.h"
#include "SampleContext/Model/EntryCount.h"
#include "SampleContext/Model/SampleKeys.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace quoin::sampleprof;

std::vector<NodeId> SampleProfile::collectRecords() const {
  std::vector<NodeId> Records, Waiting = {NodeId::Root};
  while (!Waiting.empty()) {
    NodeId Id = Waiting.back();
    Waiting.pop_back();
    if (Id != NodeId::Root && Trie.getSamples(Id))
      Records.push_back(Id);
    if (Id != NodeId::Root && !Flags.ContextSensitive)
      continue;
    for (NodeId Child : Trie.children(Id))
      if (!Trie.isInlinee(Child))
        Waiting.push_back(Child);
  }
  return Records;
}

const FunctionSamples *SampleProfile::getSamplesFor(StringRef Name) const {
  NodeId Id = Trie.find({NodeId::Root, {}, Names.find(Name)});
  return Id == NodeId::None ? nullptr : Trie.getSamples(Id);
}

NodeId SampleProfile::findContext(ArrayRef<SampleContextFrame> Frames) const {
  NodeId Id = NodeId::Root;
  LineLocation CallSite;
  for (const SampleContextFrame &Frame : Frames) {
    Id = Trie.find({Id, CallSite, Frame.Func});
    if (Id == NodeId::None)
      break;
    CallSite = Frame.Location;
  }
  return Id;
}

NodeId SampleProfile::findContext(StringRef Context) const {
  if (Context.starts_with("[") && Context.ends_with("]"))
    Context = Context.drop_front().drop_back();
  NodeId Id = NodeId::Root;
  FrameParser Frames(Context);
  while (Id != NodeId::None && Frames.next())
    Id = Trie.find({Id, Frames.CallSite, Names.find(Frames.Name)});
  return Frames.failed() ? NodeId::None : Id;
}

std::vector<SampleContextFrame>
SampleProfile::getContextFrames(NodeId Id) const {
  std::vector<SampleContextFrame> Frames;
  LineLocation CallSite;
  for (; Id != NodeId::Root && Id != NodeId::None; Id = Trie.getParent(Id)) {
    Frames.push_back({Trie.getName(Id), CallSite});
    CallSite = Trie.getCallSite(Id);
  }
  std::reverse(Frames.begin(), Frames.end());
  return Frames;
}

std::string SampleProfile::getContextString(NodeId Id) const {
  std::string Text;
  raw_string_ostream OS(Text);
  std::vector<SampleContextFrame> Frames = getContextFrames(Id);
  for (const SampleContextFrame &Frame : Frames) {
    Names.print(OS, Frame.Func);
    if (&Frame != &Frames.back())
      OS << ':' << Frame.Location << " @ ";
  }
  return Text;
}

uint64_t SampleProfile::getHeadSamplesEstimate(NodeId Id) const {
  if (Flags.ContextSensitive && Trie.getSamples(Id)->HeadSamples)
    return Trie.getSamples(Id)->HeadSamples;

  // Only the inlinees at a node's first location count, so gather those, and
  // then add up from the deepest.
  struct Entry {
    NodeId Id;
    size_t Parent;
    uint64_t Count;
  };
  SmallVector<Entry, 8> Entries = {{Id, 0, 0}};
  for (size_t I = 0; I < Entries.size(); ++I) {
    Id = Entries[I].Id;
    if (std::optional<LineLocation> Entry = findEntryCallSite(Trie, Id)) {
      for (NodeId Child : Trie.children(Id))
        if (Trie.isInlinee(Child) && Trie.getCallSite(Child) == *Entry)
          Entries.push_back({Child, I, 0});
    } else if (!Trie.getSamples(Id)->getLines().empty()) {
      Entries[I].Count = Trie.getSamples(Id)->getLines()[0].Count;
    }
  }
  while (true) {
    Entry Last = Entries.pop_back_val();
    if (Last.Count == 0)
      Last.Count = Trie.getSamples(Last.Id)->TotalSamples > 0;
    if (Entries.empty())
      return Last.Count;
    addCount(Entries[Last.Parent].Count, Last.Count);
  }
}
