//===- OperationParser.cpp - Parsing one operation ------------------------===//
//
// Both syntaxes fill an OperationState, and share all that comes before and
// after: the names of the results, the check for repeated attributes, and the
// location.
//
//===----------------------------------------------------------------------===//

#include "IR/OpParser/OperationParser.h"
#include "IR/OpParser/Advice.h"

using namespace llvm;

namespace quoin::ir::detail {

ParseResult OperationParser::parseOperand(UnresolvedOperand &Result) {
  Result = {SMLoc::getFromPointer(P.getLoc()), P.getToken().Text, 0};
  if (P.expect(Token::PercentIdentifier, "expected SSA operand"))
    return failure();
  Names.prefetch(Result.Name);
  if (P.at(Token::HashIdentifier)) {
    if (P.getToken().Text.drop_front().getAsInteger(10, Result.Number))
      return P.error("invalid SSA value result number");
    P.consume();
  }
  return success();
}

ParseResult
OperationParser::parseOperandList(SmallVectorImpl<UnresolvedOperand> &List) {
  if (!P.at(Token::PercentIdentifier))
    return success();
  return P.parseList([&] { return parseOperand(List.emplace_back()); });
}

ParseResult
OperationParser::resolveOperands(ArrayRef<UnresolvedOperand> Uses,
                                 ArrayRef<Type> Types,
                                 SmallVectorImpl<const Value *> &Result) {
  for (auto [Use, Ty] : zip_equal(Uses, Types)) {
    const Value *Found = Names.resolve(Use, Ty);
    if (!Found)
      return failure();
    Result.push_back(Found);
  }
  return success();
}

ParseResult OperationParser::parseSuccessor(OperationState &State) {
  StringRef Name = P.getToken().Text;
  if (P.expect(Token::CaretIdentifier, "expected block name"))
    return failure();
  State.Successors.push_back(Names.useBlock(Name));
  return success();
}

ParseResult
OperationParser::parseResultGroups(SmallVectorImpl<ResultGroup> &Groups) {
  auto ParseGroup = [&]() -> ParseResult {
    Groups.push_back({P.getToken().Text, 1});
    if (P.expect(Token::PercentIdentifier, "expected valid ssa identifier"))
      return failure();
    if (!P.consumeIf(Token::Colon))
      return success();
    if (!P.at(Token::Integer))
      return P.wrongToken("expected integer number of results");
    Groups.back().Count = P.getToken().getUInt64().value_or(0);
    if (Groups.back().Count == 0)
      return P.error("expected named operation to have at least 1 result");
    P.consume();
    return success();
  };
  return failure(P.parseList(ParseGroup) ||
                 P.expect(Token::Equal, "expected '=' after SSA name"));
}

ParseResult OperationParser::bindResults(Operation &Op,
                                         ArrayRef<ResultGroup> Groups) {
  if (Groups.empty())
    return success();
  const char *Loc = Groups.front().Name.data();
  ArrayRef<Value> Results = Op.getResults();
  if (Results.empty())
    return P.error(Loc, "cannot name an operation with no results");
  uint64_t Total = 0;
  for (const ResultGroup &Group : Groups)
    Total = SaturatingAdd(Total, Group.Count);
  if (Total != Results.size())
    return P.error(Loc, "operation defines " + Twine(Results.size()) +
                            " results but was provided " + Twine(Total) +
                            " to bind");
  for (const ResultGroup &Group : Groups) {
    if (Names.define(Group.Name, Results.take_front(Group.Count)))
      return failure();
    Results = Results.drop_front(Group.Count);
  }
  return success();
}

ParseResult OperationParser::parseGenericProperties(Operation &Op,
                                                    OperationState &State,
                                                    bool IsRegistered) {
  const char *Start = P.getLoc();
  size_t NumForwardUses = P.ForwardAliasUses.size();
  // mlir-opt does not look in the properties of an op that it does not know
  // when it decides which locations can wait until the end of the file.
  P.AllowsForwardAliases = true;
  Op.Properties = P.parseAttribute();
  P.AllowsForwardAliases = false;
  if (!Op.Properties ||
      P.expect(Token::Greater, "expected '>' to close properties"))
    return failure();
  if (P.ForwardAliasUses.size() != NumForwardUses)
    ForwardProperties.emplace_back(&Op, Start);
  if (IsRegistered && isa<DictionaryAttr>(Op.Properties))
    State.Properties = cast<DictionaryAttr>(std::exchange(Op.Properties, {}));
  return success();
}

ParseResult OperationParser::parseGenericType(ArrayRef<UnresolvedOperand> Uses,
                                              OperationState &State) {
  if (P.expect(Token::Colon, "expected ':' followed by operation type"))
    return failure();
  const char *TypeLoc = P.getLoc();
  SmallVector<Type, 4> Inputs;
  if (P.at(Token::LParen)) {
    // Only the parts are kept, so the function type need not be made.
    if (P.parseSignature(Inputs, State.Types))
      return failure();
  } else {
    auto Signature = dyn_cast_if_present<FunctionType>(P.parseType());
    if (!Signature)
      return P.error(TypeLoc, "expected function type");
    if (P.charge(TypeLoc, Signature.getResults().size() * sizeof(Value)))
      return failure();
    append_range(Inputs, Signature.getInputs());
    append_range(State.Types, Signature.getResults());
  }
  if (Inputs.size() != Uses.size())
    return P.error(TypeLoc, "expected " + Twine(Uses.size()) + " operand type" +
                                (Uses.size() == 1 ? "" : "s") + " but had " +
                                Twine(Inputs.size()));
  return resolveOperands(Uses, Inputs, State.Operands);
}

ParseResult OperationParser::parseGenericBody(Operation &Op,
                                              OperationState &State) {
  const char *NameLoc = P.getLoc();
  Op.Name = P.takeString();
  if (Op.getName().empty())
    return P.error(NameLoc, "empty operation name is invalid");
  if (Op.getName().contains('\0'))
    return P.error(NameLoc, "null character not allowed in operation name");
  const OpDefinition *Definition = Registry.lookup(Op.getName());
  Sources.push_back({&Op, NameLoc, Definition});

  SmallVector<UnresolvedOperand, 4> Uses;
  if (P.expect(Token::LParen, "expected '(' to start operand list") ||
      parseOperandList(Uses) ||
      P.expect(Token::RParen, "expected ')' to end operand list"))
    return failure();
  if (P.at(Token::LSquare) && Definition && !Definition->MayBeTerminator)
    return P.error("successors in non-terminator");
  if (P.consumeIf(Token::LSquare)) {
    if (P.at(Token::RSquare))
      return P.wrongToken("expected list element");
    if (P.parseListUntil(Token::RSquare, [&] { return parseSuccessor(State); }))
      return failure();
  }
  if (P.consumeIf(Token::Less) && parseGenericProperties(Op, State, Definition))
    return failure();
  if (P.consumeIf(Token::LParen) && (P.parseList([&] {
        return parseRegion(State, /*NeedsEntry=*/false);
      }) || P.expect(Token::RParen, "expected ')' to end region list")))
    return failure();
  if ((P.at(Token::LBrace) && P.parseAttributeDictionary(State.Attributes)) ||
      parseGenericType(Uses, State))
    return failure();

  if (!Definition)
    return success();
  if (Op.Properties)
    return P.error(NameLoc, "invalid properties " + Op.Properties.str() +
                                " for op " + Op.getName() +
                                ": expected DictionaryAttr to set properties");
  return gatherProperties(Op, State, *Definition, NameLoc, /*IsCustom=*/false);
}

ParseResult OperationParser::parseCustomBody(Operation &Op,
                                             OperationState &State) {
  StringRef Written = P.getToken().Text;
  const char *NameLoc = Written.data();
  std::string Name = Written.str();
  if (!Registry.lookup(Name) && !Written.contains('.'))
    Name = "builtin." + Name;
  const OpDefinition *Definition = Registry.lookup(Name);
  if (!Definition || !Definition->Parse)
    return P.error("custom op " + quote(Written) + " is unknown; " +
                   adviseGenericForm(FileName.getValue()));
  Op.Name = StringAttr::get(P.Ctx, Name);
  Sources.push_back({&Op, NameLoc, Definition});
  P.consume();

  OpAsmParser Hook(*this, Op.getName(), SMLoc::getFromPointer(NameLoc));
  // An error stands even if the parser went on, and a failure needs one.
  if (Definition->Parse(Hook, State) || P.hasError())
    return Hook.emitError(Hook.getNameLoc(), "could not be parsed");
  if (is_contained(State.Types, Type()))
    return Hook.emitError(Hook.getNameLoc(), "has a result without a type");
  return gatherProperties(Op, State, *Definition, NameLoc, /*IsCustom=*/true);
}

ParseResult OperationParser::gatherProperties(Operation &Op,
                                              OperationState &State,
                                              const OpDefinition &Definition,
                                              const char *NameLoc,
                                              bool IsCustom) {
  auto Fail = [&](const Twine &Message) {
    return P.error(NameLoc, Twine(IsCustom ? "custom op '" : "'") +
                                Op.getName() + (IsCustom ? "' " : "' op ") +
                                Message);
  };
  // One list holds both kinds, so that a name in each counts as twice.
  NamedAttrList All = State.Attributes;
  for (NamedAttribute Entry : State.Properties)
    All.push_back(Entry);
  if (std::optional<NamedAttribute> Twice = All.findDuplicate())
    return Fail("attribute " + quote(Twice->getName().getValue()) +
                " occurs more than once in the attribute list");
  if (Error E = All.getDictionary(P.Ctx).takeError())
    return Fail(toString(std::move(E)));

  for (const std::string &Name : Definition.PropertyNames)
    if (Attribute Moved = State.Attributes.erase(Name))
      State.Properties.append(Name, Moved);
  if (!State.Properties.empty())
    Op.Properties = cantFail(State.Properties.getDictionary(P.Ctx));
  return success();
}

void OperationParser::complete(Operation &Op, OperationState &State) {
  Op.Attributes = State.Attributes.empty()
                      ? EmptyDictionary
                      : cantFail(State.Attributes.getDictionary(P.Ctx));
  Op.NumOperands = State.Operands.size();
  Op.Operands = copy(State.Operands);
  for (unsigned I = 0; I < Op.NumOperands; ++I)
    Names.track(Op.Operands[I]);

  Op.NumResults = State.Types.size();
  Op.Results = allocate<Value>(Op.NumResults);
  for (unsigned I = 0; I < Op.NumResults; ++I) {
    Value &Result = *new (Op.Results + I) Value;
    Result.Ty = State.Types[I];
    Result.Op = &Op;
    Result.Index = I;
    Result.Id = Module.NumValues++;
  }

  Op.NumSuccessors = State.Successors.size();
  Op.Successors = copy(State.Successors);
  Op.NumRegions = State.Regions.size();
  Op.Regions = copy(State.Regions);
  for (Region *R : State.Regions)
    R->Parent = &Op;
}

ParseResult OperationParser::parseOperation() {
  SmallVector<ResultGroup, 1> Groups;
  if (P.at(Token::PercentIdentifier) && parseResultGroups(Groups))
    return failure();
  if (!P.at(Token::String) &&
      (!P.at(Token::BareIdentifier) || P.atIntegerType()))
    return P.wrongToken("expected operation name in quotes");

  Operation &Op = *Module.Arena.create<Operation>();
  OperationState State;
  TextPosition Position = locate(P.getLoc());
  TrailingLocation Location;
  if ((P.at(Token::String) ? parseGenericBody(Op, State)
                           : parseCustomBody(Op, State)) ||
      parseTrailingLocation(Location, Position))
    return failure();
  setLocation(Op.Loc, Location);
  complete(Op, State);
  OpenOperations.push_back(&Op);
  return bindResults(Op, Groups);
}

} // namespace quoin::ir::detail
