//===- SampleContextTracker.cpp - Contexts during inlining ----------------===//
//
// All contexts that one call promotes are cut off before any is grafted. Those
// of a recursive function lie inside one another, and this way the result does
// not depend on which comes first.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/SampleContextTracker.h"
#include "SampleContext/Tracker/Subtrees.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quoin::sampleprof;

static bool isInlined(const FunctionSamples *Samples) {
  return Samples && (Samples->State & InlinedContext);
}

SampleContextTracker::SampleContextTracker(SampleProfile &Profile)
    : Profile(Profile), Merger(Profile),
      NamesByAddress(NextPowerOf2(8 * Profile.Names.size()), NameId::None) {}

/// A compiler asks about the same few names for every instruction, and keeps
/// each at one address. Guessing the id from that spares hashing the name; the
/// text still decides.
inline NameId SampleContextTracker::findName(StringRef Name) const {
  uint64_t Hash = uint64_t(uintptr_t(Name.data())) * 0x9e3779b97f4a7c15 >> 32;
  NameId &Guess = NamesByAddress[Hash * NamesByAddress.size() >> 32];
  if (Guess != NameId::None && Profile.Names.getText(Guess) == Name)
    return Guess;
  NameId Id = Profile.Names.find(Name);
  if (Id != NameId::None && Profile.Names.isSpelled(Id))
    Guess = Id;
  return Id;
}

FunctionSamples *SampleContextTracker::samplesOf(NodeId Id) const {
  return Id == NodeId::None ? nullptr : Profile.Trie.getSamples(Id);
}

/// Returns the end of \p Frames, the first of which is the node \p From.
NodeId SampleContextTracker::follow(NodeId From,
                                    ArrayRef<NamedFrame> Frames) const {
  for (size_t I = 1; I < Frames.size() && From != NodeId::None; ++I)
    From = Profile.Trie.find(
        {From, Frames[I - 1].Location, findName(Frames[I].Func)});
  return From;
}

ContextTrieNode
SampleContextTracker::getContextFor(ArrayRef<NamedFrame> Context) const {
  if (Context.empty())
    return {};
  NodeId Top =
      Profile.Trie.find({NodeId::Root, {}, findName(Context.front().Func)});
  return ContextTrieNode(Profile, follow(Top, Context));
}

ContextTrieNode
SampleContextTracker::getOrCreateContextPath(ArrayRef<NamedFrame> Context,
                                             bool AllowCreate) {
  if (Context.empty())
    return {};
  ContextTrieNode Node = getRootContext();
  LineLocation CallSite;
  for (const NamedFrame &Frame : Context) {
    Node = Node.getOrCreateChildContext(CallSite, Frame.Func, AllowCreate);
    if (!Node)
      break;
    CallSite = Frame.Location;
  }
  return Node;
}

ContextTrieNode SampleContextTracker::getContextNodeForProfile(
    const FunctionSamples *Samples) const {
  return ContextTrieNode(Profile, Samples ? Samples->getNode() : NodeId::None);
}

std::string
SampleContextTracker::getContextString(const FunctionSamples &Samples) const {
  NodeId Id = Samples.getNode();
  return Id == NodeId::None ? "" : Profile.getContextString(Id);
}

FunctionSamples *
SampleContextTracker::getContextSamplesFor(ArrayRef<NamedFrame> Context) const {
  return samplesOf(getContextFor(Context).getId());
}

FunctionSamples *SampleContextTracker::getContextSamplesFor(
    ArrayRef<SampleContextFrame> Context) const {
  return samplesOf(Profile.findContext(Context));
}

FunctionSamples *
SampleContextTracker::getContextSamplesFor(StringRef Context) const {
  return samplesOf(Profile.findContext(Context));
}

FunctionSamples *
SampleContextTracker::getCalleeContextSamplesFor(ArrayRef<NamedFrame> CallStack,
                                                 StringRef CalleeName) const {
  ContextTrieNode Caller = getContextFor(CallStack);
  if (!Caller)
    return nullptr;
  return samplesOf(
      Caller.getChildContext(CallStack.back().Location, CalleeName).getId());
}

std::vector<FunctionSamples *>
SampleContextTracker::getIndirectCalleeContextSamplesFor(
    ArrayRef<NamedFrame> CallStack) const {
  std::vector<FunctionSamples *> Callees;
  if (ContextTrieNode Caller = getContextFor(CallStack))
    for (NodeId Callee :
         findCallees(Profile.Trie, Caller.getId(), CallStack.back().Location))
      if (FunctionSamples *Samples = samplesOf(Callee))
        Callees.push_back(Samples);
  llvm::sort(Callees, [&](FunctionSamples *A, FunctionSamples *B) {
    return isHotter(Profile, A->getNode(), B->getNode());
  });
  return Callees;
}

