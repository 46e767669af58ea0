//===- Walk.h - Visiting a tree without recursion ---------------*- C++ -*-===//
//
// Whatever reads a whole tree sees each container as one run of nodes: an
// array's elements, or a map's keys and values in turn. Arrays and most maps
// already are such runs. The other maps are gathered into scratch space, one
// list per depth.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_BINARYFORMAT_MODEL_WALK_H
#define QUOIN_LIB_BINARYFORMAT_MODEL_WALK_H

#include "BinaryFormat/Model/NodeAccess.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include <vector>

namespace quoin::msgpack::detail {

/// The code of a positive Int whose sign must be written out, because its map
/// also has that number as a UInt key. Only ChildLists makes such a node.
constexpr uint8_t SignedKeyCode = uint8_t(Type::Empty) + 1;

class ChildLists {
public:
  explicit ChildLists(bool MarksSignedKeys = false)
      : MarksSignedKeys(MarksSignedKeys) {}

  /// Returns the children of \p Container, less map entries that are Empty.
  /// They are valid until the next call with the same \p Depth.
  llvm::ArrayRef<DocNode> get(const DocNode &Container, size_t Depth) {
    if (Container.isMap())
      return get(NodeAccess::getMap(Container), Depth);
    const ArrayData &Array = NodeAccess::getArray(Container);
    return {Array.Elements, Array.Size};
  }

  llvm::ArrayRef<DocNode> get(const MapData &Map, size_t Depth) {
    static_assert(sizeof(MapEntry) == 2 * sizeof(DocNode));
    if (Map.Size == 0)
      return {};
    // Int keys sort first, so the first key tells whether there are any.
    if (Map.Indexed ||
        NodeAccess::getCode(Map.Run->first) == uint8_t(Type::Int))
      return gather(Map, Depth);
    for (const MapEntry &Entry : llvm::ArrayRef(Map.Run, Map.Size))
      if (LLVM_UNLIKELY(Entry.second.isEmpty()))
        return gather(Map, Depth);
    return {reinterpret_cast<const DocNode *>(Map.Run), 2 * size_t(Map.Size)};
  }

private:
  llvm::ArrayRef<DocNode> gather(const MapData &Map, size_t Depth);

  std::vector<std::vector<DocNode>> Scratch;
  bool MarksSignedKeys;
};

/// Steps through a tree in the order in which it is written.
class Walk {
public:
  /// An open container, and which of its children the walk is at.
  struct Level {
    llvm::ArrayRef<DocNode> Children;
    size_t Index;
    bool IsMap;

    bool isAtKey() const { return IsMap && Index % 2 == 0; }
  };

  explicit Walk(bool MarksSignedKeys = false) : Lists(MarksSignedKeys) {}

  /// Calls `Visitor.visit(Node, ChildCount)` for \p Root and all below it, and
  /// `Visitor.leave(IsMap)` after the last child of a container. Stops, and
  /// returns false, when `visit` does.
  template <typename VisitorT>
  bool run(const DocNode &Root, VisitorT &Visitor) {
    const DocNode *Node = &Root;
    while (true) {
      llvm::ArrayRef<DocNode> Children;
      if (!Node->isScalar())
        Children = Lists.get(*Node, Levels.size());
      if (!Visitor.visit(*Node, Children.size()))
        return false;
      if (!Children.empty()) {
        Levels.push_back({Children, 0, Node->isMap()});
        Node = Children.data();
        continue;
      }
      while (!Levels.empty() &&
             ++Levels.back().Index == Levels.back().Children.size())
        Visitor.leave(Levels.pop_back_val().IsMap);
      if (Levels.empty())
        return true;
      Node = &Levels.back().Children[Levels.back().Index];
    }
  }

  /// Returns the containers around the node being visited, outermost first.
  llvm::ArrayRef<Level> getLevels() const { return Levels; }

private:
  ChildLists Lists;
  llvm::SmallVector<Level, 16> Levels;
};

} // namespace quoin::msgpack::detail

#endif // QUOIN_LIB_BINARYFORMAT_MODEL_WALK_H
