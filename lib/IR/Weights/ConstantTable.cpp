//===- ConstantTable.cpp - The constants in any MLIR text -----------------===//
//
// The outline says where things are, and the ordinary parser is pointed at each
// type, literal or blob that is needed. Replacing splices new text into the
// old.
//
//===----------------------------------------------------------------------===//

#include "quoin/IR/ConstantTable.h"
#include "IR/Elements/ElementBuffer.h"
#include "IR/Parser/Literals.h"
#include "IR/Printer/Literals.h"
#include "IR/Weights/Outline.h"
#include "quoin/IR/Npy.h"
#include "quoin/IR/Parser.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace quoin::ir {

using namespace detail;
using Form = Constant::Form;

/// The opening quote, `0x` and the alignment, which precede a blob's data.
constexpr size_t BlobPrefixLength = 11;

std::optional<uint64_t> Constant::getNumBytes() const {
  if (!Ty)
    return std::nullopt;
  ElementLayout Layout = ElementLayout::getUnpacked(Ty.getElementType());
  std::optional<int64_t> Count = Ty.getNumElements();
  if (!Layout.Scalar || !Count || Layout.getSize(*Count) == UINT64_MAX)
    return std::nullopt;
  return Layout.getSize(*Count);
}

struct ConstantTable::Contents {
  Contents(Context &Ctx, MemoryBufferRef File, StringRef Text, unsigned Threads)
      : File(File), P(Ctx, File, Text, Threads) {}

  Error parseAliasesBefore(const char *Loc);
  Expected<Type> parseTypeOf(const Outline::Literal &Literal);
  Error addConstants();
  /// Returns the blob of resource \p Index, having checked its size.
  Expected<Token> getBlobText(size_t Index) const;
  Error errorAt(size_t Index, const Twine &Message) const {
    return makeTextError(File, Constants[Index].Text.data(), Message);
  }

  MemoryBufferRef File;
  Parser P;
  Outline Found;
  std::vector<Constant> Constants;
  /// The type of each constant, shaped or not.
  std::vector<Type> Types;
  /// Whether any type has used an alias, and how many definitions are parsed.
  bool NeedsAliases = false;
  size_t NumAliases = 0;
};

/// Whether only blanks stand before \p Loc on its line of \p Text.
static bool startsLine(StringRef Text, const char *Loc) {
  StringRef Before = Text.take_front(Loc - Text.begin()).rtrim(" \t");
  return Before.empty() || Before.back() == '\n' || Before.back() == '\r';
}

Error ConstantTable::Contents::parseAliasesBefore(const char *Loc) {
  ArrayRef<const char *> Starts = Found.AliasDefinitions;
  while (NumAliases < Starts.size() && Starts[NumAliases] < Loc) {
    const char *Start = Starts[NumAliases++];
    const char *Next =
        NumAliases < Starts.size() ? Starts[NumAliases] : P.getBuffer().end();
    // A definition that we cannot read matters only if a type uses it. Its own
    // parser, which sees no other text, keeps the cost of failing small.
    StringRef Text(Start, Next - Start);
    Parser Definition(P.Ctx, MemoryBufferRef(Text, ""), Text, P.Threads);
    // Each part of a split file may define the name again. Within a line, as in
    // `memref.global @g : !type = ...`, the name is being used.
    if (startsLine(P.getBuffer(), Start))
      P.Aliases.erase(Definition.getToken().Text);
    Definition.Aliases.swap(P.Aliases);
    (void)Definition.parseAliasDefinition();
    Definition.Aliases.swap(P.Aliases);
    // The limit on memory is that of the whole file.
    if (P.charge(Start, 0))
      return P.takeError();
  }
  return Error::success();
}

Expected<Type>
ConstantTable::Contents::parseTypeOf(const Outline::Literal &Literal) {
  if (NeedsAliases)
    if (Error E = parseAliasesBefore(Literal.Text.data()))
      return E;
  P.resetTo(Literal.Type);
  Type Ty = P.parseType();
  // Few types use aliases, and a file with locations defines millions.
  if (!Ty && !std::exchange(NeedsAliases, true)) {
    consumeError(P.takeError());
    return parseTypeOf(Literal);
  }
  if (!Ty)
    return P.takeError();
  if (!isa<ShapedType, OpaqueType>(Ty))
    return makeTextError(File, Literal.Text.data(),
                         "elements literal must be a shaped type");
  return Ty;
}

