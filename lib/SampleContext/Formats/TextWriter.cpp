//===- TextWriter.cpp - Writes a text profile -----------------------------===//
//
// A function is its header, its lines, its inlinees and its metadata, in that
// order. TextParser.cpp gives the grammar.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/Formats.h"
#include "SampleContext/Formats/TextPrinter.h"
#include "SampleContext/Model/SampleKeys.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

namespace {
/// Formats one record.
class TextWriter {
public:
  TextWriter(const ProfileOrder &Order, bool MarkFlat, TextPrinter &Out)
      : Order(Order), Profile(Order.getProfile()), Trie(Profile.Trie),
        MarkFlat(MarkFlat), Out(Out) {}

  void write(NodeId Record) {
    Order.walk(
        Record, [&](NodeId Id, size_t Depth) { enter(Id, Depth); },
        [&](NodeId Id, size_t Depth) { leave(Id, Depth); });
  }

private:
  void enter(NodeId Id, size_t Depth);
  void leave(NodeId Id, size_t Depth);
  void writeLines(NodeId Id, size_t Indent);
  void writeVTables(ArrayRef<TargetSample> VTables, size_t Indent);

  const ProfileOrder &Order;
  const SampleProfile &Profile;
  const ContextTrie &Trie;
  bool MarkFlat;
  TextPrinter &Out;
  SmallVector<TargetSample, 8> Sorted;
};
} // namespace

void TextWriter::writeVTables(ArrayRef<TargetSample> VTables, size_t Indent) {
  Out.print(Spaces{Indent}, VTables[0].Location, ": vtables ");
  for (const TargetSample &VTable : Order.sortByName(VTables, Sorted))
    Out.print(VTable.Name, ':', VTable.Count, ' ');
  Out.printLine();
}

// Vtables follow the line at their location, or else the inlinees there. LLVM
// drops those that have neither; they go where their line would be.
void TextWriter::writeLines(NodeId Id, size_t Indent) {
  SampleBody Body = Trie.getSamples(Id)->getBody();
  auto WriteVTablesBefore = [&](uint64_t Key) {
    while (!Body.VTables.empty() && Body.VTables[0].Location.getKey() < Key) {
      LineLocation Location = Body.VTables[0].Location;
      ArrayRef<TargetSample> VTables = takeAt(Body.VTables, Location);
      if (findLastInlineeAt(Order, Id, Location) == NodeId::None)
        writeVTables(VTables, Indent);
    }
  };
  for (const LineSample &Line : Body.Lines) {
    WriteVTablesBefore(Line.Location.getKey());
    Out.print(Spaces{Indent}, Line.Location, ": ", Line.Count);
    ArrayRef<TargetSample> Targets = takeAt(Body.CallTargets, Line.Location);
    if (Targets.size() > 1)
      Targets = Order.sortByCount(Targets, Sorted);
    for (const TargetSample &Target : Targets)
      Out.print(' ', Target.Name, ':', Target.Count);
    Out.printLine();
    if (auto VTables = takeAt(Body.VTables, Line.Location); !VTables.empty())
      writeVTables(VTables, Indent);
  }
  WriteVTablesBefore(UINT64_MAX);
}

void TextWriter::enter(NodeId Id, size_t Depth) {
  const FunctionSamples &Samples = *Trie.getSamples(Id);
  if (Depth > 0) {
    Out.printLine(Spaces{Depth}, Trie.getCallSite(Id), ": ", Trie.getName(Id),
                  ':', Samples.TotalSamples);
  } else {
    if (Profile.Flags.ContextSensitive) {
      Out.print('[');
      Out.writeContext(Id);
      Out.print(']');
    } else {
      Out.print(Trie.getName(Id));
    }
    Out.printLine(':', Samples.TotalSamples, ':', Samples.HeadSamples);
  }
  writeLines(Id, Depth + 1);
}

void TextWriter::leave(NodeId Id, size_t Depth) {
  const FunctionSamples &Samples = *Trie.getSamples(Id);
  Spaces Indent{Depth + 1};
  if (Profile.Flags.ProbeBased)
    Out.printLine(Indent, "!CFGChecksum: ", Samples.FunctionHash);
  if (Samples.Attributes)
    Out.printLine(Indent, "!Attributes: ", Samples.Attributes);
  if (Depth == 0 && MarkFlat && Order.getInlinees(Id).empty())
    Out.printLine(Indent, "!Flat");
  if (Depth == 0 || !Order.hasVTables())
    return;

  const NodeKey &Key = Trie.getKey(Id);
  const FunctionSamples &Caller = *Trie.getSamples(Key.Parent);
  if (Id != findLastInlineeAt(Order, Key.Parent, Key.CallSite) ||
      Caller.findSamplesAt(Key.CallSite))
    return;
  if (auto VTables = Caller.findVTablesAt(Key.CallSite); !VTables.empty())
    writeVTables(VTables, Depth);
}

Error sampleprof::writeText(const ProfileOrder &Order,
                            const WriteOptions &Options, raw_ostream &OS) {
  if (Error E = checkDepthFitsText(Order))
    return E;
  if (Error E = checkNamesFitText(Order))
    return E;

  printRecords(Order, Order.getRecordsByTotal(), Options.Threads, OS,
               [&](TextPrinter &Out, NodeId Record) {
                 TextWriter(Order, Options.SplitLayout, Out).write(Record);
               });
  return Error::success();
}
