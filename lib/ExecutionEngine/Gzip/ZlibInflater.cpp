//===- ZlibInflater.cpp - Inflating with zlib -----------------------------===//
//
// For the processors that ISA-L does not support.
//
//===----------------------------------------------------------------------===//

#define ZLIB_CONST
#include "ExecutionEngine/Gzip/Inflater.h"
#include "quoin/Support/InputError.h"
#include <zlib.h>

using namespace llvm;
using namespace quoin::sparse;

/// The largest window, with a gzip header and trailer.
constexpr int GzipWindow = MAX_WBITS + 16;

namespace {
struct ZlibInflater final : Inflater {
  ~ZlibInflater() override { inflateEnd(&Stream); }

  Status inflate(ArrayRef<char> &In, MutableArrayRef<char> &Out) override {
    Stream.next_in = reinterpret_cast<const Bytef *>(In.data());
    Stream.avail_in = In.size();
    Stream.next_out = reinterpret_cast<Bytef *>(Out.data());
    Stream.avail_out = Out.size();
    int Result = ::inflate(&Stream, Z_NO_FLUSH);
    In = In.take_back(Stream.avail_in);
    Out = Out.take_back(Stream.avail_out);
    if (Result == Z_OK || Result == Z_BUF_ERROR)
      return Status::Unfinished;
    inflateReset(&Stream);
    return Result == Z_STREAM_END ? Status::MemberEnded : Status::Damaged;
  }

  z_stream Stream = {};
};
} // namespace

Expected<std::unique_ptr<Inflater>> Inflater::create() {
  auto Made = std::make_unique<ZlibInflater>();
  if (int Result = inflateInit2(&Made->Stream, GzipWindow))
    return makeError(Twine("cannot start zlib: ") + zError(Result));
  return Made;
}
