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
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

/// A key that is a container is read by recursion, so keys in keys are limited.
constexpr unsigned MaxWholeDepth = 32;

static size_t countChildren(const Object &Obj) {
  if (Obj.Kind == Type::Map)
    return 2 * Obj.Length;
  return Obj.Kind == Type::Array ? Obj.Length : 0;
}

Merger::Merger(Document &Doc, StringRef Blob, const MergePolicy &Policy)
    : Doc(Doc), Arena(*Doc.Arena), Blob(Blob), Policy(Policy),
      Next(Blob.begin()), Undo(Arena), Builder(Arena, Blob),
      OuterConflict(std::exchange(Doc.CurrentConflict, &Handle)) {}

Merger::~Merger() { Doc.CurrentConflict = OuterConflict; }

bool Merger::run(Framing Frame) {
  Undo.noteValue(Doc.Root);
  if (!(Frame == Framing::Sequence ? mergeSequence() : mergeRoot(Frame)))
    return false;
  Undo.commit();
  Doc.BytesRead += Next - Blob.begin();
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
  Levels.push_back({Values, Next, 0});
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

bool Merger::open(DocNode Container, const char *Start, size_t Length,
                  size_t Index, bool IsNew) {
  if (Length == 0)
    return true;
  if (Container.isArray()) {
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
  }
  Promised += Container.isMap() ? 2 * Length : Length;
  Levels.push_back(
      {Container, Start, Length, Index, {}, Visited.size(), IsNew});
  return true;
}

bool Merger::close() {
  const Level &Top = Levels.back();
  if (!Top.KeysAscend) {
    MutableArrayRef<const MapEntry *> Met(Visited.begin() + Top.FirstVisited,
                                          Visited.end());
    std::sort(Met.begin(), Met.end(), std::less<>());
    auto *Repeat = std::adjacent_find(Met.begin(), Met.end());
    if (Repeat != Met.end())
      return failOnRepeat(Top.Start, (*Repeat)->first);
  }
  Visited.truncate(Top.FirstVisited);
  Levels.pop_back();
  return true;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE DocNode *Merger::takeElement() {
  --Promised;
  Level &Top = Levels.back();
  ArrayData &Array = NodeAccess::getArray(Top.Container);
  // `open` made the room, and noted the header.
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
  MapEntry *Previous = Top.Current.Entry;
  MapCursor Place;
  bool IsNext = false;
  if (!Map.Indexed && Map.Size != 0) {
    MapEntry *Guess = Previous ? Previous + 1 : Map.Run;
    bool IsRight =
        Guess != Map.Run + Map.Size && compareKeys(Key, Guess->first) == 0;
    Place.Entry = IsRight ? Guess : searchRun(Map, Key);
    IsNext = IsRight && Previous;
  }
  if (!Place.Entry) {
    MapIndex Index(Arena, Map);
    Place = Index.searchAfter(Key, Top.Current);
    if (!Place.Entry)
      Place = Index.insert(Place, Key);
  }
  Top.Current = Place;

  DocNode &Value = Place.Entry->second;
  bool MayCallBack =
      HasPolicy && Policy.Callback && !Policy.RefusesRepeatedKeys;
  if (Top.IsNew) {
    if (!Value.isEmpty() && !MayCallBack)
      return failOnRepeat(Start, Key), nullptr;
  } else if (Policy.RefusesRepeatedKeys) {
    Visited.push_back(Place.Entry);
    if (!IsNext && Top.KeysAscend && Visited.size() - Top.FirstVisited > 1)
      Top.KeysAscend = compareKeys(Visited.end()[-2]->first, Key) < 0;
  }
  return &Value;
}

LLVM_ATTRIBUTE_ALWAYS_INLINE bool
Merger::settle(DocNode &Dest, DocNode Value, const char *Start, size_t Length) {
  DocNode Old = Dest;
  if (!Policy.Callback)
    return failOnConflict(Start, Old, Value);
  Source = {Value, Start, /*IsWhole=*/Value.isScalar()};
  Refusal.clear();
  const MapEntry *Entry =
      Levels.empty() ? nullptr : Levels.back().Current.Entry;

  Undo.noteValue(Dest);
  size_t Notes = Undo.size();
  int Result =
      Policy.Callback(&Dest, Value, Entry ? Entry->first : Doc.getNode());
  Undo.forgetIfUnchanged(Dest, Notes);

  if (LLVM_UNLIKELY(!Fault.empty()))
    return false;
  if (LLVM_UNLIKELY(Result < 0))
    return failOnConflict(Start, Old, Source.Value);
  if (Source.IsWhole)
    return true;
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
    while (Levels.size() != Depth && Levels.back().Remaining == 0)
      if (!close())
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
