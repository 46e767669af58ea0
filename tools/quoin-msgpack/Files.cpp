//===- Files.cpp - The inputs and outputs of the commands -----------------===//
//
// Any bytes begin some MessagePack value, and nearly any text is some YAML, so
// a wrong guess at a format could pass unnoticed. Contents decide only when the
// name does not, and then text must plainly be JSON or YAML.
//
//===----------------------------------------------------------------------===//

#include "Files.h"
#include "Common/Progress.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/InputFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/BinaryFormat/ELF.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::tool;

static cl::ValuesClass getFormatNames() {
  return cl::values(clEnumValN(Format::MsgPack, "msgpack", "MessagePack"),
                    clEnumValN(Format::YAML, "yaml", "YAML"),
                    clEnumValN(Format::JSON, "json", "JSON"));
}

FormatOptions::FormatOptions(Command &Owner)
    : Owner(Owner),
      From("from", cl::desc("Input format (default: by extension or contents)"),
           getFormatNames(), cl::sub(Owner)),
      To("to", cl::desc("Output format (default: by extension, or YAML)"),
         getFormatNames(), cl::sub(Owner)),
      Multi("multi",
            cl::desc("Read a sequence of top-level values as one array"),
            cl::sub(Owner)) {}

static Format getFormatOfName(StringRef Path) {
  std::string Extension = sys::path::extension(Path).lower();
  if (is_contained({".msgpack", ".mpack", ".mpk", ".mp", ".msg"}, Extension))
    return Format::MsgPack;
  if (is_contained({".yaml", ".yml"}, Extension))
    return Format::YAML;
  if (is_contained({".json", ".jsonl", ".ndjson"}, Extension))
    return Format::JSON;
  return Format::Unknown;
}

Format FormatOptions::getOutputFormat() const {
  return To != Format::Unknown ? To.getValue() : getFormatOfName(Owner.Output);
}

/// Returns whether \p Bytes start as text does. A MessagePack file could too,
/// but only as a sequence of small integers.
static bool looksLikeText(StringRef Bytes) {
  for (StringRef ByteOrderMark : {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"})
    if (Bytes.starts_with(ByteOrderMark))
      return true;
  auto IsControl = [](unsigned char C) { return C < ' ' && !isSpace(C); };
  return Bytes.size() > 1 && isASCII(Bytes.front()) &&
         none_of(Bytes.take_front(4096), IsControl);
}

/// Returns the format of the text in \p File, or fails if it is of neither.
static Expected<Format> guessTextFormat(MemoryBufferRef File) {
  Expected<StringRef> Text = getText(File);
  if (!Text)
    return Text.takeError();
  // JSON opens with brackets and then a key in quotes or a value. YAML that
  // opens so is told apart by `--from`.
  Regex JSON(
      R"(^([[:space:]]*\[)*[[:space:]]*)"
      R"((\{[[:space:]]*["}]|]|("[^"]*"|[-0-9][-+.eE0-9]*|true|false|null)[[:space:]]*([],]|$)))");
  Regex YAML(R"(^[[:space:]]*([[{!]|(---|-|\?)[[:space:]])|:([[:space:]]|$))",
             Regex::Newline);
  StringRef Start = Text->take_front(65536);
  if (JSON.match(Start))
    return Format::JSON;
  if (YAML.match(Start))
    return Format::YAML;
  return makeFileError(
      File.getBufferIdentifier(),
      "expected MessagePack, YAML, JSON or an AMDGPU object, found "
      "other text; if it is one of them, say which with --from");
}

Expected<Input> Input::open(StringRef Path, Format Given) {
  showProgress("reading " + Path);
  Input Result;
  if (Error E = readInput(Path).moveInto(Result.Buffer))
    return E;
  StringRef Bytes = Result.Buffer->getBuffer();
  if (Given == Format::Unknown && Bytes.starts_with(ELF::ElfMagic)) {
    if (Error E = findMetadataNotes(*Result.Buffer).moveInto(Result.Parts))
      return E;
    return Result;
  }
  if (StringRef Kind = describeForeignFile(Bytes);
      Given == Format::Unknown && !Kind.empty())
    return makeFileError(
        Result.getName(),
        "expected MessagePack, YAML, JSON or an AMDGPU object, found " + Kind);

  Result.Parts = {Bytes};
  Result.Encoding = Given != Format::Unknown ? Given : getFormatOfName(Path);
  if (Result.Encoding != Format::Unknown)
    return Result;
  if (!looksLikeText(Bytes))
    Result.Encoding = Format::MsgPack;
  else if (Error E = guessTextFormat(*Result.Buffer).moveInto(Result.Encoding))
    return E;
  return Result;
}

Error Input::mergePart(StringRef Part, Document &Doc, const MergePolicy &Policy,
                       bool Multi) const {
  ReadOptions Options = {Multi, getName(),
                         uint64_t(Part.begin() - Buffer->getBufferStart())};
  bool IsText = Encoding != Format::MsgPack;
  Error Result = !IsText ? Doc.mergeBlob(Part, Policy, Options)
                 : Encoding == Format::YAML
                     ? Doc.mergeYAML(Part, Policy, Options)
                     : Doc.mergeJSON(Part, Policy, Options);
  return handleErrors(
      std::move(Result), [&](std::unique_ptr<InputError> Fault) {
        if (!IsText && looksLikeText(Part))
          Fault->Message.insert(0,
                                "the file looks like text, not MessagePack: ");
        else if (IsText && Part.size() > 1 && !looksLikeText(Part))
          Fault->Message.insert(0,
                                "the file looks like binary data, not text: ");
        return Error(std::move(Fault));
      });
}

Error Input::mergeInto(Document &Doc, const MergePolicy &Policy) const {
  for (StringRef Part : Parts)
    if (Error E = mergePart(Part, Doc, Policy, /*Multi=*/false))
      return E;
  return Error::success();
}

Expected<std::vector<DocNode>> Input::read(Document &Doc, bool Multi) const {
  std::vector<DocNode> Values;
  for (StringRef Part : Parts) {
    if (Values.empty() || !Multi) {
      Doc.clear();
      Values.emplace_back();
    }
    if (Error E = mergePart(Part, Doc, {}, Multi))
      return E;
    Values.back() = Doc.getRoot();
  }
  return Values;
}

Error quoin::tool::writeValues(ArrayRef<DocNode> Values,
                               const FormatOptions &Options, StringRef Name) {
  Format Encoding = Options.getOutputFormat();
  return writeWithProgress(Options.Owner.Output, [&](raw_ostream &OS) -> Error {
    if (Encoding != Format::MsgPack && Encoding != Format::JSON) {
      for (DocNode Value : Values)
        writeYAML(Value, OS);
      return Error::success();
    }
    DocNode Root = Values.front();
    if (Values.size() > 1) {
      Root = Root.getDocument()->getArrayNode();
      for (DocNode Value : Values)
        Root.getArray().push_back(Value);
    }
    if (Encoding == Format::JSON)
      return writeJSON(Root, OS, Name);
    writeBlob(Root, OS);
    return Error::success();
  });
}
