//===- Convert.cpp - quoin-msgpack convert --------------------------------===//
//
// The whole input is read before anything is written, so a fault leaves no
// output even in a pipe.
//
//===----------------------------------------------------------------------===//

#include "Files.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::tool;

static Error runConvert();

static Command
    Convert("convert", "Write a file in another format",
            "quoin-msgpack convert kernels.hsaco\n"
            "quoin-msgpack convert settings.yaml -o settings.msgpack\n"
            "quoin-msgpack convert log.msgpack --multi --to=json",
            runConvert);
static cl::opt<std::string> Path(cl::Positional, cl::Required, cl::desc("IN"),
                                 cl::sub(Convert));
static FormatOptions Formats(Convert);

static Error runConvert() {
  Expected<Input> In = Input::open(Path, Formats.From);
  if (!In)
    return In.takeError();
  msgpack::Document Doc;
  auto Values = In->read(Doc, Formats.Multi);
  if (!Values)
    return Values.takeError();
  return writeValues(*Values, Formats, In->getName());
}
