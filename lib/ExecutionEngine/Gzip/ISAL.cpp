//===- ISAL.cpp - Gzip on ISA-L -------------------------------------------===//
//
// The header of a member is read with a call of its own, because isal_inflate
// forgets its place in a header that is split between two inputs.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Gzip/Gzip.h"
#include <isa-l/igzip_lib.h>

using namespace llvm;
using namespace quoin::sparse;

static uint8_t *asBytes(const char *Text) {
  return reinterpret_cast<uint8_t *>(const_cast<char *>(Text));
}

namespace {
class ISALInflater final : public Inflater {
public:
  Status inflate(ArrayRef<char> &In, MutableArrayRef<char> &Out) override {
    if (Stage == Between) {
      isal_inflate_init(&State);
      isal_gzip_header_init(&Header);
      Stage = InHeader;
    }
    State.next_in = asBytes(In.data());
    State.avail_in = In.size();
    State.next_out = asBytes(Out.data());
    State.avail_out = Out.size();
    int Result = Stage == InHeader ? isal_read_gzip_header(&State, &Header) : 0;
    if (Result == ISAL_DECOMP_OK) {
      Stage = InData;
      State.crc_flag = ISAL_GZIP_NO_HDR_VER;
      Result = isal_inflate(&State);
    }
    In = In.take_back(State.avail_in);
    Out = Out.take_back(State.avail_out);
    if (Result != ISAL_DECOMP_OK && Result != ISAL_END_INPUT)
      return Status::Damaged;
    if (State.block_state != ISAL_BLOCK_FINISH)
      return Status::Unfinished;
    Stage = Between;
    return Status::MemberEnded;
  }

private:
  enum : uint8_t { Between, InHeader, InData } Stage = Between;
  inflate_state State;
  isal_gzip_header Header;
};

class ISALDeflater final : public Deflater {
public:
  ISALDeflater() {
    isal_deflate_init(&Stream);
    Stream.gzip_flag = IGZIP_GZIP;
    Stream.level = 2;
    Stream.level_buf = Tables;
    Stream.level_buf_size = sizeof(Tables);
  }

  void deflate(StringRef Text, bool IsLast, raw_ostream &OS) override {
    Stream.next_in = asBytes(Text.data());
    Stream.avail_in = Text.size();
    Stream.end_of_stream = IsLast;
    do {
      Stream.next_out = asBytes(Output);
      Stream.avail_out = sizeof(Output);
      isal_deflate(&Stream);
      OS.write(Output, sizeof(Output) - Stream.avail_out);
    } while (IsLast ? Stream.internal_state.state != ZSTATE_END
                    : Stream.avail_in != 0);
  }

private:
  isal_zstream Stream = {};
  alignas(64) uint8_t Tables[ISAL_DEF_LVL2_DEFAULT] = {};
  char Output[64 << 10];
};
} // namespace

Expected<std::unique_ptr<Inflater>> Inflater::create() {
  return std::make_unique<ISALInflater>();
}

Expected<std::unique_ptr<Deflater>> Deflater::create() {
  return std::make_unique<ISALDeflater>();
}