static Form getForm(const Outline::Literal &Literal, ShapedType Ty) {
  if (Literal.Resource)
    return Literal.Resource->second.Value ? Form::Resource : Form::Elided;
  if (Literal.First.is(Token::Ellipsis))
    return Form::Elided;
  if (Literal.First.is(Token::LSquare) || Literal.First.is(Token::Greater))
    return Form::List;
  bool IsHex = Literal.First.is(Token::String) &&
               (!Ty || ElementLayout::getUnpacked(Ty.getElementType()).Scalar);
  return IsHex ? Form::Hex : Form::Splat;
}

Error ConstantTable::Contents::addConstants() {
  const char *Counted = P.getBuffer().begin();
  TextPosition Position{1, 1};
  for (const Outline::Literal &Literal : Found.Literals) {
    Expected<Type> Ty = parseTypeOf(Literal);
    if (!Ty)
      return Ty.takeError();
    TextPosition Step = locate(
        StringRef(Counted, Literal.Text.data() - Counted), Literal.Text.data());
    Position = {Position.Line + Step.Line - 1,
                Step.Line == 1 ? Position.Column + Step.Column - 1
                               : Step.Column};
    Counted = Literal.Text.data();
    auto Shaped = dyn_cast<ShapedType>(*Ty);
    Types.push_back(*Ty);
    Constants.push_back({Position, Shaped, getForm(Literal, Shaped),
                         Literal.Resource ? Literal.Resource->first() : "",
                         Literal.Text});
  }
  return Error::success();
}

Expected<Token> ConstantTable::Contents::getBlobText(size_t Index) const {
  const Constant &Entry = Constants[Index];
  const std::optional<Token> &Value =
      Found.Literals[Index].Resource->second.Value;
  std::optional<uint64_t> Size;
  if (Value) {
    if (!Value->Text.starts_with("\"0x") ||
        Value->Text.size() <= BlobPrefixLength || Value->Text.size() % 2 != 0)
      return makeTextError(File, Value->getLoc(),
                           "expected hex string blob for key " +
                               quote(Entry.ResourceName));
    Size = (Value->Text.size() - BlobPrefixLength) / 2;
  }
  if (Error E =
          describeResource(Entry.Ty, Entry.ResourceName, Size).takeError())
    return errorAt(Index, toString(std::move(E)));
  return Value.value_or(Token());
}

ConstantTable::ConstantTable(std::unique_ptr<Contents> Impl)
    : Impl(std::move(Impl)) {}
ConstantTable::ConstantTable(ConstantTable &&) noexcept = default;
ConstantTable &ConstantTable::operator=(ConstantTable &&) noexcept = default;
ConstantTable::~ConstantTable() = default;

Expected<ConstantTable> ConstantTable::scan(Context &Ctx, MemoryBufferRef File,
                                            unsigned Threads) {
  Expected<StringRef> Text = getSourceText(File);
  if (!Text)
    return Text.takeError();
  auto Impl = std::make_unique<Contents>(Ctx, File, *Text, Threads);
  if (Error E = Outline::scan(File, *Text).moveInto(Impl->Found))
    return E;
  if (Error E = Impl->addConstants())
    return E;
  return ConstantTable(std::move(Impl));
}

ArrayRef<Constant> ConstantTable::getConstants() const {
  return Impl->Constants;
}

Expected<const Constant &> ConstantTable::get(size_t Index) const {
  size_t Count = Impl->Constants.size();
  if (Index >= Count)
    return makeFileError(Impl->File.getBufferIdentifier(),
                         "there is no constant " + Twine(Index) +
                             "; the file has " + Twine(Count) +
                             ", numbered from 0");
  if (!Impl->Constants[Index].Ty)
    return Impl->errorAt(Index,
                         "only its dialect knows the shape and elements of " +
                             quote(Impl->Types[Index].str()));
  if (Impl->Found.Literals[Index].First.is(Token::Ellipsis))
    return Impl->errorAt(Index, "the constant is elided");
  return Impl->Constants[Index];
}

Expected<ElementsAttr> ConstantTable::load(size_t Index) {
  Expected<const Constant &> Entry = get(Index);
  if (!Entry)
    return Entry.takeError();
  Parser &P = Impl->P;
  if (Impl->Found.Literals[Index].Resource) {
    Expected<Token> Value = Impl->getBlobText(Index);
    if (!Value)
      return Value.takeError();
    ResourceBlob &Blob = P.getBlob(Entry->ResourceName);
    if (!Blob.hasData() && decodeBlob(P, *Value, Blob))
      return P.takeError();
    return DenseResourceElementsAttr::get(Entry->Ty, Blob);
  }
  P.resetTo(Entry->Text.data());
  if (Attribute Value = parseDenseElementsAttr(P, Entry->Ty))
    return cast<ElementsAttr>(Value);
  return P.takeError();
}

