//===- ContextTrieNode.cpp - One context, as a handle ---------------------===//
//
// Each member turns names into ids and checks what the trie only asserts, so
// that no use of a handle can leave a profile with a cycle or a repeated key.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ContextTrieNode.h"
#include "SampleContext/Tracker/Subtrees.h"
#include "llvm/Support/MathExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace quoin::sampleprof;

ContextTrieNode ContextTrieNode::getChildContext(LineLocation CallSite,
                                                 StringRef ChildName) const {
  if (ChildName.empty())
    return getHottestChildContext(CallSite);
  return getOrCreateChildContext(CallSite, ChildName, /*AllowCreate=*/false);
}

ContextTrieNode
ContextTrieNode::getHottestChildContext(LineLocation CallSite) const {
  NodeId Hottest = NodeId::None;
  for (NodeId Child : findCallees(Profile->Trie, Id, CallSite)) {
    const FunctionSamples *Samples = Profile->Trie.getSamples(Child);
    if (Samples && Samples->TotalSamples > 0 &&
        (Hottest == NodeId::None || isHotter(*Profile, Child, Hottest)))
      Hottest = Child;
  }
  return ContextTrieNode(*Profile, Hottest);
}

ContextTrieNode ContextTrieNode::getOrCreateChildContext(
    LineLocation CallSite, StringRef ChildName, bool AllowCreate) const {
  if (ChildName.empty())
    return {};
  NameTable &Names = Profile->Names;
  ContextTrie &Trie = Profile->Trie;
  if (!AllowCreate)
    return ContextTrieNode(*Profile,
                           Trie.find({Id, CallSite, Names.find(ChildName)}));
  Profile->Flags.ContextSensitive |= Id != NodeId::Root;
  return ContextTrieNode(
      *Profile, Trie.getOrCreate({Id, CallSite, Names.intern(ChildName)}));
}

ContextTrieNode
ContextTrieNode::moveToChildContext(LineLocation CallSite,
                                    ContextTrieNode NodeToMove) const {
  if (NodeToMove.Profile != Profile || !NodeToMove.getParentContext())
    return {};
  for (ContextTrieNode Above = *this; Above.Id != NodeId::Root;
       Above = Above.getParentContext())
    if (!Above || Above == NodeToMove)
      return {};
  Profile->Trie.detach(NodeToMove.Id);
  Profile->Flags.ContextSensitive |= Id != NodeId::Root;
  SampleMerger Merger(*Profile);
  return ContextTrieNode(*Profile, graftSubtree(Profile->Trie, Merger,
                                                NodeToMove.Id, Id, CallSite));
}

void ContextTrieNode::removeChildContext(LineLocation CallSite,
                                         StringRef ChildName) const {
  ContextTrieNode Child =
      getOrCreateChildContext(CallSite, ChildName, /*AllowCreate=*/false);
  if (!Child)
    return;
  ContextTrie &Trie = Profile->Trie;
  // A tracker finds contexts by name and not from the root, so each node must
  // show by itself that it is gone.
  for (NodeId Removed : Trie.collectSubtree(Child.Id)) {
    if (Trie.isInlinee(Removed))
      continue;
    Trie.eraseSamples(Removed);
    Trie.detach(Removed);
  }
}

std::vector<ContextTrieNode> ContextTrieNode::getAllChildContext() const {
  const ContextTrie &Trie = Profile->Trie;
  std::vector<ContextTrieNode> Children;
  for (NodeId Child : Trie.children(Id))
    if (!Trie.isInlinee(Child))
      Children.emplace_back(*Profile, Child);
  llvm::sort(Children, [&](ContextTrieNode A, ContextTrieNode B) {
    if (A.getCallSiteLoc() != B.getCallSiteLoc())
      return A.getCallSiteLoc() < B.getCallSiteLoc();
    return Profile->Names.isBefore(Trie.getName(A.Id), Trie.getName(B.Id));
  });
  return Children;
}

StringRef ContextTrieNode::getFuncName() const {
  if (Id == NodeId::Root)
    return {};
  return Profile->Names.getText(Profile->Trie.getName(Id));
}

ContextTrieNode ContextTrieNode::getParentContext() const {
  return ContextTrieNode(*Profile, Profile->Trie.getParent(Id));
}

void ContextTrieNode::setFunctionSamples(FunctionSamples *Samples) const {
  if (Samples == getFunctionSamples())
    return;
  ContextTrie &Trie = Profile->Trie;
  Trie.eraseSamples(Id);
  if (Samples && Samples->getNode() != NodeId::None)
    transferSamples(Trie, Id, Samples->getNode());
  else
    Trie.setSamples(Id, Samples);
}

void ContextTrieNode::addFunctionSize(uint32_t Size) const {
  Profile->Trie.setFunctionSize(
      Id, SaturatingAdd(getFunctionSize().value_or(0), Size));
}

void ContextTrieNode::dumpNode(raw_ostream &OS) const {
  auto NameOf = [&](NodeId Node) {
    return Node == NodeId::Root
               ? std::string()
               : Profile->Names.str(Profile->Trie.getName(Node));
  };
  OS << "Node: " << NameOf(Id) << "\n  Callsite: " << getCallSiteLoc()
     << "\n  Size: " << getFunctionSize() << "\n  Children:\n";
  for (ContextTrieNode Child : getAllChildContext())
    OS << "    Node: " << NameOf(Child.Id) << '\n';
}

void ContextTrieNode::dumpTree(raw_ostream &OS) const {
  OS << "Context Profile Tree:\n";
  std::vector<ContextTrieNode> Nodes = {*this};
  for (size_t Next = 0; Next < Nodes.size(); ++Next) {
    Nodes[Next].dumpNode(OS);
    append_range(Nodes, Nodes[Next].getAllChildContext());
  }
}

void ContextTrieNode::dumpNode() const { dumpNode(errs()); }

void ContextTrieNode::dumpTree() const { dumpTree(errs()); }
