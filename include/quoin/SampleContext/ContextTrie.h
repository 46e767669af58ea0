//===- ContextTrie.h - Every context, as one node ---------------*- C++ -*-===//
//
// A context is a path of calls, and contexts share their beginnings, so each is
// a node of one trie and never a list of frames. One table, keyed by (parent,
// call site, name), finds any child: a 64-bit hash picks the slot and the key
// itself decides, so no collision can join two contexts.
//
// The same trie holds nested profiles. A function is a child of the root, and
// what was inlined into it hangs below on edges of the kind Inlinee:
//
//     [main:3 @ f]:9:1        root -Call-> main -Call at 3-> f
//      2: g:4                                                f -Inlinee at 2->
//      g
//
// `main` above has no samples, being only part of a path. An inlinee always has
// samples, as has its parent, and has only inlinees below it.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_CONTEXTTRIE_H
#define QUOIN_SAMPLECONTEXT_CONTEXTTRIE_H

#include "quoin/SampleContext/FunctionSamples.h"
#include "llvm/ADT/iterator.h"
#include "llvm/ADT/iterator_range.h"

namespace quoin::sampleprof {

/// How a node hangs from its parent.
enum class EdgeKind : uint8_t {
  Call,   ///< A top-level function, or one more frame of a context.
  Inlinee ///< Part of its parent's record, and counted in its total.
};

/// What tells a node from every other. Children of the root have call site 0.
struct NodeKey {
  NodeId Parent;
  LineLocation CallSite;
  NameId Name;
  EdgeKind Kind = EdgeKind::Call;

  bool operator==(const NodeKey &O) const {
    return Parent == O.Parent && CallSite == O.CallSite && Name == O.Name &&
           Kind == O.Kind;
  }
};

/// Owns the nodes and samples of a profile. Nothing in it recurses. Const
/// members may be called from several threads at once.
class ContextTrie {
public:
  /// The hash changes how fast a trie is, and never what it holds.
  using HashFunction = uint64_t (*)(const NodeKey &Key);

  /// Makes a trie of just the root. A null \p Hash stands for `hash`.
  explicit ContextTrie(HashFunction Hash = nullptr);

  /// The default hash, over every bit of the key.
  static uint64_t hash(const NodeKey &Key) {
    constexpr uint64_t Odd = 0x9e3779b97f4a7c15;
    uint64_t Hash = (uint64_t(Key.Kind) << 32 | uint64_t(Key.Name)) * Odd;
    Hash = ((Hash ^ Hash >> 32) + Key.CallSite.getKey()) * Odd;
    // On a path, each lookup waits for its parent, so that comes in last.
    return ((Hash ^ Hash >> 32) + uint64_t(Key.Parent)) * Odd;
  }

  /// Returns the node with \p Key, or None.
  NodeId find(const NodeKey &Key) const { return find(Key, hashOf(Key)); }
  /// Returns the node with \p Key, adding it without samples if new.
  NodeId getOrCreate(const NodeKey &Key);
  /// Gets ready to look up \p Key.
  void prefetch(const NodeKey &Key) const { Table.prefetch(hash(Key)); }

  /// Takes \p Id and its subtree out of the trie, in constant time. They keep
  /// their ids and samples, but nothing leads to them from the root.
  void detach(NodeId Id);
  /// Hangs the detached node \p Id below \p Parent, in constant time. No node
  /// may have the resulting key, and \p Parent must not be below \p Id.
  void attach(NodeId Id, NodeId Parent, LineLocation CallSite, EdgeKind Kind);

  /// The root and a detached node have the parent None; the root has no name.
  const NodeKey &getKey(NodeId Id) const { return node(Id).Key; }
  NodeId getParent(NodeId Id) const { return getKey(Id).Parent; }
  NameId getName(NodeId Id) const { return getKey(Id).Name; }
  LineLocation getCallSite(NodeId Id) const { return getKey(Id).CallSite; }
  bool isInlinee(NodeId Id) const {
    return getKey(Id).Kind == EdgeKind::Inlinee;
  }

  /// Children come newest first; ProfileOrder sorts them. Both return None at
  /// the end.
  NodeId getFirstChild(NodeId Id) const { return node(Id).FirstChild; }
  NodeId getNextSibling(NodeId Id) const { return node(Id).NextSibling; }

