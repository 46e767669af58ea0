//===- FlameGraph.cpp - A profile as a picture ----------------------------===//
//
// The trie is first folded into a tree of stacks, which forgets call sites. A
// stack's own samples are its total less those of its inlinees: a context's
// total never includes the contexts that it calls. Only what is drawn is sorted
// and demangled, so a large profile costs little more than a small one.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/FlameGraph.h"
#include "SampleContext/Model/SampleKeys.h"
#include "SampleContext/Reports/Demangle.h"
#include "Support/Printable.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/Markup.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace quoin::sampleprof {
namespace {
/// The profile's stacks, each once.
class StackTree {
public:
  struct Weight {
    uint64_t Own = 0;
    /// Its own samples and those of all stacks that extend it.
    uint64_t Total = 0;
    /// Whether every call that was joined here was inlined.
    bool Inlined = true;
  };
  /// A stack and its place. The root has depth 0.
  struct Box {
    NodeId Id;
    uint32_t Depth;
    /// The samples to its left.
    double Offset;
  };

  explicit StackTree(const SampleProfile &Profile);

  const Weight &getWeight(NodeId Id) const { return Weights[uint32_t(Id)]; }
  NameId getName(NodeId Id) const { return Stacks.getName(Id); }
  /// Returns the root and the stacks with more than \p Negligible samples,
  /// depth first and in order of name.
  std::vector<Box> layOut(uint64_t Negligible) const;

private:
  const NameTable &Names;
  ContextTrie Stacks;
  std::vector<Weight> Weights;
};
} // namespace

StackTree::StackTree(const SampleProfile &Profile)
    : Names(Profile.Names), Weights(1) {
  const ContextTrie &Trie = Profile.Trie;
  Stacks.reserve(Trie.size());
  Weights.reserve(Trie.size());
  // Each is a node of the profile, and the key of its stack.
  std::vector<std::pair<NodeId, NodeKey>> Waiting;
  for (NodeId Top : Trie.children(NodeId::Root))
    Waiting.push_back({Top, {NodeId::Root, {}, Trie.getName(Top)}});
  while (!Waiting.empty()) {
    if (Waiting.size() > PrefetchDistance)
      Stacks.prefetch(Waiting[Waiting.size() - PrefetchDistance].second);
    NodeId Node = Waiting.back().first;
    NodeId Stack = Stacks.getOrCreate(Waiting.back().second);
    Waiting.pop_back();
    const FunctionSamples *Samples = Trie.getSamples(Node);
    uint64_t Own = Samples ? Samples->TotalSamples : 0;
    for (NodeId Child : Trie.children(Node)) {
      if (Trie.isInlinee(Child))
        Own -= std::min(Own, Trie.getSamples(Child)->TotalSamples);
      Waiting.push_back({Child, {Stack, {}, Trie.getName(Child)}});
    }
    Weights.resize(Stacks.size());
    Weight &Joined = Weights[uint32_t(Stack)];
    addCount(Joined.Own, Own);
    Joined.Inlined &= Trie.isInlinee(Node) ||
                      (Samples && Samples->Attributes & ContextWasInlined);
  }
  Weights[0].Inlined = false;
  // A stack is created after its parent, so it has the larger id.
  for (size_t Id = Weights.size() - 1; Id > 0; --Id) {
    addCount(Weights[Id].Total, Weights[Id].Own);
    addCount(Weights[uint32_t(Stacks.getParent(NodeId(Id)))].Total,
             Weights[Id].Total);
  }
}

std::vector<StackTree::Box> StackTree::layOut(uint64_t Negligible) const {
  std::vector<Box> Boxes, Waiting = {{NodeId::Root, 0, 0}};
  std::vector<NodeId> Children;
  while (!Waiting.empty()) {
    Box Parent = Boxes.emplace_back(Waiting.back());
    Waiting.pop_back();
    Children.clear();
    for (NodeId Child : Stacks.children(Parent.Id))
      if (getWeight(Child).Total > Negligible)
        Children.push_back(Child);
    llvm::sort(Children, [&](NodeId A, NodeId B) {
      return Names.isBefore(getName(A), getName(B));
    });
    double Offset = Parent.Offset;
    for (NodeId Child : Children) {
      Waiting.push_back({Child, Parent.Depth + 1, Offset});
      Offset += double(getWeight(Child).Total);
    }
    std::reverse(Waiting.end() - Children.size(), Waiting.end());
  }
  return Boxes;
}

Error writeFoldedStacks(const SampleProfile &Profile, raw_ostream &OS) {
  StackTree Tree(Profile);
  std::vector<StackTree::Box> Boxes = Tree.layOut(0);
  uint64_t NumFrames = 0;
  for (const StackTree::Box &Box : Boxes)
    if (Tree.getWeight(Box.Id).Own)
      NumFrames += Box.Depth;
  if (NumFrames > MaxFoldedFrames)
    return makeError("the stacks have " + Twine(NumFrames) +
                     " frames in all, and folded text holds at "
                     "most " +
                     Twine(MaxFoldedFrames));

  std::vector<std::string> Frames(Profile.Names.size());
  std::string Line;
  // Where Line ends at each depth.
  SmallVector<size_t, 64> Ends = {0};
  for (const StackTree::Box &Box : Boxes) {
    if (Box.Depth == 0)
      continue;
    NameId Name = Tree.getName(Box.Id);
    std::string &Frame = Frames[uint32_t(Name)];
    if (Frame.empty()) {
      Frame = makePrintable(demangleName(Profile.Names.str(Name)));
      std::replace(Frame.begin(), Frame.end(), ';', ',');
    }
    Ends.truncate(Box.Depth);
    Line.resize(Ends.back());
    if (Box.Depth > 1)
      Line += ';';
    Line += Frame;
    Ends.push_back(Line.size());
    if (uint64_t Own = Tree.getWeight(Box.Id).Own)
      OS << Line << ' ' << Own << '\n';
  }
  return Error::success();
}

