//===- ISALInflater.cpp - Inflating with ISA-L ----------------------------===//
//
// The header of a member is read with a call of its own, because isal_inflate
// forgets its place in a header that is split between two inputs.
//
//===----------------------------------------------------------------------===//

#include "ExecutionEngine/Gzip/Inflater.h"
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
} // namespace

Expected<std::unique_ptr<Inflater>> Inflater::create() {
  return std::make_unique<ISALInflater>();
}
