//===- EntryPoints.cpp - The public parsing functions ---------------------===//
//
// Besides starting the parser, this copies from it what a module needs in order
// to be printed as it was written.
//
//===----------------------------------------------------------------------===//

#include "IR/OpParser/Advice.h"
#include "IR/OpParser/OperationParser.h"
#include "IR/Printer/TextBuffer.h"
#include "quoin/IR/Parser.h"
#include "quoin/Support/InputFile.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace quoin::ir {

using detail::Token;

/// Returns \p Path as one word of a shell command.
static std::string quoteForShell(StringRef Path) {
  std::string Word = Path.starts_with("-") ? "./" : "";
  if (all_of(Path, [](char C) {
        return isAlnum(C) || StringRef("+,-./:=_").contains(C);
      }))
    return Word + Path.str();
  return "'" + Word + join(split(Path, '\''), "'\\''") + "'";
}

std::string detail::adviseGenericForm(StringRef Path) {
  bool IsNamed = !Path.empty() && !Path.starts_with("<");
  return "convert the file to generic form with: mlir-opt "
         "--allow-unregistered-dialect --mlir-print-op-generic " +
         (IsNamed ? quoteForShell(Path) : "FILE");
}

/// Returns \p Result if it is not null and used all of the text.
template <typename T> static Expected<T> finish(detail::Parser &P, T Result) {
  if (Result && !P.at(Token::Eof))
    P.error("found trailing characters: " +
            quote({P.getLoc(), size_t(P.getBuffer().end() - P.getLoc())}));
  if (Error E = P.takeError())
    return E;
  return Result;
}

Expected<Type> parseType(Context &Ctx, StringRef Text) {
  detail::Parser P(Ctx, {Text, "<string>"}, Text);
  return finish(P, P.parseType());
}

Expected<Attribute> parseAttribute(Context &Ctx, StringRef Text, Type Ty) {
  detail::Parser P(Ctx, {Text, "<string>"}, Text);
  return finish(P, P.parseAttribute(Ty));
}

Expected<StringRef> getSourceText(MemoryBufferRef File) {
  StringRef Name = File.getBufferIdentifier();
  if (File.getBuffer().starts_with("ML\xEFR"))
    return makeFileError(Name, "this is MLIR bytecode; " +
                                   detail::adviseGenericForm(Name));
  if (StringRef Kind = describeForeignFile(File.getBuffer()); !Kind.empty())
    return makeFileError(Name, "expected MLIR text, found " + Kind);
  Expected<StringRef> Text = getText(File);
  if (Text && Text->take_front(64).contains('\0'))
    return makeFileError(Name, "expected MLIR text, found a binary file");
  return Text;
}

static void keepAliases(const detail::Parser &P, const char *ModuleLoc,
                        detail::ModuleImpl &Module) {
  for (const detail::AliasDefinition &Written : P.AliasDefinitions)
    Module.Aliases.push_back({Written.Name.copy(Module.Arena), Written.Value,
                              Written.Name.data() > ModuleLoc});
  Module.NextDistinctNumber = P.NextOpaqueDistinct;
  for (auto [Key, Attr] : P.Distincts) {
    uint64_t Number = Key.first;
    Module.DistinctNumbers[Attr] = Number;
    Module.NextDistinctNumber = std::max(Module.NextDistinctNumber, Number + 1);
  }
}

/// Returns the string or boolean \p Text as the printer would spell it.
static std::string normalizeResourceValue(StringRef Text) {
  Token Value = detail::Lexer(Text).lex();
  if (!Value.is(Token::String))
    return Text.str();
  std::string Result;
  raw_string_ostream OS(Result);
  SmallVector<char> Scratch;
  detail::TextBuffer(OS).writeQuoted(Value.getStringValue(Scratch));
  // A string that is spelled like a blob would be read as one.
  return StringRef(Result).starts_with("\"0x") ? Text.str() : Result;
}

