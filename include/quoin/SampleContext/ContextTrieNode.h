//===- ContextTrieNode.h - One context, as a handle -------------*- C++ -*-===//
//
// Upstream's node owns a map of its children, so moving a subtree copies it and
// leaves every pointer into it dangling. This one is a profile and an index. It
// is passed by value, and goes on naming the same context wherever that moves.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_CONTEXTTRIENODE_H
#define QUOIN_SAMPLECONTEXT_CONTEXTTRIENODE_H

#include "quoin/SampleContext/SampleProfile.h"

namespace quoin::sampleprof {

/// A context of a profile, which must outlive it and stay where it is; or null,
/// which may only be tested and compared. Like a pointer, a const handle can
/// change what it refers to. A node that was removed, or merged into another,
/// can still be read, but must not be given samples or children.
///
/// A node's children are the contexts that it calls. The inlinees written
/// inside its record are part of its samples, and not children. Giving a
/// child to any node but the root makes the profile context-sensitive.
class ContextTrieNode {
public:
  /// Makes a null node.
  ContextTrieNode() = default;
  /// Refers to \p Id, by default the root. The id None makes a null node.
  explicit ContextTrieNode(SampleProfile &Profile, NodeId Id = NodeId::Root)
      : Profile(Id == NodeId::None ? nullptr : &Profile), Id(Id) {}

  explicit operator bool() const { return Profile; }
  bool operator==(const ContextTrieNode &O) const {
    return Profile == O.Profile && Id == O.Id;
  }
  bool operator!=(const ContextTrieNode &O) const { return !(*this == O); }

  /// Returns the node's index in its profile's trie.
  NodeId getId() const { return Id; }

  /// Returns the child \p ChildName at \p CallSite, or null. An empty name
  /// means the hottest child there. Children of the root are at call site 0.
  ContextTrieNode getChildContext(LineLocation CallSite,
                                  llvm::StringRef ChildName) const;
  /// Returns the child at \p CallSite with the most samples, the first by name
  /// among equals, or null if none has any. Looks at every child.
  ContextTrieNode getHottestChildContext(LineLocation CallSite) const;
  /// Returns the child \p ChildName at \p CallSite. If there is none, adds it
  /// without samples, or returns null if \p AllowCreate is false or the name is
  /// empty.
  ContextTrieNode getOrCreateChildContext(LineLocation CallSite,
                                          llvm::StringRef ChildName,
                                          bool AllowCreate = true) const;
  /// Makes \p NodeToMove, with all below it, the child at \p CallSite, and
  /// returns that child. If there is one of that name already, the two subtrees
  /// are merged into it. Returns null and changes nothing if \p NodeToMove is
  /// this node or above it, or belongs to another profile, or if either
  /// was removed.
  ContextTrieNode moveToChildContext(LineLocation CallSite,
                                     ContextTrieNode NodeToMove) const;
  /// Removes the child \p ChildName at \p CallSite, if there is one, and all
  /// below it. Their samples stay readable, but belong to no node.
  void removeChildContext(LineLocation CallSite,
                          llvm::StringRef ChildName) const;
  /// Returns the children by call site, then by name.
  std::vector<ContextTrieNode> getAllChildContext() const;

  /// Returns the function's name, which is empty for the root and for a
  /// function that is known only by its MD5.
  llvm::StringRef getFuncName() const;
  /// Returns the caller's context: the root for a top-level function, and null
  /// for the root and for a node that was removed or merged into another.
  ContextTrieNode getParentContext() const;
  /// Returns the place in the parent from which this context is called.
  LineLocation getCallSiteLoc() const { return Profile->Trie.getCallSite(Id); }

  /// Returns the samples, or null if the node is only part of a path.
  FunctionSamples *getFunctionSamples() const {
    return Profile->Trie.getSamples(Id);
  }
  /// Returns the samples of this node, which is not the root, giving it empty
  /// ones if it has none.
  FunctionSamples &getOrCreateFunctionSamples() const {
    return Profile->Trie.getOrCreateSamples(Id);
  }
  /// Replaces the samples of this node, which is not the root. \p Samples is
  /// null or from the same profile; the node that has them gives them up.
  void setFunctionSamples(FunctionSamples *Samples) const;

  /// Returns the size of the function's code, if any was added.
  std::optional<uint32_t> getFunctionSize() const {
    return Profile->Trie.getFunctionSize(Id);
  }
  /// Adds \p Size bytes to the size of the function's code. The sum saturates.
  void addFunctionSize(uint32_t Size) const;

  /// Prints the name, call site, size and children's names.
  void dumpNode(llvm::raw_ostream &OS) const;
  /// Prints this node and all below it, level by level.
  void dumpTree(llvm::raw_ostream &OS) const;
  /// The same on standard error, for use in a debugger.
  void dumpNode() const;
  void dumpTree() const;

private:
  SampleProfile *Profile = nullptr;
  NodeId Id = NodeId::None;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_CONTEXTTRIENODE_H
