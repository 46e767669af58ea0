//===- TextPrinter.cpp - Records as text, quickly -------------------------===//
//
// A profile with a very large or deep record is left to one thread, which
// streams it, where several would each have to hold a whole batch of text.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/TextPrinter.h"
#include "SampleContext/Formats/Formats.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/Parallel.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

void TextPrinter::writeContext(NodeId Id) {
  SmallVector<const NodeKey *, 32> Path;
  for (; Id != NodeId::Root; Id = Path.back()->Parent)
    Path.push_back(&Profile.Trie.getKey(Id));
  print(Path.pop_back_val()->Name);
  for (const NodeKey *Key : reverse(Path))
    print(':', Key->CallSite, " @ ", Key->Name);
}

void TextPrinter::flush(raw_ostream &OS) {
  OS << str();
  clear();
}

NodeId sampleprof::findLastInlineeAt(const ProfileOrder &Order, NodeId Caller,
                                     LineLocation Location) {
  const ContextTrie &Trie = Order.getProfile().Trie;
  ArrayRef<NodeId> Inlinees = Order.getInlinees(Caller);
  const NodeId *After = partition_point(
      Inlinees, [&](NodeId Id) { return !(Location < Trie.getCallSite(Id)); });
  return After != Inlinees.begin() && Trie.getCallSite(After[-1]) == Location
             ? After[-1]
             : NodeId::None;
}

Error sampleprof::checkDepthFitsText(const ProfileOrder &Order) {
  if (Order.getMaxInlineDepth() <= MaxTextInlineDepth)
    return Error::success();
  return makeError("inlinees nest " + Twine(Order.getMaxInlineDepth()) +
                   " deep, and text holds at most " +
                   Twine(MaxTextInlineDepth) + "; write extbinary instead");
}

void sampleprof::printRecords(const ProfileOrder &Order,
                              ArrayRef<NodeId> Records, unsigned Threads,
                              raw_ostream &OS,
                              function_ref<void(TextPrinter &, NodeId)> Print) {
  std::vector<ArrayRef<NodeId>> Batches = makeBatches(Order, Records);
  bool HasHugeRecord =
      Order.getMaxInlineDepth() > 200 || any_of(Records, [&](NodeId Id) {
        return Order.countEntries(Id) > 100000;
      });
  Threads = Batches.size() < 2 || HasHugeRecord ? 1 : countWorkers(Threads);
  std::vector<TextPrinter> Printers(
      Threads, {Order.getProfile(), Threads == 1 ? &OS : nullptr});
  cantFail(forEachChunk(
      Threads, Batches.size(),
      [&](size_t Index, unsigned Worker) {
        for (const NodeId &Record : Batches[Index]) {
          Order.prefetch({&Record, Records.end()});
          Print(Printers[Worker], Record);
        }
        return Error::success();
      },
      [&](size_t, unsigned Worker) {
        Printers[Worker].flush(OS);
        return Error::success();
      }));
}