  /// Steps through siblings. To detach the current one, use
  /// make_early_inc_range.
  class ChildIterator
      : public llvm::iterator_facade_base<ChildIterator,
                                          std::forward_iterator_tag, NodeId,
                                          ptrdiff_t, const NodeId *, NodeId> {
  public:
    ChildIterator(const ContextTrie &Trie, NodeId Id) : Trie(&Trie), Id(Id) {}
    NodeId operator*() const { return Id; }
    bool operator==(const ChildIterator &O) const { return Id == O.Id; }
    using iterator_facade_base::operator++;
    ChildIterator &operator++() {
      Id = Trie->getNextSibling(Id);
      return *this;
    }

  private:
    const ContextTrie *Trie;
    NodeId Id;
  };

  /// The children of \p Id, of both kinds.
  llvm::iterator_range<ChildIterator> children(NodeId Id) const {
    return {{*this, getFirstChild(Id)}, {*this, NodeId::None}};
  }

  /// Returns \p Top and every node below it, each parent before its children.
  std::vector<NodeId> collectSubtree(NodeId Top = NodeId::Root) const;

  /// Returns the node's samples, or null if it is only part of a path.
  FunctionSamples *getSamples(NodeId Id) { return node(Id).Samples; }
  const FunctionSamples *getSamples(NodeId Id) const {
    return node(Id).Samples;
  }
  /// Gets ready to read the node, which may lie across two cache lines.
  void prefetchNode(NodeId Id) const {
    prefetchAddress(&node(Id).Key);
    prefetchAddress(&node(Id).Samples);
  }
  /// Gets ready to read the node's samples and the start of their body.
  void prefetchSamples(NodeId Id) const {
    // A body follows its samples unless it has grown; a wrong guess is
    // harmless.
    auto Address = reinterpret_cast<uintptr_t>(node(Id).Samples);
    for (uintptr_t Offset = 0; Address && Offset < 320; Offset += 64)
      prefetchAddress(reinterpret_cast<const void *>(Address + Offset));
  }
  /// Returns the node's samples, giving it empty ones if it has none.
  FunctionSamples &getOrCreateSamples(NodeId Id);
  /// Gives \p Id the \p Samples, which may be null, taking them from any node
  /// that has them. Samples that it held before stay readable.
  void setSamples(NodeId Id, FunctionSamples *Samples);
  /// Replaces the body of \p Samples with a copy of \p Body, which is sorted as
  /// SampleBody says and is not a view of the old one.
  void setBody(FunctionSamples &Samples, const SampleBody &Body);

  /// Takes away the samples of \p Id and detaches its inlinees. Contexts below
  /// it stay.
  void eraseSamples(NodeId Id);

  /// The size of the node's code in bytes, which a pre-inliner may record.
  /// Files do not store it.
  std::optional<uint32_t> getFunctionSize(NodeId Id) const;
  void setFunctionSize(NodeId Id, uint32_t Size);

  /// One more than the largest id, detached nodes included.
  size_t size() const { return NumNodes; }
  /// Makes room for \p Count nodes in all.
  void reserve(size_t Count) { Table.reserve(Count); }

private:
  struct Node {
    NodeKey Key;
    NodeId FirstChild = NodeId::None;
    NodeId NextSibling = NodeId::None;
    NodeId PreviousSibling = NodeId::None;
    FunctionSamples *Samples = nullptr;
  };
  // Nodes come in pages, so that growing copies nothing.
  static constexpr uint32_t NodesPerPage = 256;

  Node &node(NodeId Id) const {
    assert(uint32_t(Id) < NumNodes && "not a node of this trie");
    return Pages[uint32_t(Id) / NodesPerPage][uint32_t(Id) % NodesPerPage];
  }
  uint64_t hashOf(const NodeKey &Key) const {
    return CustomHash ? CustomHash(Key) : hash(Key);
  }
  NodeId find(const NodeKey &Key, uint64_t Hash) const {
    return NodeId(Table.find(
        Hash, [&](uint32_t Index) { return getKey(NodeId(Index)) == Key; }));
  }
  NodeId addNode(const NodeKey &Key);
  void link(NodeId Id, uint64_t Hash);
  void growBody(FunctionSamples &Samples, size_t Size);

  Arena Storage;
  // Outgrown bodies, by the power of two that each can hold.
  std::vector<std::vector<LineSample *>> FreeBodies;
  std::vector<Node *> Pages;
  uint32_t NumNodes = 0;
  IndexTable Table;
  HashFunction CustomHash;
  std::vector<std::optional<uint32_t>> FunctionSizes;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_CONTEXTTRIE_H
