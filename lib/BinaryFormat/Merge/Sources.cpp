//===- Sources.cpp - The reads of a Document ------------------------------===//
//
// Each read gets its input into the form of a blob, runs a Merger on it, and
// turns the offset of a fault back into a place that the user knows.
//
//===----------------------------------------------------------------------===//

#include "BinaryFormat/Merge/Merger.h"
#include "BinaryFormat/Text/Transcript.h"
#include "BinaryFormat/Wire/BlobWriter.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/InputFile.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::msgpack::detail;

static Framing getFraming(const ReadOptions &Options) {
  return Options.Multi ? Framing::Sequence : Framing::Single;
}

bool Document::readFromBlob(StringRef Blob, bool Multi,
                            const MergePolicy &Merger) {
  return detail::Merger(*this, Blob, Merger)
      .run(Multi ? Framing::Sequence : Framing::First);
}

Error Document::mergeBlob(StringRef Blob, const MergePolicy &Policy,
                          const ReadOptions &Options) {
  Merger Merge(*this, Blob, Policy);
  if (Merge.run(getFraming(Options)))
    return Error::success();
  return makeBinaryError(Options.Name,
                         Options.StartOffset + Merge.getFaultOffset(),
                         Merge.getFault());
}

Error Document::mergeNode(DocNode Source, const MergePolicy &Policy,
                          const ReadOptions &Options) {
  if (Source.isEmpty())
    return Error::success();
  std::string Blob;
  raw_string_ostream OS(Blob);
  writeTree(Source, OS, IntForm::Signed);
  Merger Merge(*this, addString(Blob), Policy);
  if (Merge.run(getFraming(Options)))
    return Error::success();
  return makeFileError(Options.Name, Merge.getFault());
}

static Error mergeText(Document &Doc, StringRef Input, Transcriber Transcribe,
                       const MergePolicy &Policy, const ReadOptions &Options) {
  Expected<StringRef> Text = getText({Input, Options.Name});
  if (!Text)
    return Text.takeError();
  MemoryBufferRef Buffer(*Text, Options.Name);
  if (Text->size() > INT32_MAX)
    return makeFileError(Options.Name, "text of 2 GiB or more is too large; "
                                       "use MessagePack");
  StringRef Blob;
  {
    Transcript Out;
    if (Error E = Transcribe(Buffer, Options.Multi, Out))
      return E;
    Blob = Doc.addString(Out.getBytes());
  }
  Merger Merge(Doc, Blob, Policy);
  if (Merge.run(getFraming(Options)))
    return Error::success();

  Transcript Again(/*Sought=*/Merge.getFaultOffset());
  cantFail(Transcribe(Buffer, Options.Multi, Again));
  return makeTextError(Buffer, Text->begin() + Again.getSoughtOrigin(),
                       Merge.getFault());
}

Error Document::mergeYAML(StringRef Text, const MergePolicy &Policy,
                          const ReadOptions &Options) {
  return mergeText(*this, Text, transcribeYAML, Policy, Options);
}

Error Document::mergeJSON(StringRef Text, const MergePolicy &Policy,
                          const ReadOptions &Options) {
  return mergeText(*this, Text, transcribeJSON, Policy, Options);
}

bool Document::fromYAML(StringRef Text) {
  DocNode Old = std::exchange(Root, getEmptyNode());
  if (!errorToBool(mergeYAML(Text)))
    return true;
  Root = Old;
  return false;
}
