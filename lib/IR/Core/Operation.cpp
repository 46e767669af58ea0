//===- Operation.cpp - Operations, regions and blocks ---------------------===//
//
// MLIR keeps an operation's own attributes as properties and all others in its
// dictionary. Users know them by name, so the accessors look in both.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/Operation.h"
#include "IR/Core/ModuleImpl.h"

using namespace llvm;

namespace quoin::ir {

/// Returns the properties if they are a dictionary that has \p Key.
static DictionaryAttr findInProperties(const Operation &Op, StringRef Key) {
  auto Properties = dyn_cast_if_present<DictionaryAttr>(Op.getProperties());
  return Properties && Properties.contains(Key) ? Properties : DictionaryAttr();
}

Attribute Operation::getAttr(StringRef Key) const {
  DictionaryAttr Holder = findInProperties(*this, Key);
  return (Holder ? Holder : Attributes).get(Key);
}

Error Operation::setAttr(StringRef Key, Attribute NewValue) {
  DictionaryAttr Holder = findInProperties(*this, Key);
  NamedAttrList Entries(Holder ? Holder : Attributes);
  Entries.set(Key, NewValue);
  Expected<DictionaryAttr> Changed = Entries.getDictionary(getContext());
  if (!Changed)
    return Changed.takeError();
  if (Holder)
    Properties = *Changed;
  else
    Attributes = *Changed;
  return Error::success();
}

Attribute Operation::removeAttr(StringRef Key) {
  DictionaryAttr Holder = findInProperties(*this, Key);
  NamedAttrList Entries(Holder ? Holder : Attributes);
  Attribute Old = Entries.erase(Key);
  DictionaryAttr Rest = cantFail(Entries.getDictionary(getContext()));
  if (Holder)
    Properties = Rest.empty() ? Attribute() : Rest;
  else
    Attributes = Rest;
  return Old;
}

Operation *Operation::getParentOp() const {
  return Parent ? Parent->getParent()->getParentOp() : nullptr;
}

void Operation::walk(function_ref<void(Operation &)> Visit) {
  // The parser has limited the depth.
  Visit(*this);
  for (Region *R : getRegions())
    for (Block *B : R->getBlocks())
      for (Operation *Op : B->getOperations())
        Op->walk(Visit);
}

Module::Module(std::unique_ptr<detail::ModuleImpl> Impl)
    : Impl(std::move(Impl)) {}
Module::Module(Module &&) noexcept = default;
Module &Module::operator=(Module &&) noexcept = default;
Module::~Module() = default;

Operation &Module::getOperation() const { return *Impl->Top; }

} // namespace quoin::ir
