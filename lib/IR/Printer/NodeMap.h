//===- NodeMap.h - Something for each type and attribute --------*- C++ -*-===//
//
// Values are printed in much the order in which they were made, so an array by
// their ids is read nearly in order, where a hash table would miss the cache.
// It comes in pages, so that a small module pays little for a large context.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_IR_PRINTER_NODEMAP_H
#define QUOIN_LIB_IR_PRINTER_NODEMAP_H

#include "quoin/IR/Storage.h"
#include <array>
#include <memory>
#include <vector>

namespace quoin::ir::detail {

/// Holds `T()` for each value of one context, until it is given another.
template <typename T> class NodeMap {
public:
  T &operator[](Handle Value) {
    size_t Id = Value.getImpl()->Id;
    if (Id / PageSize >= Pages.size())
      Pages.resize(Id / PageSize + 1);
    std::unique_ptr<Page> &Found = Pages[Id / PageSize];
    if (!Found)
      Found = std::make_unique<Page>();
    return (*Found)[Id % PageSize];
  }

  T lookup(Handle Value) const {
    size_t Id = Value.getImpl()->Id;
    bool HasPage = Id / PageSize < Pages.size() && Pages[Id / PageSize];
    return HasPage ? (*Pages[Id / PageSize])[Id % PageSize] : T();
  }

private:
  static constexpr size_t PageSize = 1024;
  using Page = std::array<T, PageSize>;

  std::vector<std::unique_ptr<Page>> Pages;
};

} // namespace quoin::ir::detail

#endif // QUOIN_LIB_IR_PRINTER_NODEMAP_H
