//===- BodyReader.cpp - A file's entries, in batches ----------------------===//
//
// Faults are reported as blocks are handed over, so the first in the file is
// the one reported however many threads there are.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Reader/BodyReader.h"
#include "ExecutionEngine/Reader/Batch.h"
#include "ExecutionEngine/Reader/LineSource.h"
#include "ExecutionEngine/Reader/Tokens.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/Parallel.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sparse;

namespace {
/// What one thread owns.
struct Worker {
  Worker(const Header &Head, const BodyPlan &Plan)
      : Usual(Head, Plan.Type, Plan.Scanner),
        Mirrored(Head.DimSizes, Usual.getEntries().getType()),
        Converted(Head.DimSizes, Plan.Type) {}

  TextBlock Block;
  BlockParser Usual;
  std::optional<BlockParser> ForIntegers;
  /// Whichever of the two has the block's entries.
  BlockParser *Parser = nullptr;
  COO Mirrored, Converted;
  /// The finished entries, once there are any.
  COO *Batch = nullptr;
};

class BodyReader {
public:
  BodyReader(LineSource &Source, const Header &Head, const BodyPlan &Plan)
      : Source(Source), Head(Head), Plan(Plan), StartOffset(Source.tell()),
        Cursor(Head.Mirror) {}

  Expected<uint64_t> run(function_ref<Error(COO &)> Consume);

private:
  Error parse(Worker &Own);
  Error finish(Worker &Own);
  Error commit(Worker &Own, function_ref<Error(COO &)> Consume);
  Error stopAt(Worker &Own) {
    Faulty = &Own;
    return makeError("stopped at a fault");
  }
  Expected<uint64_t> findStartLine();

  LineSource &Source;
  const Header &Head;
  const BodyPlan &Plan;
  uint64_t StartOffset;

  /// \name What the blocks handed over so far have held
  /// @{
  uint64_t NumLines = 0, NumListed = 0, NumKept = 0;
  ArrayCursor Cursor;
  /// @}
  /// The worker whose block has the first fault.
  Worker *Faulty = nullptr;
};
} // namespace

Error BodyReader::parse(Worker &Own) {
  Own.Parser = &Own.Usual;
  Own.Batch = nullptr;
  if (Own.Block.IsOverlong)
    return Error::success();
  if (Error E = Own.Usual.parse(Own.Block.Text))
    return E;
  if (Own.Usual.getFault())
    return Error::success();

  auto IsLarge = [](double Value) { return std::fabs(Value) >= 0x1p53; };
  if (Plan.KeepLargeIntegers &&
      any_of(Own.Usual.getEntries().getValues<double>(), IsLarge) &&
      none_of(Own.Usual.getEntries().getValues<double>(), isNegativeZero)) {
    if (!Own.ForIntegers)
      Own.ForIntegers.emplace(Head, ValueType::I64, Plan.Scanner);
    if (Error E = Own.ForIntegers->parse(Own.Block.Text))
      return E;
    if (!Own.ForIntegers->getFault())
      Own.Parser = &*Own.ForIntegers;
  }
  bool NeedsItsPlace = Head.Kind == FileKind::Array || Plan.Step != 1;
  return NeedsItsPlace ? Error::success() : finish(Own);
}

Error BodyReader::finish(Worker &Own) {
  Own.Batch = &Own.Parser->getEntries();
  if (Head.Mirror != Symmetry::General)
    if (Error E = expandSymmetry(*std::exchange(Own.Batch, &Own.Mirrored),
                                 Head.Mirror, Own.Mirrored))
      return E;
  if (Own.Parser != &Own.Usual || Own.Batch->getType() == Plan.Type)
    return Error::success();
  return convertValues(*std::exchange(Own.Batch, &Own.Converted),
                       Own.Converted);
}

