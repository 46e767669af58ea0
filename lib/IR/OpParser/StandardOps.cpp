//===- StandardOps.cpp - `module` and `arith.constant` --------------------===//
//
// The two custom ops that a file of constants needs. They use only the public
// hook, and so are also examples of it.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/ElementsAttributes.h"
#include "quoin/IR/OpAsmParser.h"
#include "quoin/Support/InputError.h"

using namespace llvm;

namespace quoin::ir {

/// Parses `@name? (attributes {...})? {...}`.
static ParseResult parseModule(OpAsmParser &Parser, OperationState &State) {
  StringAttr Name;
  if (Parser.consumeSymbolName(Name))
    State.Properties.append("sym_name", Name);
  SMLoc DictionaryLoc = Parser.getCurrentLocation();
  if (Parser.parseOptionalAttrDictWithKeyword(State.Attributes))
    return failure();
  for (StringRef Key : {"sym_name", "sym_visibility"})
    if (Attribute Value = State.Attributes.get(Key);
        Value && !isa<StringAttr>(Value))
      return Parser.emitError(DictionaryLoc,
                              "'builtin.module' op attribute '" + Key +
                                  "' failed to satisfy constraint: string "
                                  "attribute");
  return Parser.parseRegion(State);
}

static Error verifyModuleShape(const Operation &Op) {
  if (Op.getRegions().size() != 1)
    return makeError("requires one region");
  if (!Op.getResults().empty())
    return makeError("requires zero results");
  if (!Op.getOperands().empty())
    return makeError("requires zero operands");
  ArrayRef<Block *> Blocks = Op.getRegions().front()->getBlocks();
  if (Blocks.empty())
    return makeError(
        "region #0 ('bodyRegion') failed to verify constraint: region "
        "with 1 blocks");
  if (!Blocks.front()->getArguments().empty())
    return makeError("region should have no arguments");
  if (Blocks.size() > 1)
    return makeError("expects region #0 to have 0 or 1 blocks");
  return Error::success();
}

static Error verifyModule(const Operation &Op) {
  if (Error E = verifyModuleShape(Op))
    return E;
  for (StringRef Key : {"sym_name", "sym_visibility"})
    if (Op.getAttr(Key) && !Op.getAttrOfType<StringAttr>(Key))
      return makeError("attribute '" + Key +
                       "' failed to satisfy constraint: string attribute");
  auto Visibility = Op.getAttrOfType<StringAttr>("sym_visibility");
  if (Visibility && Op.getAttr("sym_name") &&
      !is_contained({"public", "private", "nested"}, Visibility.getValue()))
    return makeError(
        "visibility expected to be one of [\"public\", \"private\", "
        "\"nested\"], but got " +
        Visibility.str());
  for (NamedAttribute Entry : Op.getAttrDictionary())
    if (!Entry.getName().getValue().contains('.'))
      return makeError(
          "can only contain attributes with dialect-prefixed names, "
          "found: " +
          quote(Entry.getName().getValue()));
  return Error::success();
}

/// Parses `{...}? value`.
static ParseResult parseConstant(OpAsmParser &Parser, OperationState &State) {
  if (Parser.parseOptionalAttrDict(State.Attributes))
    return failure();
  SMLoc ValueLoc = Parser.getCurrentLocation();
  Attribute Value;
  if (Parser.parseAttribute(Value))
    return failure();
  Type Ty = Value.getType();
  if (!Ty && !isa<StringAttr, OpaqueAttr>(Value))
    return Parser.emitError(ValueLoc, "invalid kind of attribute specified");
  State.Properties.append("value", Value);
  State.Types.push_back(Ty ? Ty : NoneType::get(Parser.getContext()));
  return success();
}

static Error verifyConstantValue(Attribute Value, Type Ty) {
  // Only its dialect knows the type and the interfaces of an opaque value.
  if (isa<OpaqueAttr>(Value) && isa<ShapedType>(Ty))
    return Error::success();
  if (Value.getType() ? Value.getType() != Ty : !isa<NoneType>(Ty))
    return makeError(
        "failed to verify that all of {value, result} have same type");
  if (Ty.isInteger() && !Ty.isSignlessInteger())
    return makeError("integer return type must be signless");
  if (!Value.getType() || isa<StringAttr, OpaqueAttr>(Value))
    return makeError("value must be an integer, float, or elements attribute");
  auto Vector = dyn_cast<VectorType>(Ty);
  auto Dense = dyn_cast<DenseElementsAttr>(Value);
  if (Vector && is_contained(Vector.getScalableDims(), true) &&
      !(Dense && Dense.isSplat()))
    return makeError(
        "intializing scalable vectors with elements attribute is not "
        "supported unless it's a vector splat");
  return Error::success();
}

static Error verifyConstant(const Operation &Op) {
  if (!Op.getRegions().empty())
    return makeError("requires zero regions");
  if (Op.getResults().size() != 1)
    return makeError("requires one result");
  if (!Op.getOperands().empty())
    return makeError("requires zero operands");
  Attribute Value = Op.getAttr("value");
  if (!Value)
    return makeError("requires attribute 'value'");
  return verifyConstantValue(Value, Op.getResults().front().getType());
}

OpRegistry OpRegistry::getStandard() {
  OpRegistry Registry;
  Registry.add("builtin.module", {parseModule,
                                  verifyModule,
                                  {"sym_name", "sym_visibility"},
                                  /*MayBeTerminator=*/false,
                                  /*IsIsolatedFromAbove=*/true});
  Registry.add(
      "arith.constant",
      {parseConstant, verifyConstant, {"value"}, /*MayBeTerminator=*/false});
  return Registry;
}

} // namespace quoin::ir
