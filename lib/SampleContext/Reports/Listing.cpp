//===- Listing.cpp - Every record, as text or JSON ------------------------===//
//
// Both forms nest inlinees inside their callers, so each is a pair of steps for
// ProfileOrder::walk: one opens a function, and the other closes it. The JSON
// is laid out here because llvm::json::OStream validates and escapes every name
// each time that it occurs, and cannot share an array among threads.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/TextPrinter.h"
#include "SampleContext/Model/SampleKeys.h"
#include "quoin/SampleContext/ProfilePrinter.h"
#include "llvm/Support/JSON.h"

using namespace llvm;

namespace quoin::sampleprof {
namespace {
/// What the two forms share. One object prints one record.
struct Lister {
  Lister(const ProfileOrder &Order, TextPrinter &Out)
      : Order(Order), Trie(Order.getProfile().Trie), Out(Out) {}

  template <typename... Piece>
  void line(size_t Indent, const Piece &...Pieces) {
    Out.printLine(Spaces{Indent}, Pieces...);
  }

  const ProfileOrder &Order;
  const ContextTrie &Trie;
  TextPrinter &Out;
  SmallVector<TargetSample, 8> Sorted;
};

struct TextLister : Lister {
  using Lister::Lister;
  void enter(NodeId Id, size_t Depth);
  void leave(NodeId Id, size_t Depth);
  void printBody(SampleBody Body, size_t Indent);
  void printVTables(ArrayRef<TargetSample> VTables, size_t Indent);
};

struct JSONLister : Lister {
  JSONLister(const ProfileOrder &Order, TextPrinter &Out,
             ArrayRef<std::string> Escaped)
      : Lister(Order, Out), Escaped(Escaped) {}
  void enter(NodeId Id, size_t Depth);
  void leave(NodeId Id, size_t Depth);
  void printBody(SampleBody Body, size_t Indent);
  void openLocation(LineLocation Location, size_t Indent);
  void printName(size_t Indent, StringRef Key, NameId Name);
  /// Starts a line, leaving it open for the comma that may have to follow.
  template <typename... Piece>
  void open(size_t Indent, const Piece &...Pieces) {
    Out.printLine();
    Out.print(Spaces{Indent}, Pieces...);
  }

