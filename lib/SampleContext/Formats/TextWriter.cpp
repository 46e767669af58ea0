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

  void writeCount(uint64_t Count) {
    Out.write(':');
    Out.writeDecimal(Count);
  }
  void startLine(size_t Indent, LineLocation Location) {
    Out.indent(Indent);
    Out.writeLocation(Location);
    Out.write(": ");
  }

  const ProfileOrder &Order;
  const SampleProfile &Profile;
  const ContextTrie &Trie;
  bool MarkFlat;
  TextPrinter &Out;
  SmallVector<TargetSample, 8> Sorted;
};
} // namespace

void TextWriter::writeVTables(ArrayRef<TargetSample> VTables, size_t Indent) {
  startLine(Indent, VTables[0].Location);
  Out.write("vtables ");
  for (const TargetSample &VTable : Order.sortByName(VTables, Sorted)) {
    Out.writeName(VTable.Name);
    writeCount(VTable.Count);
    Out.write(' ');
  }
  Out.endLine();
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
    startLine(Indent, Line.Location);
    Out.writeDecimal(Line.Count);
    ArrayRef<TargetSample> Targets = takeAt(Body.CallTargets, Line.Location);
    if (Targets.size() > 1)
      Targets = Order.sortByCount(Targets, Sorted);
    for (const TargetSample &Target : Targets) {
      Out.write(' ');
      Out.writeName(Target.Name);
      writeCount(Target.Count);
    }
    Out.endLine();
    if (auto VTables = takeAt(Body.VTables, Line.Location); !VTables.empty())
      writeVTables(VTables, Indent);
  }
  WriteVTablesBefore(UINT64_MAX);
}

void TextWriter::enter(NodeId Id, size_t Depth) {
  const FunctionSamples &Samples = *Trie.getSamples(Id);
  if (Depth > 0)
    startLine(Depth, Trie.getCallSite(Id));
  if (Depth == 0 && Profile.Flags.ContextSensitive) {
    Out.write('[');
    Out.writeContext(Id);
    Out.write(']');
  } else {
    Out.writeName(Trie.getName(Id));
  }
  writeCount(Samples.TotalSamples);
  if (Depth == 0)
    writeCount(Samples.HeadSamples);
  Out.endLine();
  writeLines(Id, Depth + 1);
}

void TextWriter::leave(NodeId Id, size_t Depth) {
  const FunctionSamples &Samples = *Trie.getSamples(Id);
  auto WriteMetadata = [&](StringRef Label, std::optional<uint64_t> Value) {
    Out.indent(Depth + 1);
    Out.write(Label);
    if (Value)
      Out.writeDecimal(*Value);
    Out.endLine();
  };
  if (Profile.Flags.ProbeBased)
    WriteMetadata("!CFGChecksum: ", Samples.FunctionHash);
  if (Samples.Attributes)
    WriteMetadata("!Attributes: ", Samples.Attributes);
  if (Depth == 0 && MarkFlat && Order.getInlinees(Id).empty())
    WriteMetadata("!Flat", std::nullopt);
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
