//===- Merger.cpp - The one way into a Document ---------------------------===//
//
// This is the plain path of a read. It keeps its own stack, so depth costs only
// memory, and it hands each stretch that cannot conflict to the TreeBuilder.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Merge/Merger.h"
#include "BinaryFormat/Model/MapIndex.h"
#include "BinaryFormat/Text/Describe.h"
#include "BinaryFormat/Wire/Encoding.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/LargeArray.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

/// A key that is a container is read by recursion, so keys in keys are limited.
constexpr unsigned MaxWholeDepth = 32;
constexpr size_t MinPlannedMap = 256;

static size_t countChildren(const Object &Obj) {
  if (Obj.Kind == Type::Map)
    return 2 * Obj.Length;
  return Obj.Kind == Type::Array ? Obj.Length : 0;
}

Merger::Merger(Document &Doc, StringRef Blob, const MergePolicy &Policy)
    : Doc(Doc), Arena(*Doc.Arena), Blob(Blob), Policy(Policy),
      Next(Blob.begin()), Undo(Arena), Builder(Arena, Blob), PlannedUntil(Next),
      OuterConflict(std::exchange(Doc.CurrentConflict, &Handle)) {}

Merger::~Merger() { Doc.CurrentConflict = OuterConflict; }

bool Merger::run(Framing Frame) {
  Undo.noteValue(Doc.Root);
  if (!(Frame == Framing::Sequence ? mergeSequence() : mergeRoot(Frame)))
    return false;
  Undo.commit();
  Doc.LargestBlob = std::max<size_t>(Doc.LargestBlob, Next - Blob.begin());
  return true;
}

bool Merger::mergeRoot(Framing Frame) {
  bool WasEmpty = Doc.Root.isEmpty();
  if (!mergeTree(Doc.Root, /*HasPolicy=*/true))
    return false;
  if (Frame == Framing::Single && Next != Blob.end())
    return fail(Next, "expected the end of the input, found more after the "
                      "first value (--multi reads a sequence)");
  return checkRequiredArrays(Blob.begin(), WasEmpty ? Doc.Root : DocNode());
}

bool Merger::mergeSequence() {
  if (Doc.Root.isEmpty())
    Doc.Root = Doc.getArrayNode();
  if (!Doc.Root.isArray())
    return fail(Next, "cannot append a sequence of values to " +
                          describe(Doc.Root) + "; the root must be an array");
  ArrayDocNode Values = Doc.Root.getArray();
  // The root stays open, with nothing remaining, so that paths start from it.
  push(Values, Next, 0, 0, /*IsNew=*/false);
  while (Next != Blob.end()) {
    const char *Start = Next;
    DocNode Value = Doc.getEmptyNode();
    Levels.back().NextIndex = Values.size() + 1;
    if (!mergeTree(Value, /*HasPolicy=*/true) ||
        !checkRequiredArrays(Start, Value))
      return false;
    // One note of the header undoes all later appends.
    ArrayData &Array = NodeAccess::getArray(Values);
    if ((Start == Blob.begin() || Array.Size == Array.Capacity) &&
        !reserveElements(Arena, Array, size_t(Array.Size) + 1))
      return fail(Start, "out of memory for the sequence");
    Array.Elements[Array.Size++] = Value;
  }
  return true;
}

