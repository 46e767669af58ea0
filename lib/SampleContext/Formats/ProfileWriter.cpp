//===- ProfileWriter.cpp - Writes any sample profile ----------------------===//
//
// A size limit is met by writing and, while the file is too large, dropping the
// coldest records and writing again. The share to keep is LLVM's guess, the
// square of limit over size, so that the same records survive.
//
//===----------------------------------------------------------------------===//

#include "quoin/SampleContext/ProfileWriter.h"
#include "SampleContext/Formats/Formats.h"
#include "quoin/Support/InputError.h"
#include "quoin/Support/OutputFile.h"
#include "quoin/Support/Parallel.h"
#include <cmath>

using namespace llvm;
using namespace quoin;
using namespace quoin::sampleprof;

std::vector<ArrayRef<NodeId>>
sampleprof::makeBatches(const ProfileOrder &Order, ArrayRef<NodeId> Records) {
  constexpr size_t EntriesPerBatch = 8192;
  std::vector<ArrayRef<NodeId>> Batches;
  while (!Records.empty()) {
    size_t Size = 0;
    for (size_t Entries = 0;
         Size < Records.size() && Entries < EntriesPerBatch;)
      Entries += Order.countEntries(Records[Size++]);
    Batches.push_back(Records.take_front(Size));
    Records = Records.drop_front(Size);
  }
  return Batches;
}

namespace {
/// A stream that keeps only the number of bytes written to it.
class CountingStream : public raw_ostream {
public:
  CountingStream() : raw_ostream(/*unbuffered=*/true) {}

private:
  void write_impl(const char *, size_t Size) override { Count += Size; }
  uint64_t current_pos() const override { return Count; }

  uint64_t Count = 0;
};
} // namespace

/// Writes \p Records as if they were all that \p Profile held.
static Error writeRecords(const SampleProfile &Profile,
                          ArrayRef<NodeId> Records, const WriteOptions &Options,
                          raw_ostream &OS) {
  if (Options.Format == ProfileFormat::Text)
    return writeText(ProfileOrder(Profile, Records), Options, OS);

  std::optional<ProfileOrder> Order;
  ProfileSummary Summary;
  cantFail(forEachChunk(Options.Threads, 2, [&](size_t Job, unsigned) {
    if (Job == 0)
      Order.emplace(Profile, Records, Options.WriteVTables.value_or(true));
    else
      Summary = computeSummary(Profile, Records);
    return Error::success();
  }));
  return Options.Format == ProfileFormat::Binary
             ? writeBinary(*Order, Summary, OS)
             : writeExtBinary(*Order, Summary, Options, OS);
}

/// Shortens \p Records to those that are to be written within the size limit.
static Error fitSizeLimit(const SampleProfile &Profile,
                          std::vector<NodeId> &Records,
                          const WriteOptions &Options) {
  Records = ProfileOrder(Profile, Records).getRecordsByTotal().vec();
  while (true) {
    CountingStream Counter;
    if (Error E = writeRecords(Profile, Records, Options, Counter))
      return E;
    if (Counter.tell() <= Options.SizeLimit)
      return Error::success();
    if (Records.size() < 2)
      break;
    double Share = double(Options.SizeLimit) / double(Counter.tell());
    auto Kept = size_t(std::round(double(Records.size()) * Share * Share));
    // Where LLVM's guess leaves nothing, the hottest record may yet fit.
    Records.resize(std::clamp<size_t>(Kept, 1, Records.size() - 1));
  }
  return makeError("too much profile data: not even one function fits in " +
                   Twine(Options.SizeLimit) + " bytes");
}

Error sampleprof::writeProfile(const SampleProfile &Profile, raw_ostream &OS,
                               const WriteOptions &Given) {
  WriteOptions Options = Given;
  // Starting a thread takes as long as writing a small profile.
  if (Profile.Trie.size() + Profile.Names.size() < 4096)
    Options.Threads = 1;
  std::vector<NodeId> Records = Profile.collectRecords();
  if (Options.SizeLimit)
    if (Error E = fitSizeLimit(Profile, Records, Options))
      return E;
  return writeRecords(Profile, Records, Options, OS);
}

Error sampleprof::writeProfile(const SampleProfile &Profile, StringRef Path,
                               const WriteOptions &Options) {
  return writeOutput(Path, [&](raw_ostream &OS) {
    return writeProfile(Profile, OS, Options);
  });
}
