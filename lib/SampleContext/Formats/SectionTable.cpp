//===- SectionTable.cpp - Extbinary's list of sections --------------------===//
//
// The table is checked whole before any section is read, so that a cut file is
// refused at once and the readers of sections can trust their bounds.
//
//===----------------------------------------------------------------------===//

#include "SampleContext/Formats/BinaryLayout.h"
#include "SampleContext/Formats/Formats.h"
#include "SampleContext/Formats/RecordDecoder.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

StringRef SectionInfo::getName() const {
  switch (Type) {
  case 0:
    return "InvalidSection";
  case SecProfSummary:
    return "ProfileSummarySection";
  case SecNameTable:
    return "NameTableSection";
  case SecProfileSymbolList:
    return "ProfileSymbolListSection";
  case SecFuncOffsetTable:
    return "FuncOffsetTableSection";
  case SecFuncMetadata:
    return "FunctionMetadata";
  case SecCSNameTable:
    return "CSNameTableSection";
  case SecLBRProfile:
    return "LBRProfileSection";
  default:
    return "UnknownSection";
  }
}

std::string SectionInfo::getFlagsString() const {
  SmallVector<StringRef> Words;
  auto Add = [&](bool Applies, SectionFlag Flag, StringRef Word) {
    if (Applies && Flags & Flag)
      Words.push_back(Word);
  };
  Add(true, SecFlagCompress, "compressed");
  Add(true, SecFlagFlat, "flat");
  Add(Type == SecNameTable, SecFlagFixedLengthMD5, "fixlenmd5");
  Add(Type == SecNameTable && !(Flags & SecFlagFixedLengthMD5), SecFlagMD5Name,
      "md5");
  Add(Type == SecNameTable, SecFlagUniqSuffix, "uniq");
  Add(Type == SecProfSummary, SecFlagPartial, "partial");
  Add(Type == SecProfSummary, SecFlagFullContext, "context");
  Add(Type == SecProfSummary, SecFlagIsPreInlined, "preInlined");
  Add(Type == SecProfSummary, SecFlagFSDiscriminator, "fs-discriminator");
  Add(Type == SecFuncOffsetTable, SecFlagOrdered, "ordered");
  Add(Type == SecFuncMetadata, SecFlagIsProbeBased, "probe");
  Add(Type == SecFuncMetadata, SecFlagHasAttribute, "attr");
  return "{" + join(Words, ",") + "}";
}

Expected<std::vector<SectionInfo>>
sampleprof::readExtBinarySections(MemoryBufferRef Buffer) {
  ByteReader In(Buffer.getBuffer(), Buffer.getBufferIdentifier(), 0,
                "the file");
  readMagicAndVersion(In);
  size_t Start = In.tell();
  std::vector<SectionInfo> Sections(
      In.checkCount(Start, In.readFixed(), 32, "sections"));
  for (SectionInfo &Section : Sections) {
    Start = In.tell();
    Section = {In.readFixed(), In.readFixed(), In.readFixed(), In.readFixed()};
    if (Section.Offset > In.size() || Section.Size > In.size() - Section.Offset)
      In.fail(Start, "truncated profile: the file has " + Twine(In.size()) +
                         " bytes, but " + Section.getName() +
                         " is said to be " + Twine(Section.Size) +
                         " bytes from " + Twine(Section.Offset) + " on");
  }

  // Writers leave no gaps, so a gap or an overlap is damage, and bytes at the
  // end may be a second profile that would go unread.
  std::vector<SectionInfo> ByOffset = Sections;
  llvm::sort(ByOffset, [](const SectionInfo &A, const SectionInfo &B) {
    return std::tie(A.Offset, A.Type) < std::tie(B.Offset, B.Type);
  });
  for (const SectionInfo &Section : ByOffset) {
    if (Section.Size == 0)
      continue;
    if (Section.Offset != In.tell())
      In.fail(In.tell(),
              "expected " + Section.getName() +
                  " to start where the bytes before it end, but it starts at " +
                  Twine(Section.Offset) + " and they end");
    In.seek(Section.Offset + Section.Size);
  }
  In.expectEnd();
  if (Error E = In.takeError())
    return E;
  return Sections;
}