/// \p Built is the input if it went into an Empty place, and otherwise Empty.
bool Merger::checkRequiredArrays(const char *Start, DocNode Built) {
  for (StringRef Key : Policy.RequiredArrays) {
    bool IsThere = false;
    if (Built.isEmpty()) {
      IsThere = is_contained(RootArrays, Doc.getNode(Key));
    } else if (Built.isMap()) {
      auto Entry = Built.getMap().find(Key);
      IsThere = Entry != Built.getMap().end() && Entry->second.isArray();
    }
    if (!IsThere)
      return fail(Start, "the merge policy needs an array under the key " +
                             quote(Key) + ", and found none in the input");
  }
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Merger::decode(Object &Obj) {
  const char *After = decodeObject(Next, Blob.end(), Obj);
  if (LLVM_UNLIKELY(!After))
    return fail(Next, describeFault(Next, Blob.end()));
  if (size_t Count = countChildren(Obj))
    if (LLVM_UNLIKELY(Promised + Count > size_t(Blob.end() - After)))
      return failOnCount(Next);
  Next = After;
  return true;
}

bool Merger::skip(size_t Count) {
  size_t Outside = Promised;
  for (Promised += Count; Promised != Outside;) {
    --Promised;
    Object Obj;
    if (!decode(Obj))
      return false;
    Promised += countChildren(Obj);
  }
  return true;
}

bool Merger::tryBuilder(DocNode *Out, size_t Count) {
  if (!HasFastPath || !Builder.isWorthTrying(Next))
    return false;
  const char *After = Builder.build(Next, Out, Count, Promised);
  if (After)
    Next = After;
  return After;
}

bool Merger::readWhole(DocNode &Result) {
  if (WholeDepth == MaxWholeDepth)
    return fail(Next, "keys are nested in keys more than " +
                          Twine(MaxWholeDepth) + " deep");
  Result = Doc.getEmptyNode();
  ++WholeDepth;
  bool Succeeded = mergeTree(Result, /*HasPolicy=*/false);
  --WholeDepth;
  return Succeeded;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void Merger::push(DocNode Container,
                                               const char *Start, size_t Length,
                                               size_t Index, bool IsNew) {
  Promised += Container.isMap() ? 2 * Length : Length;
  Levels.emplace_back(Container, Start, Length, Index, Visited.size(), IsNew);
}

bool Merger::openArray(DocNode Container, const char *Start, size_t Length,
                       size_t Index, bool IsNew) {
  ArrayData &Array = NodeAccess::getArray(Container);
  if (Index + Length > Array.Size &&
      !reserveElements(Arena, Array, Index + Length))
    return fail(Start, "out of memory for an array of " +
                           Twine(Index + Length) + " elements");
  while (Array.Size < Index)
    Array.Elements[Array.Size++] = Doc.getEmptyNode();
  if (Index == Array.Size && tryBuilder(Array.Elements + Index, Length)) {
    Array.Size += Length;
    return true;
  }
  push(Container, Start, Length, Index, IsNew);
  return !HasFastPath || Length < 8 || mergeScalarElements();
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Merger::open(DocNode Container,
                                               const char *Start, size_t Length,
                                               size_t Index, bool IsNew) {
  if (Length == 0)
    return true;
  if (Container.isArray())
    return openArray(Container, Start, Length, Index, IsNew);
  push(Container, Start, Length, 0, IsNew);
  if (LLVM_UNLIKELY(Length >= MinPlannedMap) && HasFastPath && !IsNew &&
      Next >= PlannedUntil)
    planEntries();
  return true;
}

/// Makes a plan for the map just opened. This gives up on anything unusual, and
/// leaves no trace then.
void Merger::planEntries() {
  const Level &Top = Levels.back();
  quoin::LargeArray<DocNode> KeysAndTurns;
  if (errorToBool(KeysAndTurns.resizeForOverwrite(2 * Top.Remaining)))
    return;
  PlannedUntil = Next;
  for (size_t I = 0; I != 2 * Top.Remaining; ++I) {
    for (size_t Left = 1; Left != 0; --Left) {
      Object Obj;
      const char *After = decodeObject(PlannedUntil, Blob.end(), Obj);
      bool IsKey = I % 2 == 0;
      if (!After ||
          (IsKey && (Obj.Kind == Type::Array || Obj.Kind == Type::Map)))
        return;
      PlannedUntil = After;
      Left += countChildren(Obj);
      KeysAndTurns[I] =
          IsKey ? NodeAccess::make(Arena, Obj) : Doc.getNode(uint64_t(I / 2));
    }
  }
  if (!KeySorter::sortLarge(KeysAndTurns.data(), Top.Remaining))
    return;

  PlannedDepth = Levels.size();
  Undo.Plan.make(Arena, NodeAccess::getMap(Top.Container),
                 {KeysAndTurns.data(), KeysAndTurns.size()});
}

bool Merger::checkForRepeats() {
  const Level &Top = Levels.back();
  MutableArrayRef<const MapEntry *> Met(Visited.begin() + Top.FirstVisited,
                                        Visited.end());
  if (!is_sorted(Met, std::less<>()))
    std::sort(Met.begin(), Met.end(), std::less<>());
  if (std::adjacent_find(Met.begin(), Met.end()) != Met.end()) {
    // Which of several repeats is named must not depend on addresses.
    sort(Met, [](const MapEntry *A, const MapEntry *B) {
      return A->first < B->first;
    });
    return failOnRepeat(Top.Start,
                        (*std::adjacent_find(Met.begin(), Met.end()))->first);
  }
  Visited.truncate(Top.FirstVisited);
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE DocNode *Merger::takeElement() {
  --Promised;
  Level &Top = Levels.back();
  ArrayData &Array = NodeAccess::getArray(Top.Container);
  // `openArray` made the room, and noted the header.
  if (Top.NextIndex == Array.Size)
    Array.Elements[Array.Size++] = Doc.getEmptyNode();
  return Array.Elements + Top.NextIndex++;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE DocNode *Merger::takeEntry(bool HasPolicy) {
  --Promised;
  const char *Start = Next;
  Object Obj;
  if (!decode(Obj))
    return nullptr;
  DocNode Key = NodeAccess::make(Arena, Obj);
  if (LLVM_UNLIKELY(!Key.isScalar())) {
    Next = Start;
    Levels.back().Current = {};
    DocNode Whole;
    if (!readWhole(Whole))
      return nullptr;
    Key = Whole;
  }
  --Promised;

  // Both sides are mostly in key order, so look just after the last key first.
  Level &Top = Levels.back();
  MapData &Map = NodeAccess::getMap(Top.Container);
  MapEntry *Entry = nullptr;
  bool IsPlanned = !Undo.Plan.empty() && Levels.size() == PlannedDepth;
  if (LLVM_UNLIKELY(IsPlanned)) {
    Top.Current.Entry = Entry = Undo.Plan.take();
  } else if (!Map.Indexed) {
    MapEntry *Guess = Top.Current.Entry ? Top.Current.Entry + 1 : Map.Run;
    bool IsRight =
        Guess != Map.Run + Map.Size && areEqualKeys(Key, Guess->first);
    Top.Current.Entry = Entry = IsRight ? Guess : searchRun(Map, Key);
  }
  if (!Entry) {
    MapIndex(Arena, Map).advance(Top.Current, Key);
    Entry = Top.Current.Entry;
  }

  if (LLVM_UNLIKELY(Top.IsNew)) {
    bool MayRepeat =
        HasPolicy && Policy.Callback && !Policy.RefusesRepeatedKeys;
    if (!Entry->second.isEmpty() && !MayRepeat) {
      failOnRepeat(Start, Entry->first);
      return nullptr;
    }
  } else if (Policy.RefusesRepeatedKeys && !IsPlanned) {
    Visited.push_back(Entry);
  }
  return &Entry->second;
}

/// Returns the callback's result. If that is negative, the fault has been set.
LLVM_ATTRIBUTE_ALWAYS_INLINE int
Merger::callBack(DocNode &Dest, DocNode Value, DocNode Key, const char *Start) {
  Source = {Value, Start, /*IsWhole=*/Value.isScalar()};
  DocNode Old = Dest;
  size_t Notes = Undo.size();
  int Result = Policy.Callback ? Policy.Callback(&Dest, Value, Key) : -1;
  Undo.noteEarlierValue(Dest, Old, Notes);
  if (LLVM_UNLIKELY(Result < 0) && Fault.empty())
    failOnConflict(Old);
  return Result;
}

/// Merges by position for as long as both arrays have scalars. This is the loop
/// of `mergeTree`, less all that cannot happen here.
LLVM_ATTRIBUTE_NOINLINE bool Merger::mergeScalarElements() {
  Level &Top = Levels.back();
  const ArrayData &Array = NodeAccess::getArray(Top.Container);
  const DocNode Nil = Doc.getNode();
  const char *Cursor = Next, *End = Blob.end();
  size_t First = Top.NextIndex, Index = First;
  size_t Last = std::min<size_t>(First + Top.Remaining, Array.Size);
  for (; Index < Last && !Array.Elements[Index].isEmpty(); ++Index) {
    const char *Start = Cursor;
    DocNode Value;
    if (size_t Size = measureInteger(Cursor, End)) {
      Value = NodeAccess::makeInteger(Arena, decodeInteger(Cursor));
      Cursor += Size;
    } else {
      Object Obj;
      const char *After = decodeObject(Cursor, End, Obj);
      if (!After || Obj.Kind == Type::Array || Obj.Kind == Type::Map)
        break;
      Value = NodeAccess::make(Arena, Obj);
      Cursor = After;
    }
    Top.NextIndex = Index + 1;
    if (callBack(Array.Elements[Index], Value, Nil, Start) < 0)
      return false;
  }
  Next = Cursor;
  Top.Remaining -= Index - First;
  Promised -= Index - First;
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool
Merger::settle(DocNode &Dest, DocNode Value, const char *Start, size_t Length) {
  const MapEntry *Entry =
      Levels.empty() ? nullptr : Levels.back().Current.Entry;
  int Result =
      callBack(Dest, Value, Entry ? Entry->first : Doc.getNode(), Start);
  if (LLVM_UNLIKELY(Result < 0))
    return false;
  if (Source.IsWhole)
    return Fault.empty();
  if (Dest.getKind() != Value.getKind())
    return skip(Value.isMap() ? 2 * Length : Length);
  return open(Dest, Start, Length, Result, /*IsNew=*/false);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool Merger::mergeValue(DocNode &Dest) {
  const char *Start = Next;
  DocNode Built;
  if (Dest.isEmpty() && tryBuilder(&Built, 1)) {
    Dest = Built;
    return true;
  }
  Object Obj;
  if (!decode(Obj))
    return false;
  DocNode Value = NodeAccess::make(Arena, Obj);
  size_t Length = Value.isScalar() ? 0 : Obj.Length;
  if (!Dest.isEmpty())
    return settle(Dest, Value, Start, Length);
  Dest = Value;
  return open(Value, Start, Length, 0, /*IsNew=*/true);
}

bool Merger::mergeTree(DocNode &Root, bool HasPolicy) {
  size_t Depth = Levels.size();
  for (DocNode *Dest = &Root;;) {
    if (!mergeValue(*Dest))
      return false;
    for (; Levels.size() != Depth && Levels.back().Remaining == 0;
         Levels.pop_back())
      if (Policy.RefusesRepeatedKeys && !checkForRepeats())
        return false;
    if (Levels.size() == Depth)
      return true;

    --Levels.back().Remaining;
    Dest =
        Levels.back().Container.isMap() ? takeEntry(HasPolicy) : takeElement();
    if (!Dest)
      return false;
    // What a new container holds goes with it, and so needs no note.
    if (Dest->isEmpty() && !Levels.back().IsNew)
      Undo.noteValue(*Dest);
    if (Levels.size() == 1 && !Policy.RequiredArrays.empty())
      noteRootEntry();
  }
}

void Merger::noteRootEntry() {
  Object Obj;
  if (const MapEntry *Entry = Levels.back().Current.Entry)
    if (decodeObject(Next, Blob.end(), Obj) && Obj.Kind == Type::Array)
      RootArrays.push_back(Entry->first);
}

DocNode Conflict::readSource() {
  auto &Source = Merge.Source;
  if (!std::exchange(Source.IsWhole, true)) {
    Merge.Next = Source.Start;
    if (!Merge.readWhole(Source.Value))
      Source.Value = Merge.Doc.getEmptyNode();
  }
  return Source.Value;
}
