//===- Deflate.cpp - One gzip member, made in pieces ----------------------===//
//
// A piece is raw deflate blocks, none marked last, flushed to a whole byte. The
// header and trailer around them are those of RFC 1952.
//
//===----------------------------------------------------------------------===//

#define ZLIB_CONST
#include "ExecutionEngine/Gzip/Deflate.h"
#include "quoin/Support/InputError.h"
#include "llvm/Support/EndianStream.h"
#include <zlib.h>

using namespace llvm;
using namespace quoin::sparse;

Error GzipPiece::compress(ArrayRef<char> Text) {
  // The flush adds an empty block, which the bound does not count.
  if (Error E = Bytes.resizeForOverwrite(compressBound(Text.size()) + 16))
    return E;
  z_stream Stream = {};
  if (int Result = deflateInit2(&Stream, Z_BEST_SPEED, Z_DEFLATED, -MAX_WBITS,
                                /*memLevel=*/8, Z_DEFAULT_STRATEGY))
    return makeError(Twine("cannot start zlib: ") + zError(Result));
  Stream.next_in = reinterpret_cast<const Bytef *>(Text.data());
  Stream.avail_in = TextSize = Text.size();
  Stream.next_out = reinterpret_cast<Bytef *>(Bytes.data());
  Stream.avail_out = Bytes.size();
  Checksum = crc32(0, Stream.next_in, TextSize);
  deflate(&Stream, Z_SYNC_FLUSH);
  assert(Stream.avail_out != 0 && "the bound was too small");
  Bytes.truncate(Stream.total_out);
  deflateEnd(&Stream);
  return Error::success();
}

GzipJoiner::GzipJoiner(raw_ostream &OS) : OS(OS) {
  // Deflate, with no name, time or system, so that equal text gives equal
  // files.
  OS << StringRef("\x1F\x8B\x08\0\0\0\0\0\0\xFF", 10);
}

void GzipJoiner::append(const GzipPiece &Piece) {
  OS.write(Piece.Bytes.data(), Piece.Bytes.size());
  Checksum = crc32_combine(Checksum, Piece.Checksum, Piece.TextSize);
  TextSize += Piece.TextSize;
}

void GzipJoiner::finish() {
  // An empty block that is marked last.
  OS << StringRef("\x03\0", 2);
  support::endian::write(OS, Checksum, endianness::little);
  support::endian::write(OS, TextSize, endianness::little);
}
