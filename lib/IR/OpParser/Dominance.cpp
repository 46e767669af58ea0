//===- Dominance.cpp - Which blocks every path goes through ---------------===//
//
// Lengauer and Tarjan's algorithm with path compression, in O(E log N) time and
// without recursion. The simpler iterative one is quadratic on a long chain of
// blocks that all branch to one exit, which is what error checks compile to.
//
//===----------------------------------------------------------------------===//

#include "IR/OpParser/Dominance.h"

using namespace llvm;

namespace quoin::ir::detail {
namespace {

constexpr unsigned None = ~0U;

/// A reachable block. Vertices are numbered in depth-first order.
struct Vertex {
  unsigned BlockIndex, Parent;
  /// The least vertex that reaches this one through higher ones only.
  unsigned Semi;
  /// The link in the forest of finished vertices, and the vertex with the least
  /// Semi on the path that the link skips.
  unsigned Ancestor = None, Label;
  unsigned Dominator = 0;
  SmallVector<unsigned, 2> Predecessors, Bucket;

  Vertex(unsigned Number, unsigned BlockIndex, unsigned Parent)
      : BlockIndex(BlockIndex), Parent(Parent), Semi(Number), Label(Number) {}
};

} // namespace

static std::vector<Vertex> numberDepthFirst(const Region &R) {
  std::vector<Vertex> Vertices;
  std::vector<unsigned> Numbers(R.getBlocks().size(), None);
  std::vector<std::pair<const Block *, unsigned>> Edges{
      {R.getBlocks().front(), None}};
  while (!Edges.empty()) {
    auto [To, From] = Edges.back();
    Edges.pop_back();
    unsigned &Number = Numbers[To->getIndex()];
    if (Number == None) {
      Number = Vertices.size();
      Vertices.emplace_back(Number, To->getIndex(), From);
      if (!To->getOperations().empty())
        for (const Block *Next : To->getOperations().back()->getSuccessors())
          Edges.emplace_back(Next, Number);
    }
    if (From != None)
      Vertices[Number].Predecessors.push_back(From);
  }
  return Vertices;
}

/// Returns the vertex with the least Semi on the way from \p V to its root.
static unsigned evaluate(std::vector<Vertex> &Vertices, unsigned V) {
  SmallVector<unsigned> Path;
  for (unsigned U = V; Vertices[U].Ancestor != None &&
                       Vertices[Vertices[U].Ancestor].Ancestor != None;
       U = Vertices[U].Ancestor)
    Path.push_back(U);
  for (unsigned U : reverse(Path)) {
    Vertex &Lower = Vertices[U];
    const Vertex &Upper = Vertices[Lower.Ancestor];
    if (Vertices[Upper.Label].Semi < Vertices[Lower.Label].Semi)
      Lower.Label = Upper.Label;
    Lower.Ancestor = Upper.Ancestor;
  }
  return Vertices[V].Label;
}

static void findDominators(std::vector<Vertex> &Vertices) {
  for (unsigned Number = Vertices.size() - 1; Number > 0; --Number) {
    Vertex &W = Vertices[Number];
    for (unsigned V : W.Predecessors)
      W.Semi = std::min(W.Semi, Vertices[evaluate(Vertices, V)].Semi);
    Vertices[W.Semi].Bucket.push_back(Number);
    W.Ancestor = W.Parent;
    for (unsigned V : Vertices[W.Parent].Bucket) {
      unsigned U = evaluate(Vertices, V);
      Vertices[V].Dominator =
          Vertices[U].Semi < Vertices[V].Semi ? U : W.Parent;
    }
    Vertices[W.Parent].Bucket.clear();
  }
  for (Vertex &W : drop_begin(Vertices))
    if (W.Dominator != W.Semi)
      W.Dominator = Vertices[W.Dominator].Dominator;
}

Dominance::Dominance(const Region &R) : Subtrees(R.getBlocks().size()) {
  std::vector<Vertex> Vertices = numberDepthFirst(R);
  findDominators(Vertices);

  // A dominator has a lower number, so sizes add up backwards and places are
  // handed out forwards.
  auto SubtreeOf = [&](unsigned Number) -> Subtree & {
    return Subtrees[Vertices[Number].BlockIndex];
  };
  for (unsigned Number = Vertices.size(); Number-- > 0;) {
    ++SubtreeOf(Number).Size;
    if (Number)
      SubtreeOf(Vertices[Number].Dominator).Size += SubtreeOf(Number).Size;
  }
  std::vector<unsigned> Used(Vertices.size(), 1);
  for (unsigned Number = 1; Number < Vertices.size(); ++Number) {
    unsigned Dominator = Vertices[Number].Dominator;
    SubtreeOf(Number).First = SubtreeOf(Dominator).First + Used[Dominator];
    Used[Dominator] += SubtreeOf(Number).Size;
  }
}

} // namespace quoin::ir::detail
