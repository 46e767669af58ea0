//===- ProfileOrder.h - The order of a file ---------------------*- C++ -*-===//
//
// A profile keeps things in the order they came, but files and reports are
// sorted by name. Names are sorted once and ranked, so that every later
// comparison is between integers. One walk with children in order then puts all
// contexts in order, without comparing any two of them frame by frame.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILEORDER_H
#define QUOIN_SAMPLECONTEXT_PROFILEORDER_H

#include "quoin/SampleContext/SampleProfile.h"
#include "llvm/ADT/SmallVector.h"

namespace quoin::sampleprof {

/// A sorted view of a profile, in the order that LLVM writes it. It is stale
/// once the profile changes. Safe to use from several threads at once.
class ProfileOrder {
public:
  /// Sorts the whole of \p Profile, which must outlive this.
  explicit ProfileOrder(const SampleProfile &Profile);
  /// Sorts just \p Records, as if the profile held no others, and no vtables
  /// unless \p WithVTables.
  ProfileOrder(const SampleProfile &Profile, llvm::ArrayRef<NodeId> Records,
               bool WithVTables = true);

  const SampleProfile &getProfile() const { return Profile; }

  /// The records in order of name, or of context.
  llvm::ArrayRef<NodeId> getRecordsByName() const { return ByName; }
  /// The records as a file lists them: most samples first, then by name.
  llvm::ArrayRef<NodeId> getRecordsByTotal() const { return ByTotal; }

  /// The inlinees of \p Id by call site, then by name.
  llvm::ArrayRef<NodeId> getInlinees(NodeId Id) const {
    const Span &S = Spans[uint32_t(Id)];
    return {Inlinees.data() + S.Begin, S.NumInlinees};
  }

  /// How many functions and counts \p Record has, which is a measure of
  /// the work of printing it.
  size_t countEntries(NodeId Record) const {
    return Spans[uint32_t(Record)].NumEntries;
  }
  /// How many inlinees deep the deepest record is.
  size_t getMaxInlineDepth() const { return MaxInlineDepth; }
  /// Whether any record has vtable counts.
  bool hasVTables() const { return HasVTables; }

  /// The names that the records use, sorted.
  llvm::ArrayRef<NameId> getNames() const { return SortedNames; }
  /// The place of \p Name in `getNames()`.
  uint32_t getRank(NameId Name) const { return Ranks[uint32_t(Name)]; }

  /// Returns \p Targets, which share a location, by falling count and then by
  /// name. The result may live in \p Storage.
  llvm::ArrayRef<TargetSample>
  sortByCount(llvm::ArrayRef<TargetSample> Targets,
              llvm::SmallVectorImpl<TargetSample> &Storage) const;
  /// The same by name alone, which is the order of vtables.
  llvm::ArrayRef<TargetSample>
  sortByName(llvm::ArrayRef<TargetSample> Targets,
             llvm::SmallVectorImpl<TargetSample> &Storage) const;

  /// Gets ready for the later of \p Nodes, for a loop that is at the first.
  /// Sorted nodes lie all over memory.
  void prefetch(llvm::ArrayRef<NodeId> Nodes) const {
    if (Nodes.size() <= 3 * PrefetchDistance)
      return;
    // A node leads to its name's entry, and that to the text: three steps.
    const ContextTrie &Trie = Profile.Trie;
    NodeId Far = Nodes[3 * PrefetchDistance], Near = Nodes[PrefetchDistance];
    Trie.prefetchNode(Far);
    prefetchAddress(&Spans[uint32_t(Far)]);
    Profile.Names.prefetchEntry(Trie.getName(Nodes[2 * PrefetchDistance]));
    prefetchAddress(Profile.Names.getText(Trie.getName(Near)).data());
    Trie.prefetchSamples(Near);
  }

  /// Visits \p Top and its inlinees depth first, without recursion. Calls
  /// `Enter(NodeId, size_t Depth)` before a node's inlinees and `Leave`, with
  /// the same arguments, after them. \p Top has depth 0.
  template <typename EnterFn, typename LeaveFn>
  void walk(NodeId Top, EnterFn Enter, LeaveFn Leave) const {
    llvm::SmallVector<llvm::ArrayRef<NodeId>, 32> Waiting;
    Waiting.emplace_back(Top);
    while (true) {
      if (!Waiting.back().empty()) {
        prefetch(Waiting.back());
        NodeId Id = Waiting.back().front();
        Enter(Id, Waiting.size() - 1);
        Waiting.push_back(getInlinees(Id));
        continue;
      }
      Waiting.pop_back();
      if (Waiting.empty())
        return;
      Leave(Waiting.back().front(), Waiting.size() - 1);
      Waiting.back() = Waiting.back().drop_front();
    }
  }

private:
  // Where a node's inlinees are in Inlinees.
  struct Span {
    uint32_t Begin = 0;
    uint32_t NumInlinees = 0;
    uint32_t NumEntries = 0;
  };
  std::vector<NodeId> gatherRecords(llvm::ArrayRef<NodeId> Records,
                                    bool WithVTables);
  void rankNames();
  void sortSiblings(llvm::MutableArrayRef<NodeId> Siblings) const;
  void sortRecords(llvm::ArrayRef<NodeId> Records);

  const SampleProfile &Profile;
  std::vector<NodeId> ByName;
  std::vector<NodeId> ByTotal;
  std::vector<NodeId> Inlinees;
  std::vector<Span> Spans;
  std::vector<NameId> SortedNames;
  std::vector<uint32_t> Ranks;
  size_t MaxInlineDepth = 0;
  bool HasVTables = false;
};

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILEORDER_H
