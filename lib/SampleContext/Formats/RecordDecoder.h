//===- RecordDecoder.h - What both binary readers do ------------*- C++ -*-===//
//
// Decodes the parts that BinaryLayout.h says both formats share. Faults go to
// the ByteReader, and what is left in the profile after one is not to be used.
//
//===----------------------------------------------------------------------===//

#ifndef QUOIN_LIB_SAMPLECONTEXT_FORMATS_RECORDDECODER_H
#define QUOIN_LIB_SAMPLECONTEXT_FORMATS_RECORDDECODER_H

#include "SampleContext/Formats/BodyLoader.h"
#include "SampleContext/Formats/ByteReader.h"

namespace quoin::sampleprof {

/// Reads the magic number, which is known to be right, and the version.
void readMagicAndVersion(ByteReader &In);
ProfileSummary readSummary(ByteReader &In);

/// Reads names and records into one profile, whose bodies are complete once
/// this is destroyed.
class RecordDecoder {
public:
  /// If \p Functions is given, names enter the profile only when used, and the
  /// bytes of the name table must outlive this.
  RecordDecoder(SampleProfile &Profile, const NameTable *Functions)
      : Profile(Profile), Functions(Functions), Bodies(Profile) {}

  /// Reads a name table whose section has \p Flags.
  void readNames(ByteReader &In, uint64_t Flags);
  size_t getNumNames() const { return Ids.size(); }
  /// Reads an index into that table. After a fault it may be out of range.
  size_t readNameIndex(ByteReader &In) const {
    return In.readBelow(Ids.size(), "a name index");
  }
  NameId getName(size_t Index) {
    return LLVM_LIKELY(Ids[Index] != NameId::None) ? Ids[Index]
                                                   : internName(Index);
  }
  /// Whether the name at \p Index is one of the functions to be read.
  bool isWanted(size_t Index) const {
    return !Functions || Unused[Index].IsWanted;
  }

  /// Reads the rest of a record, from its total on, into \p Record.
  void readRecord(ByteReader &In, NodeId Record, uint64_t HeadSamples);

  /// Whether functions end with their vtables.
  bool HasVTables = false;

private:
  NameId internName(size_t Index);
  NameId readName(ByteReader &In) {
    size_t Index = readNameIndex(In);
    return In.failed() ? NameId::None : getName(Index);
  }
  void readTargets(ByteReader &In, LineLocation Location);
  void openFunction(ByteReader &In, NodeId Id);
  void readVTables(ByteReader &In, FunctionSamples &Samples);

  /// A name of the file that the profile may never need.
  struct UnusedName {
    llvm::StringRef Text;
    std::optional<uint64_t> MD5;
    bool IsWanted;
  };
  struct OpenFunction {
    FunctionSamples *Samples;
    uint64_t InlineesLeft;
  };

  SampleProfile &Profile;
  const NameTable *Functions;
  BodyLoader Bodies;
  std::vector<NameId> Ids;
  std::vector<UnusedName> Unused;
  std::vector<OpenFunction> Open;
  std::vector<LineSample> Lines;
  std::vector<TargetSample> Targets;
};

} // namespace quoin::sampleprof

#endif // QUOIN_LIB_SAMPLECONTEXT_FORMATS_RECORDDECODER_H