// The picture's measures, in pixels.
constexpr unsigned GraphWidth = 1200;
constexpr unsigned Margin = 10;
constexpr unsigned HeaderHeight = 56;
constexpr unsigned RowHeight = 17;
constexpr unsigned TextInset = 3;
constexpr double CharacterWidth = 6.7;
/// Boxes narrower than a pixel divided by this are left out.
constexpr unsigned BoxesPerPixel = 4;

/// Drops leading scopes from \p Name while it is longer than \p Room.
static StringRef dropScopes(StringRef Name, size_t Room) {
  StringRef Kept = Name;
  int Depth = 0;
  for (; !Name.empty() && Kept.size() > Room; Name = Name.drop_front()) {
    Depth +=
        StringRef("<(").contains(Name[0]) - StringRef(">)").contains(Name[0]);
    if (Depth == 0 && Name.starts_with("::"))
      Kept = Name.drop_front(2);
  }
  return Kept;
}

/// Returns the printable \p Text cut to \p Room characters, or nothing if too
/// little of it would be left.
static std::string fitText(StringRef Text, size_t Room) {
  Text = dropScopes(Text, Room);
  SmallVector<size_t, 128> Starts;
  for (size_t At = 0; At < Text.size() && Starts.size() <= Room;
       At += getNumBytesForUTF8(Text[At]))
    Starts.push_back(At);
  if (Starts.size() <= Room)
    return Text.str();
  return Room < 4 ? "" : Text.take_front(Starts[Room - 2]).str() + "..";
}

/// Returns a warm colour for a call and a cool one for inlined code. The shade
/// depends on the name, so that neighbours differ.
static auto chooseColour(StringRef Name, bool Inlined) {
  uint64_t Hash = xxh3_64bits(Name);
  unsigned A = Hash & 63, B = Hash >> 8 & 31;
  return Inlined ? format("#%02x%02x%02x", 110 + A, 185 + B, 215 + B)
                 : format("#%02x%02x%02x", 224 + B, 125 + A + B, 60 + B);
}

static void writeHeader(raw_ostream &OS, StringRef Title, uint64_t Total,
                        uint64_t Height) {
  unsigned Width = GraphWidth + 2 * Margin;
  OS << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
     << "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"" << Width
     << "\" height=\"" << Height << "\" viewBox=\"0 0 " << Width << ' '
     << Height
     << "\" font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\""
        " font-size=\"11\">\n"
        "<style>g:hover rect { stroke: #000 }</style>\n"
        "<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n"
     << "<text x=\"" << Margin << "\" y=\"24\" font-size=\"16\">"
     << escapeXML(Title) << "</text>\n"
     << "<text x=\"" << Margin << "\" y=\"42\" fill=\"#555\">" << Total
     << " samples. Callees stand on their callers; blue ones were inlined."
        " Point at a box for its full name.</text>\n";
}

void writeFlameGraph(const SampleProfile &Profile, raw_ostream &OS,
                     StringRef Title) {
  StackTree Tree(Profile);
  uint64_t Total = Tree.getWeight(NodeId::Root).Total;
  std::vector<StackTree::Box> Boxes =
      Tree.layOut(Total / (uint64_t(GraphWidth) * BoxesPerPixel));
  uint64_t MaxDepth = 0;
  for (const StackTree::Box &Box : Boxes)
    MaxDepth = std::max<uint64_t>(MaxDepth, Box.Depth);
  writeHeader(OS, Title, Total,
              HeaderHeight + (MaxDepth + 1) * RowHeight + Margin);

  for (const StackTree::Box &Box : Boxes) {
    const StackTree::Weight &Weight = Tree.getWeight(Box.Id);
    std::string Name =
        Box.Depth ? Profile.Names.str(Tree.getName(Box.Id)) : "all";
    double Share = Total ? double(Weight.Total) / double(Total) : 1;
    double X = Margin + (Total ? Box.Offset / double(Total) * GraphWidth : 0);
    double Width = Share * GraphWidth;
    uint64_t Y = HeaderHeight + (MaxDepth - Box.Depth) * RowHeight;
    OS << "<g><title>" << escapeXML(demangleName(Name)) << " (" << Weight.Total
       << format(" samples, %.2f%%)</title><rect x=\"%.2f\" width=\"%.2f\"",
                 Share * 100, X, Width)
       << " y=\"" << Y << "\" height=\"" << RowHeight - 1
       << "\" rx=\"2\" fill=\"" << chooseColour(Name, Weight.Inlined) << "\"/>";
    if (double Room = (Width - 2 * TextInset) / CharacterWidth; Room >= 1) {
      std::string Label = fitText(makePrintable(abbreviateName(Name)), Room);
      if (!Label.empty())
        OS << format("<text x=\"%.2f\" y=\"", X + TextInset) << Y + 12 << "\">"
           << escapeXML(Label) << "</text>";
    }
    OS << "</g>\n";
  }
  OS << "</svg>\n";
}

} // namespace quoin::sampleprof
