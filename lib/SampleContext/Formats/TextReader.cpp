//===- TextReader.cpp - Reads a text profile ------------------------------===//
//
// The file is cut between lines into pieces that fit the processor's cache.
// Any thread parses a piece, and then the pieces go into the profile one at a
// time in the file's order, so ids and errors do not depend on the threads. A
// piece is given back once it is in, so memory follows the profile, not the
// text.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/BodyLoader.h"
#include "SampleContext/Formats/Formats.h"
#include "SampleContext/Formats/TextParser.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/InputFile.h"
#include "quoin/Support/Parallel.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
/// The second stage: puts parsed pieces into the profile.
class TextLoader {
public:
  TextLoader(MemoryBufferRef Buffer, SampleProfile &Profile)
      : Buffer(Buffer), Profile(Profile), Bodies(Profile) {}

  Error load(const ParsedText &Text);
  bool sawRecord() const { return !Open.empty(); }

private:
  using Run = ParsedText::Run;
  Error findOwner(const Run &R);
  Error openFunction(const ParsedText &Text, const Run &R);
  Error addBody(const ParsedText &Text, const Run &R, const Run &Next);
  Error addMetadata(const Run &R);

  MemoryBufferRef Buffer;
  SampleProfile &Profile;
  BodyLoader Bodies;
  /// The profile's id for each name of the piece.
  std::vector<NameId> Ids;
  /// The piece's targets, with those ids.
  std::vector<TargetSample> CallTargets, VTables;
  /// A function whose lines may still follow.
  struct OpenFunction {
    FunctionSamples *Samples;
    size_t Indent;
    bool HasMetadata;
  };
  /// The current record and its open inlinees, outermost first.
  std::vector<OpenFunction> Open;
};
} // namespace

/// Closes functions until the last is the one that the indented \p R is part
/// of.
Error TextLoader::findOwner(const Run &R) {
  if (!sawRecord())
    return makeTextError(
        Buffer, R.Start + R.Indent,
        "expected 'mangled_name:NUM:NUM' before any indented line");
  while (Open.back().Indent >= R.Indent)
    Open.pop_back();
  if (Open.back().HasMetadata && R.Start[R.Indent] != '!')
    return makeTextError(
        Buffer, R.Start + R.Indent,
        "found non-metadata after metadata; a function's '!' lines come last");
  return Error::success();
}

Error TextLoader::openFunction(const ParsedText &Text, const Run &R) {
  NodeId Id = NodeId::Root;
  EdgeKind Edge = EdgeKind::Call;
  if (R.Kind == Run::Inlinee) {
    Id = Open.back().Samples->getNode();
    Edge = EdgeKind::Inlinee;
    // Within a context LLVM writes brackets around an inlinee's name too.
    StringRef Name = Text.Names[R.FirstName].Text;
    if (Profile.Flags.ContextSensitive && Name.consume_front("[") &&
        Name.consume_back("]") && !Name.empty())
      Ids[R.FirstName] = Profile.Names.intern(Name);
  } else if (!sawRecord()) {
    Profile.Flags.ContextSensitive = R.Kind == Run::Context;
  } else if (Profile.Flags.ContextSensitive != (R.Kind == Run::Context)) {
    return makeTextError(
        Buffer, R.Start,
        R.Kind == Run::Context
            ? "expected a plain function like those before it, found a context"
            : "expected a context in brackets like those before it, found a "
              "plain function");
  }
  auto KeyOf = [&](size_t Name) {
    return NodeKey{Id, Text.Names[Name].CallSite, Ids[Name], Edge};
  };
  size_t Leaf = R.FirstName + R.NumFrames - 1;
  for (size_t I = R.FirstName; I < Leaf; ++I)
    Id = Profile.Trie.getOrCreate(KeyOf(I));
  // In a long list, a function a little further on has the same caller.
  if (size_t(&Text.Runs.back() - &R) > PrefetchDistance)
    if (const Run &Later = (&R)[PrefetchDistance]; Later.Kind == R.Kind)
      Profile.Trie.prefetch(KeyOf(Later.FirstName + Later.NumFrames - 1));
  Id = Profile.Trie.getOrCreate(KeyOf(Leaf));

  FunctionSamples &Samples = Profile.Trie.getOrCreateSamples(Id);
  if (R.Kind != Run::Inlinee)
    Open.clear();
  Open.push_back({&Samples, R.Indent, false});
  if (!addCount(Samples.TotalSamples, R.TotalSamples) ||
      !addCount(Samples.HeadSamples, R.HeadSamples))
    return makeTextError(Buffer, R.Start, OverflowMessage);
  return Error::success();
}

