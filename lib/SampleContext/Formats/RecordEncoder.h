//===- RecordEncoder.h - What both binary writers do ------------*- C++ -*-===//
//
// Encodes the parts that BinaryLayout.h says both formats share. A name's index
// in the file is its rank in the ProfileOrder, so no name is looked up.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_RECORDENCODER_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_RECORDENCODER_H

#include "SampleContext/Formats/ByteWriter.h"
#include "quoin/SampleContext/ProfileOrder.h"
#include "llvm/Support/Error.h"

namespace quoin::sampleprof {

void writeSummary(ByteWriter &Out, const ProfileSummary &Summary);

/// Writes each of \p Ids and a NUL after it. Fails if one holds a NUL.
llvm::Error writeNames(ByteWriter &Out, const NameTable &Names,
                       llvm::ArrayRef<NameId> Ids);

/// Writes \p Record, which the file knows by the name or context index \p Key.
void writeRecord(ByteWriter &Out, const ProfileOrder &Order, NodeId Record,
                 uint32_t Key, bool WithVTables);

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_RECORDENCODER_H
