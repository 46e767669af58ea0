//===- Get.cpp - quoin-msgpack get ----------------------------------------===//
//
// A scalar is printed bare, with no quotes or document marks, so that a script
// can use it. A pointer means the same however many notes a code object has: it
// is looked up in each.
//
//===----------------------------------------------------------------------===//

#include "Common/Progress.h"
#include "Files.h"

using namespace llvm;
using namespace quoin;
using namespace quoin::msgpack;
using namespace quoin::tool;

static Error runGet();

static Command Get("get", "Print the value at a JSON Pointer",
                   "quoin-msgpack get kernels.o /amdhsa.kernels/0/.vgpr_count\n"
                   "quoin-msgpack get kernels.o /amdhsa.version --to=json",
                   runGet);
static cl::opt<std::string> Path(cl::Positional, cl::Required, cl::desc("IN"),
                                 cl::sub(Get));
static cl::opt<std::string> Pointer(cl::Positional, cl::Required,
                                    cl::desc("POINTER"), cl::sub(Get));
static FormatOptions Formats(Get);

/// Returns what the pointer names in each of \p Roots that has it. If none
/// does, the error is that of the first.
static Expected<std::vector<DocNode>> lookUpInEach(ArrayRef<DocNode> Roots,
                                                   StringRef Name) {
  std::vector<DocNode> Found;
  for (DocNode Root : Roots)
    if (auto Value = expectedToOptional(lookUpPointer(Root, Pointer, Name)))
      Found.push_back(*Value);
  if (Found.empty())
    return lookUpPointer(Roots.front(), Pointer, Name).takeError();
  return Found;
}

static Error runGet() {
  Expected<Input> In = Input::open(Path, Formats.From);
  if (!In)
    return In.takeError();
  Document Doc;
  auto Roots = In->read(Doc, Formats.Multi);
  if (!Roots)
    return Roots.takeError();
  auto Values = lookUpInEach(*Roots, In->getName());
  if (!Values)
    return Values.takeError();

  if (Formats.getOutputFormat() != Format::Unknown ||
      !all_of(*Values, [](DocNode Value) { return Value.isScalar(); }))
    return writeValues(*Values, Formats, In->getName());
  return writeWithProgress(Get.Output, [&](raw_ostream &OS) {
    for (DocNode Value : *Values)
      OS << (Value.getKind() == Type::Nil ? "null" : Value.toString()) << '\n';
    return Error::success();
  });
}
