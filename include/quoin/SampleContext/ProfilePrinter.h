//===- ProfilePrinter.h - A profile, for people to read ---------*- C++ -*-===//
//
// These are the reports of `llvm-profdata show`, with the same bytes, so that
// scripts which read them go on working. What LLVM leaves in the order of a
// hash table is in order of name.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_SAMPLECONTEXT_PROFILEPRINTER_H
#define QUOIN_SAMPLECONTEXT_PROFILEPRINTER_H

#include "quoin/SampleContext/ProfileOrder.h"
#include "quoin/SampleContext/ProfileReader.h"

namespace quoin::sampleprof {

/// Lists the records of \p Order, the hottest first, on \p Threads threads.
/// Fails, before writing anything, if they nest too deep for text.
llvm::Error printProfile(llvm::raw_ostream &OS, const ProfileOrder &Order,
                         unsigned Threads = 1);

/// The same as a JSON array. As in LLVM, a context has just its last function's
/// name, and checksums and vtables are left out.
llvm::Error printProfileAsJSON(llvm::raw_ostream &OS, const ProfileOrder &Order,
                               unsigned Threads = 1);

/// Lists the records of \p Order that have a hot count: all of them, or the
/// first \p Limit if that is not 0.
void printHotFunctions(llvm::raw_ostream &OS, const ProfileOrder &Order,
                       size_t Limit = 0);

/// Prints the totals of \p Summary, and a line for each of its cutoffs.
void printSummary(llvm::raw_ostream &OS, const ProfileSummary &Summary);

/// Lists the symbols of the binary that \p Profile was taken from, sorted.
void printSymbolList(llvm::raw_ostream &OS, const SampleProfile &Profile);

/// Lists \p Sections, which are all those of one file, and their total size.
void printSectionTable(llvm::raw_ostream &OS,
                       llvm::ArrayRef<SectionInfo> Sections);

} // namespace quoin::sampleprof

#endif // QUOIN_SAMPLECONTEXT_PROFILEPRINTER_H
