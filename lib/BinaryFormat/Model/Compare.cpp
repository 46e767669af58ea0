//===- Compare.cpp - The order of nodes -----------------------------------===//
//
// One total order serves map keys and equality. It looks only at values, so it
// holds across documents.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Model/Walk.h"
#include <cmath>

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

static int compareFloats(double A, double B) {
  if (std::isnan(A) && std::isnan(B))
    return compareValues(bit_cast<uint64_t>(A), bit_cast<uint64_t>(B));
  if (std::isnan(A) || std::isnan(B))
    return std::isnan(A) ? 1 : -1;
  return compareValues(A, B);
}

/// Compares scalars, and of containers only their kinds.
static int compareHeads(const DocNode &A, const DocNode &B) {
  Type Kind = A.getKind();
  if (Kind != B.getKind()) {
    if (A.isEmpty() || B.isEmpty())
      return A.isEmpty() ? -1 : 1;
    return compareValues(Kind, B.getKind());
  }
  switch (Kind) {
  case Type::Int:
    return compareValues(A.getInt(), B.getInt());
  case Type::UInt:
    return compareValues(A.getUInt(), B.getUInt());
  case Type::Boolean:
    return compareValues(A.getBool(), B.getBool());
  case Type::Float:
    return compareFloats(A.getFloat(), B.getFloat());
  case Type::String:
    return compareBytes(A.getString(), B.getString());
  case Type::Binary:
  case Type::Extension: {
    const Payload &X = NodeAccess::getPayload(A),
                  &Y = NodeAccess::getPayload(B);
    if (X.Extension != Y.Extension)
      return compareValues(X.Extension, Y.Extension);
    return compareBytes({X.Data, X.Size}, {Y.Data, Y.Size});
  }
  default:
    return 0;
  }
}

static int compareHeadsIgnoringSign(const DocNode &A, const DocNode &B) {
  auto AsUnsigned = [](DocNode Node) {
    if (Node.getKind() == Type::Int && Node.getInt() >= 0)
      Node = uint64_t(Node.getInt());
    return Node;
  };
  return compareHeads(AsUnsigned(A), AsUnsigned(B));
}

LLVM_ATTRIBUTE_NOINLINE static int
compareTrees(const DocNode &A, const DocNode &B,
             int (*CompareHeads)(const DocNode &, const DocNode &)) {
  struct Runs {
    ArrayRef<DocNode> A, B;
  };
  ChildLists ListsA, ListsB;
  SmallVector<Runs, 16> Open = {{A, B}};
  while (!Open.empty()) {
    Runs &Top = Open.back();
    if (Top.A.empty()) {
      Open.pop_back();
      continue;
    }
    const DocNode &X = Top.A.front(), &Y = Top.B.front();
    Top = {Top.A.drop_front(), Top.B.drop_front()};
    if (int Order = CompareHeads(X, Y))
      return Order;
    if (X.isScalar() || NodeAccess::areIdentical(X, Y))
      continue;
    Runs Children = {ListsA.get(X, Open.size()), ListsB.get(Y, Open.size())};
    if (int Order = compareValues(Children.A.size(), Children.B.size()))
      return Order;
    Open.push_back(Children);
  }
  return 0;
}

int DocNode::compare(const DocNode &Other) const {
  return isScalar() ? compareHeads(*this, Other)
                    : compareTrees(*this, Other, compareHeads);
}

bool quoin::msgpack::detail::haveSameValue(const DocNode &A, const DocNode &B) {
  return (A.isScalar() ? compareHeadsIgnoringSign(A, B)
                       : compareTrees(A, B, compareHeadsIgnoringSign)) == 0;
}
