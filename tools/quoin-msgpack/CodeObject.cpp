//===- CodeObject.cpp - The notes of an AMDGPU object ---------------------===//
//
// A linker concatenates the note sections of its inputs, so one file may hold
// many metadata notes. A stripped file has them only in a segment.
//
//===----------------------------------------------------------------------===//

#include "Files.h"
#include "quoin/Support/InputError.h"
#include "llvm/Object/ELF.h"

using namespace llvm;
using namespace quoin;

using CodeObject = object::ELF64LEFile;

template <typename HeaderT>
static Error addNotes(const CodeObject &Object, const HeaderT &Header,
                      uint64_t Alignment, std::vector<StringRef> &Notes) {
  Error Fault = Error::success();
  for (const auto &Note : Object.notes(Header, Fault))
    if (Note.getName() == "AMDGPU" && Note.getType() == ELF::NT_AMDGPU_METADATA)
      Notes.push_back(
          Note.getDescAsStringRef(std::max<uint64_t>(Alignment, 4)));
  return Fault;
}

static Error addNotes(StringRef Bytes, std::vector<StringRef> &Notes) {
  Expected<CodeObject> Object = CodeObject::create(Bytes);
  if (!Object)
    return Object.takeError();
  auto Sections = Object->sections();
  if (!Sections)
    return Sections.takeError();
  for (const auto &Section : *Sections)
    if (Section.sh_type == ELF::SHT_NOTE)
      if (Error E = addNotes(*Object, Section, Section.sh_addralign, Notes))
        return E;
  if (!Notes.empty())
    return Error::success();

  auto Segments = Object->program_headers();
  if (!Segments)
    return Segments.takeError();
  for (const auto &Segment : *Segments)
    if (Segment.p_type == ELF::PT_NOTE)
      if (Error E = addNotes(*Object, Segment, Segment.p_align, Notes))
        return E;
  return Error::success();
}

Expected<std::vector<StringRef>> tool::findMetadataNotes(MemoryBufferRef File) {
  StringRef Name = File.getBufferIdentifier(), Bytes = File.getBuffer();
  constexpr size_t MachineOffset = offsetof(ELF::Elf64_Ehdr, e_machine);
  if (Bytes.size() >= sizeof(ELF::Elf64_Ehdr) &&
      (Bytes[ELF::EI_CLASS] != ELF::ELFCLASS64 ||
       support::endian::read16le(Bytes.data() + MachineOffset) !=
           ELF::EM_AMDGPU))
    return makeFileError(Name, "expected an AMDGPU object, found an ELF file "
                               "for another machine");
  std::vector<StringRef> Notes;
  if (Error E = addNotes(Bytes, Notes))
    return makeFileError(Name, "damaged ELF file: " + toString(std::move(E)));
  if (Notes.empty())
    return makeFileError(Name, "the object has no NT_AMDGPU_METADATA note");
  return Notes;
}