static llvm::ParseResult keepResources(detail::Parser &P, bool KeepsAll,
                                       detail::ModuleImpl &Module) {
  Module.HasResourceSection = KeepsAll && P.HasResourceSection;
  for (const detail::ResourceEntry &Entry : P.Resources) {
    if (!Entry.IsExternal && !KeepsAll) {
      if (Entry.Group == "builtin")
        continue;
      return P.error(Entry.Group.data(),
                     "dialect " + quote(Entry.Group) + " is unknown");
    }
    std::string Text = Entry.Blob ? "" : normalizeResourceValue(Entry.Text);
    Module.Resources.push_back(
        {Entry.IsExternal, Entry.Group.copy(Module.Arena), Entry.Key,
         Entry.Blob, StringRef(Text).copy(Module.Arena)});
  }
  return success();
}

Expected<std::vector<SourcePart>> splitSource(MemoryBufferRef File,
                                              StringRef Marker) {
  Expected<StringRef> Text = getSourceText(File);
  if (!Text)
    return Text.takeError();
  SmallVector<StringRef> Slices;
  Text->split(Slices, Marker, /*MaxSplit=*/Marker.empty() ? 0 : -1);

  std::vector<SourcePart> Parts;
  const char *LineStart = Text->begin(), *Counted = LineStart;
  uint64_t Line = 1;
  for (StringRef Slice : Slices) {
    StringRef Passed(Counted, Slice.begin() - Counted);
    Counted = Slice.begin();
    if (size_t NumLines = Passed.count('\n')) {
      Line += NumLines;
      LineStart = Passed.begin() + Passed.rfind('\n') + 1;
    }
    StringRef Lines(LineStart, Text->end() - LineStart);
    Parts.push_back({Slice, {Lines, File.getBufferIdentifier()}, Line});
  }
  return Parts;
}

static Expected<std::unique_ptr<detail::ModuleImpl>>
parseModule(Context &Ctx, const SourcePart &Part, const ParseOptions &Options,
            bool AllowsTwins) {
  auto Impl = std::make_unique<detail::ModuleImpl>();
  Impl->SourceName = Part.Lines.getBufferIdentifier().copy(Impl->Arena);
  Impl->SourceSize = Part.Text.size();

  detail::Parser P(Ctx, Part.Lines, Part.Text, Options.Threads);
  P.FirstLine = Part.FirstLine;
  P.Input = Options.Input;
  P.AllowsTwins = AllowsTwins;
  detail::OperationParser Operations(P, Options, *Impl);
  bool Parsed = succeeded(Operations.parseFile());
  // Only a person would use one alias in a value's type and its twin in a use
  // of the value. Then the two were meant to be equal.
  if (P.HasTwins && !(Parsed && Operations.GenericModuleLoc))
    return parseModule(Ctx, Part, Options, /*AllowsTwins=*/false);
  if (!Parsed || keepResources(P, Operations.GenericModuleLoc, *Impl))
    return P.takeError();
  if (Operations.GenericModuleLoc)
    keepAliases(P, Operations.GenericModuleLoc, *Impl);
  return Impl;
}

Expected<Module> parseSourcePart(Context &Ctx, const SourcePart &Part,
                                 const ParseOptions &Options) {
  auto Impl = parseModule(Ctx, Part, Options, /*AllowsTwins=*/true);
  if (!Impl)
    return Impl.takeError();
  return Module(std::move(*Impl));
}

Expected<Module> parseSourceString(Context &Ctx, StringRef Text,
                                   const ParseOptions &Options,
                                   StringRef Name) {
  // An empty StringRef may have no address, and errors need one.
  Expected<StringRef> Source = getSourceText({Text.empty() ? "" : Text, Name});
  if (!Source)
    return Source.takeError();
  return parseSourcePart(Ctx, {*Source, {*Source, Name}}, Options);
}

Expected<Module> parseSourceFile(Context &Ctx, StringRef Path,
                                 const ParseOptions &Options) {
  Expected<std::unique_ptr<MemoryBuffer>> File = readInput(Path);
  if (!File)
    return File.takeError();
  ParseOptions WithInput = Options;
  WithInput.Input = File->get();
  return parseSourceString(Ctx, (*File)->getBuffer(), WithInput,
                           (*File)->getBufferIdentifier());
}

} // namespace quoin::ir
