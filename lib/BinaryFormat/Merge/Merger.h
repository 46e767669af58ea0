//===- Merger.h - The one way into a Document -------------------*- C++ -*-===//
//
// The merger walks a blob and the document side by side, and calls back where
// both have a value. YAML, JSON and other documents are first written out as a
// blob, so that every source merges by the same rules and is undone the same
// way.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MERGE_MERGER_H
#define QUOIN_LIB_BINARYFORMAT_MERGE_MERGER_H

#include "BinaryFormat/Merge/TreeBuilder.h"
#include "BinaryFormat/Model/Journal.h"
#include "quoin/BinaryFormat/MsgPackDocument.h"

namespace quoin::msgpack::detail {

/// How many top-level values a blob has.
enum class Framing : uint8_t {
  /// Exactly one.
  Single,
  /// One, and whatever follows is ignored.
  First,
  /// Any number, which are appended to the root.
  Sequence,
};

/// One read. It changes the document only if `run` returns true.
class Merger {
public:
  Merger(Document &Doc, llvm::StringRef Blob, const MergePolicy &Policy);
  ~Merger();

  bool run(Framing Frame);

  /// After a failure, returns the offset in the blob of the object at fault.
  size_t getFaultOffset() const { return FaultAt - Blob.begin(); }
  /// After a failure, returns what was wrong.
  const std::string &getFault() const { return Fault; }

  /// Keeps the builder out of it, so that tests can compare the two paths.
  void useOnlyPlainPath() { HasFastPath = false; }

private:
  friend Conflict;

  /// A container of the document that is receiving one from the input.
  struct Level {
    Level(DocNode Container, const char *Start, size_t Remaining,
          size_t NextIndex, size_t FirstVisited, bool IsNew)
        : Container(Container), Start(Start), Remaining(Remaining),
          NextIndex(NextIndex), FirstVisited(FirstVisited), IsNew(IsNew) {}

    DocNode Container;
    /// Where the input's container starts.
    const char *Start;
    /// Its elements or entries that are not yet begun.
    size_t Remaining;
    /// In an array, the index after that of the current element.
    size_t NextIndex;
    /// In a map, the current entry.
    MapCursor Current;
    /// Where this map's entries start in Visited.
    size_t FirstVisited;
    /// Whether this read made the container, so that all it holds is input.
    bool IsNew;
  };

  bool mergeRoot(Framing Frame);
  bool mergeSequence();
  bool mergeTree(DocNode &Root, bool HasPolicy);
  bool mergeValue(DocNode &Dest);
  bool mergeScalarElements();
  int callBack(DocNode &Dest, DocNode Value, DocNode Key, const char *Start);
  bool settle(DocNode &Dest, DocNode Value, const char *Start, size_t Length);
  bool open(DocNode Container, const char *Start, size_t Length, size_t Index,
            bool IsNew);
  bool openArray(DocNode Container, const char *Start, size_t Length,
                 size_t Index, bool IsNew);
  void push(DocNode Container, const char *Start, size_t Length, size_t Index,
            bool IsNew);
  void planEntries();
  bool checkForRepeats();
  DocNode *takeElement();
  DocNode *takeEntry(bool HasPolicy);
  bool readWhole(DocNode &Result);
  bool tryBuilder(DocNode *Out, size_t Count);
  bool decode(Object &Obj);
  bool skip(size_t Count);
  void noteRootEntry();
  bool checkRequiredArrays(const char *Start, DocNode Built);

  llvm::ArrayRef<DocNode> getPath();
  bool fail(const char *Where, const llvm::Twine &Message);
  bool failOnCount(const char *Where);
  bool failOnConflict(DocNode Old);
  bool failOnRepeat(const char *Where, DocNode Key);

  Document &Doc;
  Storage &Arena;
  const llvm::StringRef Blob;
  const MergePolicy &Policy;
  const char *Next;
  /// The values that open containers have declared and not yet begun.
  size_t Promised = 0;
  Journal Undo;
  TreeBuilder Builder;
  bool HasFastPath = true;
  /// How many whole values are being read, one inside another.
  unsigned WholeDepth = 0;

  llvm::SmallVector<Level, 8> Levels;
  /// The entries that the open maps have met, if repeats are refused.
  llvm::SmallVector<const MapEntry *, 32> Visited;
  /// The size of Levels while the map that has a plan is innermost.
  size_t PlannedDepth = 0;
  /// How far `planEntries` has looked ahead. It reads no byte twice.
  const char *PlannedUntil;
  /// The keys under which the input's root has had an array.
  llvm::SmallVector<DocNode, 4> RootArrays;

  /// What a callback can reach through Conflict.
  Conflict Handle{*this};
  Conflict *OuterConflict;
  struct {
    DocNode Value;
    const char *Start = nullptr;
    /// Whether Value has its children, if any, and the input is past them.
    bool IsWhole = false;
  } Source;
  llvm::SmallVector<DocNode, 0> Path;
  std::string Refusal;
  /// The start of the value that Refusal is about.
  const char *Refused = nullptr;

  const char *FaultAt = nullptr;
  std::string Fault;
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MERGE_MERGER_H
