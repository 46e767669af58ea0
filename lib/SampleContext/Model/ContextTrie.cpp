//===- ContextTrie.cpp - Every context, as one node -----------------------===//
//
// A node's key names its parent by id, and ids never change. So moving a
// subtree re-keys only its top, however much hangs below.
//
// Most bodies are set once, and get a block of exactly their size. One that
// grows moves to a power of two and leaves its old block for others, so however
// many inputs are merged, memory stays in proportion to the result.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ContextTrie.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace quoin::sampleprof;

ContextTrie::ContextTrie(HashFunction Hash) : CustomHash(Hash) {
  addNode({NodeId::None, {}, NameId::None});
}

NodeId ContextTrie::addNode(const NodeKey &Key) {
  if (NumNodes % NodesPerPage == 0)
    Pages.push_back(Storage.Allocate<Node>(NodesPerPage));
  auto Id = NodeId(NumNodes++);
  new (&node(Id)) Node{Key};
  return Id;
}

void ContextTrie::link(NodeId Id, uint64_t Hash) {
  Node &Child = node(Id);
  Node &Parent = node(Child.Key.Parent);
  Child.NextSibling = Parent.FirstChild;
  if (Parent.FirstChild != NodeId::None)
    node(Parent.FirstChild).PreviousSibling = Id;
  Parent.FirstChild = Id;
  Table.insert(Hash, uint32_t(Id));
}

NodeId ContextTrie::getOrCreate(const NodeKey &Key) {
  uint64_t Hash = hashOf(Key);
  NodeId Id = find(Key, Hash);
  if (Id == NodeId::None)
    link(Id = addNode(Key), Hash);
  return Id;
}

void ContextTrie::detach(NodeId Id) {
  Node &N = node(Id);
  assert(N.Key.Parent != NodeId::None && "the root, or already detached");
  Table.erase(hashOf(N.Key), uint32_t(Id));
  if (N.PreviousSibling == NodeId::None)
    node(N.Key.Parent).FirstChild = N.NextSibling;
  else
    node(N.PreviousSibling).NextSibling = N.NextSibling;
  if (N.NextSibling != NodeId::None)
    node(N.NextSibling).PreviousSibling = N.PreviousSibling;
  N.Key.Parent = N.NextSibling = N.PreviousSibling = NodeId::None;
}

void ContextTrie::attach(NodeId Id, NodeId Parent, LineLocation CallSite,
                         EdgeKind Kind) {
  NodeKey &Key = node(Id).Key;
  assert(Id != NodeId::Root && Key.Parent == NodeId::None && "not detached");
  Key = {Parent, CallSite, Key.Name, Kind};
  assert(find(Key) == NodeId::None && "another node has this key");
  link(Id, hashOf(Key));
}

std::vector<NodeId> ContextTrie::collectSubtree(NodeId Top) const {
  std::vector<NodeId> Nodes, Waiting = {Top};
  while (!Waiting.empty()) {
    Nodes.push_back(Waiting.back());
    Waiting.pop_back();
    for (NodeId Child : children(Nodes.back()))
      Waiting.push_back(Child);
  }
  return Nodes;
}

FunctionSamples &ContextTrie::getOrCreateSamples(NodeId Id) {
  FunctionSamples *&Samples = node(Id).Samples;
  if (!Samples) {
    Samples = new (Storage.Allocate<FunctionSamples>()) FunctionSamples;
    Samples->Node = Id;
  }
  return *Samples;
}

void ContextTrie::setSamples(NodeId Id, FunctionSamples *Samples) {
  if (FunctionSamples *Old = node(Id).Samples)
    Old->Node = NodeId::None;
  if (Samples) {
    if (Samples->Node != NodeId::None)
      node(Samples->Node).Samples = nullptr;
    Samples->Node = Id;
  }
  node(Id).Samples = Samples;
}

void ContextTrie::eraseSamples(NodeId Id) {
  setSamples(Id, nullptr);
  for (NodeId Child : make_early_inc_range(children(Id)))
    if (isInlinee(Child))
      detach(Child);
}

static size_t getSizeInBytes(const SampleBody &Body) {
  return Body.Lines.size() * sizeof(LineSample) +
         (Body.CallTargets.size() + Body.VTables.size()) * sizeof(TargetSample);
}

/// Makes the block of \p Samples hold \p Size bytes, losing its contents.
void ContextTrie::growBody(FunctionSamples &Samples, size_t Size) {
  size_t Capacity = Samples.CapacityLog2 ? size_t(1) << Samples.CapacityLog2
                                         : getSizeInBytes(Samples.getBody());
  if (Size <= Capacity)
    return;
  if (Capacity == 0) {
    Samples.Lines = static_cast<LineSample *>(Storage.Allocate(Size));
    return;
  }
  FreeBodies.resize(64);
  FreeBodies[Log2_64(Capacity)].push_back(Samples.Lines);
  Samples.CapacityLog2 = Log2_64_Ceil(Size);
  std::vector<LineSample *> &Free = FreeBodies[Samples.CapacityLog2];
  if (Free.empty()) {
    Samples.Lines = static_cast<LineSample *>(
        Storage.Allocate(size_t(1) << Samples.CapacityLog2));
    return;
  }
  Samples.Lines = Free.back();
  Free.pop_back();
}

void ContextTrie::setBody(FunctionSamples &Samples, const SampleBody &Body) {
  if (Body.size() > UINT32_MAX)
    report_bad_alloc_error("a function has more than 2^32 counts");
  growBody(Samples, getSizeInBytes(Body));
  Samples.NumLines = Body.Lines.size();
  Samples.NumCallTargets = Body.CallTargets.size();
  Samples.NumVTables = Body.VTables.size();
  llvm::copy(Body.Lines, Samples.Lines);
  llvm::copy(Body.VTables, llvm::copy(Body.CallTargets, Samples.targets()));
}

std::optional<uint32_t> ContextTrie::getFunctionSize(NodeId Id) const {
  return uint32_t(Id) < FunctionSizes.size() ? FunctionSizes[uint32_t(Id)]
                                             : std::nullopt;
}

void ContextTrie::setFunctionSize(NodeId Id, uint32_t Size) {
  FunctionSizes.resize(NumNodes);
  FunctionSizes[uint32_t(Id)] = Size;
}
