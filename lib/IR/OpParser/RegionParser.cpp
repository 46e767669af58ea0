//===- RegionParser.cpp - Parsing regions, blocks and files ---------------===//
//
// A file is read like the body of a block, with aliases and resources allowed
// between its operations.
//
//===----------------------------------------------------------------------===//

#include "IR/OpParser/OperationParser.h"

using namespace llvm;

namespace quoin::ir::detail {

OperationParser::OperationParser(Parser &P, const ParseOptions &Options,
                                 ModuleImpl &Module)
    : P(P), Registry(Options.Ops), Module(Module), Names(P, Module),
      EmptyDictionary(DictionaryAttr::get(P.Ctx)),
      FileName(StringAttr::get(P.Ctx, P.getFile().getBufferIdentifier())) {
  Counted = LineStart = P.getFile().getBufferStart();
  Line = P.FirstLine;
  if (!Options.SourceLocations)
    Nowhere = UnknownLoc::get(P.Ctx);
}

TextPosition OperationParser::locate(const char *Loc) {
  if (Nowhere)
    return {};
  // A custom op may name the arguments of a region before other regions.
  if (Loc < LineStart) {
    Line -= std::count(Loc, LineStart, '\n');
    for (LineStart = Loc;
         LineStart != P.getFile().getBufferStart() && LineStart[-1] != '\n';)
      --LineStart;
  }
  Counted = std::min(Counted, Loc);
  while (const void *Newline = std::memchr(Counted, '\n', Loc - Counted)) {
    Counted = LineStart = static_cast<const char *>(Newline) + 1;
    ++Line;
  }
  Counted = Loc;
  return {Line, uint64_t(Loc - LineStart + 1)};
}

LocationAttr OperationParser::getSourceLocation(TextPosition Position) {
  return Nowhere
             ? Nowhere
             : FileLineColLoc::get(FileName, Position.Line, Position.Column);
}

/// Sets \p Result to the location that the alias \p Name stands for.
static ParseResult resolveLocation(Parser &P, StringRef Name,
                                   LocationAttr &Result) {
  Attribute Known(P.Aliases.lookup(Name).getImpl());
  if (!Known)
    return P.error(Name.data(), "operation location alias was never defined");
  Result = P.asLocation(Known);
  if (!Result)
    return P.error(Name.data(),
                   "expected location, but found '" + Known.str() + "'");
  return success();
}

ParseResult OperationParser::parseTrailingLocation(TrailingLocation &Result,
                                                   TextPosition Default) {
  if (!P.consumeIfKeyword("loc")) {
    Result.Loc = getSourceLocation(Default);
    return success();
  }
  if (P.expect(Token::LParen, "expected '(' in location"))
    return failure();
  StringRef Name = P.getToken().Text;
  bool HasBody = Name.end() != P.getBuffer().end() && *Name.end() == '<';
  if (P.at(Token::HashIdentifier) && !Name.contains('.') &&
      !(HasBody && P.IsGenericModule)) {
    P.consume();
    Result.Alias = Name;
    if (P.Aliases.contains(Name) && resolveLocation(P, Name, Result.Loc))
      return failure();
  } else {
    Result.Loc = P.parseLocation();
    if (!Result.Loc)
      return failure();
  }
  return P.expect(Token::RParen, "expected ')' in location");
}

void OperationParser::setLocation(LocationAttr &Slot,
                                  const TrailingLocation &Location) {
  Slot = Location.Loc;
  if (!Slot)
    ForwardLocations.emplace_back(&Slot, Location.Alias);
}

ParseResult OperationParser::parseArgument(OpAsmParser::Argument &Result) {
  if (parseOperand(Result.Name) ||
      P.expect(Token::Colon, "expected ':' and type for SSA operand"))
    return failure();
  Result.Ty = P.parseType();
  return success(bool(Result.Ty));
}

ParseResult OperationParser::defineArgument(Value &V, Block &B, unsigned Index,
                                            const OpAsmParser::Argument &Arg) {
  const char *Loc = Arg.Name.Location.getPointer();
  if (Arg.Name.Number != 0)
    return P.error(Loc, "result number not allowed in argument list");
  if (!Arg.Ty)
    return P.error(Loc, "expected a type for this argument");
  V.Ty = Arg.Ty;
  V.Owner = &B;
  V.Index = Index;
  V.Id = Module.NumValues++;
  return Names.define(Arg.Name.Name, V);
}

ParseResult
OperationParser::addArguments(Block &B,
                              ArrayRef<OpAsmParser::Argument> Arguments,
                              ArrayRef<TrailingLocation> Locations) {
  Value *Values = allocate<Value>(Arguments.size());
  B.Arguments = {Values, Arguments.size()};
  B.ArgumentLocs = allocate<LocationAttr>(Arguments.size());
  for (unsigned I = 0; I < Arguments.size(); ++I) {
    if (defineArgument(*new (Values + I) Value, B, I, Arguments[I]))
      return failure();
    setLocation(*new (B.ArgumentLocs + I) LocationAttr, Locations[I]);
  }
  return success();
}

Block *OperationParser::parseBlockHeader() {
  Block *B = Names.defineBlock(P.getToken().Text);
  if (!B)
    return nullptr;
  P.consume();
  SmallVector<OpAsmParser::Argument, 4> Arguments;
  SmallVector<TrailingLocation, 4> Locations;
  auto ParseOne = [&] {
    TextPosition Position = locate(P.getLoc());
    return failure(parseArgument(Arguments.emplace_back()) ||
                   parseTrailingLocation(Locations.emplace_back(), Position));
  };
  if ((P.at(Token::LParen) && P.parseList(Token::LParen, ParseOne)) ||
      addArguments(*B, Arguments, Locations) ||
      P.expect(Token::Colon, "expected ':' after block name"))
    return nullptr;
  return B;
}

Block *
OperationParser::createEntryBlock(ArrayRef<OpAsmParser::Argument> Arguments) {
  SmallVector<TrailingLocation, 4> Locations;
  for (const OpAsmParser::Argument &Arg : Arguments) {
    TextPosition Position = locate(Arg.Name.Location.getPointer());
    Locations.push_back({getSourceLocation(Position), {}});
  }
  auto *Entry = Module.Arena.create<Block>();
  return addArguments(*Entry, Arguments, Locations) ? nullptr : Entry;
}

void OperationParser::fillBlock(Block &B, size_t First) {
  B.Operations = ArrayRef(OpenOperations).drop_front(First).copy(Module.Arena);
  OpenOperations.resize(First);
  unsigned Index = 0;
  for (Operation *Op : B.Operations) {
    Op->Parent = &B;
    Op->Index = Index++;
  }
}

Region *OperationParser::createRegion(ArrayRef<Block *> Blocks) {
  auto *R = Module.Arena.create<Region>();
  R->Blocks = Blocks.copy(Module.Arena);
  unsigned Index = 0;
  for (Block *B : Blocks) {
    B->Parent = R;
    B->Index = Index++;
  }
  return R;
}

ParseResult
OperationParser::parseRegion(OperationState &State, bool NeedsEntry,
                             ArrayRef<OpAsmParser::Argument> Arguments) {
  // A region takes twice the stack that an attribute does, and so counts twice.
  Parser::Nesting Outer(P), Level(P);
  if (Level.isTooDeep() ||
      P.expect(Token::LBrace, "expected '{' to begin a region"))
    return failure();
  if (!Arguments.empty() && P.at(Token::CaretIdentifier))
    return P.error("invalid block name in region with named arguments");

  Names.push();
  SmallVector<Block *, 2> Blocks;
  while (!P.at(Token::RBrace) || (NeedsEntry && Blocks.empty())) {
    Block *B = P.at(Token::CaretIdentifier) ? parseBlockHeader()
                                            : createEntryBlock(Arguments);
    if (!B)
      return failure();
    size_t First = OpenOperations.size();
    while (!P.at(Token::CaretIdentifier) && !P.at(Token::RBrace))
      if (parseOperation())
        return failure();
    fillBlock(*B, First);
    Blocks.push_back(B);
  }
  if (Names.pop())
    return failure();
  P.consume();
  State.Regions.push_back(createRegion(Blocks));
  return success();
}

ParseResult OperationParser::resolveForwardAliases() {
  for (auto [Slot, Name] : ForwardLocations)
    if (resolveLocation(P, Name, *Slot))
      return failure();
  for (StringRef Name : P.ForwardAliasUses) {
    Attribute Known(P.Aliases.lookup(Name).getImpl());
    if (!Known || !P.asLocation(Known))
      return P.undefinedAlias(Name);
  }
  for (auto [Op, Start] : ForwardProperties) {
    P.resetTo(Start);
    Attribute Written = P.parseAttribute();
    if (!Written)
      return failure();
    // A registered op may also have taken properties from its attributes.
    if (auto Entries = dyn_cast<DictionaryAttr>(Written)) {
      NamedAttrList All(cast<DictionaryAttr>(Op->Properties));
      for (NamedAttribute Entry : Entries)
        All.set(Entry.getName().getValue(), Entry.getValue());
      Written = cantFail(All.getDictionary(P.Ctx));
    }
    Op->Properties = Written;
  }
  return success();
}

void OperationParser::wrapInModule() {
  auto *Body = Module.Arena.create<Block>();
  fillBlock(*Body, 0);
  OperationState State;
  State.Regions.push_back(createRegion(Body));
  Operation &Top = *Module.Arena.create<Operation>();
  Top.Name = StringAttr::get(P.Ctx, ModuleOpName);
  complete(Top, State);

  // mlir-opt puts it at 0:0 in a file, and at the start of a later part.
  const char *Start = P.getBuffer().begin();
  TextPosition Position = locate(Start);
  if (Position.Line == 1 && Position.Column == 1)
    Position = {};
  Top.Loc = getSourceLocation(Position);
  Sources.insert(Sources.begin(), {&Top, Start, Registry.lookup(ModuleOpName)});
  OpenOperations.push_back(&Top);
}

/// Whether \p Text opens as mlir-opt's generic form does: with an alias on each
/// line, and then the module.
static bool startsWithGenericModule(StringRef Text) {
  // Lines end as the first one does, so each needs only one search.
  char LineEnd =
      Text.split('\n').first.rtrim('\r').contains('\r') ? '\r' : '\n';
  while (Text = Text.ltrim(), Text.starts_with("#") || Text.starts_with("!") ||
                                  Text.starts_with("//"))
    Text = Text.split(LineEnd).second;
  return Text.starts_with("\"builtin.module\"");
}

ParseResult OperationParser::parseFile() {
  auto ParseItem = [&] {
    if (P.at(Token::HashIdentifier) || P.at(Token::BangIdentifier))
      return P.parseAliasDefinition();
    return P.at(Token::MetadataBegin) ? P.parseResourceSection()
                                      : parseOperation();
  };
  P.IsGenericModule = startsWithGenericModule(P.getBuffer());
  Token First = P.getToken();
  Names.push();
  while (!P.at(Token::Eof)) {
    if (!ParseItem())
      continue;
    // A word with a dot in it may well be an op that we do not know.
    if (P.getLoc() == First.getLoc() &&
        !(First.is(Token::BareIdentifier) && First.Text.contains('.')))
      P.extendError(" (this does not look like MLIR text)");
    return failure();
  }
  if (Names.finish() || resolveForwardAliases() || Names.pop())
    return failure();

  if (OpenOperations.size() != 1 ||
      OpenOperations.front()->getName() != ModuleOpName)
    wrapInModule();
  else if (*Sources.front().NameLoc == '"')
    GenericModuleLoc = Sources.front().NameLoc;
  Module.Top = OpenOperations.front();
  return verify(P, *Module.Top, Sources);
}

} // namespace quoin::ir::detail