Error ConstantTable::extract(size_t Index, raw_ostream &OS) {
  Expected<ElementsAttr> Value = load(Index);
  if (!Value)
    return Value.takeError();
  if (Error E = writeNpy(*Value, OS))
    return Impl->errorAt(Index, toString(std::move(E)));
  return Error::success();
}

/// Writes \p Value as `dense<...>`, in the form \p Old if it can.
static void printLiteral(TextBuffer &Out, DenseElementsAttr Value, Form Old,
                         unsigned Threads) {
  PrintOptions Options;
  Options.Threads = Threads;
  if (Old == Form::List)
    Options.HexIfLarger = -1;
  // MLIR reads decimal f80 and f128 through a double, but hex exactly.
  ElementData Data = Value.getElementData();
  bool IsWideFloat = Data.Layout.Width > 64 && Data.Layout.Scalar.isFloat();
  Out << "dense<";
  if (Old == Form::Hex || IsWideFloat) {
    printHex(Out << "\"0x", Data.Bytes);
    Out << '"';
  } else {
    printElementsLiteral(Out, Value, Options);
  }
  Out << '>';
}

Error ConstantTable::replace(size_t Index, DenseElementsAttr Value,
                             raw_ostream &OS) const {
  Expected<const Constant &> Entry = get(Index);
  if (!Entry)
    return Entry.takeError();
  if (Value.getType() != Entry->Ty)
    return Impl->errorAt(Index, "the constant has type '" + Entry->Ty.str() +
                                    "', but the new value has '" +
                                    Value.getType().str() + "'");
  StringRef Old = Entry->Text;
  bool InBlob = false;
  if (const auto *Resource = Impl->Found.Literals[Index].Resource) {
    Expected<Token> Blob = Impl->getBlobText(Index);
    if (!Blob)
      return Blob.takeError();
    InBlob = Resource->second.NumUses == 1;
    if (InBlob)
      Old = Blob->Text.drop_front(BlobPrefixLength).drop_back();
  }

  StringRef Whole = Impl->File.getBuffer();
  TextBuffer Out(OS);
  Out << Whole.take_front(Old.begin() - Whole.begin());
  if (InBlob)
    expandElements(Value.getElementData(),
                   [&](StringRef Piece) { printHex(Out, Piece); });
  else
    printLiteral(Out, Value, Entry->WrittenAs, Impl->P.Threads);
  Out << Whole.drop_front(Old.end() - Whole.begin());
  return Error::success();
}

/// Returns the text of \p Ty, unless aliases would make it very long.
static std::string describeType(Type Ty) {
  constexpr uint32_t MaxWeight = 1000;
  return Ty.getImpl()->Weight <= MaxWeight ? Ty.str() : "...";
}

void ConstantTable::print(raw_ostream &OS) const {
  static constexpr StringLiteral FormNames[] = {"list", "splat", "hex",
                                                "resource", "elided"};
  DenseMap<Type, std::string> TypeNames;
  TextBuffer Out(OS);
  for (auto [Index, Entry] : enumerate(Impl->Constants)) {
    std::string &TypeName = TypeNames[Impl->Types[Index]];
    if (TypeName.empty()) {
      TypeName = describeType(Impl->Types[Index]);
      // A dialect's type keeps the line breaks that it was written with.
      std::replace_if(TypeName.begin(), TypeName.end(), isSpace, ' ');
    }
    Out.writeUnsigned(Index) << '\t';
    Out.writeUnsigned(Entry.Position.Line) << ':';
    Out.writeUnsigned(Entry.Position.Column) << '\t' << TypeName << '\t';
    if (std::optional<uint64_t> Size = Entry.getNumBytes())
      Out.writeUnsigned(*Size) << " bytes\t";
    else
      Out << "? bytes\t";
    Out << FormNames[static_cast<size_t>(Entry.WrittenAs)];
    if (Entry.WrittenAs == Form::Resource)
      (Out << ' ').writeName(Entry.ResourceName);
    Out << '\n';
  }
}

} // namespace quoin::ir
