//===- ResourcePrinter.cpp - Printing the resource section ----------------===//
//
// Entries are grouped by dialect or tool, each group where it first appears.
//
//===----------------------------------------------------------------------===//

#include "IR/Printer/ResourcePrinter.h"
#include "IR/Printer/Literals.h"
#include "llvm/Support/Endian.h"

using namespace llvm;

namespace quoin::ir::detail {

using Groups = MapVector<StringRef, std::vector<Resource>>;

static bool isShortEnough(const Resource &Entry, const PrintOptions &Options) {
  // A blob has two quotes, `0x` and four bytes of alignment.
  uint64_t Length =
      Entry.Blob ? 2 * Entry.Blob->getData().size() + 12 : Entry.Text.size();
  return Length <= Options.ElideResourcesIfLarger.value_or(Length);
}

static void printBlob(TextBuffer &Out, const ResourceBlob &Blob) {
  char Alignment[4];
  support::endian::write32le(Alignment,
                             Blob.getData().empty() ? 0 : Blob.getAlignment());
  Out << "\"0x";
  printHex(Out, {Alignment, sizeof(Alignment)});
  printHex(Out, Blob.getData());
  Out << '"';
}

static void printGroups(TextBuffer &Out, StringRef Title, const Groups &All) {
  Out << "  " << Title << ": {\n";
  for (auto [GroupIndex, Group] : enumerate(All)) {
    Out << (GroupIndex ? ",\n    " : "    ") << Group.first << ": {\n";
    for (auto [Index, Entry] : enumerate(Group.second)) {
      (Out << (Index ? ",\n      " : "      ")).writeName(Entry.Key);
      Out << ": " << Entry.Text;
      if (Entry.Blob)
        printBlob(Out, *Entry.Blob);
    }
    Out << "\n    }";
  }
  Out << "\n  }";
}

void printResources(TextBuffer &Out, const ModuleImpl &Module,
                    const AttributePrinter &Attributes,
                    const PrintOptions &Options) {
  Groups Dialects, External;
  // As in mlir-opt, the section stays even if all of its entries are elided.
  bool HasSection = Module.HasResourceSection;
  auto Add = [&](const Resource &Entry) {
    if (Entry.Blob && !Entry.Blob->hasData())
      return;
    HasSection = true;
    if (isShortEnough(Entry, Options))
      (Entry.IsExternal ? External : Dialects)[Entry.Group].push_back(Entry);
  };
  size_t NumKeptBlobs = 0;
  for (const Resource &Entry : Module.Resources) {
    Add(Entry);
    NumKeptBlobs += !Entry.IsExternal && Entry.Group == "builtin";
  }
  for (auto [Blob, Name] : drop_begin(Attributes.Blobs, NumKeptBlobs))
    Add({/*IsExternal=*/false, "builtin", Name, Blob, {}});
  if (!HasSection)
    return;

  Out << "\n{-#\n";
  if (!Dialects.empty())
    printGroups(Out, "dialect_resources", Dialects);
  if (!Dialects.empty() && !External.empty())
    Out << ",\n";
  if (!External.empty())
    printGroups(Out, "external_resources", External);
  Out << "\n#-}\n";
}

} // namespace quoin::ir::detail
