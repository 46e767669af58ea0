//===- ModulePrinter.cpp - Printing operations ----------------------------===//
//
// Values are numbered first, since one may be used before it is defined. A
// region's values come before those of the regions inside it, and of those the
// last is numbered first, as in mlir-opt's generic form.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/ResourcePrinter.h"
#include "IR/Printer/SizeLimit.h"

using namespace llvm;

namespace quoin::ir {
namespace {

class OperationPrinter {
public:
  OperationPrinter(detail::TextBuffer &Out,
                   detail::AttributePrinter &Attributes,
                   const detail::ModuleImpl &Module, bool DebugInfo);
  void print(const Operation &Op);

private:
  void printValueName(const Value &V);
  void printUse(const Value &V);
  void printBlockName(unsigned Index) { (Out << "^bb").writeUnsigned(Index); }
  void printBlockHeader(const Block &B, ArrayRef<unsigned> Predecessors);
  void printRegion(const Region &R);
  void printSignature(const Operation &Op);
  void indent() { Out.indent(size_t(2) * Depth); }

  detail::TextBuffer &Out;
  detail::AttributePrinter &Attributes;
  bool DebugInfo;
  /// All results of an operation have one number.
  struct ValueName {
    unsigned Number;
    enum : uint8_t { Plain, EntryArgument, OneOfSeveral } Form;
  };
  /// By the id of the value.
  std::vector<ValueName> Names;
  SmallVector<Type, 8> Types;
  unsigned Depth = 0;
};

} // namespace

OperationPrinter::OperationPrinter(detail::TextBuffer &Out,
                                   detail::AttributePrinter &Attributes,
                                   const detail::ModuleImpl &Module,
                                   bool DebugInfo)
    : Out(Out), Attributes(Attributes), DebugInfo(DebugInfo),
      Names(Module.NumValues) {
  unsigned NextValue = 0, NextArgument = 0;
  std::vector<Region *> Pending = Module.Top->getRegions();
  while (!Pending.empty()) {
    const Region *R = Pending.back();
    Pending.pop_back();
    for (const Block *B : R->getBlocks()) {
      for (const Value &Argument : B->getArguments())
        Names[Argument.getId()] =
            B->getIndex() ? ValueName{NextValue++, ValueName::Plain}
                          : ValueName{NextArgument++, ValueName::EntryArgument};
      for (const Operation *Op : B->getOperations()) {
        for (const Value &Result : Op->getResults())
          Names[Result.getId()] = {NextValue, Op->getResults().size() > 1
                                                  ? ValueName::OneOfSeveral
                                                  : ValueName::Plain};
        NextValue += !Op->getResults().empty();
        for (Region *Inner : Op->getRegions())
          Pending.push_back(Inner);
      }
    }
  }
}

void OperationPrinter::printValueName(const Value &V) {
  Out << '%';
  if (Names[V.getId()].Form == ValueName::EntryArgument)
    Out << "arg";
  Out.writeUnsigned(Names[V.getId()].Number);
}

void OperationPrinter::printUse(const Value &V) {
  printValueName(V);
  if (Names[V.getId()].Form == ValueName::OneOfSeveral)
    (Out << '#').writeUnsigned(V.getIndex());
}

void OperationPrinter::printBlockHeader(const Block &B,
                                        ArrayRef<unsigned> Predecessors) {
  indent();
  printBlockName(B.getIndex());
  if (!B.getArguments().empty()) {
    Out << '(';
    Attributes.printList(B.getArguments(), [&](const Value &Argument) {
      printValueName(Argument);
      Out << ": ";
      Attributes.print(Argument.getType());
      if (DebugInfo) {
        Out << " loc(";
        Attributes.printLocation(B.getArgumentLoc(Argument.getIndex()),
                                 /*MayUseAlias=*/false);
        Out << ')';
      }
    });
    Out << ')';
  }
  Out << ':';
  if (Predecessors.size() > 1)
    (Out << "  // ").writeUnsigned(Predecessors.size()) << " preds: ";
  else if (B.getIndex() != 0)
    Out << (Predecessors.empty() ? "  // no predecessors" : "  // pred: ");
  Attributes.printList(Predecessors, [&](unsigned I) { printBlockName(I); });
  Out << '\n';
}

void OperationPrinter::printRegion(const Region &R) {
  SmallVector<SmallVector<unsigned, 2>, 1> Predecessors(R.getBlocks().size());
  for (const Block *B : R.getBlocks())
    if (!B->getOperations().empty())
      for (const Block *Next : B->getOperations().back()->getSuccessors())
        Predecessors[Next->getIndex()].push_back(B->getIndex());

  Out << "{\n";
  for (const Block *B : R.getBlocks()) {
    if (B->getIndex() != 0 || !B->getArguments().empty() ||
        B->getOperations().empty())
      printBlockHeader(*B, Predecessors[B->getIndex()]);
    ++Depth;
    ArrayRef<Operation *> Ops = B->getOperations();
    for (const Operation *Op : Ops) {
      // An operand may have been defined long ago.
      if (size_t Later = Op->getIndex() + size_t(4); Later < Ops.size())
        for (const Value *Operand : Ops[Later]->getOperands())
          __builtin_prefetch(Operand);
      print(*Op);
    }
    --Depth;
  }
  indent();
  Out << '}';
}

void OperationPrinter::printSignature(const Operation &Op) {
  Types.clear();
  for (const Value *Operand : Op.getOperands())
    Types.push_back(Operand->getType());
  for (const Value &Result : Op.getResults())
    Types.push_back(Result.getType());
  size_t NumInputs = Op.getOperands().size();
  Attributes.printSignature(ArrayRef(Types).take_front(NumInputs),
                            ArrayRef(Types).drop_front(NumInputs));
}

void OperationPrinter::print(const Operation &Op) {
  indent();
  if (size_t NumResults = Op.getResults().size()) {
    printValueName(Op.getResults().front());
    if (NumResults > 1)
      (Out << ':').writeUnsigned(NumResults);
    Out << " = ";
  }
  Out.writeQuoted(Op.getName()) << '(';
  Attributes.printList(Op.getOperands(), [&](const Value *V) { printUse(*V); });
  Out << ')';
  if (!Op.getSuccessors().empty()) {
    Out << '[';
    Attributes.printList(Op.getSuccessors(), [&](const Block *Next) {
      printBlockName(Next->getIndex());
    });
    Out << ']';
  }
  if (Op.getProperties()) {
    Out << " <";
    Attributes.AllowsForwardAliases = true;
    Attributes.print(Op.getProperties());
    Attributes.AllowsForwardAliases = false;
    Out << '>';
  }
  if (!Op.getRegions().empty()) {
    Out << " (";
    Attributes.printList(Op.getRegions(),
                         [&](const Region *R) { printRegion(*R); });
    Out << ')';
  }
  if (!Op.getAttrDictionary().empty()) {
    Out << ' ';
    Attributes.printEntries(Op.getAttrDictionary());
  }
  Out << " : ";
  printSignature(Op);
  if (DebugInfo) {
    Out << " loc(";
    Attributes.AllowsForwardAliases = true;
    Attributes.printLocation(Op.getLoc());
    Attributes.AllowsForwardAliases = false;
    Out << ')';
  }
  Out << '\n';
}

Error Module::print(raw_ostream &OS, const PrintOptions &Options) const {
  Expected<detail::AliasTable> Aliases = prepareToPrint(*Impl, Options);
  if (!Aliases)
    return Aliases.takeError();
  detail::TextBuffer Out(OS);
  detail::AttributePrinter Attributes(Out, Options, *Aliases);
  Attributes.keepNamesOf(*Impl);

  ArrayRef<detail::Alias> Definitions = Aliases->getDefinitions();
  for (; !Definitions.empty() && !Definitions.front().IsTrailing;
       Definitions = Definitions.drop_front())
    Attributes.printDefinition(Definitions.front());
  OperationPrinter(Out, Attributes, *Impl, Options.DebugInfo).print(*Impl->Top);
  if (Options.LocalScope)
    return Error::success();
  for (const detail::Alias &Trailing : Definitions)
    Attributes.printDefinition(Trailing);
  printResources(Out, *Impl, Attributes, Options);
  Out << '\n';
  return Error::success();
}

} // namespace quoin::ir