Error BodyReader::commit(Worker &Own, function_ref<Error(COO &)> Consume) {
  BlockParser &Parser = *Own.Parser;
  COO &Listed = Parser.getEntries();
  uint64_t Count = Listed.size(), Allowed = Head.Count - NumListed;
  if (Head.HasShape && Plan.IsWhole && !Own.Block.IsOverlong && Count > Allowed)
    Parser.blameSurplus(Allowed);
  if (Own.Block.IsOverlong || Parser.getFault())
    return stopAt(Own);

  if (!Own.Batch) {
    if (Head.Kind == FileKind::Array)
      Cursor.place(Listed);
    if (uint64_t Phase = NumListed % Plan.Step; Plan.Step != 1)
      keepEvery(Listed,
                Plan.First - Phase + (Plan.First < Phase ? Plan.Step : 0),
                Plan.Step);
    if (Error E = finish(Own))
      return E;
  }
  if (Plan.FindCulprit)
    if (std::optional<Culprit> Found = Plan.FindCulprit(*Own.Batch)) {
      Parser.blame(*Found);
      return stopAt(Own);
    }
  NumLines += Parser.getNumLines();
  NumListed += Count;
  NumKept += Listed.size();
  return Own.Batch->size() ? Consume(*Own.Batch) : Error::success();
}

/// Returns the line on which this read began. For a part of a file that takes
/// a pass over what precedes it, so it is left until there is a fault.
Expected<uint64_t> BodyReader::findStartLine() {
  uint64_t Line = Head.BodyLine;
  if (StartOffset == Head.BodyOffset)
    return Line;
  if (Error E = Source.seek(Head.BodyOffset, StartOffset))
    return E;
  for (TextBlock Block;; Line += Block.Text.count('\n')) {
    Expected<bool> Fetched = Source.next(Block, Plan.BlockSize);
    if (!Fetched)
      return Fetched.takeError();
    if (!*Fetched)
      return Line;
  }
}

Expected<uint64_t> BodyReader::run(function_ref<Error(COO &)> Consume) {
  // Starting a thread takes longer than parsing a small file.
  uint64_t Size = Source.getTextSize().value_or(UINT64_MAX);
  uint64_t NumBlocks = Size / Plan.BlockSize;
  SmallVector<std::unique_ptr<Worker>> Workers(
      NumBlocks < 2
          ? 1
          : std::min<uint64_t>(countWorkers(Plan.Threads), NumBlocks));
  // A block's memory has to be used a few times to repay its page faults.
  size_t BlockSize = std::min<uint64_t>(
      Plan.BlockSize, std::max<uint64_t>(Size / 32, 2 * MaxTileBytes));
  Error Stopped = forEachStreamedChunk(
      Workers.size(),
      [&](size_t, unsigned Index) {
        if (!Workers[Index])
          Workers[Index] = std::make_unique<Worker>(Head, Plan);
        return Source.next(Workers[Index]->Block, BlockSize);
      },
      [&](size_t, unsigned Index) { return parse(*Workers[Index]); },
      [&](size_t, unsigned Index) { return commit(*Workers[Index], Consume); });

  if (Faulty) {
    consumeError(std::move(Stopped));
    Expected<uint64_t> StartLine = findStartLine();
    if (!StartLine)
      return StartLine;
    StringRef Text = Faulty->Block.Text;
    Fault First = Faulty->Block.IsOverlong
                      ? Fault{Text.begin(), describeOverlongLine()}
                      : Faulty->Parser->getFault();
    return makeBlockError(Source.getName(), Text, *StartLine + NumLines,
                          First.Where, First.Message);
  }
  if (Stopped)
    return Stopped;
  if (Plan.IsWhole)
    if (Error E = checkCount(Source.getName(), Head, NumListed))
      return E;
  return NumKept;
}

Expected<uint64_t> sparse::readBody(LineSource &Source, const Header &Head,
                                    const BodyPlan &Plan,
                                    function_ref<Error(COO &)> Consume) {
  return BodyReader(Source, Head, Plan).run(Consume);
}

Error sparse::checkCount(StringRef File, const Header &Head, uint64_t Count) {
  if (!Head.HasShape || Count == Head.Count)
    return Error::success();
  return makeTextError(File, {Head.CountLine, 1},
                       "the header declares " + Twine(Head.Count) +
                           " entries, but the file has " + Twine(Count));
}