Error TextLoader::addBody(const ParsedText &Text, const Run &R,
                          const Run &Next) {
  auto Slice = [](const auto &All, size_t Begin, size_t End) {
    return ArrayRef(All.data() + Begin, End - Begin);
  };
  const void *Overflowed =
      Bodies.add(*Open.back().Samples,
                 {Slice(Text.Lines, R.FirstLine, Next.FirstLine),
                  Slice(CallTargets, R.FirstCallTarget, Next.FirstCallTarget),
                  Slice(VTables, R.FirstVTable, Next.FirstVTable)});
  if (LLVM_LIKELY(!Overflowed))
    return Error::success();

  const char *Where = nullptr;
  for (auto [Line, Start] : zip_equal(Text.Lines, Text.LineStarts))
    if (Overflowed == &Line)
      Where = Start;
  for (auto [Loaded, Parsed] :
       {std::pair(&CallTargets, &Text.CallTargets), {&VTables, &Text.VTables}})
    for (auto [Target, Mention] : zip_equal(*Loaded, *Parsed))
      if (Overflowed == &Target)
        Where = Text.Names[uint32_t(Mention.Name)].Text.data();
  return makeTextError(Buffer, Where, OverflowMessage);
}

Error TextLoader::addMetadata(const Run &R) {
  Open.back().HasMetadata |= R.HasMetadata;
  FunctionSamples &Samples = *Open.back().Samples;
  if (R.FunctionHash) {
    if (Samples.FunctionHash && Samples.FunctionHash != R.FunctionHash)
      return makeTextError(
          Buffer, R.FunctionHashLine,
          describeTwoChecksums(Samples.FunctionHash, R.FunctionHash));
    Samples.FunctionHash = R.FunctionHash;
    Profile.Flags.ProbeBased |= Open.size() == 1;
  }
  if (R.Attributes) {
    Samples.Attributes = *R.Attributes;
    Profile.Flags.PreInlined |= (*R.Attributes & ContextShouldBeInlined) != 0;
  }
  return Error::success();
}

Error TextLoader::load(const ParsedText &Text) {
  Ids.clear();
  for (const ParsedText::Name &Name : Text.Names) {
    if (Ids.size() + PrefetchDistance < Text.Names.size())
      Profile.Names.prefetch((&Name)[PrefetchDistance].Hash);
    Ids.push_back(Profile.Names.intern(Name.Text, Name.Hash));
  }
  CallTargets = Text.CallTargets;
  VTables = Text.VTables;
  for (TargetSample &Target : concat<TargetSample>(CallTargets, VTables))
    Target.Name = Ids[uint32_t(Target.Name)];

  for (size_t I = 0; I + 1 < Text.Runs.size(); ++I) {
    const Run &R = Text.Runs[I];
    if (R.Indent != 0)
      if (Error E = findOwner(R))
        return E;
    if (R.Kind != Run::Resumed)
      if (Error E = openFunction(Text, R))
        return E;
    if (Error E = addBody(Text, R, Text.Runs[I + 1]))
      return E;
    if (Error E = addMetadata(R))
      return E;
  }
  return Error::success();
}

/// Removes some lines from the front of \p Text, and returns them. Any line
/// could be the last, but a body loads fastest whole, so it is one that ends a
/// body.
static StringRef takePiece(StringRef &Text) {
  size_t Size = TextPieceSize, Previous = 0;
  while ((Size = Text.find('\n', Size)) != StringRef::npos) {
    size_t Indent = Text.substr(++Size).find_first_not_of(' ');
    if (Indent == 0 || Indent < Previous)
      break;
    Previous = Indent;
  }
  StringRef Piece = Text.take_front(Size);
  Text = Text.drop_front(Piece.size());
  return Piece;
}

Error sampleprof::readText(MemoryBufferRef Buffer, SampleProfile &Profile,
                           unsigned Threads, ReleaseFn Release) {
  StringRef Rest;
  if (Error E = getText(Buffer).moveInto(Rest))
    return E;
  // The second stage takes at least a quarter of the time, so more would wait.
  Threads =
      Rest.size() < 4 * TextPieceSize ? 1 : std::min(countWorkers(Threads), 4U);

  struct alignas(64) Scratch {
    StringRef Piece;
    ParsedText Parsed;
    bool IsFaulty = false;
  };
  std::vector<Scratch> Workers(Threads);
  TextLoader Loader(Buffer, Profile);
  const char *Released = Rest.data();
  Error Result = forEachStreamedChunk(
      Threads,
      [&](size_t, unsigned Worker) -> Expected<bool> {
        Workers[Worker].Piece = takePiece(Rest);
        return !Workers[Worker].Piece.empty();
      },
      [&](size_t, unsigned Worker) {
        Scratch &Own = Workers[Worker];
        Own.IsFaulty = errorToBool(parseText(Buffer, Own.Piece, Own.Parsed));
        return Error::success();
      },
      [&](size_t, unsigned Worker) -> Error {
        Scratch &Own = Workers[Worker];
        // Each release interrupts the other threads, so it is done seldom.
        StringRef Done(Released, Own.Piece.data() - Released);
        if (Done.size() >= size_t(2) << 20) {
          Release(Done);
          Released = Done.end();
        }
        // Loading may find a fault before the one that parsing found.
        if (Error E = Loader.load(Own.Parsed))
          return E;
        return Own.IsFaulty ? parseText(Buffer, Own.Piece, Own.Parsed)
                            : Error::success();
      });
  if (!Result && !Loader.sawRecord())
    return makeTextError(Buffer, Buffer.getBufferEnd(),
                         "expected a sample profile, found an empty file");
  return Result;
}