  /// By name id: the name as a JSON string, if quotes alone do not make it one.
  ArrayRef<std::string> Escaped;
};
} // namespace

template <typename Form> static void list(Form &&Steps, NodeId Record) {
  Steps.Order.walk(
      Record, [&](NodeId Id, size_t Depth) { Steps.enter(Id, Depth); },
      [&](NodeId Id, size_t Depth) { Steps.leave(Id, Depth); });
}

void TextLister::printVTables(ArrayRef<TargetSample> VTables, size_t Indent) {
  if (VTables.empty())
    return;
  Out.print(Spaces{Indent}, VTables[0].Location, ": vtables: ");
  for (const TargetSample &VTable : Order.sortByName(VTables, Sorted))
    Out.print(VTable.Name, ':', VTable.Count, ' ');
  Out.printLine();
}

void TextLister::printBody(SampleBody Body, size_t Indent) {
  if (Body.Lines.empty())
    return line(Indent, "No samples collected in the function's body");
  line(Indent, "Samples collected in the function's body {");
  for (const LineSample &Line : Body.Lines) {
    Out.print(Spaces{Indent + 2}, Line.Location, ": ", Line.Count);
    if (auto Calls = takeAt(Body.CallTargets, Line.Location); !Calls.empty()) {
      Out.print(", calls:");
      for (const TargetSample &Call : Order.sortByCount(Calls, Sorted))
        Out.print(' ', Call.Name, ':', Call.Count);
    }
    Out.printLine();
    Body.VTables = Body.VTables.drop_while(
        [&](const TargetSample &V) { return V.Location < Line.Location; });
    printVTables(takeAt(Body.VTables, Line.Location), Indent + 2);
  }
  line(Indent, '}');
}

void TextLister::enter(NodeId Id, size_t Depth) {
  const FunctionSamples &Samples = *Trie.getSamples(Id);
  size_t Indent = 4 * Depth;
  if (Depth == 0) {
    Out.print("Function: ");
    Out.writeContext(Id);
  } else {
    Out.print(Spaces{Indent - 2}, Trie.getCallSite(Id),
              ": inlined callee: ", Trie.getName(Id));
  }
  Out.print(": ");
  if (Samples.FunctionHash)
    Out.printLine("CFG checksum ", Samples.FunctionHash);
  Out.printLine(Samples.TotalSamples, ", ", Samples.HeadSamples, ", ",
                uint64_t(Samples.getLines().size()), " sampled lines");
  printBody(Samples.getBody(), Indent);
  if (Order.getInlinees(Id).empty())
    line(Indent, "No inlined callsites in this function");
  else
    line(Indent, "Samples collected in inlined callsites {");
}

void TextLister::leave(NodeId Id, size_t Depth) {
  if (!Order.getInlinees(Id).empty())
    line(4 * Depth, '}');
  if (Depth == 0 || !Order.hasVTables())
    return;
  const NodeKey &Key = Trie.getKey(Id);
  if (Id == findLastInlineeAt(Order, Key.Parent, Key.CallSite))
    printVTables(Trie.getSamples(Key.Parent)->findVTablesAt(Key.CallSite),
                 4 * Depth - 2);
}

Error printProfile(raw_ostream &OS, const ProfileOrder &Order,
                   unsigned Threads) {
  if (Error E = checkDepthFitsText(Order))
    return E;
  printRecords(Order, Order.getRecordsByTotal(), Threads, OS,
               [&](TextPrinter &Out, NodeId Record) {
                 list(TextLister(Order, Out), Record);
               });
  return Error::success();
}

void JSONLister::printName(size_t Indent, StringRef Key, NameId Name) {
  if (const std::string &Text = Escaped[uint32_t(Name)]; !Text.empty())
    open(Indent, Key, Text, ',');
  else
    open(Indent, Key, '"', Name, "\",");
}

void JSONLister::openLocation(LineLocation Location, size_t Indent) {
  open(Indent, '{');
  open(Indent + 2, "\"line\": ", Location.LineOffset, ',');
  if (Location.Discriminator)
    open(Indent + 2, "\"discriminator\": ", Location.Discriminator, ',');
  open(Indent + 2, "\"samples\": ");
}

void JSONLister::printBody(SampleBody Body, size_t Indent) {
  open(Indent, "\"body\": [");
  for (const LineSample &Line : Body.Lines) {
    openLocation(Line.Location, Indent + 2);
    Out.print(Line.Count);
    if (auto Calls = takeAt(Body.CallTargets, Line.Location); !Calls.empty()) {
      Out.print(',');
      open(Indent + 4, "\"calls\": [");
      Calls = Order.sortByCount(Calls, Sorted);
      for (const TargetSample &Call : Calls) {
        open(Indent + 6, '{');
        printName(Indent + 8, "\"function\": ", Call.Name);
        open(Indent + 8, "\"samples\": ", Call.Count);
        open(Indent + 6, '}');
        if (&Call != &Calls.back())
          Out.print(',');
      }
      open(Indent + 4, ']');
    }
    open(Indent + 2, '}');
    if (&Line != &Body.Lines.back())
      Out.print(',');
  }
  open(Indent, ']');
}

void JSONLister::enter(NodeId Id, size_t Depth) {
  const FunctionSamples &Samples = *Trie.getSamples(Id);
  size_t Indent = 4 + 8 * Depth;
  ArrayRef<NodeId> Siblings =
      Depth ? Order.getInlinees(Trie.getParent(Id)) : Order.getRecordsByTotal();
  if (Id != Siblings.front())
    Out.print(',');
  if (Depth > 0) {
    openLocation(Trie.getCallSite(Id), Indent - 6);
    Out.print('[');
  }
  open(Indent - 2, '{');
  printName(Indent, "\"name\": ", Trie.getName(Id));
  open(Indent, "\"total\": ", Samples.TotalSamples);
  if (Depth == 0) {
    Out.print(',');
    open(Indent, "\"head\": ", Samples.HeadSamples);
  }
  if (!Samples.getLines().empty()) {
    Out.print(',');
    printBody(Samples.getBody(), Indent);
  }
  if (!Order.getInlinees(Id).empty()) {
    Out.print(',');
    open(Indent, "\"callsites\": [");
  }
}

void JSONLister::leave(NodeId Id, size_t Depth) {
  size_t Indent = 4 + 8 * Depth;
  if (!Order.getInlinees(Id).empty())
    open(Indent, ']');
  open(Indent - 2, '}');
  if (Depth > 0) {
    open(Indent - 4, ']');
    open(Indent - 6, '}');
  }
}

Error printProfileAsJSON(raw_ostream &OS, const ProfileOrder &Order,
                         unsigned Threads) {
  if (Error E = checkDepthFitsText(Order))
    return E;
  const NameTable &Names = Order.getProfile().Names;
  std::vector<std::string> Escaped(Names.size());
  for (NameId Name : Order.getNames()) {
    StringRef Text = Names.getText(Name);
    if (any_of(Text, [](uint8_t C) {
          return C < ' ' || C > '~' || C == '"' || C == '\\';
        }))
      raw_string_ostream(Escaped[uint32_t(Name)])
          << json::Value(json::isUTF8(Text) ? Text.str() : json::fixUTF8(Text));
  }
  OS << '[';
  printRecords(Order, Order.getRecordsByTotal(), Threads, OS,
               [&](TextPrinter &Out, NodeId Record) {
                 list(JSONLister(Order, Out, Escaped), Record);
               });
  OS << (Order.getRecordsByTotal().empty() ? "]\n" : "\n]\n");
  return Error::success();
}

} // namespace quoin::sampleprof