FunctionSamples *SampleContextTracker::getHottestCalleeContextSamplesFor(
    ArrayRef<NamedFrame> CallStack, StringRef CalleeName) {
  if (CallStack.empty())
    return nullptr;
  FunctionSamples *Hottest = nullptr;
  for (NodeId Top : getNodesNamed(Profile.Names.find(CallStack.front().Func))) {
    ContextTrieNode Caller(Profile, follow(Top, CallStack));
    if (!Caller)
      continue;
    FunctionSamples *Samples = samplesOf(
        Caller.getChildContext(CallStack.back().Location, CalleeName).getId());
    if (!Samples)
      continue;
    if (!Hottest || Samples->TotalSamples > Hottest->TotalSamples ||
        (Samples->TotalSamples == Hottest->TotalSamples &&
         getContextString(*Samples) < getContextString(*Hottest)))
      Hottest = Samples;
  }
  return Hottest;
}

void SampleContextTracker::addToIndex(NodeId Id) {
  if (Id != NodeId::Root && !Profile.Trie.isInlinee(Id))
    NodesByName[uint32_t(Profile.Trie.getName(Id))].push_back(Id);
}

/// Returns every context of \p Name, and some nodes that once were and now have
/// no samples. The index is built on first use, since lookups do not need it.
ArrayRef<NodeId> SampleContextTracker::getNodesNamed(NameId Name) {
  if (Name == NameId::None)
    return {};
  bool IsFirstUse = NodesByName.empty();
  NodesByName.resize(Profile.Names.size());
  if (IsFirstUse) {
    // Trimming may have left detached nodes that still have their samples.
    for (NodeId Id : Profile.Trie.collectSubtree())
      addToIndex(Id);
    NumIndexed = Profile.Trie.size();
  }
  for (; NumIndexed < Profile.Trie.size(); ++NumIndexed)
    addToIndex(NodeId(NumIndexed));
  return NodesByName[uint32_t(Name)];
}

std::vector<FunctionSamples *>
SampleContextTracker::getAllContextSamplesFor(StringRef Name) {
  std::vector<FunctionSamples *> All;
  for (NodeId Id : getNodesNamed(Profile.Names.find(Name)))
    if (FunctionSamples *Samples = samplesOf(Id))
      All.push_back(Samples);
  return All;
}

/// Promotes \p Nodes, which have parents, and returns where the last one went.
NodeId SampleContextTracker::promote(ArrayRef<NodeId> Nodes) {
  ContextTrie &Trie = Profile.Trie;
  for (NodeId Id : Nodes)
    Trie.detach(Id);
  NodeId Result = NodeId::None;
  for (size_t I = 0; I < Nodes.size(); ++I) {
    if (I + 1 < Nodes.size())
      Trie.prefetchSamples(Nodes[I + 1]);
    Result = graftSubtree(Trie, Merger, Nodes[I], NodeId::Root, {});
  }
  Merger.finish();
  return Result;
}

FunctionSamples *SampleContextTracker::getBaseSamplesFor(StringRef Name,
                                                         bool MergeContext) {
  return getBaseSamplesFor(Profile.Names.find(Name), MergeContext);
}

FunctionSamples *SampleContextTracker::getBaseSamplesFor(NameId Name,
                                                         bool MergeContext) {
  NodeId Base = Profile.Trie.find({NodeId::Root, {}, Name});
  if (!MergeContext)
    return samplesOf(Base);
  SmallVector<NodeId, 16> Promoted;
  for (NodeId Id : getNodesNamed(Name)) {
    const FunctionSamples *Samples = samplesOf(Id);
    if (Samples && !isInlined(Samples) && Id != Base)
      Promoted.push_back(Id);
  }
  return samplesOf(Promoted.empty() ? Base : promote(Promoted));
}

ContextTrieNode
SampleContextTracker::promoteMergeContextSamplesTree(ContextTrieNode Node) {
  if (!Node || !Node.getParentContext())
    return {};
  assert(Node == ContextTrieNode(Profile, Node.getId()) &&
         "a node of another profile");
  if (FunctionSamples *Samples = Node.getFunctionSamples())
    Samples->State &= ~InlinedContext;
  return ContextTrieNode(Profile, promote(Node.getId()));
}

void SampleContextTracker::promoteMergeContextSamplesTree(
    ArrayRef<NamedFrame> CallStack, StringRef CalleeName) {
  ContextTrieNode Caller = getContextFor(CallStack);
  if (!Caller)
    return;
  LineLocation CallSite = CallStack.back().Location;
  if (!CalleeName.empty()) {
    promoteMergeContextSamplesTree(
        Caller.getChildContext(CallSite, CalleeName));
    return;
  }
  auto Callees = findCallees(Profile.Trie, Caller.getId(), CallSite);
  erase_if(Callees, [&](NodeId Id) { return isInlined(samplesOf(Id)); });
  promote(Callees);
}

SampleProfile SampleContextTracker::createContextLessProfileMap() const {
  SampleProfile Result;
  Result.Flags = Profile.Flags;
  Result.Flags.ContextSensitive = false;
  {
    SampleMerger Adder(Result, Profile);
    for (NodeId Record : Profile.collectRecords()) {
      NameId Name = Adder.translate(Profile.Trie.getName(Record));
      Adder.merge(Result.Trie.getOrCreate({NodeId::Root, {}, Name}), Record,
                  KeepEverything);
    }
  }
  return Result;
}
