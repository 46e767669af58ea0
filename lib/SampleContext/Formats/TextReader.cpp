//===- TextReader.cpp - Reads a text profile ------------------------------===//
//
// The file is cut between records into pieces that fit the processor's cache.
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
  /// The current record and its open inlinees, by depth.
  std::vector<FunctionSamples *> Open;
};
} // namespace

Error TextLoader::openFunction(const ParsedText &Text, const Run &R) {
  NodeId Id = NodeId::Root;
  EdgeKind Edge = EdgeKind::Call;
  if (R.Kind == Run::Inlinee) {
    Id = Open[R.Depth - 1]->getNode();
    Edge = EdgeKind::Inlinee;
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
  for (size_t I = R.FirstName; I < R.FirstName + R.NumFrames; ++I)
    Id = Profile.Trie.getOrCreate({Id, Text.Names[I].CallSite, Ids[I], Edge});

  FunctionSamples &Samples = Profile.Trie.getOrCreateSamples(Id);
  Open.resize(R.Depth);
  Open.push_back(&Samples);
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
      Bodies.add(*Open[R.Depth],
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
  FunctionSamples &Samples = *Open[R.Depth];
  if (R.FunctionHash) {
    if (Samples.FunctionHash && Samples.FunctionHash != R.FunctionHash)
      return makeChecksumError(Buffer, R.FunctionHashLine, Samples.FunctionHash,
                               R.FunctionHash);
    Samples.FunctionHash = R.FunctionHash;
    Profile.Flags.ProbeBased |= R.Depth == 0;
  }
  if (R.Attributes) {
    Samples.Attributes = *R.Attributes;
    Profile.Flags.PreInlined |= (*R.Attributes & ContextShouldBeInlined) != 0;
  }
  return Error::success();
}

Error TextLoader::load(const ParsedText &Text) {
  Ids.clear();
  for (const ParsedText::Name &Name : Text.Names)
    Ids.push_back(Profile.Names.intern(Name.Text, Name.Hash));
  CallTargets = Text.CallTargets;
  VTables = Text.VTables;
  for (TargetSample &Target : concat<TargetSample>(CallTargets, VTables))
    Target.Name = Ids[uint32_t(Target.Name)];

  for (size_t I = 0; I + 1 < Text.Runs.size(); ++I) {
    const Run &R = Text.Runs[I];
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

/// Removes whole records from the front of \p Text, and returns them.
static StringRef takePiece(StringRef &Text) {
  size_t Size = TextPieceSize;
  while ((Size = Text.find('\n', Size)) != StringRef::npos &&
         ++Size < Text.size() && StringRef(" \t\r\n#").contains(Text[Size])) {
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
        return parseText(Buffer, Workers[Worker].Piece, Workers[Worker].Parsed);
      },
      [&](size_t, unsigned Worker) {
        // Each release interrupts the other threads, so it is done seldom.
        StringRef Done(Released, Workers[Worker].Piece.data() - Released);
        if (Done.size() >= size_t(2) << 20) {
          Release(Done);
          Released = Done.end();
        }
        return Loader.load(Workers[Worker].Parsed);
      });
  if (!Result && !Loader.sawRecord())
    return makeTextError(Buffer, Buffer.getBufferEnd(),
                         "expected a sample profile, found an empty file");
  return Result;
}
