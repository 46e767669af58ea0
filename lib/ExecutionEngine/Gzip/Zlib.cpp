//===- Zlib.cpp - Gzip on zlib --------------------------------------------===//
//
// For the processors that ISA-L does not support.
//
//===----------------------------------------------------------------------===//

#define ZLIB_CONST
#include "ExecutionEngine/Gzip/Gzip.h"
#include <zlib.h>

using namespace llvm;
using namespace quoin::sparse;

/// The largest window, with a gzip header and trailer.
constexpr int GzipWindow = MAX_WBITS + 16;

static void aim(z_stream &Stream, ArrayRef<char> In,
                MutableArrayRef<char> Out) {
  Stream.next_in = reinterpret_cast<const Bytef *>(In.data());
  Stream.avail_in = In.size();
  Stream.next_out = reinterpret_cast<Bytef *>(Out.data());
  Stream.avail_out = Out.size();
}

namespace {
struct ZlibInflater final : Inflater {
  ~ZlibInflater() override { inflateEnd(&Stream); }

  Status inflate(ArrayRef<char> &In, MutableArrayRef<char> &Out) override {
    aim(Stream, In, Out);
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

struct ZlibDeflater final : Deflater {
  ~ZlibDeflater() override { deflateEnd(&Stream); }

  void deflate(StringRef Text, bool IsLast, raw_ostream &OS) override {
    ArrayRef<char> In(Text.data(), Text.size());
    do {
      aim(Stream, In, Output);
      ::deflate(&Stream, IsLast ? Z_FINISH : Z_NO_FLUSH);
      In = In.take_back(Stream.avail_in);
      OS.write(Output, sizeof(Output) - Stream.avail_out);
    } while (Stream.avail_out == 0);
  }

  z_stream Stream = {};
  char Output[64 << 10];
};
} // namespace

Expected<std::unique_ptr<Inflater>> Inflater::create() {
  auto Made = std::make_unique<ZlibInflater>();
  if (int Result = inflateInit2(&Made->Stream, GzipWindow))
    return createStringError(Twine("cannot start zlib: ") + zError(Result));
  return Made;
}

Expected<std::unique_ptr<Deflater>> Deflater::create() {
  auto Made = std::make_unique<ZlibDeflater>();
  if (int Result =
          deflateInit2(&Made->Stream, Z_BEST_SPEED, Z_DEFLATED, GzipWindow,
                       /*memLevel=*/8, Z_DEFAULT_STRATEGY))
    return createStringError(Twine("cannot start zlib: ") + zError(Result));
  return Made;
}
